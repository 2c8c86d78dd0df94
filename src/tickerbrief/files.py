"""Files that are whole or absent, under names that every system accepts."""

import re
import secrets
from itertools import takewhile
from pathlib import Path

_UNSAFE = re.compile(r"[^A-Za-z0-9.-]|^\.|\.$")
_WINDOWS_DEVICE = re.compile(r"(CON|PRN|AUX|NUL|COM\d|LPT\d)(\.|$)", re.IGNORECASE)


def write_atomically(path: Path, text: str, *, owner_only: bool = False) -> None:
    make_folders(path.parent, owner_only=owner_only)
    draft = path.with_name(f".{secrets.token_hex(4)}.tmp")
    try:
        draft.touch(0o600 if owner_only else 0o666)
        draft.write_bytes(text.encode(errors="replace"))
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def make_folders(folder: Path, *, owner_only: bool) -> None:
    """Create a folder and its missing parents, all with one mode."""
    for missing in reversed(list(takewhile(lambda each: not each.exists(), (folder, *folder.parents)))):
        missing.mkdir(0o700 if owner_only else 0o777, exist_ok=True)


def file_name(symbol: str) -> str:
    """A name that is safe as a file's and in a URL, and that no other symbol has: ^GSPC becomes _5EGSPC."""
    name = _UNSAFE.sub(lambda unsafe: "".join(f"_{byte:02X}" for byte in unsafe[0].encode()), symbol)
    return "_" + name if _WINDOWS_DEVICE.match(name) else name
