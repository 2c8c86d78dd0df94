"""Reads comparisons: below its 200-day average, near its 52-week low, between two levels."""

from functools import partial

from tickerbrief.verify.claims.judging import (
    LEVELS,
    ClaimResult,
    Evidence,
    Judge,
    decide,
    judge_relation,
    negated,
    tentatively,
)
from tickerbrief.verify.claims.numbers import StatedFigure
from tickerbrief.verify.claims.parse import GLUE, Parse

PRICE_WORDS = ("close", "closed", "trading")
_COMPARABLE = (LEVELS | {"close"}, {"macd", "macd_signal"}, {"volume", "average_volume"}, {"pe", "forward_pe"})
_BEFORE_OPERAND = {"link", "self", "size", "hedge", "plain", "'of'", "'to'", "'s'", "''s'", "=support", "=resistance"}


def read_comparisons(parse: Parse) -> None:
    """Add to `parse` a claim for each comparison that it can read."""
    for index in parse.unused("relation"):
        start, left = left_operand(parse, index)
        rights = _right_operands(parse, index)
        if not rights:
            _read_whereabouts(parse, index, left)
        if left is None or not rights or not all(_comparable(left, _metric(parse, at)) for at in rights):
            continue
        if parse[index].meaning in ("nearer", "between"):
            _read_threefold(parse, index, start, left, rights[0])
            continue
        today = any(parse[at].meaning == "change_1d" for at in parse.clause(index))
        # "Not above both" denies neither.
        negation = parse.negation(index) if len(rights) == 1 else None
        for at in rights:
            right = _metric(parse, at)
            judge: Judge = partial(judge_relation, left=left, relation=parse[index].meaning, right=right, today=today)
            if negation is not None:
                parse.used.add(negation)
                judge = negated(judge)
            parse.add({start, index, at}, left if isinstance(left, str) else "", judge, right)
            if parse[start - 1].text == "and" and parse.is_level(start - 2) and start - 2 not in parse.used:
                other = parse[start - 2].meaning  # the 50-day and 200-day averages are below the price
                judge = partial(judge_relation, left=other, relation=parse[index].meaning, right=right)
                parse.add({start - 2, at}, other, judge if negation is None else negated(judge), right)
    for index in parse.find("metric"):
        _read_at(parse, index)


def _read_whereabouts(parse: Parse, index: int, left: str | StatedFigure | None) -> None:
    """A level placed against an unspoken price: its high is a long way off; the 200-day lies well below."""
    levels = {parse[at].meaning for at in parse.find("metric") if parse.is_level(at)}
    relation, is_last = parse[index].meaning, parse[parse.walk(index, 1, {"'.'", "'at'", "figure"})].role == "break"
    refers_back = parse[index + 1].text in ("it", "that", "this") and left == "close"
    if len(levels) != 1 or not (is_last or refers_back):
        return
    level = levels.pop()
    if relation in ("near", "far") or (refers_back and relation in ("above", "below")):
        judge = partial(judge_relation, left="close", relation=relation, right=level)
    elif relation in ("above", "below") and left == level:
        judge = partial(judge_relation, left=level, relation=relation, right="close")
    else:
        return
    parse.add({index}, "close", tentatively(judge), level)


def left_operand(parse: Parse, index: int) -> tuple[int, str | StatedFigure | None]:
    """Return what a comparison is about: the last thing named in its clause, or else the sentence's one subject."""
    compared = [claim for claim in parse.claims if claim.against and claim.last < index]
    operands = [
        (at, operand)
        for at in range(index)
        if (operand := _operand(parse, at)) and not (compared and operand == compared[-1].against)
    ]
    own = [(at, operand) for at, operand in operands if parse.clauses[at] == parse.clauses[index]]
    named = [(at, operand) for at, operand in own if parse[at].meaning not in ("closed", "trading")]
    if own:
        return (named or own)[-1]
    if compared:
        return index, compared[-1].metric or None
    if not operands:  # "Above its 50-day average, the stock..."
        return index, "close"
    things = {operand for _, operand in operands if not str(operand).startswith("change")}
    return operands[-1] if len(things) == 1 else (index, None)


