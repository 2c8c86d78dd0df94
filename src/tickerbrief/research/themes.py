"""Whether a headline is on a theme: by its words and, if the embeddings model is on disk, by its meaning."""

import re
from collections.abc import Collection, Sequence

from tickerbrief.news.terms import terms_of
from tickerbrief.research.industries import INDUSTRIES
from tickerbrief.research.nearness import nearness_to
from tickerbrief.research.topics import FILLER, as_in_headlines
from tickerbrief.services.bundle import Services

_NEAR, _NEAR_AN_INDUSTRY = 0.42, 0.4  # cosines with a headline, and with an industry's name
_MOST_INDUSTRIES = 2
# Each line names one thing, first as headlines do. The small model does not know most of this jargon.
_JARGON = [
    line.split(", ")
    for line in (
        "obesity, weight-loss drug, weight loss, GLP-1, anti-obesity",
        "robotaxi, self-driving car, autonomous vehicle, autonomous driving, self-driving, driverless, FSD",
        "satellite, space internet, satellite internet, low-Earth orbit",
        "stablecoin, crypto, cryptocurrency, bitcoin, blockchain, digital asset",
        "payment, digital payment, contactless, digital wallet, tap to pay",
        "cybersecurity, cyber security, ransomware, cyberattack",
        "robot, robotics, humanoid",
        "data center, data centre, datacenter, hyperscaler",
        "reactor, nuclear power, nuclear energy, nuclear plant, SMR",
        "DRAM, memory chip, NAND, HBM",
        "cancer, oncology, tumor, tumour",
        "e-commerce, ecommerce, online shopping, online retail",
    )
]


class Theme:
    """Make one for each discovery. It remembers the cosines that it has asked for."""

    def __init__(self, services: Services, topic: str) -> None:
        short = as_in_headlines(topic)
        words = _words(short if short in topic else topic)  # initials are matched by `_held`
        self.words = tuple(word for word in words if word not in _words(" ".join(FILLER))) or words
        # For each line of jargon that it draws on, the words of its own that any of the line stands for.
        self._jargon = [
            (line, said) for line in _JARGON if (said := {w for one in line if _has(words, one) for w in _words(one)})
        ]
        others = (line[0] for line, said in self._jargon if not _has(words, line[0]))
        self.searches = (short, *others)[:2]
        self._services, self._topic, self._problem = services, topic, ""
        self._cosines: dict[str, float] = {}

    @property
    def matching(self) -> str:
        """How it has matched so far, for the reader."""
        return f"by words alone: {self._problem}" if self._problem else "by words and by meaning"

    def industries(self) -> list[str]:
        """Return the keys of the industries whose names are nearest in meaning."""
        keys = {key.replace("-", " "): key for key in INDUSTRIES}
        near = {name: cosine for name, cosine in self._nearness(list(keys)).items() if cosine >= _NEAR_AN_INDUSTRY}
        return [keys[name] for name in sorted(near, key=lambda name: -near[name])[:_MOST_INDUSTRIES]]

    def touches(self, titles: Sequence[str]) -> set[str]:
        """Return the titles that match, or hold any of its words."""
        return {title for title in titles if self._held(title)} | self.matches(titles)

    def matches(self, titles: Sequence[str], granted: Collection[str] = ()) -> set[str]:
        """Return the titles that are near it, or hold its words but the `granted`: all of two, all but one of more."""
        wanted = set(self.words) - set(granted)
        spared = len(self.words) > 2 and len(wanted) > 1
        worded = {title for title in titles if len(wanted - self._held(title)) <= spared}
        cosines = self._nearness([title for title in titles if title not in worded])
        return worded | {title for title, cosine in cosines.items() if cosine >= _NEAR}

    def _held(self, title: str) -> set[str]:
        """Return its words that a title holds in any form. Initials, such as EV, stand for two or three in a row."""
        words, terms = _words(title), set(terms_of(title.lower()))
        held = {word for word in self.words if word in words or terms & set(terms_of(word))}
        held = held.union(*(said for line, said in self._jargon if any(_has(words, one) for one in line)))
        capitals = re.findall(r"\b([A-Z]{2,3})s?\b", title)
        runs = (self.words[at : at + size] for size in (2, 3) for at in range(len(self.words) - size + 1))
        return held.union(*(run for run in runs if "".join(word[0] for word in run).upper() in capitals))

    def _nearness(self, texts: Sequence[str]) -> dict[str, float]:
        if not self._problem:
            found = nearness_to(self._services, self._topic, (text for text in texts if text not in self._cosines))
            self._cosines, self._problem = {**self._cosines, **found.cosines}, found.problem
        return {text: self._cosines[text] for text in texts if text in self._cosines}


def _words(text: str) -> tuple[str, ...]:
    """Return the words in the singular."""
    return tuple(word.removesuffix("s") or word for word in re.findall(r"\w+", text.lower()))


def _has(words: Sequence[str], phrase: str) -> bool:
    return f" {' '.join(_words(phrase))} " in f" {' '.join(words)} "
