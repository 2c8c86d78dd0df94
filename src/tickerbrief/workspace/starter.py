"""Making a workspace."""

from pathlib import Path

from tickerbrief.bundled import BUNDLED
from tickerbrief.files import write_private

_IGNORED = ".env\ndata/\ndemo/\nreports/\n"


def make_workspace(home: Path) -> dict[Path, bool]:
    """Write the starter files that are missing, and return each with whether it was written."""
    starters = [BUNDLED / "config.ini", *sorted((BUNDLED / "watchlists").glob("*.yaml"))]
    texts = {home / file.relative_to(BUNDLED): file.read_text(encoding="utf-8") for file in starters}
    written = {}
    for path, text in (texts | {home / ".gitignore": _IGNORED}).items():
        written[path] = not path.exists()
        if written[path]:
            write_private(path, text)
    return written
