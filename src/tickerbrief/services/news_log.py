"""The optional Markdown log of news searches."""

import logging
import re
from datetime import datetime
from pathlib import Path

from tickerbrief.domain.news import NewsFeed
from tickerbrief.files import make_private_folder, private_opener

log = logging.getLogger(__name__)


def append_search(path: Path, query: str, source: str, feed: NewsFeed, now: datetime) -> None:
    """A log that cannot be written costs a warning, not the scan."""
    lines = [f"## {_literal(query)}, {source}, {now.isoformat(timespec='minutes')}", ""]
    for headline in feed.headlines:
        day = f"{headline.published:%Y-%m-%d}" if headline.published else "undated"
        link = f" <{headline.url}>" if re.fullmatch(r"https?://[^\s<>`]+", headline.url) else ""
        lines.append(f"- {day} {_literal(headline.title)} {_literal(headline.publisher or 'unknown')}{link}")
    if not feed.headlines:
        lines.append(f"Unavailable: {_literal(feed.failure)}" if feed.failure else "No headlines.")
    try:
        make_private_folder(path.parent)
        with open(path, "a", encoding="utf-8", errors="replace", opener=private_opener) as file:
            file.write("\n".join(lines) + "\n\n")
    except OSError as error:
        log.warning("Cannot write the news log %s: %s", path, error.strerror)


def _literal(text: str) -> str:
    """A code span, in which nothing is markup."""
    return "`" + " ".join(text.replace("`", "'").split()) + "`"
