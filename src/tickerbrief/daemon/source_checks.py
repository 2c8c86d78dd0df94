"""`doctor`'s tests of the sources of prices, headlines and earnings dates. Not of search engines, which soon block."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from tickerbrief.daemon.diagnosis import Diagnosis, failed, sentence
from tickerbrief.domain.clock import Deadline
from tickerbrief.domain.errors import SourceError
from tickerbrief.domain.figures import count
from tickerbrief.domain.sources import source_name
from tickerbrief.services.sources import every_source, is_on, market_fund, open_sources
from tickerbrief.sources.interfaces import (
    BarsOnlySource,
    CalendarSource,
    PriceSource,
    Source,
    TickerNewsSource,
    TooEarlyError,
)
from tickerbrief.sources.keyed import KeyedSource
from tickerbrief.store.outages import days_with_outage
from tickerbrief.workspace.home import Workspace

_SECONDS = 30  # for each source, so that one which hangs does not use up the time of the next
_OUTAGE_DAYS = 14
_YAHOO_HINT = "Check the network and HTTPS_PROXY; after a refusal, wait an hour; or upgrade yfinance."


def check_sources(workspace: Workspace) -> Iterator[Diagnosis]:
    """Yield what each source answers, and then offer those that lack a key if Yahoo has been failing."""
    open_sources(workspace, workspace.deadline())  # a mistake in [sources] is raised here
    every, is_down = every_source(workspace, workspace.deadline()), False
    for place in range(len(every)):
        source = every_source(workspace, Deadline.after(_SECONDS))[place]
        for found in _keyed(source, workspace) if isinstance(source, KeyedSource) else _keyless(source, workspace):
            is_down |= found.state == "FAILED" and not isinstance(source, KeyedSource)
            yield found
    yield from _offer(workspace, [each for each in every if isinstance(each, KeyedSource) and each.unset], is_down)


def _keyless(source: Source, workspace: Workspace) -> Iterator[Diagnosis]:
    subject, fund = source.name.title(), market_fund(workspace)
    if isinstance(source, PriceSource):
        try:
            _chart(source, workspace)
        except SourceError as error:
            yield failed(subject, SourceError(f"{sentence(error)} {_YAHOO_HINT}"))
            return
        try:
            if not source.quotes([fund]).get(fund):
                raise SourceError(f"it has no quote for {fund}")
            yield Diagnosis(subject, "ok", "quotes and charts answer")
        except SourceError as error:
            lost = "so digests lack earnings dates, prices outside market hours and ratios"
            yield Diagnosis(subject, "warning", f"Charts answer but quotes do not, {lost}. {sentence(error)}")
    if isinstance(source, TickerNewsSource):
        try:
            yield Diagnosis(f"{subject} news", "ok", f"{count(len(source.headlines(fund)), 'headline')} for {fund}")
        except SourceError as error:
            others = [
                each.name for each in open_sources(workspace, workspace.deadline()).news if each.name != source.name
            ]
            instead = f" Scans ask {source_name(others[0])} in its place." if others else ""
            yield Diagnosis(f"{subject} news", "off", sentence(error) + instead)


def _keyed(source: KeyedSource, workspace: Workspace) -> Iterator[Diagnosis]:
    subject, today = source_name(source.name), workspace.clock().date()
    if source.unset:
        text = f"For {source.gives} when Yahoo fails, set {' and '.join(source.unset)} in .env. The key is free."
        yield Diagnosis(subject, "off" if len(source.unset) == len(source.variables) else "warning", text)
        return
    if not is_on(source, workspace):
        yield Diagnosis(subject, "off", "Its terms forbid sharing its data, and [report] public is true.")
        return
    try:
        if isinstance(source, TickerNewsSource):
            source.headlines(market_fund(workspace))
        if isinstance(source, CalendarSource):
            source.earnings(today, today)
        if isinstance(source, BarsOnlySource):
            _chart(source, workspace)
        yield Diagnosis(subject, "ok", f"{source.gives} answer")
    except TooEarlyError as error:
        yield Diagnosis(subject, "ok", f"the key works. {sentence(error)}")
    except SourceError as error:
        yield failed(subject, SourceError(f"{sentence(error)} Check the key and the network. Scans go on without it."))


def _chart(source: PriceSource, workspace: Workspace) -> None:
    fund = market_fund(workspace)
    if not source.chart(fund, workspace.clock().date() - timedelta(30)).bars:
        raise SourceError(f"it has no price for {fund}")


def _offer(workspace: Workspace, keyless: Sequence[KeyedSource], is_down: bool) -> Iterator[Diagnosis]:
    days = days_with_outage(workspace.db, workspace.clock(), _OUTAGE_DAYS)
    if keyless and (is_down or days > 1):
        trouble = f"Yahoo failed a scan on {days} of the last {_OUTAGE_DAYS} days" if days > 1 else "Yahoo is failing"
        offers = "; ".join(f"{source_name(each.name)} gives {each.gives}" for each in keyless)
        yield Diagnosis("Second source", "warning", f"{trouble}. With the free keys named above, {offers}.")
