"""Setting one value in the text of config.ini or .env, leaving every other line as the reader typed it."""

import re

from tickerbrief.domain.errors import InputError
from tickerbrief.workspace.config import parse_settings, setting_lines

_COMMENT = re.compile(r"\s+[#;].*")


def with_setting(text: str, section: str, key: str, value: str) -> str:
    """Return the text with a setting changed, added or, if `value` is empty, taken away.

    Raises InputError unless it reads back as that one change, so no value can bring a line of its own.
    """
    wanted = parse_settings(text).model_dump()
    lines = text.removesuffix("\n").split("\n") if text else []
    header, own, end = setting_lines(lines, section, key)
    new = [f"{key} = {value}"] if value else []
    if own is not None:
        comment = found[0] if (found := _COMMENT.search(lines[own].strip())) else ""
        lines[own : own + 1] = [new[0] + comment] if new else [comment.strip()] * bool(comment)
    elif header is not None:
        lines[end:end] = new
    elif new:
        lines += [*[""] * bool(lines), f"[{section}]", *new]
    edited = "".join(f"{line}\n" for line in lines)
    wanted[section][key] = value
    if section == "notify" and not value:
        del wanted[section][key]
    if not value.isprintable() or parse_settings(edited).model_dump() != wanted:
        raise InputError(f"That cannot be saved as {key}.", "Leave out line breaks, quotes, ; and #.")
    return edited


def with_variable(text: str, name: str, value: str) -> str:
    """Return the text of .env with a new variable, whose value must need no quotes."""
    return text + ("" if text.endswith("\n") or not text else "\n") + f"{name}={value}\n"


def without_variable(text: str, name: str) -> str:
    return re.sub(rf"(?m)^{re.escape(name)}=.*\n?", "", text)
