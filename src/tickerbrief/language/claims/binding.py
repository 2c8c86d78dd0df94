"""Binds each figure to what it measures: a metric's value, a change over a period, or a distance from a level."""

from collections.abc import Callable
from functools import partial

from tickerbrief.analysis.catalogue import CATALOGUE
from tickerbrief.language.claims.comparing import PRICE_WORDS, left_operand
from tickerbrief.language.claims.judging import Evidence, Finding, judge_change, judge_value, unsure
from tickerbrief.language.claims.numbers import Figure
from tickerbrief.language.claims.parse import GLUE, Parse

SIGNS = {"up": 1, "above": 1, "signed": 1, "down": -1, "below": -1}
_PRICE = {f"={word}" for word in PRICE_WORDS}
_KINDS = {
    "price": ("money", "bare"), "money": ("money", "bare"), "percent": ("percent",), "ratio": ("bare", "multiple"),
    "points": ("bare",), "shares": ("bare",),
}  # fmt: skip
_LARGEST_PRICE = 1e7
Judge = Callable[[Evidence], Finding]


def bind_figures(parse: Parse) -> None:
    for index in parse.find("range"):
        _bind_range(parse, index)
    for index in parse.unused("figure"):
        figure = parse[index].figure
        if figure and figure.kind != "opaque" and not _is_one_end(parse, index):
            any(bind(parse, index, figure) for bind in (_distance, _named, _volume, _change, _price))


def _is_one_end(parse: Parse, index: int) -> bool:
    """Of "60-65" or "5 to 6%", which name no one value."""
    for step in (1, -1):
        other = parse.walk(index, step, {"'—'", "'to'", "'or'", "'/'"})
        kinds = {figure.kind for at in (index, other) if (figure := parse[at].figure)}
        if parse[other].figure and len(kinds - {"bare"}) < 2 and parse[min(index, other) - 1].text != "from":
            return True
    return False


def tentatively(judge: Judge) -> Judge:
    return lambda data: unsure(judge(data))


def _hedge(parse: Parse, index: int) -> str:
    """How a figure is qualified. A bound is checked as one; "just over" is also checked as "about"."""
    before = range(parse.walk(index, -1, {"hedge", "'a'", "'an'"}) + 1, index)
    hedges = {parse[at].meaning for at in (*before, index + 1) if parse[at].role == "hedge"}
    return next((kind for kind in ("within", "above", "below", "about") if kind in hedges), "")


def _add_value(parse: Parse, index: int, anchor: int, metric: str, *, sure: bool = True) -> bool:
    figure, hedge = parse[index].figure, _hedge(parse, index)
    if not figure or hedge == "within":
        return False
    judge: Judge = partial(judge_value, metric=metric, figure=figure, hedge=hedge)
    parse.add({index, anchor}, metric, judge if sure else tentatively(judge))
    parse.figures[index] = metric
    if hedge in ("above", "below") and parse[index - 2].size < 0:
        parse.add(
            {index, index - 2}, metric, tentatively(partial(judge_value, metric=metric, figure=figure, hedge="about"))
        )
    return True


def _fits(metric: str, figure: Figure) -> bool:
    unit = CATALOGUE.get(metric, CATALOGUE["close"]).unit
    return figure.kind in _KINDS[unit] and not (unit == "price" and figure.value >= _LARGEST_PRICE)


def _bind_range(parse: Parse, index: int) -> None:
    """The 52-week range runs from $10 to $20."""
    low = parse.walk(index, 1, GLUE | {"self", "=between"})
    high = parse.walk(low, 1, {"'to'", "'and'", "'—'", "'-'"})
    ends = (parse[low].figure, parse[high].figure)
    if ends[0] and ends[1] and all(end and _fits("low_52w", end) for end in ends):
        if ends[0].value > ends[1].value:
            low, high = high, low
        _add_value(parse, low, index, "low_52w")
        _add_value(parse, high, index, "high_52w")
        parse.used.update(at for at in range(index, high) if parse[at].meaning == "between")


