"""The one sentence splitter, for plain prose and Markdown."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_LINE_MARKER = re.compile(r"\s*(?:(?:[-*+•>]|#{1,6}|\d{1,2}[.)])\s+)+")

_STOP = re.compile(r"""(?<![.!?…])[.!?…]+["'”’)\]*_]*(?=\s|$)|[。！？]""")
_FINISHED = re.compile(r"""[.!?…:。！？]["'”’)\]*_]*$""")
_UNFINISHED = re.compile(r"(?:[,(]|['’]s|\b(?:a|an|and|at|by|for|from|in|is|its|of|on|or|than|the|to|with))$")
_ABBREVIATION = re.compile(
    r"(?:\b(?:approx|avg|bros|ca|co|corp|div|dr|est|gov|inc|jr|ltd|mkt|mr|mrs|ms|no|pct|plc|prev|rep|sen|sr|st|vol|vs|wk|yr"
    r"|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)|(?<![\w/&'’-])[a-z])$",
    re.IGNORECASE,
)
_OPENER = re.compile(r"(?:The|This|That|It|Its|They|We|You|But|However|Shares|In|At|A|An)\b")
_NEXT = re.compile(r"\s*(\S{0,12})")
_WRAPPED_WIDTH = 60


@dataclass(frozen=True, slots=True)
class Sentence:
    """One sentence, and where it stands in its text."""

    text: str  # as written, with any list marker, and wrapped lines joined by a space
    line: int  # where it starts, from 1
    start: int = 0  # its span in the whole text
    end: int = 0


def split_sentences(text: str) -> list[Sentence]:
    """Return the sentences, which between them hold all but white space. A heading or a table row is one sentence."""
    sentences, line, counted = [], 1, 0
    for block in _blocks(text):
        for start, end in _spans(text, *block):
            piece = text[start:end]
            start, end = end - len(piece.lstrip()), start + len(piece.rstrip())
            if start < end:
                line, counted = line + text.count("\n", counted, start), start
                sentences.append(Sentence(" ".join(map(str.strip, text[start:end].split("\n"))), line, start, end))
    return sentences


def without_marker(sentence: str) -> str:
    """Return the sentence without the bullet, number, quote mark or heading mark that opens it."""
    marker = _LINE_MARKER.match(sentence)
    return sentence[marker.end() :] if marker else sentence


def _blocks(text: str) -> Iterator[tuple[int, int]]:
    start, position, previous = 0, 0, ""
    for line in text.split("\n"):
        if position and not _continues(previous, line.strip()):
            yield start, position
            start = position
        position, previous = position + len(line) + 1, line.strip()
    yield start, len(text)


def _continues(previous: str, line: str) -> bool:
    """Whether a line is the rest of a wrapped sentence."""
    ending = previous[-_WRAPPED_WIDTH:]
    if not previous or not line or previous[0] in "#|`" or line[0] in "|`" or _LINE_MARKER.match(line):
        return False
    if _FINISHED.search(ending):
        return False
    is_full = len(previous) >= _WRAPPED_WIDTH and ": " not in previous.replace("*", "")
    return is_full or bool(_UNFINISHED.search(ending)) or (line[0].islower() and ":" not in line)


def _spans(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    if not text[start:end].lstrip().startswith(("|", "#")):
        marker = _LINE_MARKER.match(text, start, end)
        for stop in _STOP.finditer(text, marker.end() if marker else start, end):
            following = _NEXT.match(text, stop.end(), end)
            word = following[1] if following else ""
            abbreviated = stop[0] == "." and _ABBREVIATION.search(text, max(start, stop.start() - 8), stop.start())
            if not abbreviated or _OPENER.match(word):
                yield start, stop.end()
                start = stop.end()
    yield start, end
