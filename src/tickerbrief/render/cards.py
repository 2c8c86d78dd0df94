"""A ticker's card: what is new about it, in the order in which it is read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from tickerbrief.analysis.filings import base_form, form4_line
from tickerbrief.analysis.signals import against_normal
from tickerbrief.domain import figures
from tickerbrief.domain.digest import Digest, Line, Signal, TickerReport
from tickerbrief.domain.news import Filing, Story
from tickerbrief.news.events import EVENT_NAMES
from tickerbrief.news.kinds import OTHER

_MOST_STORIES = 8
_MOVES = ("unusual_move", "extended_move", "sustained_move")
_SCOPES = {"company": "", "sector": "on its sector", "market": "on the market"}


@dataclass(frozen=True, slots=True)
class Point:
    """A sentence of a card."""

    kind: str  # a signal's kind, "move", "disagreement" or "fund"
    text: str
    url: str = ""
    pressing: bool = False


@dataclass(frozen=True, slots=True)
class Cause:
    """The headline that gives the reason for a move."""

    title: str
    url: str
    day: str
    byline: str
    summary: str  # the publisher's own


@dataclass(frozen=True, slots=True)
class Card:
    ticker: TickerReport
    points: tuple[Point, ...]
    stories: tuple[tuple[Story, str], ...]  # each with its byline
    filings: tuple[Line, ...]
    no_news: str  # why no cause is given, when that is known
    cause: Cause | None = None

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
    def results(self) -> list[Line]:
        """Return the lines on its results, without a second headline that only repeats the reason."""
        why, lines = self.ticker.quoted_why, self.ticker.results
        reason = [title for each in self.ticker.stories if why and why.title in each.titles for title in each.titles]
        return [*lines[:1], *(line for line in lines[1:] if not any(title in line.text for title in reason))]

    def _date_of(self, title: str) -> str:
        """Return the day of a reason that is from an earlier session of a five-session move."""
        cause = self.cause if self.ticker.five_day_why else None
        return f", {cause.day}" if cause and title == cause.title else ""

    @property
    def headlines(self) -> list[str]:
        """Return what a push puts under it: the headlines of its results, move and event, then the results' figures."""
        quoted = [self.ticker.quoted_why, *(story for story, _ in self.stories[:1])]
        quotes = [f"“{each.title}” ({each.publisher}{self._date_of(each.title)})" for each in quoted if each]
        results = [line.text for line in self.results if line.url]
        headlines = [text for text in dict.fromkeys((*results, *quotes)) if text[1:].rpartition("”")[0] not in self.why]
        quote = self.ticker.why_quote and f"“{self.ticker.why_quote}”"
        return [*headlines, *filter(None, (quote, " ".join(each.text for each in self.results if not each.url)))]

    @property
    def why_beside_price(self) -> str:
        """Return `why` without the day's change and its date."""
        why = self.why.removeprefix(f"{figures.day(self.ticker.session)}: ") if self.ticker.session else self.why
        return re.sub(r"^(?:Rose|Fell) [\d.,]+%, (?=\d)", "", why)


def card_of(ticker: TickerReport, digest: Digest, *, whole: bool = False) -> Card:
    """Return a ticker's card. It has only the stories that bear on it, unless it is `whole`, for the ticker's page."""
    said = {"split"} if any(signal.kind == "rule_check" and signal.new for signal in ticker.signals) else set()
    signals = [signal for signal in ticker.signals if signal.new and signal.kind not in said]
    quoted = " ".join([*(line.text for line in ticker.results), ticker.quoted_why.title if ticker.quoted_why else ""])
    stories = list(dict.fromkeys((*ticker.cited, *(ticker.stories if whole else ()))))
    stories = [story for story in stories if not any(title in quoted for title in story.titles)][:_MOST_STORIES]
    filings = _filing_lines([filing for filing in ticker.filings if filing.new])
    linked = {story.url for story in stories} | {filing.url for filing in filings}

    points = [
        Point(s.kind, _dated(s.text, s.day, ticker, digest), "" if s.url in linked else s.url, s.needs_a_look)
        for s in signals
    ]
    if move := ticker.move:
        points.insert(0, Point("move", _dated(move.text, move.day, ticker, digest) + _size(ticker)))
    if ticker.disagreement:
        points.append(Point("disagreement", ticker.disagreement, pressing=True))
    if fund := ticker.fund:
        # The holdings' moves are the latest session's, so they must not stand under an earlier day's move.
        movers = fund.movers if not move or move.day == ticker.session else ""
        points += [Point("fund", text) for text in (movers, fund.overlap) if text]

    return Card(
        ticker,
        tuple(sorted(points, key=lambda point: not point.pressing)),
        tuple((story, _byline(story, digest)) for story in stories),
        filings,
        _no_news(ticker, signals),
        _cause(ticker, digest),
    )


def _cause(ticker: TickerReport, digest: Digest) -> Cause | None:
    if not (why := ticker.quoted_why):
        return None
    story = next((story for story in ticker.stories if why.title in story.titles), None)
    day = figures.day(why.published.astimezone(digest.generated_at.tzinfo).date())
    if story and story.title == why.title and why.scope == "company":
        return Cause(why.title, why.url, day, _byline(story, digest), ticker.why_quote or story.summary)
    byline = (why.publisher, day, _SCOPES[why.scope], "seen before" if story and not story.new else "")
    return Cause(why.title, why.url, day, " · ".join(filter(None, byline)), ticker.why_quote)


def _no_news(ticker: TickerReport, signals: Sequence[Signal]) -> str:
    if ticker.news == "unavailable":
        return "News unavailable."
    if ticker.quoted_why or ticker.results or ticker.cited or not any(signal.kind in _MOVES for signal in signals):
        return ""
    return "No reported reason." if ticker.news == "checked" else "News not checked."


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
