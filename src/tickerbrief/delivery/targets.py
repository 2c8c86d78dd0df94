"""One Apprise URL: what suits it, and sending to it. Nothing that leaves here repeats any part of the URL."""

import re
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import TYPE_CHECKING
from urllib.parse import unquote

from tickerbrief.delivery.passwords import possible_urls
from tickerbrief.domain.errors import InputError

if TYPE_CHECKING:
    from apprise import NotifyBase

# A push is read at a glance, whatever the service would take; and ntfy makes a file of anything over 4,096 bytes.
_LONGEST_PUSH = 3_500
_TITLE_JOINT = 20  # what Apprise puts between the title and the body, for a service that has no titles

# To read one URL, Apprise imports all of its 200 plugins. The usual ones are imported alone.
USUAL_PLUGINS = {
    "mailto": "email.NotifyEmail", "mailtos": "email.NotifyEmail",
    "ntfy": "ntfy.NotifyNtfy", "ntfys": "ntfy.NotifyNtfy",
    "json": "custom_json.NotifyJSON", "jsons": "custom_json.NotifyJSON",
    "gotify": "gotify.NotifyGotify", "gotifys": "gotify.NotifyGotify",
    "pover": "pushover.NotifyPushover",
    "tgram": "telegram.NotifyTelegram",
    "discord": "discord.NotifyDiscord",
    "slack": "slack.NotifySlack",
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Target:
    plugin: "NotifyBase" = field(repr=False)
    fallbacks: "tuple[NotifyBase, ...]" = field(default=(), repr=False)  # with other readings of its password

    @property
    def service(self) -> str:
        return str(self.plugin.service_name)

    @property
    def takes_html(self) -> bool:
        """Return whether it is email. Telegram and Pushover claim HTML too, but know just a few tags."""
        return "bcc" in self.plugin.template_args and self.plugin.resolve_format("html") == "html"

    @property
    def limit(self) -> int:
        """Return the most characters of a plain message, title and body together."""
        return min(self.plugin.body_maxlen - (0 if self.plugin.title_maxlen else _TITLE_JOINT), _LONGEST_PUSH)

    def send(self, title: str, body: str, *, html: bool, timeout: float) -> str:
        """Return why it failed, or nothing if it was sent."""
        title, give_up = " ".join(title.split())[: self.plugin.title_maxlen or None], time.monotonic() + timeout
        for plugin in (self.plugin, *self.fallbacks):
            reason, at_login = _notify(plugin, title, body or title, html, max(give_up - time.monotonic(), 1))
            if not at_login:
                break
        return reason


def _notify(plugin: "NotifyBase", title: str, body: str, html: bool, timeout: float) -> tuple[str, bool]:
    """Return why it failed, if it did, and whether that was no later than the login, so that nothing was sent."""
    from apprise import Apprise, AppriseResultStatus

    service = plugin.service_name
    with Apprise(plugin).notify(body, title, body_format="html" if html else "text", timeout=timeout) as result:
        if result:
            return "", False
        if result.status == AppriseResultStatus.TIMEOUT:
            return f"{service} gave no answer in time.", False
        # Apprise's own words can hold a host, a topic or an address.
        said = " ".join(entry.message for entry in result.logs())
    if status := re.search(r"error=([1-5]\d\d)\b", said):
        hint = " Check the URL's token or address." if status[1] in ("400", "401", "403", "404") else ""
        return f"{service} answered with HTTP {status[1]}.{hint}", status[1] in ("401", "403")
    if "connection error" in said.lower():  # over HTTP, this can also be an answer that was lost
        return f"{service} could not be reached, or refused the login.", hasattr(plugin, "smtp_host")
    return f"{service} did not take the message.", False


def open_target(setting: str, env: Mapping[str, str], as_typed: Mapping[str, Sequence[str]] | None = None) -> Target:
    """Return a [notify] setting's target. Raises InputError for an unset variable or a URL that Apprise cannot use."""
    first, *others = (_checked_plugin(setting, url) for url in possible_urls(setting, env, as_typed or {}))
    return Target(first, tuple(others))


def _checked_plugin(setting: str, url: str) -> "NotifyBase":
    from apprise import OverflowMode

    if re.search(r"[\s,;]\w+://", url):  # the first service would take the second URL for a topic or an address
        raise InputError("It holds two URLs.", "Give each a label of its own under [notify].")
    try:
        plugin = _plugin(url)
    except Exception:  # each plugin refuses in its own way, and may quote the URL
        plugin = None
    if plugin is None:
        if re.match(r"[$%]\w", setting):
            raise InputError("A variable needs braces.", "Write it as ${NAME}.")
        named = re.fullmatch(r"\$\{\w+\}", setting)
        raise InputError(
            f"{setting if named else 'Its value'} is not a URL that Apprise can use.",
            "See https://github.com/caronc/apprise/wiki for each service's form.",
        )
    # Messages are made to fit, and an email cut at Apprise's own limit would arrive in broken pieces.
    plugin.overflow_mode = OverflowMode.UPSTREAM
    return plugin


def _plugin(url: str) -> "NotifyBase | None":
    from apprise import Apprise

    if not (name := USUAL_PLUGINS.get(url.partition("://")[0].lower())):
        return Apprise.instantiate(url)
    module, kind = name.split(".")
    service: type[NotifyBase] = getattr(import_module(f"apprise.plugins.{module}"), kind)
    parts = service.parse_url(url.replace("/#", "/%23"))  # as Apprise does, for Slack's #channels
    if parts and module == "email" and not unquote(parts["password"] or "").isascii():
        from tickerbrief.delivery.utf8_mail import Utf8Mail

        service = Utf8Mail
    return service(**parts) if parts else None
