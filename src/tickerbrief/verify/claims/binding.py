"""Binds each figure to what it measures: a metric's value, a change over a period, or a distance from a level."""

from dataclasses import replace
from functools import partial
from itertools import pairwise

from tickerbrief.verify.claims.changes import LARGEST_PRICE, SIGNS, bind_change
from tickerbrief.verify.claims.comparing import PRICE_WORDS, left_operand
from tickerbrief.verify.claims.judging import Judge, catalogue_entry, judge_change, judge_value, tentatively
from tickerbrief.verify.claims.numbers import StatedFigure
from tickerbrief.verify.claims.parse import GLUE, Parse

_PRICE = {f"={word}" for word in PRICE_WORDS}
_KINDS = {
    "price": ("money", "bare"), "money": ("money", "bare"), "percent": ("percent",), "ratio": ("bare", "multiple"),
    "points": ("bare",), "shares": ("bare",),
}  # fmt: skip


def bind_figures(parse: Parse) -> None:
    """Add to `parse` a claim for each figure that can be tied to a metric."""
    for index in parse.find("range", "period"):
        if parse[index].role == "range" or parse[index].meaning == "change_1y":
            _bind_range(parse, index)
    for index in parse.find("metric"):
        _bind_pair(parse, index)
    for index in parse.unused("figure"):
        figure = parse[index].figure
        if figure and figure.kind != "opaque" and not _is_one_end(parse, index):
            any(bind(parse, index, figure) for bind in (_distance, _named, _margin, _volume, bind_change, _price))
    for index in parse.unused("figure"):
        _last_named(parse, index)
    _last_of_each(parse)


def _is_one_end(parse: Parse, index: int) -> bool:
    """Of "60-65" or "5 to 6%", which name no one value."""
    for step in (1, -1):
        first, last = sorted((index, parse.walk(index, step, {"'—'", "'to'", "'or'", "'/'"})))
        one, other = parse[first].figure, parse[last].figure
        if one and other and len({one.kind, other.kind} - {"bare"}) < 2 and parse[first - 1].text != "from":
            is_a_step = one.kind == "money" and parse[first - 1].role == "move" and other.value > 3 * one.value
            return not is_a_step  # fell $2 to $100
    return False


def _add_value(parse: Parse, index: int, anchor: int, metric: str, *, sure: bool = True) -> bool:
    figure, hedge = parse[index].figure, parse.hedge(index)
    if (
        not figure
        or hedge == "within"
        or (parse[index + 1].text == "shares" and catalogue_entry(metric).unit != "shares")
    ):
        return False
    judge: Judge = partial(judge_value, metric=metric, figure=figure, hedge=hedge)
    share = parse[parse.walk(min(index, anchor), -1, {"link", "self", "'of'"})].figure
    sure &= not (share and share.kind in ("multiple", "opaque"))  # half its price ($5)
    parse.add({index, anchor}, metric, judge if sure else tentatively(judge))
    parse.figures[index] = metric
    if hedge in ("above", "below") and parse[index - 2].size < 0:
        parse.add(
            {index, index - 2}, metric, tentatively(partial(judge_value, metric=metric, figure=figure, hedge="about"))
        )
    return True


def fits(metric: str, figure: StatedFigure) -> bool:
    """Return whether a figure is of the metric's unit."""
    unit = catalogue_entry(metric).unit
    return figure.kind in _KINDS[unit] and not (unit == "price" and figure.value >= LARGEST_PRICE)


def _bind_range(parse: Parse, index: int) -> None:
    """The 52-week range runs from $10 to $20; over the past year it has traded between $10 and $20."""
    start = next((at - 1 for at in range(index) if parse[at].meaning == "between"), index)  # the period may come last
    low = parse.walk(start, 1, GLUE | {"self", "=between", "=trading", "','"})
    high = parse.walk(low, 1, {"'to'", "'and'", "'—'", "'-'", "'/'", "=about"})
    spans = any(token.meaning == "between" or token.text.startswith("rang") for token in parse.tokens[start:low])
    if parse[index].role == "period" and not spans:
        return
    ends = (parse[low].figure, parse[high].figure)
    if ends[0] and ends[1] and all(end and fits("low_52w", end) for end in ends):
        if ends[0].value > ends[1].value:
            low, high = high, low
        _add_value(parse, low, index, "low_52w")
        _add_value(parse, high, index, "high_52w")
        parse.used.update(at for at in range(start, high) if parse[at].meaning == "between")


