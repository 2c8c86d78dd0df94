"""Corrections of method, kept for later prompts. A figure would go stale and be repeated as fact, so none is kept."""

import re
import unicodedata
from collections.abc import Iterable

from tickerbrief.domain.errors import InputError
from tickerbrief.domain.market import Profile
from tickerbrief.domain.research import Note
from tickerbrief.store.notes import save_note
from tickerbrief.text.patterns import any_of, pattern
from tickerbrief.text.words import NUMBER_WORDS, SCALE_WORDS
from tickerbrief.workspace.home import Workspace
from tickerbrief.workspace.symbols import read_symbol

MAX_CHARACTERS = 300
MAX_IN_A_PROMPT = 8

_SPAN = r"(?:trading[ -])?(?:day|session|week|month|quarter|year)s?"
# Numbers that name a method, a form or a period.
_NAMES = re.compile(
    rf"""(?<![\w$€£¥₹.,])(?:
        \d{{1,3}}(?:-?\ ?(?:/|and|or|to)\ ?\d{{1,3}})?[ -]{_SPAN}
      | \d{{1,2}}[dwmy](?=\ (?:window|change|return|chart))
      | (?:10|8|6|20|40)-?[kqf]s? | 13[dfg]s? | [sf]-[134] | form\ \d{{1,3}} | item\ \d\.\d\d
      | s&p\ ?[456]00 | nasdaq[ -]100 | russell\ [123]000 | ftse\ (?:100|250) | nikkei\ 225 | stoxx\ (?:50|600)
      | (?:rsi|atr)[ (-]?14\)? | [se]ma[ (-]?(?:20|50|100|200)\)? | [a-z]+(?:_[a-z]+)*_\d+[a-z]?
      | q[1-4](?:\ 20\d\d)? | h[12] | fy\ ?(?:20)?\d\d | (?:in|since|before|after|during|fiscal|until)\ (?:19|20)\d\d
      | [345]g | 3d | b2[bc] | covid-19
    )(?![\w%]|[.,]\d|\ ?(?:dollars|euros|pounds|usd|percent|[mb]illion))""",
    re.IGNORECASE | re.VERBOSE,
)
_NUMBER = any_of(NUMBER_WORDS)
_IN_WORDS = pattern(rf"""
    ({_NUMBER}|a)_(hundred|{any_of(SCALE_WORDS)})(?!_{_SPAN})
    {_NUMBER}_(dollars?|bucks|cents?|euros?|pounds?|pence|yen|per ?cent|points?|stars?|times|out of)
    (price|target|score|conviction|rating|worth|p/e|multiple|value)( (it|is|of|at|to|be|should|about))* \
        (?!one\b){_NUMBER}(?!_{_SPAN})
""")


def figure_in(text: str, symbol: str = "") -> str:
    """Return the first price, amount or score in the text, or an empty string."""
    rest = _NAMES.sub(" ", unicodedata.normalize("NFKC", text))
    for word in rest.split():
        if any(letter.isnumeric() for letter in word) and word.strip(".,;:()").upper() != symbol:
            return word.strip(".,;:()")
    spelled = _IN_WORDS.search(rest)
    return spelled[0] if spelled else ""


def keep_note(workspace: Workspace, text: str, symbol: str, sector: str) -> Note:
    """Store a note and return it. Raises InputError if it holds a figure or is not short, plain text."""
    text = " ".join(text.split())
    if not text or len(text) > MAX_CHARACTERS or not text.isprintable():
        raise InputError(
            f"A note is plain text of 1 to {MAX_CHARACTERS} characters, and this one is not.",
            'Write one sentence on method, such as "Judge banks on price-to-book, not P/E."',
        )
    if symbol and sector:
        raise InputError("A note is for one symbol or for one sector, not both.", "Leave one of them out.")
    symbol = symbol and read_symbol(symbol)
    if figure := figure_in(text, symbol):
        raise InputError(
            f"The note holds a figure ({figure}), so it was not kept: a price, amount or score goes stale.",
            "Say how to judge, without the figure. To be told of a price level, add a rule to a watchlist.",
        )
    return save_note(workspace.db, text, symbol, sector, workspace.clock().date())


def applicable(notes: Iterable[Note], symbol: str, profile: Profile | None) -> tuple[Note, ...]:
    """Return the notes for a ticker, narrowest and then newest first, as many as a prompt takes."""
    sectors = ("", profile.sector, profile.industry) if profile else ("",)
    fitting = [note for note in notes if note.symbol in ("", symbol) and note.sector in sectors]
    return tuple(sorted(fitting, key=lambda note: (not note.symbol, not note.sector, -note.id))[:MAX_IN_A_PROMPT])
