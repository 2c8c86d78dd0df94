"""What the readers of the workspace's files share."""

import codecs
import difflib
import io
from collections.abc import Collection
from pathlib import Path

from tickerbrief.domain.errors import InputError
from tickerbrief.domain.figures import listed

MAX_MEGABYTES = 5


def read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_MEGABYTES * 1024 * 1024:
            raise InputError(f"The file is over the limit of {MAX_MEGABYTES} MB.", "Split it in two.", file=path)
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{error.strerror}.", "Check the file's name and permissions.", file=path) from None


def read_text(path: Path) -> str:
    try:
        return io.StringIO(read_bytes(path).decode("utf-8-sig"), newline=None).read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        hint = 'Save it again as UTF-8 (from a spreadsheet, as "CSV UTF-8").'
        raise InputError("This is not UTF-8 text.", hint, file=path, line=line) from None


def salvage_text(path: Path) -> str:
    """Return as much as can be read of a file that `read_text` may refuse."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_MEGABYTES * 1024 * 1024)
    except OSError:
        return ""
    encoding = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    return "\n".join(data.decode(encoding, errors="replace").splitlines())


def suggest(word: str, known: Collection[str]) -> str:
    """Return the hint for a mistyped name."""
    nearest = difflib.get_close_matches(word[:60], known, n=1)
    return f"Did you mean {nearest[0]!r}?" if nearest else f"Use one of: {listed(list(known), 15)}."
