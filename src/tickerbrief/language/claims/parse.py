"""A sentence being read: its tokens, settled by their neighbours, and the claims found so far."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from tickerbrief.language.claims.judging import LEVELS, Evidence, Finding
from tickerbrief.language.claims.tokens import Role, Token

GLUE = frozenset({"helper", "link", "preposition", "bracket", "hedge", "size", "plain"})
_NOTHING = Token("break", "", 0, 0, 0, "")
_OF_THE_YEAR = ("high_52w", "low_52w")


@dataclass(frozen=True, slots=True)
class Reading:
    """One claim, bound but not yet judged."""

    first: int  # its first and last token
    last: int
    metric: str
    judge: Callable[[Evidence], Finding]
    against: str = ""  # the metric that it is compared with

    def __contains__(self, index: int) -> bool:
        return self.first <= index <= self.last


class Parse:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self._merge_descriptions()
        for index in reversed(range(len(self.tokens))):
            self.tokens[index] = self._settled(index)
        self.clauses = list(accumulate(token.role == "break" for token in self.tokens))
        self.readings: list[Reading] = []
        self.used: set[int] = set()
        self.figures: dict[int, str] = {}  # the metric that each figure is a value of

    def __getitem__(self, index: int) -> Token:
        return self.tokens[index] if 0 <= index < len(self.tokens) else _NOTHING

    def find(self, *roles: Role) -> Iterator[int]:
        return (index for index, token in enumerate(self.tokens) if token.role in roles)

    def unused(self, *roles: Role) -> Iterator[int]:
        return (index for index in self.find(*roles) if index not in self.used)

    def clause(self, index: int) -> list[int]:
        number = self.clauses[index]
        return list(range(bisect_left(self.clauses, number), bisect_right(self.clauses, number)))

    def walk(self, index: int, step: int, past: Collection[str]) -> int:
        """The nearest token on one side that is not in `past`; it may be off the end.

        In `past`, a role is bare, a token's text is in 'quotes', and a meaning follows an = sign.
        """
        index += step
        while 0 <= index < len(self.tokens) and any(
            name in past for name in (self[index].role, f"'{self[index].text}'", f"={self[index].meaning}")
        ):
            index += step
        return index

    def mentions(self, *meanings: str) -> bool:
        return any(token.meaning in meanings for token in self.tokens)

    def is_level(self, index: int) -> bool:
        return self[index].role == "metric" and self[index].meaning in LEVELS

    def add(
        self, indexes: Collection[int], metric: str, judge: Callable[[Evidence], Finding], against: str = ""
    ) -> None:
        self.used.update(indexes)
        self.readings.append(Reading(min(indexes), max(indexes), metric, judge, against))

    def is_given(self, index: int) -> bool:
        """The rally of "despite the rally", which is taken as known and has no date to check."""
        article = self[self.walk(index, -1, {"'recent'", "'latest'"})]
        is_dated = any(self[at].role == "period" for at in (index + 1, index + 2))
        return self[index].role == "swing" and self[index].size < 2 and article.text == "the" and not is_dated

    def negation(self, index: int) -> int | None:
        """The "not" of "did not close above", which governs the word at `index`."""
        at = self.walk(index, -1, {"helper", "'to'", "=close", "=closed", "=trading"})
        return at if self[at].role == "not" and self[at].text not in ("no", "neither", "nor", "never") else None

    def _merge_descriptions(self) -> None:
        """Makes one token of "the chip maker" and of "top of its 52-week range", and drops ", a household name,"."""
        describing = {"unknown", "name", "plain", "epithet", "size", "=index"}
        for index in reversed(range(len(self.tokens))):
            token = self[index]
            if token.text == "the":
                end = self.walk(index, 1, describing)
                heads = [at for at in range(index + 1, min(end, index + 6)) if self[at].role == "epithet"]
                if heads:
                    product = self.walk(heads[-1] + 1, 1, {"'the'", "name"})  # the maker of the Model 3
                    has_one = self[heads[-1]].text == "maker" and self[heads[-1] + 1].text == "of"
                    self._merge(index, product - 1 if has_one else heads[-1], "self", "")
            elif token.meaning == "both_averages":
                both = [replace(token, meaning="sma_50"), replace(token, role="break", text="and")]
                self.tokens[index : index + 1] = [*both, replace(token, meaning="sma_200")]
            elif token.role == "extreme" and self[end := self.walk(index, 1, {"'of'", "self", "link"})].role == "range":
                self._merge(index, end, "metric", token.meaning)
            elif token.role == "self" and self[index + 1].text == "," and self[index + 2].text.split()[:1] in _ARTICLES:
                end = self.walk(index + 1, 1, describing | {"link", "other", "preposition", "self"})
                if self[end].text == ",":
                    del self.tokens[index + 1 : end + 1]

    def _merge(self, first: int, last: int, role: Role, meaning: str) -> None:
        text = " ".join(token.text for token in self.tokens[first : last + 1])
        self.tokens[first : last + 1] = [Token(role, meaning, 0, self[first].start, self[last].end, text)]

    def _settled(self, index: int) -> Token:
        """Many words play more than one part."""
        settle = {
            "relation": self._relation, "move": self._move, "extreme": self._extreme, "time": self._time,
            "figure": self._figure, "metric": self._metric, "epithet": self._epithet, "state": self._state,
            "period": self._period,
        }.get(self[index].role)  # fmt: skip
        return settle(index) if settle else self[index]

    def _time(self, index: int) -> Token:
        token, before = self[index], self[index - 1]
        if token.text in ("day", "session") and before.text not in ("each", "every", "per", "that", "same", "another"):
            return replace(token, role="period", meaning="change_1d")
        if token.text == "had" and self[index + 1].text.split()[:1] in (*_ARTICLES, ["to"], ["little"], ["plenty"]):
            return replace(token, role="link")  # not the "had" of "had fallen"
        return token

    def _period(self, index: int) -> Token:
        is_a_rate = self[index].text.startswith("a ") and self[index - 1].figure  # 5% a month
        return replace(self[index], role="time", meaning="") if is_a_rate else self[index]

    def _figure(self, index: int) -> Token:
        token, before = self[index], self[index - 1]
        is_product = before.role == "self" and before.meaning and self[index + 1].role in ("unknown", "plain")
        return replace(token, role="unknown", figure=None) if is_product and token.text.isdigit() else token

    def _metric(self, index: int) -> Token:
        token = self[index]
        needs_a_figure = token.text.endswith(_ONLY_AFTER_A_FIGURE) and "price" not in token.text
        if token.text == "cap" and self[index + 1].text not in (":", "of", "is"):
            return replace(token, role="unknown", meaning="")
        if token.meaning == "eps" and (figure := self[index - 1].figure) and figure.kind == "multiple":
            return replace(token, meaning="pe")
        if needs_a_figure and not self[index - 1].figure:
            return replace(token, role="unknown", meaning="")
        return self._average(token) if token.meaning == "usual" else token

    def _average(self, token: Token) -> Token:
        """What "its average" is the average of."""
        named = {other.meaning for other in self.tokens if other.meaning.startswith("sma_")}
        if self.mentions("volume") or any(a.figure and b.text == "shares" for a, b in pairwise(self.tokens)):
            named = {"average_volume"}
        return replace(token, meaning=named.pop()) if len(named) == 1 else replace(token, role="time", meaning="")

    def _epithet(self, index: int) -> Token:
        """A $3 trillion company."""
        figure = self[index - 1].figure
        if figure and figure.kind == "money":
            return replace(self[index], role="metric", meaning="market_cap")
        return replace(self[index], role="unknown")

    def _state(self, index: int) -> Token:
        token = self[index]
        if token.meaning in ("support", "resistance") and not self.mentions(*LEVELS):
            return replace(token, role="unknown")
        needs_the_rsi = token.meaning in ("neutral", "bullish", "bearish") and "oversold" not in token.text
        if needs_the_rsi and not self.mentions("rsi_14"):
            return replace(token, role="unknown" if token.meaning == "neutral" else "plain", meaning="")
        return token

    def _relation(self, index: int) -> Token:
        token = self[index]
        if token.text == "over" and self[self.walk(index, 1, {"link", "size"})].role in ("period", "time"):
            return replace(token, role="preposition", meaning="")
        if self._is_a_preposition(index):
            return replace(token, role="preposition", meaning="")
        figure = self.walk(index, 1, {"hedge"})
        if self[figure].figure and token.meaning in ("above", "below", "near"):
            return replace(token, role="hedge", meaning="about" if token.meaning == "near" else token.meaning)
        if token.meaning == "through":
            sides = {"high_52w": "above", "low_52w": "below"}
            side = sides.get(self[self.walk(index, 1, {"link", "self", "figure"})].meaning)
            return replace(token, meaning=side) if side else replace(token, role="unknown", meaning="")
        if token.text == "past" and not self.is_level(self.walk(index, 1, {"link", "self"})):
            return replace(token, role="time", meaning="")
        if token.meaning == "reached" and not self.is_level(index + 1):
            return replace(token, role="link", meaning="")
        return token

    def _move(self, index: int) -> Token:
        token = self[index]
        if token.text in _ADJECTIVES and self[self.walk(index, 1, {"size"})].role in ("plain", "unknown", "name"):
            return replace(token, role="unknown", meaning="")  # positive news, higher costs
        if token.text == "off" and self._is_a_preposition(index):
            return replace(token, role="preposition", meaning="")
        if token.text in ("more", "less") and not self[index - 1].figure:
            return replace(token, role="unknown", meaning="")
        if token.text in _GIVING_UP and self.is_level(self.walk(index, 1, {"'its'", "'the'"})):
            return replace(token, role="relation", meaning="below")
        source = self.walk(index, 1, {"link", "self", "size", "'from'"})
        if self.is_level(source) and (token.text == "off" or self[index + 1].text == "from"):
            upwards = token.meaning == "up" or (token.text == "off" and self[source].meaning == "low_52w")
            return replace(token, role="relation", meaning="above" if upwards else "below")
        return token

    def _is_a_preposition(self, index: int) -> bool:
        """As in "a bonus on top of the story", where nothing is measured on either side."""
        left = self[self.walk(index, -1, {"helper", "size", "hedge", "link", "not"})]
        right = self[self.walk(index, 1, {"link", "size", "'its'"})]
        is_measured = left.role in ("self", "metric", "figure", "move", "bracket") or left.text in (",", "and", "but")
        return right.role in ("plain", "unknown") and not (
            is_measured or self.mentions(*LEVELS) or any(self.find("range"))
        )

    def _extreme(self, index: int) -> Token:
        token = self[index]
        described = self[index + 1].role == "metric" or self[self.walk(index, -1, {"size"})].role == "helper"
        if token.text in ("high", "low") and (described or self[index + 1].figure) and self[index - 1].text != "the":
            return replace(token, role="size", meaning="", size=1 if token.text == "high" else -1)
        of_the_year = any(t.role == "range" or (t.role == "metric" and t.meaning in _OF_THE_YEAR) for t in self.tokens)
        return replace(token, role="metric" if of_the_year and self[index - 1].role != "metric" else "unprovable")


_ADJECTIVES = ("positive", "negative", "higher", "lower", "rising", "falling", "increasing", "increased", "declining")
_GIVING_UP = ("lost", "loses", "losing", "surrendered", "gave up", "given up", "forfeited")
_ARTICLES = (["a"], ["an"], ["the"])
_ONLY_AFTER_A_FIGURE = ("earnings", "profits", "book value", "club")  # 20 times earnings
