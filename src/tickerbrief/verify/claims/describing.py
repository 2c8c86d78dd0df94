"""Reads claims that have no figure: a direction, a state such as "oversold", and words of size such as "crashed"."""

from functools import partial

import numpy as np

from tickerbrief.verify.claims.changes import SIGNS, over_period, period_of, spell_of
from tickerbrief.verify.claims.comparing import PRICE_WORDS
from tickerbrief.verify.claims.judging import (
    LEVELS,
    ClaimResult,
    Evidence,
    Judge,
    catalogue_entry,
    decide,
    judge_direction,
    judge_relation,
    judge_trend,
    negated,
    tentatively,
)
from tickerbrief.verify.claims.parse import GLUE, BoundClaim, Parse

# What counts as small and as large. For the second group that is a matter of opinion, so no word is proved wrong.
_SIZES = {
    "change_1d": (0.75, 2.5), "change_5d": (1.5, 4), "change_1m": (2.5, 7), "change_3m": (3, 10), "change_6m": (3, 12),
    "change_ytd": (3, 12), "change_1y": (4, 15), "volume_ratio": (0.9, 1.1), "gap": (1.5, 6),
}  # fmt: skip
_OPINIONS = {
    "rsi_14": (42, 58), "pe": (15, 30), "forward_pe": (13, 25), "price_to_book": (1.5, 6), "dividend_yield": (1, 3),
    "profit_margin": (6, 20), "market_cap": (2e9, 5e10), "volatility": (20, 40), "beta": (0.8, 1.3),
    "revenue_growth": (3, 12), "earnings_growth": (3, 15), "return_on_equity": (8, 20), "debt_to_equity": (0.5, 1.5),
    "expense_ratio": (0.2, 0.7), "drawdown": (5, 20),
}  # fmt: skip
# The RSI at which a word is right, and outside which it is wrong.
_RSI_STATES = {
    "overbought": ((70, 100), (65, 100)), "oversold": ((0, 30), (0, 35)), "neutral": ((35, 65), (30, 70)),
    "not_overbought": ((0, 70), (0, 70)), "not_oversold": ((30, 100), (30, 100)),
    "nearly_overbought": ((63, 72), (55, 100)), "nearly_oversold": ((28, 37), (0, 45)),
    "bullish": ((50, 100), (0, 100)), "bearish": ((0, 50), (0, 100)),
}  # fmt: skip
# The same for the close's place in its 52-week range, from 0 at the low to 100 at the high.
_RANGE_STATES = {
    "upper_half": ((50, 100), (50, 100)), "lower_half": ((0, 50), (0, 50)), "middle": ((35, 65), (25, 75)),
    "upper_end": ((70, 100), (50, 100)), "lower_end": ((0, 30), (0, 50)),
}  # fmt: skip
_ENDS = ("close", "previous_close")
_CROSS_SESSIONS = 10


def read_descriptions(parse: Parse) -> None:
    """Add to `parse` a claim for each direction, state and word of size that it can read."""
    for index in parse.unused("spell"):
        _read_spell(parse, index)
    for index in parse.unused("move", "swing"):
        _read_move(parse, index)
    for index in parse.unused("state"):
        _read_state(parse, index)
    for index, token in enumerate(parse.tokens):
        if token.size and (token.role != "size" or index not in parse.used):
            _read_size(parse, index)


def _read_spell(parse: Parse, index: int) -> None:
    metric = spell_of(parse, index)
    dates = {at for at in parse.find("period") if parse[at].meaning == metric}
    judge: Judge = partial(judge_direction, metric=metric, sign=SIGNS[parse[index].meaning])
    parse.add({index}, metric, judge if dates else tentatively(judge))
    parse.used |= dates


def _read_move(parse: Parse, index: int) -> None:
    token = parse[index]
    if token.meaning not in ("up", "down", "flat") or parse.is_level(parse.walk(index, 1, {"'its'", "'the'"})):
        return
    about = index + 1 if parse[index + 1].role == "metric" else parse.walk(index, -1, GLUE | {"period", "figure"})
    if parse[about].role == "metric" and parse[about].meaning not in (*PRICE_WORDS, "previous_close"):
        _read_trend(parse, index, about)
        return
    if parse.is_given(index):
        return
    if (
        parse[parse.walk(index, -1, {"helper", "size"})].text == "momentum"
        and parse.mentions("rsi_14")
        and not token.size
    ):
        parse.add(
            {index}, "", tentatively(partial(judge_trend, metric="rsi_14", sign=SIGNS[token.meaning], sessions=(5, 21)))
        )
        return
    period, metric = period_of(parse, index)
    sure = period is not None or parse.mentions("closed")
    sure &= not (token.text in ("gains", "losses") and parse.mentions("up") and parse.mentions("down"))  # a habit
    # With no date, a move is the last session's only where it repeats one: "fell to $10", "a 5% drop, as it slid".
    repeats = any(claim.metric == metric for claim in parse.claims) or parse.figures.get(index + 2) in _ENDS
    if not metric or not (sure or repeats):
        return
    judge = over_period(parse, period, metric, partial(judge_direction, sign=SIGNS.get(token.meaning, 0)), both=True)
    if token.meaning == "flat":
        judge = partial(_judge_size, metric=metric, against="", size=-2)
    if (negation := parse.negation(index)) is not None and not token.size:
        parse.used.add(negation)
        judge = negated(judge)
    parse.add({index, index if period is None else period}, metric, judge if sure else tentatively(judge))


