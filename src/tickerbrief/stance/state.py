"""What Jev is told. It is weak at arithmetic, so code compares the figures and passes on the conclusions in words."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from tickerbrief.domain.market import Fact, Instrument
from tickerbrief.domain.news import Story
from tickerbrief.stance.simulator import VALUATION_BANDS, percent_from

_MOVES = ("fell sharply", "fell", "was little changed", "rose", "rose sharply")
_PLACES = ("far below", "below", "close to", "above", "far above")
_LEVELS = ("very low", "low", "ordinary", "high", "very high")
_GROWTH = ("shrinking fast", "shrinking", "about flat", "growing", "growing fast")
# A local server's context can be as small as 2,000 tokens.
_MOST_HEADLINES, _LONGEST_TEXT = 3, 300


@dataclass(frozen=True, slots=True)
class Subject:
    instrument: Instrument
    facts: Mapping[str, Fact]
    stories: Sequence[Story] = ()
    context: str = ""


@dataclass(frozen=True, slots=True)
class _Scale:
    metric: str
    sentence: str
    edges: Sequence[float]
    words: Sequence[str]

    def say(self, value: float) -> str:
        return self.sentence.format(self.words[bisect(self.edges, value)])


def _ratio(metric: str, name: str) -> _Scale:
    edges = [0, *((low + high) / 2 for low, high in pairwise(VALUATION_BANDS[metric]))]
    return _Scale(metric, f"Its {name} is {{}}.", edges, ("negative", *_LEVELS))


_AVERAGES = (
    _Scale("sma_50", "The price is {} its medium-term average.", (-10, -2, 2, 10), _PLACES),
    _Scale("sma_200", "The price is {} its long-term average.", (-20, -3, 3, 20), _PLACES),
    _Scale("high_52w", "The price is {} its high of the past year.", (-25, -5), _PLACES[:3]),
)
_TREND = (
    _Scale("change_1d", "In the last session the price {}.", (-4, -1, 1, 4), _MOVES),
    _Scale("change_5d", "Over the past week it {}.", (-7, -2, 2, 7), _MOVES),
    _Scale("change_1m", "Over the past month it {}.", (-12, -3, 3, 12), _MOVES),
    _Scale("change_1y", "Over the past year it {}.", (-30, -7, 7, 30), _MOVES),
    _Scale("rsi_14", "Its RSI is {}.", (30, 45, 55, 70), ("oversold", "weak", "neutral", "strong", "overbought")),
    _Scale("volume_ratio", "The last session's volume was {}.", (0.6, 2), ("light", "normal", "heavy")),
)
_BUSINESS = (
    _ratio("pe", "price-to-earnings ratio"),
    _ratio("forward_pe", "price-to-earnings ratio on expected earnings"),
    _ratio("price_to_book", "price-to-book ratio"),
    _Scale("profit_margin", "Its profit margin is {}.", (0, 5, 20), ("negative", "thin", "ordinary", "wide")),
    _Scale("revenue_growth", "Its revenue is {}.", (-15, -2, 2, 15), _GROWTH),
    _Scale("debt_to_equity", "Its debt is {} for its equity.", (0, 0.5, 2), ("very high", "low", "ordinary", "high")),
)


def describe(subject: Subject) -> dict[str, str | list[str]]:
    facts, instrument = subject.facts, subject.instrument
    places = [it.say(gap) for it in _AVERAGES if (gap := percent_from(facts, it.metric)) is not None]
    state: dict[str, str | list[str]] = {
        "name": instrument.name,
        "symbol": instrument.symbol,
        "kind": "exchange-traded fund" if instrument.kind == "etf" else "stock",
        "price trend": _conclusions(_TREND, facts) + places,
        "valuation and business": _conclusions(_BUSINESS, facts),
        "recent headlines, unverified": [story.title[:_LONGEST_TEXT] for story in subject.stories[:_MOST_HEADLINES]],
        "the reader's context": subject.context[: _LONGEST_TEXT * 3],
    }
    return {heading: said for heading, said in state.items() if said}


def _conclusions(scales: Sequence[_Scale], facts: Mapping[str, Fact]) -> list[str]:
    return [scale.say(facts[scale.metric].value) for scale in scales if scale.metric in facts]
