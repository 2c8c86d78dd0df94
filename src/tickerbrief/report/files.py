"""Files that are whole or absent, under names that every system accepts."""

import re
import secrets
from pathlib import Path

_UNSAFE = re.compile(r"[^A-Za-z0-9.-]|^\.|\.$")
_WINDOWS_DEVICE = re.compile(r"(CON|PRN|AUX|NUL|COM\d|LPT\d)(\.|$)", re.IGNORECASE)


def write_atomically(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(4)}.tmp")
    try:
        draft.write_bytes(text.encode(errors="replace"))
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def file_name(symbol: str) -> str:
    """A name that is safe as a file's and in a URL, and that no other symbol has: ^GSPC becomes _5EGSPC."""
    name = _UNSAFE.sub(lambda unsafe: "".join(f"_{byte:02X}" for byte in unsafe[0].encode()), symbol)
    return "_" + name if _WINDOWS_DEVICE.match(name) else name