def _read_trend(parse: Parse, index: int, about: int) -> None:
    """The RSI is rising; the MACD is negative."""
    metric, sign = parse[about].meaning, SIGNS.get(parse[index].meaning, 0)
    if parse[index].text in ("positive", "negative"):
        parse.add({about, index}, metric, partial(judge_direction, metric=metric, sign=sign))
    elif catalogue_entry(metric).origin != "bars" and parse[index + 1].text == "to" and not any(parse.find("period")):
        parse.used.add(index)  # "has swelled to" only leads to the figure
    elif parse[index].text in ("up", "down") and parse[index + 1].text == "at" and parse[index + 2].figure:
        parse.used.add(index)  # as does "is down at"
    elif metric in LEVELS and parse[index].text in ("higher", "lower"):
        return  # than the price, or than it was
    elif sign:
        sessions = (1,) if parse.mentions("change_1d") else (1, 5, 21)
        parse.add({about, index}, metric, partial(judge_trend, metric=metric, sign=sign, sessions=sessions))


def _read_state(parse: Parse, index: int) -> None:
    state = parse[index].meaning

    def named(*metrics: str) -> set[int]:
        parse.used.update(found := {at for at in parse.find("metric") if parse[at].meaning in metrics})
        return found

    if state in ("overbought", "oversold") and parse.mentions("overbought") and parse.mentions("oversold"):
        return  # both are named only to explain them
    if state in ("overbought", "oversold") and parse[index - 1].text in ("from", "or"):
        return  # it once was, or may be
    if state in ("bullish", "bearish") and not parse.mentions("rsi_14"):
        _read_tone(parse, index)
    elif state in _RSI_STATES:
        named("rsi_14")
        parse.add({index}, "", partial(_judge_rsi, state=state))
    elif state in _RANGE_STATES and parse[span := parse.walk(index, 1, GLUE | {"self"})].role == "range":
        parse.add({index, span}, "", partial(_judge_range, state=state))
    elif state in ("busy", "slow") and named("volume"):
        relation = "above" if state == "busy" else "below"
        parse.add({index}, "volume", partial(judge_relation, left="volume", relation=relation, right="average_volume"))
    elif state.endswith("_cross"):
        standing = any(token.text in ("in place", "intact", "in effect", "territory") for token in parse.tokens)
        parse.add({index}, "", partial(_judge_cross, sign=1 if state == "golden_cross" else -1, standing=standing))
    elif state.endswith("trend"):
        parse.add({index}, "", partial(_judge_trending, sign=1 if state == "uptrend" else -1))
    elif state in ("support", "resistance"):
        level = min(filter(parse.is_level, parse.find("metric")), key=lambda at: abs(at - index), default=None)
        if level is not None:
            relation, metric = "above" if state == "support" else "below", parse[level].meaning
            judge = partial(judge_relation, left="close", relation=relation, right=metric)
            parse.add({index, level}, "close", tentatively(judge), metric)


def _read_tone(parse: Parse, index: int) -> None:
    """Praise or blame must suit the nearest move, or comparison with an average. Of anything else it is opinion."""
    parse.used.add(index)
    toned = [r for r in parse.claims if r.against.startswith("sma_") or r.metric.startswith("change")]
    if not toned or parse[parse.clause(index)[0]].text in ("despite", "after", "following", "although", "while"):
        return
    claim = min(toned, key=lambda one: max(one.first - index, index - one.last))
    sign = 1 if parse[index].meaning == "bullish" else -1
    judge: Judge = partial(judge_direction, metric=claim.metric, sign=sign)
    if claim.against:
        fast, slow = sorted(
            (claim.metric or "close", claim.against), key=lambda name: (name != "close", len(name), name)
        )
        judge = partial(judge_relation, left=fast, relation="above" if sign > 0 else "below", right=slow)
    parse.add({claim.first, claim.last}, "", tentatively(judge))


def _judge_rsi(data: Evidence, state: str) -> ClaimResult:
    return _judge_bands(data["rsi_14"], _RSI_STATES[state], data.says("rsi_14"))


