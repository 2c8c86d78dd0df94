"""Putting a password from a ${VAR} into a target's URL, whatever characters it holds."""

import re
from collections.abc import Mapping, Sequence
from urllib.parse import quote, unquote

from tickerbrief.workspace.config import VARIABLE, fill_variables

_BEFORE_HOST = re.compile(r"\w+://(?P<user>[^:/?]*):(?P<password>[^/?]*)@")
_IN_QUERY = re.compile(r"[?&](?:pass|password)=(?P<password>[^&]*)", re.IGNORECASE)
_NEEDLESS_ESCAPE = re.compile(r"%(3[0-9]|[46][1-9a-f]|[57][0-9a])", re.IGNORECASE)  # of a letter or a digit


def possible_urls(setting: str, env: Mapping[str, str], as_typed: Mapping[str, Sequence[str]]) -> list[str]:
    """Return the filled-in URL once for each thing that its password could mean, likeliest first.

    `as_typed` is `Workspace.env_as_typed`. Raises InputError for an unset variable.
    """
    places = filter(None, (_IN_QUERY.search(setting), _BEFORE_HOST.match(setting)))
    place = next((found for found in places if VARIABLE.search(found["password"])), None)
    if not place:
        return [fill_variables(setting, env)]
    in_query = place.re is _IN_QUERY
    before, after = (
        fill_variables(part, env) for part in (setting[: place.start("password")], setting[place.end("password") :])
    )
    if not in_query:
        before = before.replace("@", "%40")  # a user name that is an address
    passwords = _readings(place["password"], env, as_typed)
    if in_query:  # Apprise decodes this twice, so the reader may have encoded it twice
        passwords = [quote(each, safe="") for each in dict.fromkeys([*passwords, *map(unquote, passwords)])]
    return [before + quote(password, safe="" if in_query else "=+") + after for password in passwords]


def _readings(template: str, env: Mapping[str, str], as_typed: Mapping[str, Sequence[str]]) -> list[str]:
    readings = [""]
    for index, part in enumerate(VARIABLE.split(template)):  # text and names alternate
        options = _values(part, env, as_typed) if index % 2 else [unquote(part)]
        readings = [start + option for start in readings for option in options]
    return list(dict.fromkeys(readings))


def _values(name: str, env: Mapping[str, str], as_typed: Mapping[str, Sequence[str]]) -> list[str]:
    value = env.get(name, "")
    typed, decoded = value.strip(), unquote(value.strip())
    # No encoder writes %41 for A, while %40 is more often an encoded @ than part of a password.
    likeliest = [typed, decoded] if _NEEDLESS_ESCAPE.search(typed) or "\ufffd" in decoded else [decoded, typed]
    values = [each for each in (*likeliest, value, *as_typed.get(name, ())) if each]
    return values or [fill_variables(f"${{{name}}}", env)]  # which says that it is not set
