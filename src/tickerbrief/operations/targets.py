"""Adding, listing and removing the targets under [notify]. No result holds any part of a URL."""

import re
from dataclasses import dataclass
from itertools import count

from tickerbrief.delivery.outbox import target_of
from tickerbrief.delivery.target_urls import check_safe_url, email_url
from tickerbrief.delivery.targets import open_target
from tickerbrief.domain.document import Document, message
from tickerbrief.domain.errors import InputError, quoted
from tickerbrief.domain.watchlist import Watchlist
from tickerbrief.files import tighten
from tickerbrief.operations.registry import Operation
from tickerbrief.services.bundle import Services
from tickerbrief.workspace.config import VARIABLE, check_label, read_settings
from tickerbrief.workspace.config_editing import with_setting, with_variable, without_variable
from tickerbrief.workspace.files import salvage_text
from tickerbrief.workspace.home import Workspace
from tickerbrief.workspace.saving import edit_file, editing_lock
from tickerbrief.workspace.starter import make_workspace
from tickerbrief.workspace.watchlists import each_watchlist

_NEW_LABEL = re.compile(r"[a-z0-9][a-z0-9_-]{0,29}")
_OUR_VARIABLE = re.compile(r"\$\{(NOTIFY_\w+)\}")
_LONGEST_URL = 2_000


@dataclass(frozen=True, slots=True)
class TargetSummary:
    label: str
    service: str  # empty if its URL cannot be used
    problem: str = ""


@dataclass(frozen=True, slots=True)
class AddedTarget:
    label: str
    service: str
    variable: str  # the one in .env that holds its URL; empty if the reader named their own


def list_targets(services: Services) -> list[TargetSummary]:
    summaries = []
    for label in services.workspace.settings.notify:
        try:
            summaries.append(TargetSummary(label, target_of(services.workspace, label).service))
        except InputError as error:
            summaries.append(TargetSummary(label, "", str(error)))
    return summaries


def add_target(services: Services, label: str, url: str, *, any_url: bool = False) -> AddedTarget:
    """Put a target's URL in .env, and its label in config.ini. Raises InputError if it cannot be used.

    `any_url` allows every service and option, and ${VAR}. It is for someone who could edit those files anyway.
    """
    workspace, label, url = services.workspace, label.strip().lower(), url.strip()
    if not _NEW_LABEL.fullmatch(label):  # not repeated, since it may be the URL in the wrong place
        raise InputError("A target needs a short label, such as phone.", "Use letters, digits, - and _.")
    if not (url.isprintable() and re.fullmatch(rf"[^\s'\"]\S{{0,{_LONGEST_URL}}}", url)):
        raise InputError("That is not one URL.", "Leave out quotes, and write a space as %20.")
    if not any_url:
        check_safe_url(url)
    service, config = open_target(url, workspace.env, workspace.env_as_typed).service, workspace.home / "config.ini"
    with editing_lock(workspace):
        if label in read_settings(config).notify:
            raise InputError(f"There is already a target {quoted(label)}.", "Remove it first, or choose another label.")
        make_workspace(workspace.home, starter_list=False)
        if variable := "" if VARIABLE.search(url) else _unused_variable(workspace, label):
            tighten(workspace.home / ".env")
            edit_file(workspace, workspace.home / ".env", lambda text: with_variable(text, variable, url))
        edit_file(
            workspace, config, lambda text: with_setting(text, "notify", label, f"${{{variable}}}" if variable else url)
        )
    return AddedTarget(label, service, variable)


def add_email(services: Services, label: str, address: str, password: str, server: str = "") -> AddedTarget:
    """Add a target that mails the reader from their own account."""
    return add_target(services, label, email_url(address, password, server))


def remove_target(services: Services, label: str) -> str:
    """Take a target out of config.ini, with the variable that `add_target` made for it, and return its label."""
    workspace, config, secrets = (
        services.workspace,
        services.workspace.home / "config.ini",
        services.workspace.home / ".env",
    )
    with editing_lock(workspace):
        targets = read_settings(config).notify
        label = check_label(targets, label)
        for path, found in each_watchlist(workspace):
            if isinstance(found, Watchlist) and label in (found.notify or ()):
                raise InputError(
                    f"The list {path.stem} names {quoted(label)}.", "Take it out of that list's notify first."
                )
        edit_file(workspace, config, lambda text: with_setting(text, "notify", label, ""))
        ours = _OUR_VARIABLE.fullmatch(targets[label])
        if ours and secrets.exists() and ours[0] not in salvage_text(config) + salvage_text(secrets):
            edit_file(workspace, secrets, lambda text: without_variable(text, ours[1]))
    return label


def _unused_variable(workspace: Workspace, label: str) -> str:
    """Return a name that nothing sets or reads, so that a label can neither reach a variable nor redefine one."""
    files = (salvage_text(workspace.home / name) for name in ("config.ini", ".env"))
    taken = {*workspace.env, *re.findall(r"\w+", " ".join(files))}
    stem = f"NOTIFY_{label.upper().replace('-', '_')}"
    return next(name for number in count(1) if (name := stem + f"_{number}" * (number > 1)) not in taken)


def _added_document(added: AddedTarget) -> Document:
    kept = f" Its URL is in .env, as {added.variable}." if added.variable else ""
    return message(f"Added {added.label} ({added.service}) to config.ini.{kept}")


LIST_TARGETS = Operation("notify_list", list_targets)
ADD_TARGET = Operation("notify_add", add_target, _added_document, local_arguments=("any_url",))
ADD_EMAIL = Operation("notify_add_email", add_email, _added_document)
REMOVE_TARGET = Operation("notify_remove", remove_target, lambda label: message(f"Removed {label} from config.ini."))
