"""From a question's words to a screen's rule and order, by the vocabulary in knowledge/screens.yaml."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tickerbrief.agent.knowledge import each_file
from tickerbrief.agent.lookups.screen import BOOK, CHANGE
from tickerbrief.analysis.catalogue import CATALOGUE
from tickerbrief.analysis.rules import comparisons_in, parse_rule
from tickerbrief.research.planner import LEVELS
from tickerbrief.text.patterns import ATOM, PhraseBook
from tickerbrief.text.words import FALL_VERBS, NUMBER_WORDS, RISE_VERBS, SCALES, inflections

_ENDS = {"up": "highest", "down": "lowest"}


@dataclass(frozen=True, slots=True)
class Term:
    role: str  # a section of the file, "numbers", "percents" or "joints"
    meaning: str


def terms_in(question: str, folders: Sequence[Path]) -> list[Term]:
    """Return the terms in order, the longest phrase at each place. Other words are left out."""
    vocabulary, atoms = PhraseBook(_phrases(folders)), ATOM.findall(question.lower())
    terms, at = [], 0
    while at < len(atoms):
        atom, after = atoms[at], "".join(atoms[at + 1 : at + 2])
        length, term = max(vocabulary.find(atoms, at), key=lambda found: found[0], default=(1, None))
        if not term and ((re.fullmatch(r"[\d,]+(\.\d+)?", atom) and atom[0] != ",") or NUMBER_WORDS.get(atom, 0) > 1):
            value = (NUMBER_WORDS.get(atom) or float(atom.replace(",", ""))) * SCALES.get(after, 1)
            value *= -1 if at and atoms[at - 1] in "-−" else 1
            term = Term("percents" if after in ("%", "percent") else "numbers", f"{value:f}".rstrip("0").rstrip("."))
            terms += [Term("metrics", "close")] * (atoms[at - 1] == "$" and after not in SCALES)
        terms += [term] if term else []
        at += length
    return terms


def direction_in(terms: Sequence[Term]) -> str:
    """Return "up" or "down" if the terms tell of only one."""
    said = _meanings(terms, "directions")
    return said[0] if len(said) == 1 else ""


def screen_arguments(terms: Sequence[Term]) -> dict[str, Any] | None:
    """Return the arguments of `screen_lists` that the terms give; None if a condition among them cannot be read."""
    arguments: dict[str, Any] = {"watchlist": BOOK} if Term("scopes", BOOK) in terms else {}
    if sides := [one for one in _meanings(terms, "scopes") if one != BOOK]:
        arguments["against_market"] = sides[0]
    rules, rest = _meanings(terms, "rules"), list(terms)
    if not _meanings(terms, "comparisons") and len(sizes := _meanings(terms, "percents")) == 1:  # "down 10%"
        rest.insert(rest.index(Term("percents", sizes[0])), Term("comparisons", ">"))
    while comparison := next((term for term in rest if term.role == "comparisons"), None):
        if not (rule := _take_comparison(rest, rest.index(comparison), arguments)):
            return None
        rules += [rule] * (rule != CHANGE)
    numbers, way = _meanings(rest, "numbers"), direction_in(rest)
    if _meanings(rest, "percents"):
        return None
    if len(numbers) > 1 or not all(number.isdigit() and 0 < int(number) <= 50 for number in numbers):
        return None
    rule = (" or " if Term("joints", "or") in terms else " and ").join(rules)
    sort, order = _order(rest, rule)
    if (
        way
        and sort == CHANGE
        and not (_meanings(rest, "ends") or numbers or {"min_change", "max_change"} & {*arguments})
    ):
        arguments |= _bound(way, ">", 0)
    count = int(numbers[0]) if numbers else 50 if rule or arguments.keys() - {"watchlist"} else 5
    return arguments | {"rule": rule, "sort": sort, "order": order, "count": count}


def _take_comparison(terms: list[Term], at: int, arguments: dict[str, Any]) -> str:
    """Remove a comparison's terms and return its rule. One of the change goes in `arguments`. Empty if it is unread."""
    operator, blank = terms[at].meaning, Term("", "")
    before, first, second, third = (
        terms[n] if 0 <= n < len(terms) else blank for n in (at - 1, at + 1, at + 2, at + 3)
    )
    levels = ("numbers", "percents")
    if first.role == "metrics" and second.role in levels:  # "under $100", "over a P/E of 20"
        left = before.meaning if before.role == "metrics" else first.meaning
        rule, used = f"{left} {operator} {second.meaning}", (at - (before.role == "metrics"), at + 3)
    elif first.role == "metrics" and CATALOGUE[first.meaning].unit == "price":
        has_left = before.role == "metrics" and CATALOGUE[before.meaning].unit == "price"
        word = {"<": "crosses below", ">": "crosses above"}[operator] if before.role == "crossings" else operator
        rule, used = f"{before.meaning if has_left else 'close'} {word} {first.meaning}", (at - has_left, at + 2)
    elif first.role == "percents" and "high_52w" in (second.meaning, third.meaning):
        rule, used = (
            f"drawdown {'<' if operator == '>' else '>'} -{first.meaning}",
            (at, at + 4 - (second.role == "metrics")),
        )
    elif first.role == "percents" and {second.meaning, third.meaning} & {*LEVELS}:
        return ""  # a rule cannot say how far the close is from another level
    elif first.role in levels and before.role == "metrics":
        rule, used = f"{before.meaning} {operator} {first.meaning}", (at - 1, at + 2)
    elif first.role in levels and second.role == "metrics":  # "more than 2% yield"
        rule, used = f"{second.meaning} {operator} {first.meaning}", (at, at + 3)
    elif first.role == "percents" and (way := direction_in(terms)):
        arguments |= _bound(way, operator, float(first.meaning))
        rule, used = CHANGE, (at, at + 2)
    elif first.role not in (*levels, "metrics"):  # "over the past month"
        rule, used = CHANGE, (at, at + 1)
    else:
        return ""
    del terms[used[0] : used[1]]
    return rule


