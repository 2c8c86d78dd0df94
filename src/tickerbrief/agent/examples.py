"""The kind of a question, by its nearness to the examples in knowledge/questions.yaml."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, pairwise
from pathlib import Path
from typing import Literal, get_args

import numpy as np

from tickerbrief.agent.knowledge import each_file
from tickerbrief.agent.periods import find_periods
from tickerbrief.analysis.catalogue import CATALOGUE, QUESTION_NAMES
from tickerbrief.domain.bars import Floats
from tickerbrief.domain.errors import InputError, SourceError, quoted
from tickerbrief.models.sentence_vectors import Vector
from tickerbrief.services.bundle import Services
from tickerbrief.store.fingerprint import fingerprint
from tickerbrief.store.glossary import load_vectors, save_vectors
from tickerbrief.text.patterns import any_of, pattern
from tickerbrief.text.stems import stem
from tickerbrief.text.words import FALL_VERBS, RISE_VERBS, STOP_WORDS, any_form_of
from tickerbrief.workspace.files import suggest

Kind = Literal[
    "overview", "figure", "move", "market", "screen", "news", "catch_up", "search", "digests", "results",
    "next_report", "calendar", "filings", "insiders", "consensus", "stance", "fund_holdings", "positions",
    "performance", "exposure", "term", "advice", "discover", "change", "again", "other",
]  # fmt: skip
KINDS: tuple[Kind, ...] = get_args(Kind)

TICKER = "TICKER"
MARKET = pattern(r"(the|stock|the (whole|overall|broader|stock)) markets?(?! cap| value)|(the )?s&p( ?500)?")
PRONOUN = pattern(r"it|its|them|both|(this|that) (stock|company|fund|one)")

_METRIC_NAMES = [name for one in CATALOGUE.values() if one.id != "close" for name in (one.id, one.label)]
_PLACEHOLDERS = {
    "FORM": pattern(r"(8|10|6)-?[kq]s?|13[dfg]"),
    "METRIC": pattern(rf"({any_of(_METRIC_NAMES)}|{'|'.join(QUESTION_NAMES)})( (moving )?averages?| ratio)?"),
    "MARKET": MARKET,
    "MOVED": pattern(any_form_of([*RISE_VERBS, *FALL_VERBS])),
    "NUMBER": re.compile(r"\$?\d[\d.,]*%?"),
}
_UNFAMILIAR = "UNFAMILIAR"
_PAIR_WEIGHT, _MEETING_WEIGHT, _STOP_WEIGHT, _PART_WEIGHT = 0.6, 0.6, 0.7, 1.2
_MEANING_WEIGHT, _SMOOTHING = 0.4, 0.3


@dataclass(frozen=True, eq=False)
class Examples:
    questions: tuple[str, ...]
    words: frozenset[str]  # as written, in lower case
    _kinds: Floats  # a row for each example, with a 1 for its kind
    _parts: Mapping[str, Sequence[str]]  # by stem
    _familiar: frozenset[str]
    _columns: Mapping[str, tuple[int, float]]  # each feature's place, and its rarity
    _vectors: Floats
    _likeness: Floats  # of each example to each

    def scores(self, question: str, meanings: Vector | None = None) -> dict[Kind, float]:
        """Return how well each kind fits, best first: near 1 for an example itself, and 0 for no likeness.

        Each ticker must be written as TICKER. `meanings` has a vector for each example, and then the question's.
        """
        nearness = self._vectors @ _vector(_features(_tokens(question), self._familiar, self._parts), self._columns)
        likeness = self._likeness + _SMOOTHING * np.eye(len(nearness))
        if meanings is not None:
            by_meaning = _MEANING_WEIGHT * meanings @ meanings[:-1].T
            nearness, likeness = nearness + by_meaning[-1], likeness + by_meaning[:-1]
        # Ridge regression shares the vote among the near examples, so that what several kinds have in common cancels.
        fits = np.linalg.solve(likeness, nearness) @ self._kinds
        return {KINDS[at]: float(fits[at]) for at in np.argsort(-fits)}


def kinds_of(services: Services, examples: Examples, question: str) -> dict[Kind, float]:
    """Return `Examples.scores`: by words, and by meaning too if the embeddings model is on disk."""
    try:
        return examples.scores(question, _meanings(services, examples.questions, question))
    except SourceError:
        return examples.scores(question)


def _meanings(services: Services, examples: Sequence[str], question: str) -> Vector:
    def embedded(texts: Sequence[str]) -> Vector:
        return services.embeddings.vectors([text.replace(TICKER, "Acme") for text in texts])

    db, model = services.workspace.db, f"questions {services.embeddings.version()}"
    kept = load_vectors(db, model)
    if lacking := [text for text in examples if fingerprint(text) not in kept]:
        made = {fingerprint(text): row.tobytes() for text, row in zip(lacking, embedded(lacking), strict=True)}
        save_vectors(db, model, made)
        kept |= made
    return np.array([*(np.frombuffer(kept[fingerprint(text)], np.float32) for text in examples), *embedded([question])])


def load_examples(folders: Sequence[Path]) -> Examples:
    """Return the shipped examples with the workspace's own. Raises InputError for a bad file."""
    pairs = []
    for path, content in each_file(folders, "questions.yaml", dict[str, list[str]]):
        for kind, questions in content.items():
            if kind not in KINDS:
                raise InputError(f"{quoted(kind)} is not a kind of question.", suggest(kind, KINDS), file=path)
            pairs += [(kind, question) for question in questions]
    files = each_file(folders, "question_words.yaml", dict[str, list[str]])
    parts = [(part, word) for _, content in files for part, words in content.items() for word in words]
    return _examples_of(tuple(pairs), tuple(parts))