def _distance(parse: Parse, index: int, figure: Figure) -> bool:
    """5% below its 50-day average; down 5% from its 52-week high; within 2% of it."""
    word, past = index + 1, {"link", "self", "size"}
    level = parse.walk(word, 1, past | {"'from'", "'than'"})
    hedge, move = _hedge(parse, index), parse.walk(index, -1, {"hedge", "size", "'by'", "'of'"})
    if figure.kind not in ("percent", "money") or not (parse.is_level(level) or parse[level].meaning == "close"):
        return False
    if parse[word].role in ("relation", "swing", "move") and parse[word].meaning in ("above", "below", "up", "down"):
        sign, used = SIGNS[parse[word].meaning], {word}
        if parse[word].role == "move" and parse[word + 1].text not in ("from", "than"):
            return False
        used |= {word + 1} if parse[word + 1].text == "than" else set()
        used |= {move} if parse[move].role == "move" and SIGNS.get(parse[move].meaning) == sign else set()
    elif parse[word].text in ("from", "away from", "since") or (hedge == "within" and parse[word].text == "of"):
        moved = parse[move].role in ("move", "swing") and parse[move].meaning in ("up", "down")
        sign, used = (SIGNS[parse[move].meaning], {word, move}) if moved else (figure.sign, {word})
    else:
        return False
    start, left = left_operand(parse, min(index, *used))
    if (
        not isinstance(left, str)
        or left == parse[level].meaning
        or (figure.kind == "money" and parse[move].text == "at")
    ):
        return False
    if figure.kind == "money" and parse[word].role == "relation" and not _is_amount(parse, index):
        return False
    against = parse[level].meaning
    judge = partial(judge_change, metric=left, figure=figure, hedge=hedge, sign=figure.sign or sign, against=against)
    parse.add({start, index, level, *used}, left, judge, against)
    return True


def _is_amount(parse: Parse, index: int) -> bool:
    """Whether "$5 above" is a distance. In "a close of $5 tops" and "at $5 above", the figure is the price."""
    before = parse[parse.walk(index, -1, {"hedge", "size"})]
    return before.text not in ("of", "at", "to", ",", "") and parse[index + 1].text in (
        "above",
        "below",
        "under",
        "off",
    )


def _named(parse: Parse, index: int, figure: Figure) -> bool:
    """An RSI of 40; a 4% margin; at 2%, the yield."""
    past = GLUE | {"self", "=change_1d", "state"} | _PRICE
    before = parse.walk(index, -1, past)
    if parse[before].role == "move" and any(parse[at].text in ("to", "at") for at in range(before, index)):
        before = parse.walk(before, -1, past)
    elif parse[before].text == "," and parse[before - 1].role == "metric" and before - 1 not in parse.used:
        before = before - 1 if all(parse[at].role in GLUE for at in range(before + 1, index)) else before
    after = parse.walk(index, 1, {"'in'", "'of'", "'on'", "'for'", "link", "size", "self", "bracket", "=about"})
    fronted = parse[start := parse.walk(index, -1, {"hedge", "size"})].text == "at" and parse[start - 1].role == "break"
    if fronted or parse[index + 1].role == "helper":
        after = parse.walk(index, 1, GLUE | {"self", "','"})
    if any(parse[at].text in ("from", "by") for at in range(before, index)):
        return False
    adjacent = parse[index + 1].role == "metric" and (
        figure.kind == "multiple" or parse[index - 1].text in ("a", "the")
    )
    taken = {parse[before].meaning} & set(parse.figures.values())
    for anchor in (after, before) if adjacent else (before, after):
        metric = parse[anchor].meaning if parse[anchor].role == "metric" else "close"
        if figure.kind == "multiple" and metric in ("average_volume", "volume"):
            metric = "volume_ratio" if parse.mentions("average_volume") else "close"
        if metric not in PRICE_WORDS and _fits(metric, figure) and metric not in taken:
            return _add_value(parse, index, anchor, metric)
    return False


def _volume(parse: Parse, index: int, figure: Figure) -> bool:
    """34 million shares changed hands."""
    noun = index + 1 + bool(parse[index + 1].role == "self" and parse[index + 1].meaning)
    if figure.kind != "bare" or parse[noun].text != "shares":
        return False
    for verb in (parse.walk(noun, 1, {"helper", "'of'", "self"}), parse.walk(index, -1, GLUE)):
        if parse[verb].meaning in ("trading", "volume"):
            return _add_value(parse, index, verb, "volume")
    if parse[before := parse.walk(index, -1, {"hedge", "size"})].text == "on":
        return _add_value(parse, index, before, "volume", sure=False)
    return False


def _change(parse: Parse, index: int, figure: Figure) -> bool:
    """Fell 5% this year; a 5% five-day gain; YTD: −5%."""
    if figure.kind not in ("percent", "money") or figure.value >= _LARGEST_PRICE:
        return False
    move = _move_of(parse, index, figure)
    if move is None and not figure.sign:
        return False
    direction = parse[move].meaning if move is not None else ""
    sign = SIGNS.get(direction, 0)
    if figure.sign and direction in ("up", "down") and figure.sign != sign:
        return False
    period, metric = period_of(parse, index)
    if not metric:
        return False
    hedge = _hedge(parse, index)
    judge: Judge = partial(judge_change, metric=metric, figure=figure, hedge=hedge, sign=figure.sign or sign)
    sure = period is not None or any(token.meaning in ("closed", "volume") for token in parse.tokens)
    if figure.sign < 0 and hedge in ("above", "below"):
        return False
    used = {at for at in (index, move if direction != "flat" else None, period) if at is not None}
    parse.add(used, metric, judge if sure else tentatively(judge))
    return True


