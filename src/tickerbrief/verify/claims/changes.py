"""Binds a figure to a move of the price, and a move to its period."""

from collections.abc import Callable
from functools import partial

from tickerbrief.verify.claims.judging import ClaimResult, Evidence, Judge, either, judge_change, tentatively, unsure
from tickerbrief.verify.claims.numbers import StatedFigure
from tickerbrief.verify.claims.parse import GLUE, Parse

SIGNS = {"up": 1, "above": 1, "signed": 1, "down": -1, "below": -1}
LARGEST_PRICE = 1e7
_SPELLS = {"day": "change_1d", "session": "change_1d", "week": "change_5d", "month": "change_1m", "year": "change_ytd"}
# These may be counted back from the last session, or from the start of the calendar's week or month.
_TO_DATE = {f"{which} {unit}": f"{unit}_to_date" for which in ("this", "the") for unit in ("week", "month")}


def bind_change(parse: Parse, index: int, figure: StatedFigure) -> bool:
    """Add the claim that a figure is a change, as in "fell 5% this year", and return whether it is one."""
    if figure.kind not in ("percent", "money") or figure.value >= LARGEST_PRICE or parse[index - 1].text == "from":
        return False
    move = _move_of(parse, index, figure)
    if move is None and not figure.sign:
        return False
    direction = parse[move].meaning if move is not None else ""
    sign = SIGNS.get(direction, 0)
    if direction == "signed" and not figure.sign and parse[index - 1].text == "[" and parse[index - 2].role == "helper":
        return False  # to an accountant, "is (5%)" is a loss
    if figure.sign and direction in ("up", "down") and figure.sign != sign:
        return False
    period, metric = period_of(parse, index)
    parallel = _parallel_period(parse, index) if period is None else ""
    if not (metric or parallel):
        return False
    hedge = parse.hedge(index)
    of_a_period = partial(judge_change, figure=figure, hedge=hedge, sign=figure.sign or sign)
    judge = over_period(parse, period, metric or parallel, of_a_period)
    sure = period is not None or any(
        token.meaning in ("closed", "volume") or token.text == "chg" for token in parse.tokens
    )
    sure |= parse.figures.get(parse.walk(min(index, move or index), -1, {"bracket", "','"})) == "close"
    if parallel and not (sure and metric):
        judge = partial(_judge_parallel, judge=of_a_period, metric=parallel)
        sure = not any(token.text in ("after", "following", "on") for token in parse.tokens[index:])  # some event
    if figure.sign < 0 and hedge in ("above", "below"):
        return False
    used = {at for at in (index, move if direction != "flat" else None, period) if at is not None}
    parse.add(used, metric or parallel, judge if sure else tentatively(judge))
    return True


def _parallel_period(parse: Parse, index: int) -> str:
    """The period of the change told just before, which serves for another listing too: "Bolt has gained 9%"."""
    start = next((claim.last + 1 for claim in reversed(parse.claims) if claim.last < index), 0)
    subjects = [parse[at] for at in parse.find("self", "rival") if start <= at < index]
    if not any(token.meaning or (start and token.text.startswith("the")) for token in subjects):
        return ""
    changes = [claim.metric for claim in parse.claims if claim.metric.startswith("change")]
    later = [_metric(parse, at) for at in parse.find("period") if at > index]  # Acme rose 2% and Bolt 5% this year
    if later and not changes:
        return later[0] if any(parse[at].meaning for at in parse.find("self") if at > index) else ""
    return changes[-1] if changes else parse.period_before


def _judge_parallel(data: Evidence, judge: Callable[..., ClaimResult], metric: str) -> ClaimResult:
    """It is not proved wrong if it is right of the last session."""
    result = judge(data, metric=metric)
    return unsure(result) if judge(data, metric="change_1d").verdict == "verified" else result