def _bind_pair(parse: Parse, index: int) -> None:
    """The 50-day and 200-day averages are $10 and $20."""
    second = parse.walk(index + 1, 1, {"link", "self"})
    if parse[index + 1].text not in ("and", "/") or parse[second].role != "metric" or parse[index - 1].figure:
        return
    one = parse.walk(second, 1, GLUE)
    other = parse.walk(one + 1, 1, {"hedge"})
    pairs = ((one, index), (other, second))
    fit = all((figure := parse[at].figure) and fits(parse[name].meaning, figure) for at, name in pairs)
    if fit and parse[one + 1].text in ("and", "/") and not parse.used & {one, other}:
        for at, name in pairs:
            _add_value(parse, at, name, parse[name].meaning)


def _distance(parse: Parse, index: int, figure: StatedFigure) -> bool:
    """5% below its 50-day average; down 5% from its 52-week high; within 2% of it."""
    word, past = index + 1, {"link", "self", "size"}
    level = parse.walk(word, 1, past | {"'from'", "'than'"})
    level += bool(parse[level].figure and parse.is_level(level + 1))  # 5% below the $10 high
    hedge, move = parse.hedge(index), parse.walk(index, -1, {"hedge", "size", "'by'", "'of'"})
    if figure.kind == "percent" and _fronted_distance(parse, index, figure, move):
        return True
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


def _fronted_distance(parse: Parse, index: int, figure: StatedFigure, move: int) -> bool:
    """From its 52-week low, it has risen 5%."""
    level = parse.walk(0, 1, {"link", "self"})
    is_fronted = parse[0].text in ("from", "since") and parse.is_level(level) and not any(parse.find("period"))
    is_fronted &= parse[parse.walk(move, -1, {"helper"})].role == "self"
    if not is_fronted or parse[move].role != "move" or figure.sign or not (sign := SIGNS.get(parse[move].meaning)):
        return False
    against, hedge = parse[level].meaning, parse.hedge(index)
    judge = partial(judge_change, metric="close", figure=figure, hedge=hedge, sign=sign, against=against)
    parse.add({0, level, move, index}, "close", judge, against)
    return True


def _is_amount(parse: Parse, index: int) -> bool:
    """Whether "$5 above" is a distance. In "a close of $5 tops" and "at $5 above", the figure is the price."""
    before = parse[parse.walk(index, -1, {"hedge", "size"})]
    is_apart = parse[index + 1].text in ("above", "below", "under", "off", "short of", "shy of")
    return is_apart and before.text not in ("of", "at", "to", ",", "")


def _named(parse: Parse, index: int, figure: StatedFigure) -> bool:
    """An RSI of 40; a 4% margin; at 2%, the yield."""
    past = GLUE | {"self", "=change_1d", "state"} | _PRICE
    before = parse.walk(index, -1, past)
    before -= 2 * (parse[before].text == "which" and parse.is_level(before - 2))  # the average, which is $10
    if parse[before].role == "move" and any(parse[at].text in ("to", "at") for at in range(before, index)):
        before = parse.walk(before, -1, past)
    elif parse[before].text == "," and all(parse[at].role in GLUE for at in range(before + 1, index)):
        named = parse.walk(before, -1, {"helper", "size", "state"})  # the volume was heavy, at...
        before = named if parse[named].role == "metric" and named not in parse.used else before
    after = parse.walk(index, 1, {"'in'", "'of'", "'on'", "'for'", "link", "size", "self", "bracket", "=about"})
    fronted = parse[start := parse.walk(index, -1, {"hedge", "size"})].text == "at" and parse[start - 1].role == "break"
    if fronted or parse[index + 1].role == "helper":
        after = parse.walk(index, 1, GLUE | {"self", "','"})
    if any(parse[at].text in ("from", "by") for at in range(before, index)):
        return False
    adjacent = parse[index + 1].role == "metric" and (
        figure.kind == "multiple" or parse[index - 1].text in ("a", "the")
    )
    if parse[parse.walk(index, -1, {"'of'"})].meaning == "close" and not adjacent:
        after = before  # "a price of $10" is no level, whatever follows
    taken = {parse[before].meaning} & set(parse.figures.values())
    for anchor in (after, before) if adjacent else (before, after):
        metric = parse[anchor].meaning if parse[anchor].role == "metric" else "close"
        if figure.kind == "multiple" and metric in ("average_volume", "volume"):
            metric = "volume_ratio" if parse.mentions("average_volume") else "close"
        if parse[anchor].text in ("worth", "valued") and figure.value < LARGEST_PRICE:
            continue  # of one share
        if metric not in PRICE_WORDS and fits(metric, figure) and metric not in taken:
            is_window = parse[index - 1].role == "bracket" and parse[parse.walk(index, 1, GLUE)].figure  # RSI(7) is 57
            return not is_window and _add_value(parse, index, anchor, metric)
    return False


