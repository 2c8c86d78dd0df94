"""A new target's URL: building one for email, and deciding whether one that came from a page is safe to use."""

import re
import secrets
from urllib.parse import quote, urlencode

from tickerbrief.delivery.targets import USUAL_PLUGINS
from tickerbrief.domain.errors import InputError

# Other services of Apprise run a program, talk to the desktop or open a device. Other options, such as `template`,
# `attach` and `pgpprv`, read a file. So a page gets a list of what is allowed, which no new release can widen.
_WEB_ADDRESS = re.compile(r"https://(ntfy\.sh|hooks\.slack\.com/services|discord(app)?\.com/api/webhooks)/")
_OPTIONS = ("from", "to", "cc", "bcc", "user", "pass", "smtp", "mode", "token", "auth", "priority", "sound", "topic")
_IN_A_TERMINAL = "Add it in a terminal, with: tickerbrief notify add"

# No apostrophe: Apprise would mail o'neil@example.com's digest to neil@example.com.
_ADDRESS = re.compile(r"[a-z0-9][\w.-]*(\+[\w.-]+)?@(?P<domain>[a-z0-9-]+(\.[a-z0-9-]+)+)", re.ASCII | re.IGNORECASE)
_SERVER = re.compile(r"(?P<host>[a-z0-9.-]+)(:(?P<port>\d{1,5}))?", re.ASCII | re.IGNORECASE)
_IMPLICIT_TLS_PORT = "465"


def check_safe_url(url: str) -> None:
    """Raise InputError unless the URL can do no more than send a message. No error repeats any of it."""
    if "${" in url:
        raise InputError("A variable cannot be used here.", _IN_A_TERMINAL)
    if url.partition("://")[0].lower() not in USUAL_PLUGINS and not _WEB_ADDRESS.match(url):
        services = "email, ntfy, Pushover, Telegram, Slack, Discord, Gotify or json://"
        raise InputError(f"This is not a URL of {services}.", f"Is it another service's? {_IN_A_TERMINAL}")
    options = re.split(r"[?&;]", url.partition("?")[2])
    if any(option and option.partition("=")[0] not in _OPTIONS for option in options):
        raise InputError(f"The only options that can be used here are {', '.join(_OPTIONS)}.", _IN_A_TERMINAL)


def email_url(address: str, password: str, server: str = "") -> str:
    """Return the URL that mails the reader from their account, over TLS. Apprise knows a few providers' servers."""
    address, server = address.strip(), server.strip()
    if not (account := _ADDRESS.fullmatch(address)):
        raise InputError("That email address cannot be used.", "Write it like you@example.com, with no apostrophe.")
    if not password.strip():
        raise InputError("The password is missing.", "Most providers want an app password, made in their settings.")
    options, port = {"from": address, "to": address}, ""
    if server:
        if not (named := _SERVER.fullmatch(server)):
            raise InputError("That is not a mail server.", "Write it like smtp.example.com or smtp.example.com:465.")
        options |= {"smtp": named["host"], "mode": "ssl" if named["port"] == _IMPLICIT_TLS_PORT else "starttls"}
        port = f":{named['port']}" if named["port"] else ""
    login = f"{quote(address, safe='')}:{quote(password.strip(), safe='=+', errors='replace')}"
    return f"mailtos://{login}@{account['domain']}{port}?{urlencode(options)}"


def new_ntfy_url() -> str:
    """Return a topic on ntfy.sh that nobody could guess."""
    return f"ntfys://ntfy.sh/tickerbrief-{secrets.token_hex(10)}"