def over_period(
    parse: Parse, period: int | None, metric: str, judge: Callable[..., ClaimResult], *, both: bool = False
) -> Judge:
    """Return `judge` for this metric. "This week" is judged as five sessions and as the calendar's week."""
    trailing = partial(judge, metric=metric)
    to_date = _TO_DATE.get(parse[period].text) if period is not None else None
    return either(trailing, partial(judge, metric=to_date), both=both) if to_date else trailing


def _move_of(parse: Parse, index: int, figure: StatedFigure) -> int | None:
    before = parse.walk(
        index,
        -1,
        GLUE | {"period", "self", "=close"} if figure.kind == "percent" else {"hedge", "size", "'by'", "'of'"},
    )
    after = parse.walk(index, 1, {"period", "size", "link", "=close", "'to'"} if figure.kind == "percent" else {"size"})
    if parse[index + 1].text == "of":  # ten percent of its price has evaporated
        after = parse.walk(index + 1, 1, {"self", "helper", "link", "=close"})
    between = {parse[at].text for at in range(before + 1, index)}
    is_a_price = figure.kind == "money" and parse[parse.walk(index, -1, {"hedge"})].text in ("to", "at")
    choices = [after] if parse[after].role in ("move", "swing") and after not in parse.used and not is_a_price else []
    barred = {"from", "to", "at"} if parse[before].role == "move" else {"from"}
    if parse[before].role in ("move", "swing") and not between & barred:
        is_a_noun = parse[after].role == "swing" and between & {"a", "an", "the", "its"}  # a 5% gain
        choices.insert(len(choices) if is_a_noun or parse[before].meaning not in ("up", "down") else 0, before)
    return choices[0] if choices else _shared_move(parse, index)


def _shared_move(parse: Parse, index: int) -> int | None:
    """The "up" that serves twice in "up 2% this week and 5% this year"."""
    joint = parse.walk(index, -1, {"hedge"})
    last = parse.claims[-1] if parse.claims else None
    is_dated = parse[parse.walk(index, 1, {"preposition", "helper"})].role == "period"
    if not (last and last.last == joint - 1 and parse[joint].text in ("and", ",") and is_dated):
        return None
    return next((at for at in parse.find("move") if at in last and parse[at].meaning in ("up", "down")), None)


def period_of(parse: Parse, index: int) -> tuple[int | None, str]:
    """Return the token that dates a move, and its metric. With none, the last session; in doubt, no metric."""
    periods = list(parse.find("period"))
    if not periods:  # "It has had a good year, rising 20%"
        return None, next((spell_of(parse, at) for at in parse.find("spell")), "change_1d")
    near = [at for at in periods if parse.clauses[at] == parse.clauses[index]]
    near = [at for at in near if parse[at + 1].meaning != "close"] or near  # "Thursday's close" dates only the close
    if len({_metric(parse, at) for at in near}) > 1:
        near = [at for at in near if at not in parse.used][:1]
    if not near:
        free = [at for at in periods if not any(parse[other].figure for other in parse.clause(at))]
        if not free and not parse[index].figure and len({_metric(parse, at) for at in periods}) == 1:
            free = periods if parse[index].role == "swing" else []  # a fine run, up 20% this year
        near = [at for at in free if at < index][-1:] or free[:1]
    if not near:
        dated = index < periods[0] or any(parse[at].meaning == "closed" for at in parse.clause(index))
        return None, "change_1d" if dated or {_metric(parse, at) for at in periods} == {"change_1d"} else ""
    parse.used.update(
        at for at in periods if _metric(parse, at) == _metric(parse, near[0]) and at in parse.clause(near[0])
    )
    return near[0], _metric(parse, near[0])


def spell_of(parse: Parse, index: int) -> str:
    """Return the metric for the period in a token such as "a good week"."""
    metric = _SPELLS[parse[index].text.split()[-1]]
    return "change_1y" if metric == "change_ytd" and parse.mentions("change_1y") else metric


def _metric(parse: Parse, period: int) -> str:
    return "change_1d" if parse[period].meaning == "previous" else parse[period].meaning
