"""Which covered tickers had a check fail, or left out for the budget. The others are reported as not covered."""

from collections import defaultdict
from collections.abc import Iterator

from tickerbrief.domain import figures
from tickerbrief.domain.digest import TickerReport, Unchecked
from tickerbrief.scanner.record import ScanRecord
from tickerbrief.scanner.select import Selection


def find_unchecked(record: ScanRecord, selection: Selection) -> Unchecked | None:
    """Return None when every check was made. Filings that are turned off are no check."""
    covered = [report for report in selection.reports.values() if report.status == "ok"]
    news = tuple(report.symbol for report in covered if report.news != "checked")
    filings = tuple(report.symbol for report in covered if _lacks_filings(record, report))
    if not (unread := {*news, *filings}):
        return None
    # A tripwire is held against both.
    watched = (entry.symbol for entry in record.watchlist.tickers if record.watchlist.tripwires_for(entry))
    return Unchecked(news, filings, tuple(symbol for symbol in watched if symbol in unread))


def word_match_notices(record: ScanRecord) -> Iterator[str]:
    """Yield a line for each reason why tripwires had no model to judge them."""
    symbols = defaultdict(list)
    for symbol, verdicts in record.verdicts.items():
        if verdicts.words_only:
            symbols[verdicts.words_only].append(symbol)
    for reason, affected in symbols.items():
        yield f"Tripwires on {figures.listed(affected, 5)} fell back to word match: {reason}."


def _lacks_filings(record: ScanRecord, report: TickerReport) -> bool:
    if record.filings is None:
        return False
    if feed := record.filings.get(report.symbol):
        return bool(feed.failure)
    return report.kind == "stock" and "." not in report.symbol  # EDGAR is not asked about funds or foreign listings
