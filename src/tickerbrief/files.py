"""Writing files: whole or not at all, owner-only where they are private, under names that every system accepts.

The umask is left alone, since it is the host program's.
"""

import os
import re
import secrets
import stat
from contextlib import suppress
from pathlib import Path

_OTHERS = stat.S_IRWXG | stat.S_IRWXO
_UNSAFE = re.compile(r"[^A-Za-z0-9.-]|^\.|\.$")
_WINDOWS_DEVICE = re.compile(r"(CON|PRN|AUX|NUL|COM\d|LPT\d)(\.|$)", re.IGNORECASE)


def write_atomically(path: Path, text: str, *, owner_only: bool = False) -> None:
    if owner_only:
        make_private_folder(path.parent)
    else:
        path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(4)}.tmp")
    try:
        draft.touch(0o600 if owner_only else 0o666)
        draft.write_bytes(text.encode(errors="replace"))
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def make_private_folder(folder: Path) -> None:
    """Create the folder and any missing parents, owner-only. Those that exist keep their permissions."""
    if not folder.is_dir():
        if not folder.parent.exists():
            make_private_folder(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)


def private_opener(path: str, flags: int) -> int:
    """Return a descriptor for `open(..., opener=private_opener)`, which makes a new file owner-only."""
    return os.open(path, flags, 0o600)


def write_private(path: Path, text: str) -> None:
    """Write a file. If it or its folder is new, it is owner-only."""
    make_private_folder(path.parent)
    with open(path, "w", encoding="utf-8", opener=private_opener) as file:
        file.write(text)


def is_shared(path: Path) -> bool:
    """Return whether others have any access. Windows has no such bits."""
    return os.name == "posix" and bool(path.stat().st_mode & _OTHERS)


def tighten(path: Path) -> None:
    """Take away others' access, and add none for the owner."""
    with suppress(OSError):  # another user's file, or a disk that is read-only or has no permissions
        if is_shared(path):
            path.chmod(stat.S_IMODE(path.stat().st_mode) & ~_OTHERS)


def tighten_contents(folder: Path) -> None:
    """Tighten everything below the folder, except what a link points to."""
    for parent, folders, files in os.walk(folder):
        for name in folders + files:
            if not (path := Path(parent, name)).is_symlink():
                tighten(path)


def file_name(symbol: str) -> str:
    """Return a name that is safe as a file's and in a URL, and that no other symbol has: ^GSPC becomes _5EGSPC."""
    name = _UNSAFE.sub(lambda unsafe: "".join(f"_{byte:02X}" for byte in unsafe[0].encode()), symbol)
    return "_" + name if _WINDOWS_DEVICE.match(name) else name
