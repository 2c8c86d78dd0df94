"""Titles and names as plain text. Feeds often leave HTML entities in them."""

import html
import re
from html.entities import html5

# Only with its semicolon: `html.unescape` alone would also rewrite "Lewis&notes". Some feeds escape twice.
_ENTITY = re.compile(r"&(?:amp;)*(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z][A-Za-z0-9]*;)")


def plain_text(text: str | None) -> str:
    """Return the text on one line, with its entities decoded. It can hold "<", so layouts still escape it."""
    return " ".join(_ENTITY.sub(_decoded, text or "").split())


def _decoded(entity: re.Match[str]) -> str:
    name = entity[1]
    return html.unescape(f"&{name}") if name.startswith("#") else html5.get(name, f"&{name}")
