"""Scanning, and reading digests."""

from dataclasses import dataclass, replace

from tickerbrief.domain.digest import Digest
from tickerbrief.domain.errors import TickerbriefError
from tickerbrief.operations.registry import Operation
from tickerbrief.scanner.history import latest_digests
from tickerbrief.scanner.run import scan_lists
from tickerbrief.workspace.home import Workspace
from tickerbrief.workspace.watchlists import load_watchlists

_MOST_TICKERS = 100


@dataclass(frozen=True, slots=True)
class Scanned:
    digests: tuple[Digest, ...]
    failures: tuple[str, ...]


def scan_watchlist(workspace: Workspace, watchlist: str = "") -> Scanned:
    """Scans one watchlist, by its id, or all. It is a preview: nothing is sent, and nothing is marked as seen."""
    outcomes = scan_lists(workspace, load_watchlists(workspace, [watchlist] if watchlist else []), send=False)
    failures = tuple(f"{outcome.watchlist}: {outcome.failure}" for outcome in outcomes if outcome.failure)
    digests = tuple(_shortened(outcome.digest) for outcome in outcomes if outcome.digest)
    if not digests:
        raise TickerbriefError(" ".join(failures) or "No watchlist has any tickers.")
    return Scanned(digests, failures)


def get_latest_digest(workspace: Workspace, watchlist: str = "") -> Digest:
    """The last digest issued to the reader, for one watchlist or for any."""
    for digest in latest_digests(workspace, watchlist or None):
        return _shortened(digest)
    raise TickerbriefError("No such digest has been issued. Use scan_watchlist for a preview.")


def _shortened(digest: Digest) -> Digest:
    if len(digest.tickers) <= _MOST_TICKERS:
        return digest
    attention = digest.attention[:_MOST_TICKERS]
    notice = f"Of {len(digest.tickers):,} tickers, only the {len(attention)} that most need a look are listed here."
    tickers = digest.needing_a_look[:_MOST_TICKERS]
    return replace(digest, attention=attention, tickers=tickers, notices=(*digest.notices, notice))


SCAN_WATCHLIST = Operation("scan_watchlist", scan_watchlist, tool="reads")
GET_LATEST_DIGEST = Operation("get_latest_digest", get_latest_digest, tool="reads")
