"""When the reader's rules fire: on becoming true, and not again until they have been clearly false."""

from collections.abc import Sequence
from datetime import date

import numpy as np

from tickerbrief.analysis.catalogue import CATALOGUE, Inputs, shown_at
from tickerbrief.analysis.rules import clearly_fails, holds, metrics_in, parse_rule, price_levels
from tickerbrief.analysis.signals import split_in_words, when
from tickerbrief.domain import figures
from tickerbrief.domain.digest import Signal
from tickerbrief.domain.memory import Told


def rule_signals(texts: Sequence[str], inputs: Inputs, unseen: range, told: Told) -> tuple[list[Signal], list[str]]:
    """Return the signals of the bars in `unseen`, and the rules that stand fired after them."""
    signals, fired = [], []
    latest = len(inputs.bars) - 1
    splits = ((inputs.bars.day(index), float(inputs.bars.split[index])) for index in unseen if inputs.bars.split[index])
    split = next(splits, inputs.snapshot.unfinished_split)
    for text in texts:
        # A rule that has just been written is not tested on days before it existed.
        days = unseen if text in told.known_rules else range(latest, latest + 1)
        stands, firings = _follow(text, inputs, days, stands=text in told.fired_rules)
        if stands:
            fired.append(text)
        from_before = text in told.known_rules or not told.session
        if split and from_before and price_levels(parse_rule(text)):
            signals.append(_needs_a_look(text, inputs, *split))
        elif firings:
            signals.append(_firing(text, inputs, firings[-1]))
    return signals, fired


def rule_of(firing: Signal) -> str:
    return firing.key.removeprefix("rule:").rpartition(":")[0]


def first_testable(text: str, inputs: Inputs, since: date) -> int | None:
    """Return the first bar from that day on at which every metric of a rule is known, if there is one."""
    known = np.logical_and.reduce([np.isfinite(inputs.series(metric)) for metric in metrics_in(parse_rule(text))])
    return next(map(int, np.flatnonzero(known & (inputs.bars.days >= np.datetime64(since)))), None)


def firings_from(text: str, inputs: Inputs, first: int) -> list[int]:
    """Return the bars at which a rule would have fired, had it been written at the bar `first`."""
    return _follow(text, inputs, range(first, len(inputs.bars)), stands=False)[1]


def _follow(text: str, inputs: Inputs, days: range, *, stands: bool) -> tuple[bool, list[int]]:
    rule = parse_rule(text)
    true, released = holds(rule, inputs), clearly_fails(rule, inputs)
    firings = []
    for index in days:
        if true[index] and not stands:
            stands = True
            firings.append(index)
        elif released[index]:
            stands = False
    return stands, firings


def _firing(text: str, inputs: Inputs, index: int) -> Signal:
    values = [
        f"{_lower_first(CATALOGUE[metric].label)} {shown}"
        for metric in metrics_in(parse_rule(text))
        if (shown := shown_at(metric, inputs, index))
    ]
    day = inputs.bars.day(index)
    return Signal(
        "rule", f"Your rule “{text}” was met{when(inputs, index)}: {', '.join(values)}.", day, f"rule:{text}:{day}"
    )


def _needs_a_look(text: str, inputs: Inputs, day: date, ratio: float) -> Signal:
    level, currency = price_levels(parse_rule(text))[0], inputs.snapshot.currency
    words = (
        f"Your rule “{text}” needs a look after the {split_in_words(ratio)} of {figures.day(day)}:"
        f" {figures.price(level, currency)} then is {figures.price(level / ratio, currency)} now."
    )
    return Signal("rule_check", words, day, f"rule_check:{text}:{day}")


def _lower_first(label: str) -> str:
    return label[0].lower() + label[1:] if label[1].islower() and not label.startswith("Bollinger") else label