def _bound(way: str, operator: str, size: float) -> dict[str, float]:
    """Return the bounds on the change for a rise or a fall of more, or less, than a size."""
    near, far = ("min_change", "max_change") if way == "up" else ("max_change", "min_change")
    level = abs(size) * (1 if way == "up" else -1) + 0.0
    return {near: level} if operator == ">" else {near: 0.0, far: level}


def _order(terms: Sequence[Term], rule: str) -> tuple[str, str]:
    """Return the metric to sort by, and the end that comes first."""
    ends, ways = _meanings(terms, "ends"), _meanings(terms, "directions")
    if sorts := _meanings(terms, "sorts"):
        sort, _, order = sorts[0].partition(" ")
        if sort != CHANGE or not ways:
            return sort, order
    if metrics := [metric for metric in _meanings(terms, "metrics") if metric != "close" or not ways]:
        return metrics[0], "both" if len(ends) > 1 else ends[0] if ends else "highest"
    if rule and not (ends or ways):
        first = comparisons_in(parse_rule(rule))[0]
        if isinstance(first.right, float):
            return first.left, "lowest" if first.operator.startswith("<") else "highest"
        return CHANGE, "highest"
    sides = {_ENDS[way] for way in ways} or set(ends)  # "biggest losers" are the lowest
    return CHANGE, sides.pop() if len(sides) == 1 else "both"


def _meanings(terms: Sequence[Term], role: str) -> list[str]:
    return list(dict.fromkeys(term.meaning for term in terms if term.role == role))


def _phrases(folders: Sequence[Path]) -> Iterator[tuple[str, Term]]:
    for _, sections in each_file(folders, "screens.yaml", dict[str, dict[str, list[str]]]):
        for role, meanings in sections.items():
            known = (one for one in meanings.items() if role != "metrics" or one[0] in CATALOGUE)
            yield from ((phrase, Term(role, meaning)) for meaning, phrases in known for phrase in phrases)
    for metric in CATALOGUE.values():
        if metric.id != "close":
            names = (metric.id, metric.label, f"{metric.label}s")
            yield from ((name, Term("metrics", metric.id)) for name in names)
    for way, verbs in (("up", RISE_VERBS), ("down", FALL_VERBS)):
        yield from ((form, Term("directions", way)) for verb in verbs for form in (verb, *inflections(verb)))
    yield "or", Term("joints", "or")
    yield "(cross|crossed|crossing|broke)", Term("crossings", "")
