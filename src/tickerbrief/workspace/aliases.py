"""Brands and leaders that stand for a company in headlines, from knowledge/aliases.yaml."""

from collections.abc import Mapping
from copy import copy
from functools import lru_cache
from pathlib import Path

import yaml

from tickerbrief.domain.errors import InputError

_MEND = "Write one line for each company, such as: GOOGL GOOG: [Google, YouTube]"


def brand_aliases(folders: list[Path]) -> Mapping[str, tuple[str, ...]]:
    """Return the aliases by symbol. A workspace's own file adds to the shipped one."""
    aliases: dict[str, tuple[str, ...]] = {}
    for path in (folder / "aliases.yaml" for folder in folders):
        for symbols, names in _read(path).items() if path.is_file() else ():
            for symbol in symbols.upper().replace(",", " ").split():
                aliases[symbol] = tuple(dict.fromkeys((*aliases.get(symbol, ()), *names)))
    return aliases


@lru_cache(maxsize=4)
def _parsed(text: str) -> object:
    # The base loader reads every scalar as text: ON is a symbol, not a boolean.
    return yaml.load(text, yaml.BaseLoader) or {}


def _read(path: Path) -> dict[str, list[str]]:
    try:
        entries = copy(_parsed(path.read_text(encoding="utf-8-sig")))
    except (OSError, UnicodeError, RecursionError):
        raise InputError("It cannot be read as UTF-8 YAML.", _MEND, file=path) from None
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise InputError("This is not valid YAML.", _MEND, file=path, line=mark and mark.line + 1) from None
    if not isinstance(entries, dict):
        raise InputError("It does not map symbols to names.", _MEND, file=path)
    for symbols, names in entries.items():
        entries[symbols] = names = names.split(",") if isinstance(names, str) else names
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            raise InputError(f"The aliases of {symbols} are not a list of names.", _MEND, file=path)
    return {symbols: [name.strip() for name in names if name.strip()] for symbols, names in entries.items()}