def _operand(parse: Parse, index: int) -> str | StatedFigure | None:
    token = parse[index]
    if token.role == "metric":
        return _metric(parse, index)
    if token.role == "self":
        owns = (
            token.text in ("its", "their") or parse[index + 1].text in ("'s", "'") or parse[index + 1].role == "metric"
        )
        is_owner = parse[index - 1].text in ("of", "for") and parse[index - 2].role == "metric"
        return None if owns or is_owner else "close"
    if token.figure and index not in parse.used and token.figure.kind in ("bare", "money"):
        return token.figure
    return parse.figures.get(index)


def _metric(parse: Parse, index: int) -> str:
    return parse.figures.get(index) or ("close" if parse[index].meaning in PRICE_WORDS else parse[index].meaning)


def _next_operand(parse: Parse, index: int) -> int | None:
    at = parse.walk(index, 1, _BEFORE_OPERAND)
    if at in parse.figures and parse[at + 1].role == "metric":
        return at + 1
    return at if parse[at].role == "metric" else None


def _after_operand(parse: Parse, index: int) -> int:
    """The first token past a level and its stated value."""
    return parse.walk(index, 1, {"link", "bracket", "hedge", "figure", "'of'", "'at'", "'now'", "'currently'"})


def _right_operands(parse: Parse, index: int) -> list[int]:
    found: list[int] = []
    at = _next_operand(parse, index)
    while at is not None:
        found.append(at)
        joint = _after_operand(parse, at)
        at = _next_operand(parse, joint) if parse[joint].text in ("and", "/", "&") else None
        if at is not None and (
            not parse.is_level(at) or parse[_after_operand(parse, at)].text in ("is", "sits", "stands")
        ):
            break
    return found


def _comparable(left: str | StatedFigure, right: str) -> bool:
    return isinstance(left, StatedFigure) or (left != right and any({left, right} <= group for group in _COMPARABLE))


def _read_threefold(parse: Parse, index: int, start: int, left: str | StatedFigure, first: int) -> None:
    joint = _after_operand(parse, first)
    sides = [joint] if parse[joint].text in ("above", "below") else []
    joint += len(sides)
    second = _next_operand(parse, joint)
    nearer = parse[index].meaning == "nearer"
    if second is None or not isinstance(left, str) or parse[joint].text != ("than" if nearer else "and"):
        return
    one, other = _metric(parse, first), _metric(parse, second)
    if not _comparable(left, other):
        return
    parse.add(
        {start, index, first, joint, second},
        left,
        partial(_judge_threefold, nearer=nearer, metrics=(left, one, other)),
        one,
    )
    for at, side in ((first, _after_operand(parse, first)), (second, _after_operand(parse, second))):
        if parse[side].text in ("above", "below") and not nearer:  # between the 200-day below and the 50-day above
            judge = partial(judge_relation, left=_metric(parse, at), relation=parse[side].meaning, right=left)
            parse.add({at, side}, _metric(parse, at), judge, left)


def _judge_threefold(data: Evidence, nearer: bool, metrics: tuple[str, str, str]) -> ClaimResult:
    value, one, other = (data[metric] for metric in metrics)
    holds = abs(value - one) < abs(value - other) if nearer else min(one, other) < value < max(one, other)
    return decide(holds, True, data.says(*metrics))


def _read_at(parse: Parse, index: int) -> None:
    """The stock is at its 52-week high; it hit a 52-week low today; it has sunk to it."""
    word = parse.walk(index, -1, {"link", "self"})
    said_of = parse[parse.walk(word, -1, GLUE | {"period", "move", "'back'"})]
    if not parse.is_level(index) or not (said_of.role == "self" or said_of.meaning in PRICE_WORDS):
        return
    reached = parse[word].text in ("hit", "hits", "reached") and parse.mentions("change_1d")
    reached |= parse[word].text == "to" and parse[word - 1].role == "move"
    if parse[word].text == "at" or reached:
        judge = partial(
            judge_relation, left="close", relation="reached" if reached else "at", right=parse[index].meaning
        )
        parse.add({word, index}, "close", judge, parse[index].meaning)
