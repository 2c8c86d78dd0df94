"""Whether the headlines bear a sentence out. Every text here has the company masked."""

from collections.abc import Callable, Sequence

from tickerbrief.verify.guard.parties import why_misplaced
from tickerbrief.verify.guard.statements import split_statements, with_company_named
from tickerbrief.verify.guard.words import COMPANY, Clause, clauses_of

Scorer = Callable[[str, str], float | None]
"""Returns the probability that the first text entails the second, or None if that is not known."""

_ENTAILED = 0.9  # faithful sentences score near 1, and bent ones often a little less


def why_not_entailed(sentence: str, headlines: Sequence[str], name: str, score: Scorer) -> str:
    """Return why the sentence does not follow from the headlines about the company `name`, or nothing.

    Each of its statements must follow from one headline: given several at once, the model mixes their stories.
    """
    for statement in split_statements(with_company_named(sentence)):
        reason = "does not follow from any headline"
        for headline in headlines:
            entailed = score(f"{headline.rstrip('.')}.".replace(COMPANY, name), statement.replace(COMPANY, name))
            if entailed is None:
                reason = "has no score from the entailment model"
            elif entailed >= _ENTAILED and not (reason := why_misplaced(statement, headline)):
                break
        if reason:
            return reason
    return ""


def why_unsupported(sentence: str, titles: Sequence[str]) -> str:
    """Return why the sentence does not repeat a headline, or nothing.

    For prose that no entailment model reads. It takes no synonym: each clause must be in one headline's own words.
    """
    clauses = [clause for clause in clauses_of(sentence) if _stems(clause)]
    repeated = [
        title
        for title in titles
        if clauses and all(any(_repeats(clause, told) for told in clauses_of(title)) for clause in clauses)
    ]
    reasons = [why_misplaced(sentence, title) for title in repeated]
    return min(reasons, default="tells of something that no headline supports")


def _repeats(clause: Clause, told: Clause) -> bool:
    denials = {word.stem for word in told if word.among("negations")}
    return denials <= _stems(clause) <= _stems(told)


def _stems(clause: Clause) -> set[str]:
    return {word.stem for word in clause if word.among("negations") or not (word.neutral or word.is_company)}
