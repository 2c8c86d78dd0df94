"""Telling symbols from companies' names in what the reader typed, and finding the listings that a name could mean."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from tickerbrief.domain.errors import InputError, SourceError
from tickerbrief.domain.market import Instrument
from tickerbrief.services.bundle import Services
from tickerbrief.sources.csv_folder import price_files
from tickerbrief.sources.interfaces import QUOTES_PER_REQUEST
from tickerbrief.sources.market import Market
from tickerbrief.workspace.symbols import names_its_market, read_symbol

_SECONDS = 15
_MOST_SEARCHES = 20
_MOST_OFFERS = 5
_LONGEST_NAME = 100
_TOO_LONG_FOR_A_SYMBOL = re.compile(r"[A-Z]{6,}")  # with no market named, it is American


@dataclass(frozen=True, slots=True)
class Match:
    """What one piece of typed text is. `unchecked` and `unknown` have the form of a symbol, and a `name` has not."""

    typed: str
    kind: Literal["listed", "unchecked", "unknown", "name"]
    symbol: str = ""  # the text read as a symbol, if it can be
    listing: Instrument | None = None
    offers: tuple[Instrument, ...] = ()  # the listings that a name could mean, best first
    reason: str = ""  # why it could not be looked up


def match_listings(services: Services, typed: Sequence[str]) -> list[Match]:
    """Return what each text is. It never raises for a source's failure, and gives up on one after a few seconds."""
    market, workspace = replace(services, time_limit=_SECONDS).market, services.workspace
    own_prices = price_files(workspace.path(workspace.settings.scan.prices_folder))
    pieces = [piece for text in typed for piece in (text, *text.split())]
    listings, failure = _quoted(market, [symbol for symbol in dict.fromkeys(map(_symbol, pieces)) if symbol])
    matches, searches = [], 0
    for text in typed:
        symbol = _symbol(text)
        if symbol in listings or symbol in own_prices:
            matches.append(Match(text, "listed", symbol, listings.get(symbol)))
            continue
        match = Match(text, "unchecked" if failure else "unknown", symbol, reason=failure)
        if not symbol or _TOO_LONG_FOR_A_SYMBOL.fullmatch(symbol):
            match = replace(match, kind="name")
        if not (market.unreachable or (symbol and names_its_market(text)) or searches == _MOST_SEARCHES):
            match, searches = _searched(market, match), searches + 1
        words = [_symbol(word) for word in text.split()]
        if match.kind == "name" and not match.offers and all(word in listings for word in words):  # AAPL MSFT
            matches += [Match(word, "listed", word, listings[word]) for word in words]
        else:
            matches.append(match)
    return matches


def _symbol(text: str) -> str:
    with suppress(InputError):
        return read_symbol(text)
    return ""


def _quoted(market: Market, symbols: list[str]) -> tuple[dict[str, Instrument], str]:
    """Return the listings among the symbols, and why the asking stopped early, if it did."""
    listings: dict[str, Instrument] = {}
    for start in range(0, len(symbols), QUOTES_PER_REQUEST):
        try:
            quotes = market.quotes(symbols[start : start + QUOTES_PER_REQUEST])
        except SourceError as error:
            return listings, str(error)
        listings |= {symbol: quote.instrument for symbol, quote in quotes.items()}
    return listings, ""


def _searched(market: Market, match: Match) -> Match:
    try:
        found = market.search(match.typed[:_LONGEST_NAME])
    except SourceError as error:
        return replace(match, kind="name" if match.kind == "name" else "unchecked", reason=str(error))
    if same := next((one for one in found if one.symbol == match.symbol), None):
        return Match(match.typed, "listed", match.symbol, same)
    if not (offers := tuple(one for one in found if one.kind != "other")[:_MOST_OFFERS]):
        return match
    # A real symbol can be missing from a batch of quotes, so it counts as a name only if it has no chart either.
    if match.kind != "name" and (snapshot := market.snapshots([match.symbol])[match.symbol]).status != "unknown":
        kind: Literal["listed", "unchecked"] = "listed" if snapshot.instrument else "unchecked"
        return Match(match.typed, kind, match.symbol, snapshot.instrument, reason=snapshot.reason)
    return Match(match.typed, "name", match.symbol, offers=offers)