@lru_cache(maxsize=1)
def _examples_of(pairs: tuple[tuple[str, str], ...], words: tuple[tuple[str, str], ...]) -> Examples:
    parts = defaultdict(list)
    for part, word in words:
        parts[word if word.isupper() else stem(word)].append(f"<{part}>")
    questions = tuple(question for _, question in pairs)
    tokens = [_tokens(question) for question in questions]
    counts = Counter(word for each in tokens for word in {*each})
    familiar = frozenset(word for word, count in counts.items() if count > 1)
    features = [_features(each, familiar, parts) for each in tokens]
    uses = Counter(feature for each in features for feature in each)
    columns = {feature: (at, math.log(1 + len(pairs) / uses[feature])) for at, feature in enumerate(uses)}
    vectors = np.array([_vector(each, columns) for each in features])
    kinds = np.array([[kind == one for one in KINDS] for kind, _ in pairs], float)
    written = frozenset(re.findall("[a-z]+", " ".join(text for _, text in (*pairs, *words)).lower()))
    return Examples(questions, written, kinds, dict(parts), familiar, columns, vectors, vectors @ vectors.T)


def _tokens(question: str) -> list[str]:
    """Return the stems, with a placeholder in capitals for each date, metric and number."""
    text = TICKER.join(part.lower() for part in question.split(TICKER))
    for found in reversed(find_periods(text)):
        placeholder = "LATER" if re.search("next|coming|tomorrow", found[0]) else "DATE"
        placeholder += " quarter" * bool(re.search(r"quarter|\bq\d", found[0]))  # which can mean its results
        text = f"{text[: found.start()]} {placeholder} {text[found.end() :]}"
    for placeholder, words in _PLACEHOLDERS.items():
        text = words.sub(f" {placeholder} ", text)
    text = text if TICKER in text else PRONOUN.sub(TICKER, text)
    text = re.sub(r"\b(what|who|how|where|that)'?s\b", r"\1 is", text)
    return [word if word.isupper() else stem(word) for word in re.findall(r"\w+", re.sub(r"'\w{1,2}\b", "", text))]


def _features(tokens: Sequence[str], familiar: frozenset[str], parts: Mapping[str, Sequence[str]]) -> dict[str, float]:
    """Return the weight of each word, of the part that it plays, and of pairs of them."""
    # A rare word also counts as just that, since the words of a topic are rare.
    general = [parts[one][0] if one in parts else one if one in familiar else _UNFAMILIAR for one in tokens]
    played = sorted({part for one in tokens for part in parts.get(one, ())})
    marks = [TICKER if TICKER in tokens else "NONE", *(one for one in ("DATE", "MARKET") if one in tokens), *played]
    return {
        **dict.fromkeys(map(" ".join, pairwise(["^", *general, "$"])), _PAIR_WEIGHT),
        **dict.fromkeys(map("+".join, combinations(marks, 2)), _MEETING_WEIGHT),
        **{one: _STOP_WEIGHT if one in STOP_WORDS else 1.0 for one in (*general, *tokens)},
        **dict.fromkeys(marks, _PART_WEIGHT),
    }


def _vector(features: Mapping[str, float], columns: Mapping[str, tuple[int, float]]) -> Floats:
    vector = np.zeros(len(columns))
    for feature in features.keys() & columns.keys():
        at, rarity = columns[feature]
        vector[at] = features[feature] * rarity
    vector /= np.linalg.norm(vector) or 1
    return vector
