"""What each part of a digest holds, decided once for the page, the Markdown, the email and the push."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from tickerbrief.analysis.catalogue import CATALOGUE, show
from tickerbrief.domain import figures
from tickerbrief.domain.digest import MAX_CARDS, Digest, DigestSection, Line, TickerReport, Unchecked
from tickerbrief.domain.judgement import STANCE_LABELS, VALUATION_LEVELS, Stance
from tickerbrief.domain.market import Gap
from tickerbrief.domain.sources import source_name
from tickerbrief.render.cards import Card, card_of, sentence
from tickerbrief.text.escaping import clip

_STORY_LINE = re.compile(r"([^“]*)“(.+)” \((.+)\)")
_HEADINGS = {
    "change_1d": "Day", "change_5d": "5 days", "change_1m": "Month", "change_ytd": "YTD", "change_1y": "Year",
    "volume_ratio": "Volume", "dividend_yield": "Yield",
}  # fmt: skip
STANCE_SOURCES = {
    "live": "Jev, live",
    "local": "a local model, through Jev's interface",
    "simulated": "simulated, by a fixed formula over the computed facts, with no call to Jev",
    "uncalibrated": "simulated, by an earlier formula whose probabilities were not calibrated",
}


@dataclass(frozen=True, slots=True)
class Column:
    metric: str
    heading: str
    term: str
    unit: str  # the metric's: a "price" or "money" can be compared only within one currency


@dataclass(frozen=True, slots=True)
class GapGroup:
    symbols: tuple[str, ...]
    source: str
    reason: str


@dataclass(frozen=True)
class Layout:
    digest: Digest

    @property
    def weekly(self) -> bool:
        return self.digest.edition == "weekly"

    @property
    def quiet(self) -> bool:
        return not self.digest.attention and not self.weekly

    @property
    def market_first(self) -> bool:
        """Return whether the market's line opens the page: it is all there is, or it is the day's story."""
        return self.quiet or bool(self.digest.with_the_market)

    @property
    def dateline(self) -> str:
        return ("Week to " if self.weekly else "") + figures.day(self.digest.session, year=True)

    @property
    def change(self) -> str:
        """Return the metric that stands beside a price."""
        return "change_5d" if self.weekly else "change_1d"

    def sections(self, *places: str) -> list[tuple[DigestSection, tuple[Line, ...]]]:
        """Return the sections at these places, each with its lines. A weekly edition has an "opening" place too."""
        found = []
        for name, section in self.digest.sections().items():
            opens = self.weekly and section.weekly_heading
            if ("opening" if opens else section.place) in places:
                found.append((replace(section, heading=opens or section.heading), getattr(self.digest, name)))
        return found

    def push_lines(self, *places: str) -> list[str]:
        """Return what a push says of the sections at these places, each on a line of its own."""
        sections = (pair for pair in self.sections(*places) if not self.quiet or pair[0].push.when_quiet == "lines")
        return [text for section, lines in sections for text in _pushed(section, lines)]

    @property
    def inline_lines(self) -> list[str]:
        """Return what a quiet day's push adds to the market's line, so that it stays at three lines."""
        sections = self.sections("before_holdings", "after_market") if self.quiet else []
        return [
            text
            for section, lines in sections
            if section.push.when_quiet == "inline"
            for text in _pushed(section, lines)
        ]

    def quoted_under(self, card: Card) -> list[str]:
        """Return the headlines that a push quotes under a card. It quotes each once, and the market's on its line."""
        above = self.cards[: self.cards.index(card)]
        earlier = {text: each.ticker.symbol for each in reversed(above) for text in each.headlines}
        market = self.digest.market_why
        if market and card.ticker.quoted_why == market:
            return [text for text in card.headlines if market.title not in text]
        return [f"As for {earlier[text]}." if text in earlier and "“" in text else text for text in card.headlines]

    @cached_property
    def cards(self) -> list[Card]:
        return [card_of(ticker, self.digest) for ticker in self._apart[:MAX_CARDS]]

    @cached_property
    def more(self) -> list[Line]:
        """Return a line for each ticker that needs a look and has no card."""
        cards = (card_of(ticker, self.digest) for ticker in self._apart[MAX_CARDS:])
        return [
            Line(
                card.ticker.symbol,
                " ".join([card.why, *card.headlines[:1]]),
                card.cause.url if card.cause else card.ticker.signals[0].url,
            )
            for card in cards
        ]

    @property
    def news(self) -> list[Line]:
        """Return the lesser moves and the top stories that a summary gives under the cards."""
        return [line for line in (*self.digest.moves, *self.digest.top_stories) if not line.minor]

    @property
    def _apart(self) -> list[TickerReport]:
        return [ticker for ticker in self.digest.needing_a_look if ticker.symbol not in self.digest.with_the_market]

    @cached_property
    def stances(self) -> list[TickerReport]:
        """Return the tickers that have a stance, changed ones first."""
        return sorted((t for t in self.digest.tickers if t.stance), key=lambda ticker: not ticker.previous_stance)

    @property
    def by_stance(self) -> dict[str, list[str]]:
        """Return the symbols under each wording of `stance`, from Strong Buy to Strong Sell."""
        symbols = defaultdict(list)
        for ticker in sorted(
            self.stances, key=lambda each: STANCE_LABELS.index(each.stance.label) if each.stance else 0
        ):
            symbols[self.stance(ticker)].append(ticker.symbol)
        return symbols

    @cached_property
    def notable_stances(self) -> list[TickerReport]:
        """Return the tickers whose stance changed, and those of the cards."""
        cards = self.digest.attention[:MAX_CARDS]
        return [ticker for ticker in self.stances if ticker.previous_stance or ticker.symbol in cards]

    @property
    def stance_record(self) -> str:
        """Return how the source's momentum has scored so far, in one line."""
        if not (record := self.digest.stance_record):
            return ""
        settled = figures.count(record.settled, "settled stance")
        if record.brier is None or record.base_brier is None:
            line = f"Record: {settled} from {figures.count(record.sessions, 'session')}, too few to judge."
        else:
            verdict = "better" if record.brier < record.base_brier else "no better"
            scores = f"Brier score {figures.number(record.brier, 3)} against {figures.number(record.base_brier, 3)}"
            line = f"Record: {verdict} than the base rate over {settled} ({scores})."
        return line + (" Its momentum is the same for every ticker." if record.source == "simulated" else "")

    @cached_property
    def unchecked(self) -> list[tuple[str, tuple[str, ...]]]:
        """Return each check that was missed, with its symbols."""
        missed = self.digest.unchecked or Unchecked()
        checks = (("Tripwires", missed.tripwires), ("News", missed.news), ("Filings", missed.filings))
        return [(name, symbols) for name, symbols in checks if symbols]

    @cached_property
    def stance_sources(self) -> list[str]:
        stances = (ticker.stance for ticker in self.stances if ticker.stance)
        return list(dict.fromkeys(stance_source(stance) for stance in stances))

    @cached_property
    def gaps(self) -> list[GapGroup]:
        return group_gaps(self.digest.gaps)

    @cached_property
    def columns(self) -> list[Column]:
        changes = ("change_5d", "change_1d") if self.weekly else ("change_1d", "change_5d")
        return columns("close", *changes, "change_1m", "change_ytd", "volume_ratio", "rsi_14")

    @property
    def by_change(self) -> list[tuple[TickerReport, float | None]]:
        """Return each ticker with its change, largest rise first. Those of another day, then with none, go last."""
        changes = [(ticker, current(ticker, self.change)) for ticker in self.digest.tickers]
        return sorted(changes, key=lambda pair: (pair[1] is None, self.other_day(pair[0]), -(pair[1] or 0)))

    def other_day(self, ticker: TickerReport) -> str:
        """Return the day of a current close that is not the digest's: its exchange is ahead, or was shut."""
        differs = ticker.status == "ok" and ticker.session != self.digest.session
        return figures.day(ticker.session) if differs and ticker.session else ""

    def period(self, ticker: TickerReport) -> str:
        """Return what the change beside a price covers, or nothing if it is the session that the card tells of."""
        day = self.other_day(ticker)
        if self.change in ticker.facts and self.weekly:
            return f"in 5 days to {day}" if day else "in 5 days"
        if self.change in ticker.facts and _moved_earlier(ticker):
            day = figures.day(ticker.facts[self.change].as_of)
        return day and f"on {day}"

    def why_beside_quote(self, card: Card) -> str:
        return card.why if self.weekly or _moved_earlier(card.ticker) else card.why_beside_price

    def quote(self, ticker: TickerReport) -> str:
        """Return the price and its change, as in $184.66, −5.46%."""
        text = ", ".join(shown(ticker, metric) for metric in ("close", self.change) if metric in ticker.facts)
        status = status_of(ticker)
        return " ".join(filter(None, (text, self.period(ticker), status and f"({status})")))

    def stance(self, ticker: TickerReport) -> str:
        """Return its label, with the one before if it changed, and its source if the table has several."""
        if not ticker.stance:
            return ""
        was = f", was {ticker.previous_stance}" if ticker.previous_stance else ""
        return ticker.stance.label + was + (f" ({ticker.stance.source})" if self.stance_sources[1:] else "")

    def foremost(self, most: int) -> list[TickerReport]:
        """Return the rows of a table that is cut short: those that need a look, holdings, then the largest moves."""
        if len(self.digest.tickers) <= most:
            return list(self.digest.tickers)
        rank = {symbol: place for place, symbol in enumerate(self.digest.attention)}
        return sorted(
            self.digest.tickers,
            key=lambda t: (rank.get(t.symbol, len(rank)), not t.held, -abs(current(t, self.change) or 0)),
        )[:most]


