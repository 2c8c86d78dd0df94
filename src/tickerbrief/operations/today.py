"""How things stand this morning: each list's latest digest, the schedules and the waiting messages."""

from dataclasses import dataclass

from tickerbrief.daemon.status import Status, status_of
from tickerbrief.domain.digest import Digest
from tickerbrief.operations.registry import Operation
from tickerbrief.scanner.history import latest_digests
from tickerbrief.services.bundle import Services
from tickerbrief.workspace.watchlists import each_watchlist


@dataclass(frozen=True, slots=True)
class Today:
    status: Status
    digests: dict[str, Digest]  # by list; one that has had no digest is absent


def read_today(services: Services) -> Today | None:
    """Return None if there is no list yet."""
    workspace = services.workspace
    if not list_ids(services):
        return None
    status = status_of(workspace)
    return Today(status, {one.id: last for one in status.watchlists for last in latest_digests(workspace, one.id)})


def list_ids(services: Services) -> list[str]:
    """Return the id of each list, readable or not."""
    return [path.stem for path, _ in each_watchlist(services.workspace)]


TODAY = Operation("today", read_today)
LIST_IDS = Operation("list_ids", list_ids)
