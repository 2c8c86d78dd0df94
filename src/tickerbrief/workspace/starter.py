"""Making a workspace, and setting its starter list aside once the reader has a list of their own."""

import re
from pathlib import Path

from tickerbrief.bundled import BUNDLED
from tickerbrief.domain.watchlist import Entry, Watchlist
from tickerbrief.files import write_private
from tickerbrief.workspace.annotating import with_keys
from tickerbrief.workspace.editing import USUAL_SCHEDULE
from tickerbrief.workspace.home import Workspace
from tickerbrief.workspace.saving import edit_file, editing_lock
from tickerbrief.workspace.watchlists import each_watchlist

_IGNORED = ".env\ndata/\ndemo/\nreports/\n"
# Written out, since in a clone the shipped file is also the one that the reader edits.
_SYMBOLS = "AAPL MSFT NVDA AMZN GOOGL META JPM JNJ XOM WMT SPY QQQ"
STARTER = Watchlist("core", "Core watchlist", tuple(map(Entry, _SYMBOLS.split())), USUAL_SCHEDULE)
_WHY_PAUSED = "  # paused when you made your own list: to be sent this one, delete this line and restore the schedule"


def make_workspace(home: Path, *, starter_list: bool = True) -> dict[Path, bool]:
    """Write the starter files that are missing, and return each with whether it was written."""
    starters = [BUNDLED / "config.ini", *(sorted((BUNDLED / "watchlists").glob("*.yaml")) if starter_list else ())]
    texts = {home / file.relative_to(BUNDLED): file.read_text(encoding="utf-8") for file in starters}
    written = {}
    for path, text in (texts | {home / ".gitignore": _IGNORED}).items():
        written[path] = not path.exists()
        if written[path]:
            write_private(path, text)
    return written


def own_lists(workspace: Workspace) -> list[Path]:
    """Return the files of the lists that the reader has made or changed."""
    return [path for path, found in each_watchlist(workspace) if not is_starter(found)]


def is_starter(found: object) -> bool:
    """Return whether it is the starter list with the stocks that it came with, paused or not."""
    return found in (STARTER, Watchlist(STARTER.id, STARTER.name, STARTER.tickers, notify=()))


def pause_starter(workspace: Workspace) -> Path | None:
    """Stop scheduling and sending the starter list, if it is as it was shipped. Return its file if it was."""
    with editing_lock(workspace):
        if path := next((path for path, found in each_watchlist(workspace) if found == STARTER), None):
            edit_file(workspace, path, _paused)
    return path


def _paused(text: str) -> str:
    text = re.sub(r"(?m)^notify: \[\]$", rf"\g<0>{_WHY_PAUSED}", with_keys(text, {"notify": ()}))
    return with_keys(re.sub(r"(?m)^schedule:", r"# \g<0>", text), {"schedule": None})