def _last_named(parse: Parse, index: int) -> None:
    """The P/E is a vertiginous 375: whatever the words between, the figure may be of the metric named last."""
    figure, name = parse[index].figure, parse.walk(index, -1, GLUE | {"unknown", "self", "=change_1d"})
    metric = "close" if parse[name].meaning in PRICE_WORDS else parse[name].meaning
    is_free = parse[name].role == "metric" and metric not in parse.figures.values() and not _is_one_end(parse, index)
    is_a_step = any(parse[at].text == "from" for at in range(name, index)) or parse[index - 1].text == "by"
    if figure and is_free and not is_a_step and fits(metric, figure):
        _add_value(parse, index, name, metric, sure=False)


def _last_of_each(parse: Parse) -> None:
    """However they are joined, a sentence's one loose figure may be of its one loose metric."""
    loose = [at for at in parse.unused("figure") if not _is_one_end(parse, at)]
    if len(loose) != 1 or not (figure := parse[index := loose[0]].figure):
        return
    names = [at for at in parse.find("metric") if parse[at].meaning not in (*PRICE_WORDS, *parse.figures.values())]
    names = [at for at in names if fits(parse[at].meaning, figure)]
    lead = parse[parse.walk(index, -1, {"hedge", "size"})]
    is_a_step = lead.text in ("by", "from") or lead.role == "move" or parse[index + 1].role in ("move", "swing")
    if len({parse[at].meaning for at in names}) == 1 and not is_a_step:
        _add_value(parse, index, names[0], parse[names[0]].meaning, sure=False)
    elif not names and figure.kind == "percent" and not is_a_step and _is_paid_out(parse):
        _add_value(parse, index, index, "dividend_yield", sure=False)
    elif (
        not names
        and figure.kind == "money"
        and figure.value >= LARGEST_PRICE
        and parse[parse.walk(index, -1, {"hedge", "helper", "'of'", "'at'"})].text == "value"
    ):
        _add_value(parse, index, index, "market_cap", sure=False)
    elif not names and lead.text == "to" and fits("close", figure) and figure.kind == "money":
        moves = [at for at in parse.find("move", "swing") if at in parse.clause(index) and at < index]
        if moves and moves[-1] in parse.used:  # a 2% dip to $10
            _add_value(parse, index, moves[-1], "close", sure=False)


def _is_paid_out(parse: Parse) -> bool:
    """Dividend investors collect 2%."""
    words = [token.text for token in parse.tokens]
    pays = any(word.startswith(("pay", "paid", "receiv", "collect", "get", "earn")) for word in words)
    pays &= not any(token.figure and after.text == "of" for token, after in pairwise(parse.tokens))  # 3% of its cash
    return pays and any(word.startswith("dividend") for word in words) and not parse.mentions("profit", "sales")


