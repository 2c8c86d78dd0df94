"""A sentence being read: its tokens, settled by their neighbours, and the claims found so far."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate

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
        return [other for other, clause in enumerate(self.clauses) if clause == self.clauses[index]]

    def walk(self, index: int, step: int, past: Collection[str]) -> int:
        """The nearest token on one side whose role, text or meaning is not in `past`; it may be off the end."""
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

    def _merge_descriptions(self) -> None:
        """Makes one token of "the chip maker" and of "top of its 52-week range", and drops ", a household name,"."""
        describing = {"unknown", "name", "plain", "epithet", "size"}
        for index in reversed(range(len(self.tokens))):
            token = self[index]
            if token.text == "the":
                end = self.walk(index, 1, describing)
                heads = [at for at in range(index + 1, min(end, index + 6)) if self[at].role == "epithet"]
                if heads:
                    self._merge(index, heads[-1], "self", "")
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
        token = self[index]
        settle = {"relation": self._relation, "move": self._move, "extreme": self._extreme}.get(token.role)
        if settle:
            return settle(index)
        before, after = self[index - 1], self[index + 1]
        if token.text in ("day", "session") and (before.role == "size" or before.meaning == "flat"):
            return replace(token, role="period", meaning="change_1d")
        if (
            token.figure
            and before.role == "self"
            and before.meaning
            and after.role == "unknown"
            and token.text.isdigit()
        ):
            return replace(token, role="unknown", figure=None)  # a product: Office 365 seats
        if token.role == "metric" and token.text.endswith(_ONLY_AFTER_A_FIGURE) and not before.figure:
            if not token.text.endswith("to earnings") and "price" not in token.text:
                return replace(token, role="unknown", meaning="")
        is_adverb = token.role == "name" and index == 0 and token.text.endswith("ly") and after.text == ","
        if token.role == "epithet" or is_adverb:
            return replace(token, role="unknown")
        if token.role == "state" and token.meaning in ("support", "resistance") and not self.mentions(*LEVELS):
            return replace(token, role="unknown")
        if token.meaning == "neutral" and not self.mentions("rsi_14"):
            return replace(token, role="unknown")
        return token

    def _relation(self, index: int) -> Token:
        token = self[index]
        if token.text == "over" and self[self.walk(index, 1, {"link", "size"})].role in ("period", "time"):
            return replace(token, role="preposition", meaning="")
        figure = self.walk(index, 1, {"hedge"})
        if self[figure].figure and token.meaning in ("above", "below", "near"):
            return replace(token, role="hedge", meaning="about" if token.meaning == "near" else token.meaning)
        if token.meaning == "reached" and not self.is_level(index + 1):
            return replace(token, role="link", meaning="")
        return token

    def _move(self, index: int) -> Token:
        token = self[index]
        source = self.walk(index, 1, {"link", "self", "size", "'from'"})
        if self.is_level(source) and (token.text == "off" or self[index + 1].text == "from"):
            upwards = token.meaning == "up" or (token.text == "off" and self[source].meaning == "low_52w")
            return replace(token, role="relation", meaning="above" if upwards else "below")
        return token

    def _extreme(self, index: int) -> Token:
        token = self[index]
        described = self[index + 1].role == "metric" or self[self.walk(index, -1, {"size"})].role == "helper"
        if token.text in ("high", "low") and (described or self[index + 1].figure) and self[index - 1].text != "the":
            return replace(token, role="size", meaning="", size=1 if token.text == "high" else -1)
        of_the_year = any(t.role == "range" or (t.role == "metric" and t.meaning in _OF_THE_YEAR) for t in self.tokens)
        return replace(token, role="metric" if of_the_year and self[index - 1].role != "metric" else "unprovable")


_ARTICLES = (["a"], ["an"], ["the"])
_ONLY_AFTER_A_FIGURE = ("earnings", "profits", "book value", "club")  # 20 times earnings
