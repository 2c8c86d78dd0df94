"""The one error tree. An error's text is written for the reader and holds no secret."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class TickerbriefError(Exception):
    """Nothing could be reported."""

    exit_status = 1


class InputError(TickerbriefError):
    """Something that the reader typed or saved is wrong: says where, why and how to fix it."""

    exit_status = 2

    def __init__(self, cause: str, hint: str = "", *, file: Path | str | None = None, line: int | None = None) -> None:
        self.cause, self.hint, self.file, self.line = cause, hint, file, line
        place = f"{file}, line {line}: " if file and line else f"{file}: " if file else ""
        super().__init__(f"{place}{cause} {hint}".rstrip())


class MissingExtraError(InputError):
    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(
            f"{feature} needs the '{extra}' extra.",
            f'In a clone of tickerbrief, run: pip install ".[{extra}]" (or: uv tool install --force ".[{extra}]")',
        )


class StoreError(TickerbriefError):
    """The database cannot be used."""


class SourceError(TickerbriefError):
    """An outside service gave no usable answer. Asking again cannot fix a permanent one."""

    def __init__(self, reason: str, *, permanent: bool = False) -> None:
        self.permanent = permanent
        super().__init__(reason)


@contextmanager
def located(file: Path | str | None = None, line: int | None = None) -> Iterator[None]:
    """Add this file and line to any InputError raised inside that does not have its own."""
    try:
        yield
    except InputError as error:
        raise InputError(error.cause, error.hint, file=error.file or file, line=error.line or line) from None


def quoted(text: str) -> str:
    """Return the reader's own text in quotes, short enough for a message."""
    return repr(text if len(text) <= 60 else text[:57] + "...")
