"""How the book has done, and the dividends that it lacks."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from tickerbrief.analysis.book_dividends import ListedDividend, compare_dividends
from tickerbrief.analysis.book_history import CASH, BookHistory, book_history
from tickerbrief.analysis.book_inputs import BookInputs
from tickerbrief.analysis.book_returns import PERIODS, PeriodReturn, period_return, period_starts
from tickerbrief.analysis.ledger import holdings_from, in_force
from tickerbrief.codec import NotInJson
from tickerbrief.domain.errors import TickerbriefError
from tickerbrief.domain.figures import count, day
from tickerbrief.domain.ledger import LISTED, LedgerEntry
from tickerbrief.domain.market import Gap, Snapshot
from tickerbrief.portfolio.lookback import benchmark_of, look_back_to, require_prices
from tickerbrief.portfolio.recording import Recorded, append
from tickerbrief.services.book_listings import first_days, missing_rate, unchecked_splits
from tickerbrief.services.book_prices import book_inputs, last_common_close
from tickerbrief.services.bundle import Services
from tickerbrief.store.ledger import load_entries


@dataclass(frozen=True, slots=True)
class BookPerformance:
    """Amounts are in the base currency. None is a gap."""

    periods: Mapping[str, PeriodReturn]
    benchmark: str
    currency: str
    began: date
    as_of: date | None = None  # the close that every period ends on
    value: float | None = None
    put_in: float | None = None  # money and shares that came in, less those that left
    unpriced: tuple[str, ...] = ()  # held on that day, and in neither `value` nor `put_in`
    missing_dividends: tuple[ListedDividend, ...] = ()
    gaps: tuple[Gap, ...] = ()
    page: str | None = None
    history: NotInJson[BookHistory | None] = None
    named_benchmark: NotInJson[str | None] = None


def book_performance(services: Services, *, benchmark: str | None = None) -> BookPerformance:
    """The book's returns for 1d, 1w, 1m, ytd, 1y and all time beside a benchmark's, and the dividends that it lacks."""
    began = _first_day(services)
    against = look_back_to(services, began).benchmark(benchmark_of(services, benchmark))
    if benchmark and against.status == "unknown" and not against.bars:
        require_prices(against)
    inputs = book_inputs(services.workspace, services.market, against.currency)
    empty = dict.fromkeys(PERIODS, PeriodReturn())
    result = BookPerformance(empty, against.symbol, inputs.base, began, named_benchmark=benchmark)
    last = last_common_close(inputs, against)
    if not last or began > last:
        reason = "the book has no close yet, so it has no return" if last else "no prices could be had"
        return replace(result, gaps=(Gap("", "prices", reason),))
    history = book_history(inputs, began, last)
    starts = period_starts(inputs, history, against)
    periods = {name: period_return(inputs, history, against, start) for name, start in starts.items()}
    lacking, repeated = compare_dividends(inputs, history)
    gaps = [*_price_gaps(inputs, history), *_period_gaps(periods, against), *_ledger_gaps(inputs, last, repeated)]
    return replace(
        result,
        periods=periods,
        as_of=last,
        value=float(history.total.value[-1]),
        put_in=float(history.total.paid_in.sum()),
        unpriced=tuple(symbol for symbol, part in history.parts.items() if part.unpriced[-1]),
        missing_dividends=tuple(lacking),
        gaps=tuple(gaps),
        history=history,
    )


def add_dividends(services: Services) -> Recorded:
    """Records the dividends that `book_performance` names as missing, each on its ex-date and before tax."""
    began, inputs = _first_day(services), book_inputs(services.workspace, services.market)
    history = book_history(inputs, began, max(began, services.now.date()))

    def draft(existing: Sequence[LedgerEntry]) -> list[LedgerEntry]:
        lacking, _ = compare_dividends(replace(inputs, entries=in_force(existing)), history)
        return [
            LedgerEntry(
                number,
                one.ex_date,
                "dividend",
                one.symbol,
                amount=one.amount,
                currency=one.currency,
                source=LISTED + one.symbol,
                account=one.account,
            )
            for number, one in enumerate(lacking, len(existing) + 1)
        ]

    unchecked = (symbol for symbol, part in history.parts.items() if symbol != CASH and part.unpriced.any())
    gaps = tuple(Gap(symbol, "prices", "dividends could not be checked on days with no price") for symbol in unchecked)
    return Recorded(append(services.workspace, inputs.listings, draft), {}, gaps)


def _first_day(services: Services) -> date:
    if not (entries := in_force(load_entries(services.workspace.db))):
        raise TickerbriefError("The book is empty. Add to it with `book buy` or `book import`.")
    return min(entry.day for entry in entries)


def _price_gaps(inputs: BookInputs, history: BookHistory) -> Iterator[Gap]:
    for symbol, part in history.parts.items():
        snapshot = inputs.snapshots.get(symbol)
        if part.value[-1] and snapshot and snapshot.status != "ok":
            yield Gap(symbol, "prices", snapshot.reason or snapshot.status)
        if len(places := part.unpriced.nonzero()[0]):
            first, last = (day(history.day(at), year=True) for at in (places[0], places[-1]))
            has_closes = (
                snapshot
                and snapshot.status == "ok"
                and snapshot.bars
                and snapshot.bars.day(0) <= history.day(places[0])
            )
            why = missing_rate(symbol, snapshot.currency, inputs.base).reason if snapshot and has_closes else "no price"
            span = f"on {first}" if first == last else f"from {first} to {last}"
            yield Gap(symbol, "prices", f"left out {span}: {'no exchange rate' if symbol == CASH else why}")


def _period_gaps(periods: Mapping[str, PeriodReturn], benchmark: Snapshot) -> Iterator[Gap]:
    for name, period in periods.items():
        for symbol in period.missing_closes:
            yield Gap(symbol, "prices", f"a close is missing, so the return for {name} is not known")
    if names := [name for name, period in periods.items() if period.start and period.benchmark is None]:
        why = benchmark.reason if benchmark.status != "ok" and benchmark.reason else "a close or a rate is missing"
        yield Gap(benchmark.symbol, "prices", f"the benchmark has no return for {', '.join(names)}: {why}")


def _ledger_gaps(inputs: BookInputs, last: date, repeated: Sequence[LedgerEntry]) -> Iterator[Gap]:
    for symbol, since in first_days(inputs.entries).items():
        yield from unchecked_splits(symbol, since, inputs.listings)
    for symbol, holding in holdings_from(inputs.entries, inputs.listings, date.max).items():
        if holding.oversales:
            yield Gap(symbol, "book", f"entry {holding.oversales[0].sale.id} sells more than was held")
    for entry in repeated:
        yield Gap(
            entry.symbol, "book", f"a later dividend may repeat entry {entry.id}; if so, run: book void {entry.id}"
        )
    if later := sum(entry.day > last for entry in inputs.entries):
        yield Gap("", "book", f"not counted until the next close: {count(later, 'later entry', 'later entries')}")
