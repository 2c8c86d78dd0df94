"""Fetching what the book's funds hold."""

from contextlib import suppress
from dataclasses import replace

from tickerbrief.analysis.exposure import Exposure, exposure_of
from tickerbrief.domain.errors import InputError, SourceError, TickerbriefError
from tickerbrief.domain.market import FundHolding, Gap, Snapshot
from tickerbrief.portfolio.book import value_book
from tickerbrief.services.bundle import Services
from tickerbrief.sources.interfaces import QUOTES_PER_REQUEST
from tickerbrief.sources.market import Market
from tickerbrief.workspace.symbols import read_symbol


def book_exposure(services: Services) -> Exposure:
    """What the book holds directly and through funds, by company and by sector, and how much of each fund is seen."""
    book, market = value_book(services), services.market
    if not book.positions:
        raise TickerbriefError("The book holds nothing. Add to it with `book buy` or `book import`.")
    unpriced = {each.symbol for each in book.positions if each.value is None}
    gaps = [gap for gap in book.gaps if gap.source == "prices" or gap.symbol in unpriced]
    snapshots: dict[str, Snapshot] = {}
    pending, asked = list(book.values), set(book.values)
    while pending:
        found = {
            symbol: _respelled(each) for symbol, each in market.profiled(market.snapshots(pending).values()).items()
        }
        inside = {holding.symbol for each in found.values() if each.profile for holding in each.profile.holdings}
        snapshots, new = snapshots | found, sorted(inside - asked - {""})
        asked.update(new)
        try:
            pending = _funds_among(market, new)
        except SourceError as error:
            gaps.append(Gap("", "quotes", f"a fund that a fund holds may be listed as a company: {error}"))
            break
    return exposure_of(book.values, snapshots, book.currency, tuple(gaps))


def _funds_among(market: Market, symbols: list[str]) -> list[str]:
    batches = (symbols[start : start + QUOTES_PER_REQUEST] for start in range(0, len(symbols), QUOTES_PER_REQUEST))
    return [
        symbol for batch in batches for symbol, one in market.quotes(batch).items() if one.instrument.kind != "stock"
    ]


def _respelled(snapshot: Snapshot) -> Snapshot:
    """Return it with its holdings spelled as the book's symbols are: a fund may list BRK-B as BRK.B."""

    def respelled(holding: FundHolding) -> FundHolding:
        with suppress(InputError):
            return replace(holding, symbol=read_symbol(holding.symbol))
        return replace(holding, symbol="")

    profile = snapshot.profile
    return replace(snapshot, profile=profile and replace(profile, holdings=tuple(map(respelled, profile.holdings))))
