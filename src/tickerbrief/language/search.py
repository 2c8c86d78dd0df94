"""Glossary search: by meaning and by words when Ollama can embed, else by words alone."""

import logging
import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from tickerbrief.domain.errors import SourceError
from tickerbrief.language.embeddings import similarities
from tickerbrief.language.glossary import GlossaryEntry, load_knowledge
from tickerbrief.language.search_words import ELSEWHERE, EVERYDAY_TERMS, FILLER, MARKET_WORDS
from tickerbrief.store.glossary import match_words
from tickerbrief.workspace.home import Workspace

log = logging.getLogger(__name__)

_LONGEST_QUESTION, _LONGEST_PASSAGE = 500, 800


@dataclass(frozen=True)
class _Wording:
    """What a question's words alone say."""

    scores: list[float]  # for each entry, from 0 to 1
    named: list[int]  # for each entry, the length of its longest name that the question holds
    certain: bool  # it names a term that has no other meaning, or is nothing but a term
    plausible: bool


def explain(workspace: Workspace, text: str) -> tuple[GlossaryEntry, ...]:
    """The entries that answer a question, best first. None for a question on another subject."""
    entries, question = load_knowledge(workspace.folders("knowledge")).entries, text[:_LONGEST_QUESTION]
    if not entries or not _plain(question):
        return ()
    wording = _read(question, entries)
    scores, on_topic = wording.scores, wording.plausible
    if workspace.settings.agent.provider != "off":
        try:
            nearness, elsewhere = _nearness(workspace, question, entries)
        except SourceError as error:
            log.info("Searched by words alone: %s.", error)
        else:
            best = max(nearness)
            scores = [near / max(best, 0.01) + 0.35 * score for near, score in zip(nearness, scores, strict=True)]
            on_topic = best > elsewhere and best >= (0.15 if wording.plausible else 0.33)
    if not (on_topic or wording.certain):
        return ()
    scores = [score + 0.5 * named / max(1, *wording.named) for score, named in zip(scores, wording.named, strict=True)]
    ranked = sorted(range(len(entries)), key=lambda index: -scores[index])[: workspace.settings.rag.top_k]
    return tuple(entries[index] for index in ranked if scores[index] > 0.4 * max(scores))


def _read(question: str, entries: Sequence[GlossaryEntry]) -> _Wording:
    plain = _plain(question)
    words = [word for word in dict.fromkeys(plain.split()) if word not in FILLER and not word.isdigit()]
    hits = match_words([(_plain(entry.term), _plain(f"{entry.text} {entry.hints}")) for entry in entries], words)
    totals = [sum(found.get(index, 0) for found in hits.values()) for index in range(len(entries))]
    top = max(totals)
    held = [[name for name in map(_plain, entry.names) if re.search(rf"\b{name}s?\b", plain)] for entry in entries]
    names = {name for found in held for name in found}
    # "Volume" names its entry in "what is volume", but not in "turn up the volume on my phone".
    sure = {name for name in names if name not in EVERYDAY_TERMS or set(words) <= {*name.split(), f"{name}s"}}
    foreign = sum(not found for found in hits.values())
    covered = max(sum(index in found for found in hits.values()) for index in range(len(entries)))
    market = len(MARKET_WORDS.intersection(word.removesuffix("s") for word in words))
    return _Wording(
        scores=[total / top if top else 0 for total in totals],
        named=[max((len(name) for name in found if name in sure), default=0) for found in held],
        certain=bool(sure),
        plausible=bool(top) and (foreign < market + (covered > 1) if market else covered >= 0.66 * len(words)),
    )


def _nearness(workspace: Workspace, question: str, entries: Sequence[GlossaryEntry]) -> tuple[list[float], float]:
    """How near each entry is, and how near the nearest other subject, where 0 is a middling passage and 1 the same.

    Models differ in what cosine they give to unrelated texts, so a raw one could not be held to a threshold.
    """
    passages = [
        (index, f"{entry.term}: {part}")
        for index, entry in enumerate(entries)
        for text in (entry.text, entry.hints)
        for part in textwrap.wrap(text, _LONGEST_PASSAGE)
    ]
    cosines = similarities(workspace, question, [*(text for _, text in passages), *ELSEWHERE])
    middle = min(median(cosines), 0.99)
    scaled = [(cosine - middle) / (1 - middle) for cosine in cosines]
    nearness = [0.0] * len(entries)
    for (index, _), near in zip(passages, scaled, strict=False):
        nearness[index] = max(nearness[index], near)
    return nearness, max(scaled[len(passages) :])


def _plain(text: str) -> str:
    """Lower-case words, with P/E, 10-K and S&P each as one."""
    text = re.sub(r"['’](?:s|t|m|re|ve|ll|d)\b", "", text.casefold()).replace("iz", "is")
    text = re.sub(r"(?<=\b\w)[/&](?=\w\b)|(?<=\d)[- ](?=[kqf]\b)", "", text)
    return " ".join(re.findall(r"[^\W_]+", text))
