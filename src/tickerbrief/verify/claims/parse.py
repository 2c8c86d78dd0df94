"""A sentence being read: its tokens, and the claims found so far."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from itertools import accumulate

from tickerbrief.verify.claims.judging import LEVELS, ClaimResult, Evidence
from tickerbrief.verify.claims.tokens import Role, Token

GLUE = frozenset({"helper", "link", "preposition", "bracket", "hedge", "size", "plain"})
_GIVEN = ("the", "any", "that", "this", "its", "'s")
_NOTHING = Token("break", "", 0, 0, 0, "")


@dataclass(frozen=True, slots=True)
class BoundClaim:
    """One claim, tied to its metric but not yet judged."""

    first: int  # its first and last token
    last: int
    metric: str
    judge: Callable[[Evidence], ClaimResult]
    against: str = ""  # the metric that it is compared with

    def __contains__(self, index: int) -> bool:
        return self.first <= index <= self.last


class Parse:
    """A sentence's tokens, and the claims found in them so far."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.clauses = list(accumulate(token.role == "break" for token in self.tokens))
        self.claims: list[BoundClaim] = []
        self.used: set[int] = set()
        self.figures: dict[int, str] = {}  # the metric that each figure is a value of
        self.comparing: dict[BoundClaim, int] = {}  # the token of the other listing, for a claim that has one
        self.period_before = ""  # that of the last change told, if the sentence turns to another listing

    def __getitem__(self, index: int) -> Token:
        return self.tokens[index] if 0 <= index < len(self.tokens) else _NOTHING

    def find(self, *roles: Role) -> Iterator[int]:
        """Yield the index of each token with one of these roles."""
        return (index for index, token in enumerate(self.tokens) if token.role in roles)

    def unused(self, *roles: Role) -> Iterator[int]:
        """Yield the index of each token with one of these roles that is in no claim yet."""
        return (index for index in self.find(*roles) if index not in self.used)

    def clause(self, index: int) -> list[int]:
        """Return the indexes of the tokens in this token's clause."""
        number = self.clauses[index]
        return list(range(bisect_left(self.clauses, number), bisect_right(self.clauses, number)))

    def walk(self, index: int, step: int, past: Collection[str]) -> int:
        """Return the index of the nearest token on one side that is not in `past`; it may be off the end.

        In `past`, a role is bare, a token's text is in 'quotes', and a meaning follows an = sign.
        """
        index += step
        while 0 <= index < len(self.tokens) and any(
            name in past for name in (self[index].role, f"'{self[index].text}'", f"={self[index].meaning}")
        ):
            index += step
        return index

    def mentions(self, *meanings: str) -> bool:
        """Return whether any token has one of these meanings."""
        return any(token.meaning in meanings for token in self.tokens)

    def is_level(self, index: int) -> bool:
        """Return whether the token names a price level, such as an average."""
        return self[index].role == "metric" and self[index].meaning in LEVELS

    def add(
        self, indexes: Collection[int], metric: str, judge: Callable[[Evidence], ClaimResult], against: str = ""
    ) -> None:
        """Add a claim, and mark its tokens as used."""
        self.used.update(indexes)
        self.claims.append(BoundClaim(min(indexes), max(indexes), metric, judge, against))

    def is_given(self, index: int) -> bool:
        """Return whether a move is taken as known and has no date to check, as in "despite the rally"."""
        article = self[self.walk(index, -1, {"'recent'", "'latest'"})]
        is_dated = any(self[at].role == "period" for at in (index + 1, index + 2))
        return self[index].role == "swing" and self[index].size < 2 and article.text in _GIVEN and not is_dated

    def is_aside_from(self, index: int, claim: BoundClaim) -> bool:
        """Return whether a word of hope or possibility leaves a claim standing.

        It does in what the claim "suggests", and around a level whose value is taken as known: "a bounce would meet
        the 50-day average at $10".
        """
        token = self[index]
        if token.meaning == "hope" and any(self[at].meaning == "comment" for at in range(claim.last, index)):
            return True
        is_stated = any(self[at].role == "helper" and self[at].text.isalpha() for at in range(claim.first, claim.last))
        is_of_the_price = self[self.walk(index, -1, {"helper"})].role == "self"
        is_soft = token.meaning == "hope" or token.role == "maybe" or token.text == "would"
        is_known = claim.metric in LEVELS and not (claim.against or is_stated or index in claim)
        return is_soft and is_known and not is_of_the_price and self[index + 1].text != "be"

    def negation(self, index: int) -> int | None:
        """Return the index of the "not" that governs a word, as in "did not close above"; or None."""
        at = self.walk(index, -1, {"helper", "'to'", "=close", "=closed", "=trading"})
        return at if self[at].role == "not" and self[at].text not in ("no", "neither", "nor", "never") else None

    def hedge(self, index: int) -> str:
        """Return how a figure is qualified: "within", "above", "below", "about" or nothing."""
        before = range(self.walk(index, -1, {"hedge", "'a'", "'an'"}) + 1, index)
        hedges = {self[at].meaning for at in (*before, index + 1) if self[at].role == "hedge"}
        return next((kind for kind in ("within", "above", "below", "about") if kind in hedges), "")
