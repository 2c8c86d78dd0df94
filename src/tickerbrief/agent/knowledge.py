"""Reading the files of knowledge/ by which questions are understood."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

import yaml
from pydantic import TypeAdapter, ValidationError

from tickerbrief.domain.errors import InputError
from tickerbrief.workspace.files import read_text

T = TypeVar("T")


@lru_cache(maxsize=8)
def _parsed(text: str) -> object:
    return yaml.load(text, yaml.BaseLoader)


def each_file(folders: Sequence[Path], name: str, shape: type[T]) -> Iterator[tuple[Path, T]]:
    """Yield the content of the workspace's file and then of the shipped one. Raises InputError for a bad one."""
    for path in filter(Path.is_file, (folder / name for folder in folders)):
        try:
            yield path, TypeAdapter(shape).validate_python(_parsed(read_text(path)) or {})
        except (yaml.YAMLError, ValidationError) as error:
            mark = getattr(error, "problem_mark", None)
            hint = "Lay it out like the file that comes with tickerbrief."
            raise InputError("This cannot be read.", hint, file=path, line=mark and mark.line + 1) from error
