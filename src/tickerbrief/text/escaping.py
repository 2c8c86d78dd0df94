"""Text stays text: what makes a headline or a note inert in each kind of output. HTML is escaped by Jinja."""

import re
from collections.abc import Collection
from urllib.parse import quote

_LONGEST_URL = 2000

# A zero-width space: the reader sees no change, and a service no longer sees a mention or an address.
_BREAK = "\u200b"
# Control characters, lone surrogates, and the marks that reverse the direction of the text after them.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
_WEB_URL = re.compile(r"https?://[^\s/\\?#]\S*", re.IGNORECASE)

# What acts with no markup at all: a mention, an address with a scheme, an emoji's name, a character's name.
_TRIGGER = re.compile(r"@(?=\S)|:(?=//)|(?<=\bmailto):|(?<=www)\.|:(?=[a-z+][\w+-]*:)|&(?=#?\w+;)", re.IGNORECASE)
_HOST = re.compile(r"[\w&^-]+(?:\.[\w-]+)+")
_HOST_DOT = re.compile(r"\.(?=[^\W\d]{2}|\d+\.\d+\.\d)")
_LOOSE_UNDERSCORE = r"(?<![^\W_])_|_(?![^\W_])"

_MARKDOWN = re.compile(rf"[\\`*\[\]|~]|{_LOOSE_UNDERSCORE}|\$(?!\d)|^[#>]|^[-+=](?![\w.])|#$")
_FIGURE = re.compile(r"[−+$]?[\d,]+\.\d+[%×]?")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")
_TAG = re.compile(r"<(?!=? )")

_CHAT = re.compile(rf"[\\`*\[\]|~]|{_LOOSE_UNDERSCORE}|<(?!=? )|(?<! )>")
_LOOK_ALIKES = dict(zip("\\`*[]|~_<>", "∖'∗()¦∼ˍ‹›", strict=True))
_CHAT_BLOCK = re.compile(r"^(?=[#=+-]|\d+[.)] )|(?<=#)(?=[^\W\d])")


def terminal_text(text: str) -> str:
    """Return the text without the control characters by which a headline or a model could steer a terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", text)


def one_line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub("", text).split())


def clip(text: str, most: int) -> str:
    """At most `most` characters. It ends on a whole word, since half of a figure is another figure."""
    if len(text) <= most:
        return text
    return text[:most].rpartition(" ")[0].rstrip(" ,;:") + "…" if most > 0 else ""


def web_url(url: str) -> str:
    """An http(s) address that cannot end the link that it stands in, or nothing."""
    if len(url) > _LONGEST_URL or not _WEB_URL.fullmatch(url):
        return ""
    return quote(url, safe="%/:?#@!$&+,;=", errors="ignore")


def markdown(text: str) -> str:
    """One line that GitHub shows as it was written, in a paragraph, a heading, a link or a table's cell."""
    if _FIGURE.fullmatch(text):  # most of a large digest
        return text
    text = _MARKDOWN.sub(r"\\\g<0>", _defuse(one_line(text)))
    return _TAG.sub("&lt;", _LIST_NUMBER.sub(r"\1\\\2", text))


def push_text(text: str, symbols: Collection[str] = ()) -> str:
    """One line in which no chat service finds a ping, markup or a link.

    Services share no escape character, so look-alikes stand in for the marks. `symbols` (SAP.DE) are left whole.
    """
    text = _CHAT.sub(lambda mark: _LOOK_ALIKES[mark[0]], _defuse(one_line(text)))
    text = _HOST.sub(lambda host: host[0] if host[0] in symbols else _HOST_DOT.sub("." + _BREAK, host[0]), text)
    return _CHAT_BLOCK.sub(_BREAK, text)


def csv_cell(text: str) -> str:
    """Text that a spreadsheet will not take for a formula, even if it splits rows at semicolons."""
    return re.sub(r"(^|;)(?=[ \"]*[=+@-])", r"\1'", one_line(text))


def _defuse(text: str) -> str:
    return _TRIGGER.sub(r"\g<0>" + _BREAK, text)