def _margin(parse: Parse, index: int, figure: StatedFigure) -> bool:
    """It keeps 20% of its sales as profit; each dollar of sales leaves 20 cents of profit."""
    said = range(len(parse.tokens))
    words = {parse[at].meaning: at for at in said}
    is_cents = parse[index].text.endswith("cents") and any(token.text == "dollar" for token in parse.tokens)
    is_a_share = is_cents or (figure.kind == "percent" and parse[index + 1].text == "of")
    profit = words.get("profit", next((at for at in said if parse[at].text in ("earns", "clears", "nets")), None))
    if not is_a_share or profit is None or "sales" not in words:
        return False
    parse.used.update(at for at in said if parse[at].text in ("drops", "falls"))  # to the bottom line
    if is_cents:
        parse.tokens[index] = replace(
            parse[index], figure=StatedFigure(figure.value * 100, figure.step * 100, "percent")
        )
    return _add_value(parse, index, profit, "profit_margin")


def _volume(parse: Parse, index: int, figure: StatedFigure) -> bool:
    """34 million shares changed hands."""
    noun = index + 1 + bool(parse[index + 1].role == "self" and parse[index + 1].meaning)
    if figure.kind != "bare" or parse[noun].text != "shares":
        return False
    for verb in (parse.walk(noun, 1, {"helper", "'of'", "self"}), parse.walk(index, -1, GLUE)):
        if parse[verb].meaning in ("trading", "volume"):
            return _add_value(parse, index, verb, "volume")
    return _add_value(parse, index, noun, "volume", sure=False)


def _price(parse: Parse, index: int, figure: StatedFigure) -> bool:
    """Closed at $10; fell 5% to $10; a $10 close; at $10, the stock."""
    if figure.kind not in ("money", "bare") or figure.sign:
        return False
    lead = parse.walk(index, -1, {"hedge", "size", "'a'", "'the'"})
    if parse[lead].text == "from":
        return figure.kind == "money" and _add_value(parse, index, lead, "previous_close", sure=False)
    metric = "close" if figure.value < LARGEST_PRICE else "market_cap"
    looks_like_money = figure.kind == "money" or figure.step == 0.01
    if parse[index + 1].meaning == "close" and metric == "close":
        return _add_value(parse, index, index + 1, metric)
    past = GLUE | {"period", "','"} | ({"move", "swing"} if parse[lead].text in ("to", "at") else set())
    anchor = parse.walk(index, -1, past)
    while parse[anchor].figure and anchor in parse.used and parse.figures.get(anchor) in (None, "previous_close"):
        anchor = parse.walk(anchor, -1, past)
    if parse[anchor].meaning == "market_cap":  # "worth $10" may be an opinion
        return looks_like_money and _add_value(parse, index, anchor, metric, sure=False)
    if parse[anchor].meaning in PRICE_WORDS:
        stated = parse[anchor].meaning == "close" or (parse[anchor].meaning == "closed" and parse[lead].text == "at")
        return _add_value(parse, index, anchor, metric, sure=looks_like_money or stated)
    if not looks_like_money:
        return False
    if parse[anchor].role == "self" and (
        parse[lead].role in ("helper", "bracket", "self") or parse[lead].text in ("at", "to", "@")
    ):
        is_stated = parse[lead].text in ("at", "to", "[", "is", "are") or parse[anchor - 1].meaning == "close"
        return _add_value(
            parse, index, anchor, metric, sure=is_stated and (metric == "close" or parse[lead].text != "to")
        )
    following = parse.walk(index, 1, {"','", "link", "helper", "size"})
    is_fronted = parse[lead].text == "at" and parse[lead - 1].role == "break"
    if is_fronted and (parse[following].role == "self" or parse[following].meaning in PRICE_WORDS):
        return _add_value(parse, index, following, metric)
    is_compared = parse[lead].role == "break" and parse[following].role == "relation"
    each = parse[parse.walk(index, 1, {"'for'", "'each'", "'a'", "'one'"})]
    bought = parse[lead - 1] if parse[lead].text == "for" else each
    is_for_a_share = metric == "close" and (each.role == "self" or bought.text.endswith(("share", "apiece")))
    return (is_compared or is_for_a_share) and _add_value(parse, index, index, metric, sure=False)
