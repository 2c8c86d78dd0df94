"""Scanning, and reading digests."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tickerbrief.delivery.outages import watched_workspace
from tickerbrief.domain.digest import Digest
from tickerbrief.domain.document import Document, message
from tickerbrief.domain.errors import TickerbriefError
from tickerbrief.operations.registry import Caller, Operation, perform
from tickerbrief.render.layout import Layout
from tickerbrief.scanner.history import latest_digests
from tickerbrief.scanner.run import ScanOutcome, exit_status, scan_lists
from tickerbrief.services.bundle import Services
from tickerbrief.text.escaping import one_line
from tickerbrief.workspace.watchlists import load_watchlists

_MOST_TICKERS = 100


@dataclass(frozen=True, slots=True)
class Scanned:
    digests: tuple[Digest, ...]
    failures: tuple[str, ...]


def scan(*watchlists: str, home: Path | str | None = None, send: bool = True) -> list[Digest]:
    """Scan the lists named by id or path, or all of them, as `tickerbrief scan` does, and return their digests.

    With `send=False` it is a preview. Raises TickerbriefError if a list could not be reported at all.
    """
    outcomes = perform(SCAN if send else PREVIEW, Caller(home), watchlists).result
    for outcome in outcomes:
        if not outcome.digest:
            raise TickerbriefError(outcome.failure)
    return [outcome.digest for outcome in outcomes if outcome.digest]


def scan_and_send(services: Services, watchlists: Sequence[str]) -> Sequence[ScanOutcome]:
    return scan_lists(services, load_watchlists(services.workspace, watchlists))


def preview(services: Services, watchlists: Sequence[str]) -> Sequence[ScanOutcome]:
    return scan_lists(services, load_watchlists(services.workspace, watchlists), send=False)


def scan_watchlist(services: Services, watchlist: str = "") -> Scanned:
    """Scans one watchlist, by its id, or all. It is a preview: nothing is sent, and nothing is marked as seen."""
    outcomes = preview(services, [watchlist] if watchlist else [])
    failures = tuple(f"{outcome.watchlist}: {outcome.failure}" for outcome in outcomes if outcome.failure)
    digests = tuple(_shortened(outcome.digest) for outcome in outcomes if outcome.digest)
    if not digests:
        raise TickerbriefError(" ".join(failures) or "No watchlist has any tickers.")
    return Scanned(digests, failures)


def get_latest_digest(services: Services, watchlist: str = "") -> Digest:
    """The last digest issued to the reader, for one watchlist or for any."""
    for digest in latest_digests(services.workspace, watchlist or None):
        return _shortened(digest)
    raise TickerbriefError("No such digest has been issued. Use scan_watchlist for a preview.")


def _shortened(digest: Digest) -> Digest:
    if len(digest.tickers) <= _MOST_TICKERS:
        return digest
    attention = digest.attention[:_MOST_TICKERS]
    notice = f"Of {len(digest.tickers):,} tickers, only the {len(attention)} that most need a look are listed here."
    tickers = digest.needing_a_look[:_MOST_TICKERS]
    return replace(digest, attention=attention, tickers=tickers, notices=(*digest.notices, notice))


def scan_document(outcomes: Sequence[ScanOutcome]) -> Document:
    """Return each digest's opening lines and its page."""
    lines = []
    for outcome in outcomes:
        if digest := outcome.digest:
            lines += [*_opening_lines(digest), str(outcome.page)]
    return message(*lines, remarks=[f"{each.watchlist}: {each.failure}" for each in outcomes if each.failure])


def _opening_lines(digest: Digest) -> Iterator[str]:
    yield from (f"{one_line(digest.name)}: {digest.subject}", digest.trust)
    layout = Layout(digest)
    for card in layout.cards:
        yield f"  {card.ticker.symbol}: {one_line(card.why)}"
        yield from (f"    ↳ {one_line(headline)}" for headline in layout.quoted_under(card))
    if digest.market:
        yield digest.market
    if why := digest.market_why:
        yield "  ↳ " + one_line(f"“{why.title}” ({why.publisher})")
    yield from (f"{line.symbol} {one_line(line.text)}" for line in layout.news if line.new)


def _update_pages(services: Services, outcomes: Sequence[ScanOutcome]) -> None:
    from tickerbrief.daemon.after_scan import update_pages  # slow to load, so not before the first request

    update_pages(services, outcomes)


def _json_lines(outcomes: Sequence[ScanOutcome]) -> str:
    """Return the report folder's own files, which are as public as the folder."""
    files = (outcome.page.with_suffix(".json") for outcome in outcomes if outcome.page)
    return "".join(file.read_text(encoding="utf-8") for file in files).removesuffix("\n")


PREVIEW = Operation("preview", preview, scan_document, _json_lines, _update_pages, exit_status)
SCAN = replace(PREVIEW, name="scan", function=scan_and_send, opens=watched_workspace)
SCAN_WATCHLIST = Operation("scan_watchlist", scan_watchlist, tool="reads")
GET_LATEST_DIGEST = Operation("get_latest_digest", get_latest_digest, tool="reads")
