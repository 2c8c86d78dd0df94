"""Reading config.ini. An error names its line, and never repeats a value that could be a secret."""

import configparser
import re
from collections.abc import Collection, Mapping
from pathlib import Path

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from tickerbrief.domain.errors import InputError, located, quoted
from tickerbrief.domain.settings import Settings
from tickerbrief.workspace.files import read_text, suggest

_KEYS = {section: list(values) for section, values in Settings().model_dump().items()}
_LABELLED = ("notify", "mcp_servers")  # their keys are the reader's own
_HEADER = re.compile(r"\[(.*?)\]")
VARIABLE = re.compile(r"\$\{(\w+)\}")
_LABEL = re.compile(r"\w[\w .-]{0,39}")
_LOOSE_TARGET = re.compile(r"""(?:(\w[\w .-]{0,39}?)[\s=:]+)??(["']?(?:\w+://|\$\{).*)""")


def read_settings(path: Path) -> Settings:
    if not path.exists():
        return Settings()
    with located(path):
        return parse_settings(read_text(path))


def parse_settings(text: str) -> Settings:
    lines = [_tidy(line) for line in text.split("\n")]
    values = _parse(lines)
    for section, keys in values.items():
        _check_section(section, keys, lines)
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        raise _wrong_value(error.errors()[0], lines) from None


def setting_lines(typed: list[str], section: str, key: str) -> tuple[int | None, int | None, int]:
    """Return the indexes of a section's header and of a key's line, where they exist, and of the section's end."""
    lines = [_tidy(line) for line in typed]
    if f"[{section}]" not in lines:
        return None, None, len(lines)
    header = lines.index(f"[{section}]")
    after = next((at for at in range(header + 1, len(lines)) if _HEADER.match(lines[at])), len(lines))
    filled = [at for at in range(header, after) if lines[at]]
    own = (at for at in filled if _key(section, re.split("[=:]", lines[at])[0].strip().lower()) == key)
    return header, next(own, None), filled[-1] + 1


def salvage_targets(text: str) -> dict[str, str]:
    """Return the targets in a config.ini that has a fault: those under [notify] or, with none there, any stray ones."""
    listed: dict[str, str] = {}
    stray: dict[str, str] = {}
    section = ""
    for line in (_tidy(re.split(r"\s[#;]", line)[0]) for line in text.split("\n")):
        if line.startswith("["):
            section = line.strip("[]")
        elif found := _LOOSE_TARGET.fullmatch(line):
            label, url = (found[1] or "unnamed").strip().lower(), _value("notify", "", found[2])
            if section == "notify":
                listed.setdefault(label, url)
            elif section != "mcp_servers" and not any(_key(section, label) in keys for keys in _KEYS.values()):
                stray.setdefault(label, url)
    return listed or stray


def fill_variables(text: str, env: Mapping[str, str]) -> str:
    """Return the text with each ${VAR} filled in. Call it when a URL is used, so that an unset one fails that alone."""
    if unset := [name for name in VARIABLE.findall(text) if not env.get(name, "").strip()]:
        raise InputError(f"${{{unset[0]}}} is not set.", "Set it in the environment, or in .env beside config.ini.")
    return VARIABLE.sub(lambda found: env[found[1]].strip(), text)


def check_label(targets: Collection[str] | None, text: str) -> str:
    """Return a target's label in lower case. Raises InputError if it is not among `targets`, unless that is None."""
    if "://" in text or "${" in text:
        raise InputError(
            "A target is named by its label, not its URL.", "Put the URL under [notify] in config.ini, with a label."
        )
    if targets is not None and text.lower() not in targets:
        hint = suggest(text.lower(), targets) if targets else "Add it there as: label = Apprise URL"
        raise InputError(f"{quoted(text)} is not a target under [notify] in config.ini.", hint)
    return text.lower()


def _tidy(line: str) -> str:
    """Return the line without its indent, and with a section name in lower case: neither means anything."""
    header = _HEADER.match(line.strip())
    return f"[{header[1].strip().lower()}]" if header else line.strip()


