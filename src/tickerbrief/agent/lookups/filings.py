"""SEC filings of a span: one company's, or those that the digests held."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Annotated, Literal

from pydantic import Field

from tickerbrief.agent.lookups.archive import leading_stories
from tickerbrief.agent.lookups.insiders import InsiderTrades, insider_trades, insiders_document
from tickerbrief.agent.periods import Period, PeriodText, days_from, market_day, past_period
from tickerbrief.agent.tools import Ticker
from tickerbrief.analysis.filings import base_form, describe
from tickerbrief.domain import figures
from tickerbrief.domain.digest import Line
from tickerbrief.domain.document import Document, Item
from tickerbrief.domain.errors import InputError, TickerbriefError, quoted
from tickerbrief.research.evidence import EDGAR_IS_OFF
from tickerbrief.services.bundle import Services
from tickerbrief.services.tickers import fetch_listing
from tickerbrief.store.stories import Scope

_MOST_SHOWN = 8
_LOOK_BACK = timedelta(days=400)  # as far as the source is read
_INSIDERS = "Form 4"
_UNREAD = "Whether they bought or sold is not known, since the reports {}. Each link shows the trade."


@dataclass(frozen=True, slots=True)
class Filings:
    symbol: str  # empty for those that the digests held
    form: str  # empty for all
    period: Period
    filings: tuple[Line, ...]  # most serious first
    insiders: InsiderTrades | None = None  # for one company's Form 4s
    kind: Literal["filings"] = "filings"


def list_filings(
    services: Services,
    ticker: Ticker = "",
    period: PeriodText = "",
    form: Annotated[str, Field(description="Such as 8-K, or 4 for insiders' trades.", max_length=20)] = "",
) -> Filings:
    """SEC filings of a company, with its insiders' trades, or of the reader's lists. Default: the last 90 days."""
    if not services.edgar:
        raise InputError(f"Filings are off: {EDGAR_IS_OFF}.")
    wanted = base_form(form.upper().removeprefix("FORM ")) if form else ""
    if wanted is None:
        raise InputError(f"{quoted(form)} is not a form that is read.", "Try 8-K, 10-K, 10-Q, 13D or 4.")
    label, today = _INSIDERS if wanted == "4" else wanted, market_day(services.now)
    # The last annual report can be a year old.
    span = past_period(period or f"the last {365 if wanted in ('10-K', 'DEF 14A') else 90} days", services.now)
    symbol, insiders = "", None
    if ticker:
        listing, _ = fetch_listing(services, ticker)
        symbol, span = listing.symbol, days_from(max(span.first, today - _LOOK_BACK), span.last)
        feed = services.edgar.filings([listing], span.first)[symbol]
        if feed.failure:
            raise TickerbriefError(f"Filings are unavailable: {feed.failure.rstrip('.')}.")
        if not feed.provenance:
            raise InputError(f"{symbol} has no filings here: they are read only for companies that file with the SEC.")
        if span.first > span.last:
            raise InputError(f"Filings are read for the last {_LOOK_BACK.days} days only.")
        filed = [one for one in describe(feed.filings, ()) if one.filed in span]
        lines = [Line(symbol, one.text, one.url, one.filed) for one in filed]
        insiders = insider_trades(services, filed) if wanted == "4" else None
    else:
        kept = leading_stories(services, Scope(span.first, span.last), "filing")
        lines = [Line(one.symbol, one.title, one.url, one.day) for one in kept]
    return Filings(symbol, label, span, tuple(line for line in lines if line.text.startswith(label)), insiders)


def filings_document(found: Filings) -> Document:
    if found.insiders and found.insiders.read:
        return insiders_document(found.symbol, str(found.period), found.insiders)
    noun = "insider transaction report" if found.form == _INSIDERS else f"{found.form} filing".strip()
    how_many = figures.count(len(found.filings), noun) if found.filings else f"no {noun}"
    lead = f"{found.symbol} has {how_many}" if found.symbol else f"Your digests held {how_many}"
    lead += f" {found.period}."
    if found.form == _INSIDERS and found.filings:
        lead += " " + _UNREAD.format("could not be read" if found.symbol else "are read for one company at a time")
    items = [
        Item(line.text if found.symbol else f"{line.symbol}: {line.text}", figures.day(line.day), line.url)
        for line in found.filings[:_MOST_SHOWN]
        if line.day
    ]
    more = len(found.filings) - len(items)
    return Document(lead=lead, blocks=items, notes=[f"{more} more are not shown."] * bool(more))
