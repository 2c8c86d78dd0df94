"""A ticker's card: what is new about it, in the order in which it is read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from tickerbrief.analysis.filings import base_form, form4_line
from tickerbrief.analysis.signals import against_normal
from tickerbrief.domain import figures
from tickerbrief.domain.digest import Digest, Line, TickerReport
from tickerbrief.domain.news import Filing, Story
from tickerbrief.news.events import EVENT_NAMES
from tickerbrief.news.kinds import OTHER

_STORIES_ON_A_CARD, _STORIES_ON_A_PAGE = 2, 8


@dataclass(frozen=True, slots=True)
class Point:
    """A sentence of a card."""

    kind: str  # a signal's kind, "move" or "fund"
    text: str
    url: str = ""
    pressing: bool = False


@dataclass(frozen=True, slots=True)
class Card:
    ticker: TickerReport
    points: tuple[Point, ...]
    stories: tuple[tuple[Story, str], ...]  # each with its byline
    filings: tuple[Line, ...]
    no_news: str  # why there is no story, when that is known

    @property
    def why(self) -> str:
        """Return why it needs a look, on one line."""
        reasons = [point.text for point in self.points if point.pressing]
        if [point.kind for point in self.points].count("unusual_move") == 1 and (move := self.ticker.move):
            reasons.append(
                sentence(re.split(":| on ", move.text)[0])
            )  # whose move it was, without the day or the parts
        return " ".join(reasons) or self.ticker.headline

    @property
    def why_beside_price(self) -> str:
        """Return `why` without the day's change and its date."""
        why = self.why.removeprefix(f"{figures.day(self.ticker.session)}: ") if self.ticker.session else self.why
        return re.sub(r"^(?:Rose|Fell) [\d.,]+%, (?=\d)", "", why)


def card_of(ticker: TickerReport, digest: Digest, *, whole: bool = False) -> Card:
    """Return a ticker's card. It has a told story only if it has no new one, unless it is `whole`, for its page."""
    said = {"split"} if any(signal.kind == "rule_check" and signal.new for signal in ticker.signals) else set()
    signals = [signal for signal in ticker.signals if signal.new and signal.kind not in said]
    cited = {signal.url for signal in signals if signal.url}
    stories = sorted(ticker.stories, key=lambda story: (not story.new, story.url not in cited))
    new = sum(story.new for story in stories)
    stories = stories[: _STORIES_ON_A_PAGE if whole else min(max(new, 1), _STORIES_ON_A_CARD)]
    filings = _filing_lines([filing for filing in ticker.filings if filing.new])
    linked = {story.url for story in stories} | {filing.url for filing in filings}

    points = [
        Point(s.kind, _dated(s.text, s.day, ticker, digest), "" if s.url in linked else s.url, s.needs_a_look)
        for s in signals
    ]
    if move := ticker.move:
        points.insert(0, Point("move", _dated(move.text, move.day, ticker, digest) + _size(ticker)))
    if fund := ticker.fund:
        # The holdings' moves are the latest session's, so they must not stand under an earlier day's move.
        movers = fund.movers if not move or move.day == ticker.session else ""
        points += [Point("fund", text) for text in (movers, fund.overlap) if text]

    no_news = {"checked": "" if stories else "No news found.", "unavailable": "News unavailable.", "not_checked": ""}
    return Card(
        ticker,
        tuple(sorted(points, key=lambda point: not point.pressing)),
        tuple((story, _byline(story, digest)) for story in stories),
        filings,
        no_news[ticker.news],
    )


def _size(ticker: TickerReport) -> str:
    """Return a sentence on the move's size, unless an unusual-move signal gives it."""
    facts, unusual = ticker.facts, any(signal.kind == "unusual_move" for signal in ticker.signals)
    if unusual or "change_1d" not in facts or "normal_move" not in facts:
        return ""
    size = against_normal(facts["change_1d"].value, facts["normal_move"].value)
    return size and f" In all, {size}."


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if not text or text.endswith((".", "?", "!", "…")) else ".")


def _dated(text: str, day: date, ticker: TickerReport, digest: Digest) -> str:
    """Return the text with its day, if that is before the digest's session or is a later close of the ticker's."""
    when, other_day = figures.day(day), day < digest.session or digest.session < day == ticker.session
    return sentence(f"{when}: {text}" if other_day and when not in text else text)


def _byline(story: Story, digest: Digest) -> str:
    parts = (
        story.publisher,
        figures.day(story.published.astimezone(digest.generated_at.tzinfo).date()),
        EVENT_NAMES.get(story.kind, "") if story.kind != OTHER else "",
        figures.count(story.sources, "source") if story.sources > 1 else "",
        f"{story.tone} tone" if story.tone else "",
        "" if story.new else "seen before",
    )
    return " · ".join(filter(None, parts))


def _filing_lines(filings: Sequence[Filing]) -> tuple[Line, ...]:
    lines = [Line("", each.text or each.form, each.url, each.filed) for each in filings if base_form(each.form) != "4"]
    return tuple(filter(None, (*lines, form4_line(filings))))