def _parse(lines: list[str]) -> dict[str, dict[str, str]]:
    # A comment needs a space before it, so a URL may hold # and ;.
    parser = configparser.ConfigParser(interpolation=None, inline_comment_prefixes=("#", ";"))
    try:
        # Line by line, the first fault ends the reading; configparser's own messages would quote the line.
        for number, line in enumerate(lines, start=1):
            if line and not re.match(r"[#;]|\[.+\]|[^=:]+[=:](?!//)", line):
                raise InputError("This is neither a [section] nor a setting.", "Write: name = value", line=number)
        parser.read_file(lines)
    except configparser.MissingSectionHeaderError as error:
        raise InputError(
            "This setting is above every [section].", "Move it under its own.", line=error.lineno
        ) from None
    except configparser.DuplicateSectionError as error:
        raise InputError(f"[{error.section}] is given twice.", "Join the two.", line=error.lineno) from None
    except configparser.DuplicateOptionError as error:
        raise InputError(f"{quoted(error.option)} is given twice.", "Remove one.", line=error.lineno) from None
    return {
        section: {
            _key(section, key): value
            for key, typed in parser[section].items()
            if (value := _value(section, key, typed))
        }
        for section in parser.sections()
    }


def _key(section: str, typed: str) -> str:
    return typed if section in _LABELLED else re.sub(r"[ -]", "_", typed)


def _value(section: str, key: str, typed: str) -> str:
    if section == "mcp_servers":  # its quotes are the command's
        return typed
    value = typed[1:-1] if len(typed) > 1 and typed[0] == typed[-1] and typed[0] in "\"'" else typed
    return value.lower() if section != "notify" and key in ("provider", "backend", "mode", "source") else value


def _check_section(section: str, values: dict[str, str], lines: list[str]) -> None:
    if section not in _KEYS:
        raise InputError(f"{quoted(section)} is not a section.", suggest(section, _KEYS), line=_line(lines, section))
    for key, value in values.items():
        try:
            _check_setting(section, key, value)
        except InputError as error:
            raise InputError(error.cause, error.hint, line=_line(lines, section, key)) from None


def _check_setting(section: str, key: str, value: str) -> None:
    """Raise InputError for a fault that the types in `Settings` cannot express."""
    if section == "notify":
        if not _LABEL.fullmatch(key):
            raise InputError("A target needs a short label.", "Write: phone = its Apprise URL")
    elif section == "mcp_servers":
        if not re.fullmatch(r"[a-z][a-z0-9_-]{0,19}", key):
            raise InputError("A server needs a label of one short word.", "Write: notes = its command")
    elif key not in _KEYS[section]:
        home = next((name for name, keys in _KEYS.items() if key in keys), None)
        hint = f"It belongs under [{home}]." if home else suggest(key, _KEYS[section])
        raise InputError(f"{quoted(key)} is not a setting of [{section}].", hint)
    elif key != "heartbeat_url" and VARIABLE.search(value):
        cause = "A ${VAR} is filled in only under [notify] and [mcp_servers], and in heartbeat_url."
        raise InputError(cause, f"Write {key} out here.")
    elif (section, key) == ("report", "base_url") and not re.fullmatch(r"(?i)https?://\S+", value):
        raise InputError("base_url under [report] is not a web address.", "Begin it with https://")


def _wrong_value(error: ErrorDetails, lines: list[str]) -> InputError:
    section, key = (str(part) for part in error["loc"][:2])
    wanted = error["msg"].removeprefix("Input should be ").split(", unable to")[0].replace("a valid ", "a ")
    wanted = wanted.replace("a boolean", "true or false").replace("a integer", "a whole number")
    wanted = "a code of three letters, such as EUR" if key == "base_currency" else wanted
    cause = f"{key} under [{section}] cannot be {quoted(str(error['input']))}."
    return InputError(cause, f"It must be {wanted}.", line=_line(lines, section, key))


def _line(lines: list[str], section: str, key: str = "") -> int:
    header, own, _ = setting_lines(lines, section, key)
    return (own or header or 0) + 1
