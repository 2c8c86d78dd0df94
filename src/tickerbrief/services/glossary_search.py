"""Glossary search: by meaning and by words when a model can embed, else by words alone."""

import logging
import re
import textwrap
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from statistics import median
from typing import Literal

from rapidfuzz import process
from rapidfuzz.distance import OSA

from tickerbrief.domain.errors import SourceError
from tickerbrief.models.embeddings import similarities
from tickerbrief.store.glossary import match_words
from tickerbrief.text.glossary import GlossaryEntry, load_knowledge
from tickerbrief.text.glossary_words import ELSEWHERE, EVERYDAY_TERMS, FILLER, MARKET_WORDS
from tickerbrief.text.stems import stem
from tickerbrief.workspace.home import Workspace

log = logging.getLogger(__name__)

_LONGEST_QUESTION, _LONGEST_PASSAGE, _SHORTEST_SLIP = 500, 800, 5
_AVERAGE = re.compile(r"(?i)\b(?:50|200)[- ]day\b(?! moving)")  # people say "the 200-day" and no more


@dataclass(frozen=True)
class _Wording:
    """What a question's words alone say."""

    scores: list[float]  # for each entry, from 0 to 1
    named: list[float]  # for each entry: 1 if it has the longest name in the question, less for a shorter one, else 0
    subject: Literal["certain", "likely", "unclear", "doubtful"]  # whether it is about the market


# How much nearer the best entry must be than any other subject.
_MARGINS = {"certain": -1, "likely": 0.05, "unclear": 0.22, "doubtful": 0.4}
_WORDS_BESIDE_MEANING, _NAME_BONUS, _FAR_BEHIND = 0.8, 0.6, 0.3


def explain(workspace: Workspace, text: str) -> tuple[GlossaryEntry, ...]:
    """Return the entries that answer a question, best first; none for a question on another subject."""
    entries, question = load_knowledge(workspace.folders("knowledge")).entries, text[:_LONGEST_QUESTION]
    if not entries or not _plain(question):
        return ()
    question = _AVERAGE.sub(r"\g<0> moving average", _respelled(question, entries), count=1)
    wording = _read(question, entries)
    scores, on_topic = wording.scores, wording.subject in ("certain", "likely")
    try:
        nearness, elsewhere = _nearness(workspace, question, entries)
    except SourceError as error:
        log.info("Searched by words alone: %s.", error)
    else:
        scores = [near + _WORDS_BESIDE_MEANING * it for near, it in zip(_scaled(nearness), scores, strict=True)]
        on_topic = max(nearness) - max(elsewhere, 0) >= _MARGINS[wording.subject]
    scores = [score + _NAME_BONUS * named for score, named in zip(scores, wording.named, strict=True)]
    ranked = sorted(range(len(entries)), key=lambda index: -scores[index])[: workspace.settings.rag.top_k]
    return tuple(entries[index] for index in ranked if on_topic and scores[index] > _FAR_BEHIND * max(scores))


def _respelled(question: str, entries: Sequence[GlossaryEntry]) -> str:
    """Return the question with any slip corrected in the name of a term: "divident yeild"."""
    used = {word for entry in entries for word in _plain(f"{entry.term} {entry.text} {entry.hints}").split()}
    names = sorted({word for entry in entries for word in _plain(entry.term).split() if len(word) >= _SHORTEST_SLIP})

    def corrected(found: re.Match[str]) -> str:
        word = _plain(found[0])
        # In a short word, any other slip is likely to be another word: field, yield.
        near = [name for name in names if len(word) > 6 or sorted(name) == sorted(word)]
        best = None if word in used else process.extractOne(word, near, scorer=OSA.distance, score_cutoff=1)
        return best[0] if best else found[0]

    return re.sub(rf"[a-zA-Z]{{{_SHORTEST_SLIP},}}", corrected, question)


