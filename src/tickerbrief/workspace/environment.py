"""Reading .env, under the process's environment."""

import io
import os
import re

from dotenv import dotenv_values

_ASSIGNMENT = re.compile(r"^[ \t]*(?:export[ \t]+)?(\w+)[ \t]*=(.*)$", re.MULTILINE)


def read_environment(text: str) -> tuple[dict[str, str], dict[str, tuple[str, ...]]]:
    """Return the variables, and each one of .env as it was typed: within its quotes, and whole.

    In a password, a quote, a backslash, ` #` or `${` may be no syntax at all, which only its server can tell.
    """
    values, as_typed = {}, {}
    for found in _ASSIGNMENT.finditer(text):
        name, typed = found[1], found[2].strip()
        parsed = dotenv_values(stream=io.StringIO(found[0]), interpolate=False).get(name)
        values[name] = typed if parsed is None else parsed  # for a line that an open quote hides from dotenv
        unquoted = typed[1:-1] if typed[:1] in "\"'" and typed[:1] == typed[-1:] else typed
        if name not in os.environ:
            as_typed[name] = tuple(dict.fromkeys((values[name], unquoted, typed, found[2])))
    values |= {name: value for name, value in dotenv_values(stream=io.StringIO(text)).items() if value is not None}
    return values | dict(os.environ), as_typed