def _move_of(parse: Parse, index: int, figure: Figure) -> int | None:
    before = parse.walk(
        index, -1, GLUE | {"period", "self"} if figure.kind == "percent" else {"hedge", "size", "'by'", "'of'"}
    )
    after = parse.walk(index, 1, {"period", "size", "link", "=close", "'to'"} if figure.kind == "percent" else {"size"})
    if parse[index + 1].text == "of":  # ten percent of its price has evaporated
        after = parse.walk(index + 1, 1, {"self", "helper", "link", "=close"})
    between = {parse[at].text for at in range(before + 1, index)}
    choices = [after] if parse[after].role in ("move", "swing") and after not in parse.used else []
    if parse[before].role in ("move", "swing") and "from" not in between:
        if parse[before].role == "swing" or not between & {"to", "at"}:
            choices.insert(len(choices) if parse[before].meaning not in ("up", "down") else 0, before)
    return choices[0] if choices else None


def period_of(parse: Parse, index: int) -> tuple[int | None, str]:
    """The token that dates a move, and its metric. With none, it is the last session; with a doubt, there is no metric."""
    periods = list(parse.find("period"))
    if not periods:
        return None, "change_1d"
    near = [at for at in periods if parse.clauses[at] == parse.clauses[index]]
    if len({_metric(parse, at) for at in near}) > 1:
        near = [at for at in near if at not in parse.used][:1]
    if not near:
        free = [at for at in periods if not any(parse[other].figure for other in parse.clause(at))]
        near = [at for at in free if at < index][-1:] or free[:1]
    if not near:
        dated = any(parse[at].meaning == "closed" for at in parse.clause(index))
        return None, "change_1d" if dated or {_metric(parse, at) for at in periods} == {"change_1d"} else ""
    parse.used.update(
        at for at in periods if _metric(parse, at) == _metric(parse, near[0]) and at in parse.clause(near[0])
    )
    return near[0], _metric(parse, near[0])


def _metric(parse: Parse, period: int) -> str:
    return "change_1d" if parse[period].meaning == "previous" else parse[period].meaning


def _price(parse: Parse, index: int, figure: Figure) -> bool:
    """Closed at $10; fell 5% to $10; a $10 close; at $10, the stock."""
    if figure.kind not in ("money", "bare") or figure.sign:
        return False
    lead = parse.walk(index, -1, {"hedge", "size", "'a'", "'the'"})
    if parse[lead].text == "from":
        return figure.kind == "money" and _add_value(parse, index, lead, "previous_close", sure=False)
    metric = "close" if figure.value < _LARGEST_PRICE else "market_cap"
    looks_like_money = figure.kind == "money" or figure.step == 0.01
    if parse[index + 1].meaning == "close" and metric == "close":
        return _add_value(parse, index, index + 1, metric)
    past = GLUE | {"period", "','"} | ({"move", "swing"} if parse[lead].text in ("to", "at") else set())
    anchor = parse.walk(index, -1, past)
    while parse[anchor].figure and anchor in parse.used and anchor not in parse.figures:  # a change
        anchor = parse.walk(anchor, -1, past)
    if parse[anchor].meaning in PRICE_WORDS:
        return _add_value(parse, index, anchor, metric, sure=looks_like_money or parse[anchor].meaning != "trading")
    if not looks_like_money:
        return False
    if parse[anchor].role == "self" and (
        parse[lead].role in ("helper", "bracket", "self") or parse[lead].text in ("at", "to")
    ):
        return _add_value(parse, index, anchor, metric, sure=parse[lead].text in ("at", "to", "[", "is", "are"))
    following = parse.walk(index, 1, {"','", "link", "helper", "size"})
    if parse[lead].text == "at" and parse[lead - 1].role == "break" and parse[following].role == "self":
        return _add_value(parse, index, following, metric)
    if parse[lead].text == "at" and parse[lead - 1].role == "break" and parse[following].meaning in PRICE_WORDS:
        return _add_value(parse, index, following, metric)
    is_compared = parse[lead].role == "break" and parse[following].role == "relation"
    return is_compared and _add_value(parse, index, index, metric, sure=False)
