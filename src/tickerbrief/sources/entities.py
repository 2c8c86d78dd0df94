"""Titles, summaries and names as plain text. Feeds often leave HTML entities in them."""

import html
import re
from html.entities import html5

# Only with its semicolon: `html.unescape` alone would also rewrite "Lewis&notes". Some feeds escape twice.
_ENTITY = re.compile(r"&(?:amp;)*(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z][A-Za-z0-9]*;)")
_TAG = re.compile(r"<(script|style)\b.*?(?:</\1>|$)|<!--.*?-->|</?([a-z][a-z0-9]*)(?:\s[^<>]*)?/?>", re.I | re.S)
_WITHIN_WORDS = {"a", "b", "em", "i", "span", "strong", "sub", "sup", "u"}
_LONGEST_SUMMARY, _LONGEST_READ = 300, 4_000


def plain_summary(text: object) -> str:
    """Return a publisher's summary on one line, without tags or entities, and cut at a word if it is long."""
    if not isinstance(text, str):
        return ""
    bare = _TAG.sub(
        lambda tag: "" if (tag[2] or "").lower() in _WITHIN_WORDS else " ", plain_text(text[:_LONGEST_READ])
    )
    words = " ".join(bare.split())
    if len(words) <= _LONGEST_SUMMARY:
        return words
    return (words[:_LONGEST_SUMMARY].rpartition(" ")[0] or words[: _LONGEST_SUMMARY - 1]) + "…"


def plain_text(text: str | None) -> str:
    """Return the text on one line, with its entities decoded. It can hold "<", so layouts still escape it."""
    return " ".join(_ENTITY.sub(_decoded, text or "").split())


def _decoded(entity: re.Match[str]) -> str:
    name = entity[1]
    return html.unescape(f"&{name}") if name.startswith("#") else html5.get(name, f"&{name}")
