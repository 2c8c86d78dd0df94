"""What a text speaks of besides its subject, so that the data for it can be fetched."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from tickerbrief.domain.market import Snapshot
from tickerbrief.text.sentences import split_sentences
from tickerbrief.verify.claims.checking import LONGEST_SENTENCE
from tickerbrief.verify.claims.parse import Parse
from tickerbrief.verify.claims.reported import account_at
from tickerbrief.verify.claims.rivals import INDEXES
from tickerbrief.verify.claims.tokens import Lexicon

_NAME = re.compile(r"\b[a-z]?[A-Z][\w&-]*(?:(?: | of | & )[A-Z][\w&-]*){0,3}")
_LIKELIEST = 10  # the weight of an unusual word beside a figure


@dataclass(frozen=True, slots=True)
class Mentions:
    """What may be worth fetching."""

    names: tuple[str, ...]  # that may be companies; first those most often beside something that could be checked
    indexes: tuple[str, ...]
    accounts: bool  # whether it may quote reported figures


def mentions_in(text: str, subject: Snapshot) -> Mentions:
    """Return what the text mentions."""
    lexicon, names, accounts = Lexicon([subject]), Counter[str](), False
    for sentence in (one.text for one in split_sentences(text) if len(one.text) <= LONGEST_SENTENCE):
        parse = Parse(lexicon.tokenize(sentence))
        is_checkable = "|" in sentence or list(parse.find("figure", "metric", "period"))
        rare = [at for at in parse.find("name") if not lexicon.is_everyday(parse[at].text)]
        names.update(dict.fromkeys(_names_at(sentence, parse, rare), _LIKELIEST if is_checkable else 1))
        if is_checkable:  # a famous name may pass for an everyday word
            names.update(_names_at(sentence, parse, list(parse.find("name"))))
        accounts = accounts or any(account_at(parse, at) for at in range(len(parse.tokens)))
    indexes = tuple(index for index, called in INDEXES.items() if called.search(text))
    return Mentions(tuple(name for name, _ in names.most_common()), indexes, accounts)


def _names_at(sentence: str, parse: Parse, names: list[int]) -> Iterator[str]:
    """Each way to read a run of capitals: "Home Depot" is one name, but "Rival Bolt" and "Bolt RSI" only hold one."""
    for run in _NAME.finditer(sentence):
        if inside := [parse[at].start for at in names if run.start() <= parse[at].start < run.end()]:
            yield run[0]
            if inside[0] > run.start():
                yield run[0].partition(" ")[2]
            yield from sentence[inside[0] : run.end()].split()[:1]
