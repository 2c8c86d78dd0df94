"""Checking a rule, and counting how often it would have fired."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from tickerbrief.analysis.catalogue import CATALOGUE, Inputs
from tickerbrief.analysis.facts import inputs_of
from tickerbrief.analysis.firing import firings_from, first_testable
from tickerbrief.analysis.rules import holds, metrics_in, parse_rule
from tickerbrief.domain.document import Document, Table
from tickerbrief.domain.figures import count, day, listed
from tickerbrief.operations.registry import Operation
from tickerbrief.services.bundle import Services
from tickerbrief.workspace.symbols import read_symbol

MOST_TICKERS = 25
_SECONDS = 30
_YEAR = timedelta(days=365)


@dataclass(frozen=True, slots=True)
class RuleRecord:
    symbol: str
    since: date  # the first session that was tested
    fired: tuple[date, ...]
    true_now: bool


@dataclass(frozen=True, slots=True)
class TriedRule:
    rule: str
    records: tuple[RuleRecord, ...]
    without_history: tuple[str, ...]  # metrics that are known only for today, so that nothing was counted
    notices: tuple[str, ...]  # the tickers that were not tested, and why


def try_rule(services: Services, rule: str, symbols: Sequence[str], benchmark: str = "") -> TriedRule:
    """Return the days on which a rule written a year ago would have fired. Raises InputError if it is not a rule."""
    rule, wanted = " ".join(rule.split()), list(dict.fromkeys(map(read_symbol, symbols)))
    metrics = [CATALOGUE[metric] for metric in metrics_in(parse_rule(rule))]
    market = replace(services, time_limit=_SECONDS).market
    snapshots = market.confirmed(market.snapshots(wanted[:MOST_TICKERS], services.progress).values())
    if any(metric.origin == "profile" for metric in metrics):
        snapshots = market.profiled(snapshots.values())
    fund = market.benchmark(read_symbol(benchmark) if benchmark else services.market_fund)
    without_history = tuple(metric.id for metric in metrics if metric.origin != "bars")
    records, untested = [], dict[str, list[str]]()
    for symbol, snapshot in snapshots.items():
        if snapshot.status != "ok":
            untested.setdefault(snapshot.reason.rstrip(".") or snapshot.status, []).append(symbol)
        elif record := _record(rule, inputs_of(snapshot, fund)):
            records.append(replace(record, fired=()) if without_history else record)
        else:
            untested.setdefault("a metric of the rule cannot be computed", []).append(symbol)
    notices = [f"Not tested on {listed(names)}: {reason}." for reason, names in untested.items()]
    notices += [f"Only the first {MOST_TICKERS} of {len(wanted):,} tickers were tested."] * (len(wanted) > MOST_TICKERS)
    return TriedRule(rule, tuple(records), without_history, tuple(notices))


def _record(rule: str, inputs: Inputs) -> RuleRecord | None:
    if (first := first_testable(rule, inputs, inputs.bars.day(-1) - _YEAR)) is None:
        return None
    fired = tuple(map(inputs.bars.day, firings_from(rule, inputs, first)))
    return RuleRecord(inputs.snapshot.symbol, inputs.bars.day(first), fired, bool(holds(parse_rule(rule), inputs)[-1]))


def _lead(tried: TriedRule) -> str:
    if not (records := tried.records):
        return f"“{tried.rule}” is a valid rule."
    fired, true_now = (
        [one for record in records for one in record.fired],
        [one.symbol for one in records if one.true_now],
    )
    now = f"It is true now{f' for {listed(true_now)}' * (len(records) > 1)}." if true_now else "It is not true now."
    if tried.without_history:
        return f"“{tried.rule}” cannot be counted, since {tried.without_history[0]} has no history. {now}"
    where = records[0].symbol if len(records) == 1 else count(len(records), "ticker")
    span = f"on {where} since {day(min(one.since for one in records), year=True)}"
    if not fired:
        return f"“{tried.rule}” would not have fired {span}. {now}"
    times = count(len(fired), "time")
    return f"“{tried.rule}” would have fired {times} {span}, last on {day(max(fired), year=True)}. {now}"


def _document(tried: TriedRule) -> Document:
    fired = sorted((one for one in tried.records if one.fired), key=lambda one: -len(one.fired))
    rows = [(one.symbol, str(len(one.fired)), day(one.fired[-1], year=True)) for one in fired]
    blocks = [Table(("Ticker", "Times", "Last"), rows, numeric=[1])] if rows and len(tried.records) > 1 else []
    return Document(lead=_lead(tried), blocks=blocks, warnings=tried.notices)


TRY_RULE = Operation("watchlist_try_rule", try_rule, _document, exit_status=lambda tried: 0 if tried.records else 1)
