"""Dates the figures of a listing whose latest close is not the digest's, as Tokyo's is on a New York morning."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import date

from tickerbrief.domain import figures
from tickerbrief.domain.digest import Holdings, TickerReport
from tickerbrief.scanner.record import ScanRecord
from tickerbrief.scanner.select import unseen


def other_closes(record: ScanRecord, symbols: Iterable[str]) -> list[str]:
    """Return a phrase for each other day on which some of these last closed: "Mon 16 Feb for 7203.T"."""
    by_day: dict[date, list[str]] = defaultdict(list)
    for snapshot in (record.snapshots[symbol] for symbol in symbols):
        if snapshot.status == "ok" and snapshot.session and snapshot.session != record.session:
            by_day[snapshot.session].append(snapshot.symbol)
    return [f"{figures.day(day)} for {figures.listed(by_day[day], 3)}" for day in sorted(by_day)]


def dated_headline(report: TickerReport, session: date) -> TickerReport:
    """Return the report with the day after its headline's move. A move before its latest close has one already."""
    move = next((signal for signal in unseen(report.signals) if signal.kind == "unusual_move"), None)
    if not move or move.day != report.session or move.day == session:
        return report
    change, space, rest = report.headline.partition(" ")
    return replace(report, headline=f"{change} on {figures.day(move.day)}{space}{rest}")


def dated_holdings(record: ScanRecord, holdings: Holdings) -> Holdings:
    """Return the holdings with a text that names any other day that their change or their values are from."""
    symbols = [position.symbol for position in holdings.positions]
    days = {session for symbol in symbols if (session := record.snapshots[symbol].session)}
    # As in `holdings_of`, the change is for the benchmark's session if any holding shares it.
    day = record.benchmark.session if record.benchmark and record.benchmark.session in days else max(days)
    text = f"{figures.day(day)}: {holdings.text}" if day and day != record.session else holdings.text
    if len(days) > 1:
        text += f" Values use the close of {'; '.join(other_closes(record, symbols))}."
    return replace(holdings, text=text)