def _pushed(section: DigestSection, lines: Iterable[Line]) -> Iterator[str]:
    style, new = section.push, [line for line in lines if line.new and not line.minor]
    for line in new[: style.lines]:
        text = line.text[:1].lower() + line.text[1:] if style.lower_case else line.text
        label = f"{section.heading}:" if style.labelled else ""
        yield f"{label} {line.symbol} {clip(text, style.longest or len(text))}"
    if style.rest and (rest := dict.fromkeys(line.symbol for line in new[style.lines :])):
        yield f"{style.rest}: {figures.listed(list(rest), 8)}"


def _moved_earlier(ticker: TickerReport) -> bool:
    return bool(ticker.move and ticker.session and ticker.move.day != ticker.session)


def group_gaps(gaps: Iterable[Gap]) -> list[GapGroup]:
    symbols: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    for gap in gaps:
        symbols[gap.source, gap.reason][gap.symbol] = None
    return [GapGroup(tuple(filter(None, names)), *cause) for cause, names in symbols.items()]


def columns(*metrics: str) -> list[Column]:
    return [
        Column(id_, _HEADINGS.get(id_, CATALOGUE[id_].label), CATALOGUE[id_].term, CATALOGUE[id_].unit)
        for id_ in metrics
    ]


def shown(ticker: TickerReport, metric: str) -> str:
    return show(metric, ticker.facts[metric]) if metric in ticker.facts else "–"