def _read(question: str, entries: Sequence[GlossaryEntry]) -> _Wording:
    plain = _plain(question)
    words = [word for word in dict.fromkeys(plain.split()) if word not in FILLER and not word.isdigit()]
    pairs = [" ".join(pair) for pair in pairwise(plain.split()) if not FILLER.issuperset(pair)]
    documents = [(_stems(entry.term), _stems(f"{entry.text} {entry.hints}")) for entry in entries]
    by_stem = match_words(documents, map(_stems, [*words, *pairs]))
    hits = {phrase: by_stem[_stems(phrase)] for phrase in [*words, *pairs]}
    totals = [0.0] * len(entries)
    for phrase, found in hits.items():
        for index, score in found.items():
            # BM25 favours short entries, and here the most asked-for ones are the longest.
            totals[index] += (score + max(found.values())) * (0.4 if " " in phrase else 1)

    held = [[name for name in map(_plain, entry.names) if re.search(rf"\b{name}s?\b", plain)] for entry in entries]
    names = {name for found in held for name in found}
    # "Volume" names its entry in "what is volume", but not in "turn up the volume on my phone".
    sure = {name for name in names if name not in EVERYDAY_TERMS or set(words) <= {*name.split(), f"{name}s"}}
    sure |= names.intersection(map(_plain, re.findall(r"\b\w/\w\b", question)))  # "PE" has other meanings, "P/E" none
    lengths = [
        max((len(n) * (1 if n in sure else 0.5 * (n not in MARKET_WORDS)) for n in found), default=0) for found in held
    ]
    subject = "certain" if sure else _subject({word: hits[word] for word in words}, ambiguous=bool(names))
    return _Wording(_scaled(totals), [length / max(*lengths, *map(len, names), 1) for length in lengths], subject)


def _subject(hits: Mapping[str, Collection[int]], *, ambiguous: bool) -> Literal["likely", "unclear", "doubtful"]:
    """`hits` has the entries that hold each word; `ambiguous`, whether one names an entry but has another meaning."""
    foreign = sum(not found for found in hits.values())
    together = max(Counter(chain(*hits.values())).values(), default=0)
    market = len(MARKET_WORDS.intersection(word.removesuffix("s") for word in hits))
    enough = 1 + foreign * (foreign >= market) if market else max(0.6 * len(hits), 1 + 2 * foreign)
    if together >= enough or (ambiguous and not foreign):
        return "likely"
    return "doubtful" if ambiguous and foreign and not market else "unclear"


def _scaled(scores: Sequence[float]) -> list[float]:
    top = max(scores)
    return [score / top if top > 0 else 0 for score in scores]


def _nearness(workspace: Workspace, question: str, entries: Sequence[GlossaryEntry]) -> tuple[list[float], float]:
    """How near each entry is, and how near the nearest other subject, where 0 is a middling passage and 1 the same.

    Models differ in what cosine they give to unrelated texts, so a raw one could not be held to a threshold.
    """
    passages = [
        (index, f"{entry.names[0]}: {part}")
        for index, entry in enumerate(entries)
        for text in (entry.text, *entry.hints.split("; "))
        for part in textwrap.wrap(text, _LONGEST_PASSAGE)
    ]
    cosines = similarities(workspace, question, [*(text for _, text in passages), *ELSEWHERE])
    middle = min(median(cosines), 0.99)
    scaled = [(cosine - middle) / (1 - middle) for cosine in cosines]
    nearness = [0.0] * len(entries)
    for (index, _), near in zip(passages, scaled, strict=False):
        nearness[index] = max(nearness[index], near)
    return nearness, max(scaled[len(passages) :])


def _stems(text: str) -> str:
    return " ".join(map(stem, _plain(text).split()))


def _plain(text: str) -> str:
    """Lower-case words, with P/E, 10-K and S&P each as one."""
    text = re.sub(r"['’](?:s|t|m|re|ve|ll|d)\b", "", text.casefold()).replace("iz", "is")
    text = re.sub(r"(?<=\b\w)[/&](?=\w\b)|(?<=\d)[- ](?=[kqf]\b)", "", text)
    return " ".join(re.findall(r"[^\W_]+", text))
