"""Which stories and filings a digest's message carries. Only these count as told."""

from tickerbrief.domain.digest import Digest


def carried(digest: Digest, *, on_the_page: bool = False) -> set[str]:
    """Return every wording of each story that the digest's message carries, and the accession of each such filing.

    `on_the_page` adds the top stories for which the message had no room.
    """
    told = {digest.market_why.title} if digest.market_why else set()
    pushed = [line for line in digest.top_stories if on_the_page or not line.minor]
    lines = {(line.symbol, line.url or line.text) for line in pushed}
    texts, moved = " ".join(line.text for line in pushed), {line.symbol for line in digest.moves}
    for report in digest.tickers:
        if report.headline or report.symbol in moved:
            told |= report.titles_on_card
        for story in report.stories:
            if any(f"“{title}”" in texts for title in story.titles):
                told.update(story.titles)
        told.update(each.accession for each in report.filings if report.headline or (report.symbol, each.url) in lines)
    return told