def _judge_range(data: Evidence, state: str) -> ClaimResult:
    place = (data["close"] - data["low_52w"]) / (data["high_52w"] - data["low_52w"] or 1) * 100
    return _judge_bands(place, _RANGE_STATES[state], data.says("close", "low_52w", "high_52w"))


def _judge_bands(value: float, bands: tuple[tuple[int, int], ...], note: str) -> ClaimResult:
    right, possible = (low <= value <= high for low, high in bands)
    return decide(right, not possible, note)


def _judge_cross(data: Evidence, sign: int, standing: bool) -> ClaimResult:
    holds = data.gap("sma_50", "sma_200") * sign > 0
    gaps = (data.inputs.series("sma_50") - data.inputs.series("sma_200"))[-1 - _CROSS_SESSIONS :]
    return decide(holds and (standing or bool(np.any(gaps * sign <= 0))), not holds, data.says("sma_50", "sma_200"))


def _judge_trending(data: Evidence, sign: int) -> ClaimResult:
    agree = [data.gap(*pair) * sign > 0 for pair in (("close", "sma_50"), ("close", "sma_200"), ("sma_50", "sma_200"))]
    # A trend has no agreed window, so none is proved wrong.
    return decide(sum(agree) >= 2, False, data.says("close", "sma_50", "sma_200"))


def _read_size(parse: Parse, index: int) -> None:
    token = parse[index]
    described = parse.walk(index, 1, {"size"})
    if parse[described].meaning == "volume" or parse[parse.walk(index, -1, {"helper", "size"})].meaning == "volume":
        volume = described if parse[described].meaning == "volume" else parse.walk(index, -1, {"helper", "size"})
        parse.add({index, volume}, "volume", partial(_judge_size, metric="volume", against="", size=token.size * 2))
        return

    def distance(claim: BoundClaim) -> tuple[bool, int]:
        apart = all(parse.clauses[index] != parse.clauses[at] for at in (claim.first, claim.last))
        return apart, max(claim.first - index, index - claim.last, 0)

    sized = [r for r in parse.claims if r.against or r.metric in (*_SIZES, *_OPINIONS, "volume")]
    if not sized or (token.role != "size" and index not in parse.used) or token.meaning == "flat":
        return
    if token.text in ("steady", "stable") and parse[described].role in ("swing", "move", "plain"):
        return  # a steady climb may be a long one
    if (
        token.role == "size"
        and abs(token.size) == 1
        and (parse[described].role == "unknown" or parse[described].meaning == "hope")
    ):
        return  # it is the size of something else
    if parse[described].meaning == "nearer":
        return
    if parse[described].role == "state" or (parse[described].role == "hedge" and parse[described].meaning != "about"):
        return
    claim = min(sized, key=distance)
    clause = parse.clause(index if index > claim.last else claim.first)
    is_the_scene = index < claim.first and any(parse[at].role == "name" for at in parse.clause(index))
    stands_alone = distance(claim)[0] and (parse[clause[0]].text in ("and", "but") or is_the_scene)
    stands_alone &= abs(token.size) == 1
    if not claim.metric or stands_alone:  # "Patience is thin, and the stock is down 20%"
        return
    is_denied = parse[parse.walk(index, -1, {"helper", "'a'"})].role == "not"
    size = token.size if not is_denied else -1 if token.size > 0 else 1
    judge: Judge = partial(_judge_size, metric=claim.metric, against=claim.against, size=size)
    if token.meaning in ("good", "bad") and claim.metric.startswith("change") and not is_denied:
        way = partial(judge_direction, metric=claim.metric, sign=1 if token.meaning == "good" else -1)
        parse.add({claim.first, claim.last}, "", tentatively(way))
    is_compact = parse.clauses[claim.last] - parse.clauses[claim.first] < 2
    is_close = is_compact and (token.role != "size" or distance(claim) <= (False, 1))
    first, last = (min(index, claim.first), max(index, claim.last)) if is_close else (claim.first, claim.last)
    parse.add({first, last}, "", judge if is_close else tentatively(judge))


def _judge_size(data: Evidence, metric: str, against: str, size: int) -> ClaimResult:
    metric = "volume_ratio" if metric == "volume" else metric
    if against and {metric, against} <= LEVELS | {"close"}:
        value, note, (small, large) = abs(data.gap(metric, against)), data.says(metric, against), _SIZES["gap"]
    elif bounds := (_SIZES | _OPINIONS).get(metric):
        value, note, (small, large) = abs(data[metric]), data.says(metric), bounds
    else:
        return ClaimResult("unverifiable", "there is no scale to hold this against")
    fits, opposite = (value >= large, value <= max(small, large / 2)) if size > 0 else (value <= small, value >= large)
    strong = abs(size) > 1
    right = fits or not (strong or opposite)
    note += "" if right else f", which is not {'large' if size > 0 else 'small'}"
    return decide(right, opposite and strong and metric not in _OPINIONS, note)