def current(ticker: TickerReport, metric: str) -> float | None:
    """Return a figure, or None if it is missing, old or in doubt."""
    return ticker.facts[metric].value if ticker.status == "ok" and metric in ticker.facts else None


def status_of(ticker: TickerReport) -> str:
    """Return the status with its date, or nothing if the figures are current."""
    if ticker.status == "ok":
        return ""
    return f"{ticker.status}, as of {figures.day(ticker.session)}" if ticker.session else ticker.status


def link_and_byline(line: Line) -> tuple[str, str]:
    """Return a line's text, and what stands beside it: a story's publisher, and the date if it has a link."""
    story = _STORY_LINE.fullmatch(line.text)
    when = figures.day(line.day) if line.url and line.day else ""
    if not story:
        return line.text, when
    return f"{story[1]}“{story[2]}”" if story[1] else story[2], " · ".join(filter(None, (story[3], when)))


def valuation_of(stance: Stance) -> str:
    return "–" if stance.valuation is None else VALUATION_LEVELS[int(stance.valuation + 0.5)]


def stance_source(stance: Stance) -> str:
    return STANCE_SOURCES[stance.source] + (
        f" ({stance.model})" if stance.model and stance.source != "simulated" else ""
    )


# What every template of a digest may call.
HELPERS = {
    helper.__name__: helper
    for helper in (
        columns,
        current,
        figures.major_currency,
        link_and_byline,
        sentence,
        shown,
        source_name,
        status_of,
        valuation_of,
    )
}
