"""Reads what sets a listing against another, or against an index: "ahead of the S&P 500", "against 25 for Bolt".

Such a phrase is first made one token, so that the rest of the sentence reads as it would alone. It then borrows
whatever it leaves unsaid (the metric, the period, the direction) from the claim before it.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import partial

from tickerbrief.text.patterns import pattern
from tickerbrief.verify.claims.binding import fits
from tickerbrief.verify.claims.changes import SIGNS, over_period
from tickerbrief.verify.claims.judging import (
    HEDGED,
    LEVELS,
    ClaimResult,
    Evidence,
    NoData,
    decide,
    judge_change,
    judge_value,
    match,
    tentatively,
)
from tickerbrief.verify.claims.numbers import StatedFigure
from tickerbrief.verify.claims.parse import GLUE, Parse
from tickerbrief.verify.claims.tokens import Token

# An index goes by its name. The bare "Nasdaq" is the Composite, which no fund here follows.
INDEXES = {
    "S&P 500": pattern(r"s&p(_?500)?|(the )?(broad|broader|wider|overall) market|the market"),
    "Nasdaq-100": pattern(r"nasdaq_100"),
    "Dow": pattern(r"dow( jones| 30)?"),
}
_AHEAD = ("outperform", "outpac", "beat", "ahead")
_BEHIND = ("underperform", "lag", "trail", "behind")
_BESIDE = ("versus", "vs", "against", "compar", "contrast", "relative to", "than")
_PERFORMING = ("better", "worse", "stronger", "weaker")
# "A bigger fall" and "a bigger rise" put the subject on opposite sides.
_MAGNITUDES = dict.fromkeys(("more", "greater", "bigger", "larger", "steeper", "sharper", "deeper", "faster"), 1)
_MAGNITUDES |= dict.fromkeys(("less", "smaller", "milder"), -1)
_SAYING = ("figure", "period", "metric", "plain")
_OF_TIME = ("over", "past")
_WITHIN = GLUE | {"figure", "swing", "move", "metric", "period", "self", "'over'"}


@dataclass(frozen=True, slots=True)
class Rival:
    """A phrase that brings in another listing."""

    symbol: str
    side: int  # 1 if the subject is said to be above it, -1 below, 0 if they are only put side by side
    words: Parse  # the phrase's own tokens
    size: int  # how far apart they are said to be


def name_indexes(tokens: list[Token], known: Collection[str], last: str) -> list[Token]:
    """Return the tokens with each known index as a subject. "The index" is the one named `last`."""
    parse, named = Parse(tokens), list[Token]()
    for at, token in enumerate(tokens):
        index = next((name for name, names in INDEXES.items() if names.fullmatch(token.text)), "")
        if token.text in ("index", "benchmark") and named and named[-1].meaning in INDEXES:
            named[-1] = replace(named[-1], end=token.end)
            continue
        index = last if token.text in ("index", "benchmark") and parse[at - 1].text == "the" else index
        # "The market" is as often those who buy the stock, and "the S&P 500 company" is no index.
        is_meant = token.text != "the market" or _side(parse[at - 1]) is not None
        is_meant &= token.role == "other" and index in known and parse[at + 1].role != "epithet"
        named.append(replace(token, role="self", meaning=index) if is_meant else token)
    return named


def take_rivals(tokens: list[Token], topic: str) -> tuple[list[Token], dict[int, Rival]]:
    """Return the tokens with each such phrase as one, and the phrases by where in the sentence they start."""
    rivals: dict[int, Rival] = {}
    tokens = _unzipped(tokens)
    for at in reversed(range(1, len(tokens))):
        parse = Parse(tokens)
        if (side := _side_at(parse, at, topic)) is None:
            continue
        end = parse.walk(at, 1, _WITHIN)
        is_valued = parse[end].text == "," and parse[end + 1].text == "at" and parse[end + 2].figure
        end = parse.walk(end, 1, _WITHIN) if is_valued else end
        named = {token.meaning for token in tokens[at:end] if token.role == "self" and token.meaning}
        if parse[at].text in _PERFORMING:
            named = named or {topic}  # than the one that the text was speaking of
        if not side and not named and [one.role for one in tokens[at + 1 : end] if one.role in _SAYING] == ["figure"]:
            first_subject = next(parse.find("self"), at)
            named = set(_listings(tokens[first_subject + 1 : at])[-1:]) - {
                parse[first_subject].meaning
            }  # it beat Bolt, with 9% against 5%
        if len(named) != 1 or parse[end].role not in ("break", "rival"):
            continue
        first = parse.walk(at, -1, {"size"}) + 1
        gap = first - 1 - (parse[first - 1].text in ("point", "points"))
        if side and (figure := parse[gap].figure) and (figure.kind == "points" or gap < first - 1):
            first = parse.walk(gap, -1, {"hedge"}) + 1  # "3 points behind"
        words = [*tokens[first:at], *tokens[at + 1 : end]]
        size = next((token.size for token in words if token.role == "size"), 0)
        rivals[tokens[first].start] = Rival(symbol := named.pop(), side, Parse(words), size)
        phrase = Token("rival", symbol, 0, tokens[first].start, tokens[end - 1].end, tokens[at].text)
        # A period that is named only here is the whole sentence's.
        is_dated = any(token.role == "period" for token in tokens[:first])
        shared = [] if is_dated else [replace(one, end=phrase.end) for one in words if one.role == "period"][:1]
        tokens = [*tokens[:first], phrase, *shared, *tokens[end:]]
    return tokens, rivals


def _listings(tokens: list[Token]) -> list[str]:
    return list(dict.fromkeys(token.meaning for token in tokens if token.role == "self" and token.meaning))


def _unzipped(tokens: list[Token]) -> list[Token]:
    """Return "Acme and Bolt rose 2% and 5%" as "Acme rose 2% versus Bolt 5%"."""
    parse = Parse(tokens)
    joints = [at for at in parse.find("break") if parse[at].text == "and"]
    if len(joints) != 2 or len(_listings(tokens[joints[0] - 1 : joints[0] + 2])) != 2:
        return tokens
    names, values = joints
    if not (parse[values - 1].figure and parse[values + 1].figure):
        return tokens
    versus = replace(parse[values], role="unprovable", text="versus")
    second = replace(parse[names + 1], start=versus.start, end=versus.end)
    return [*tokens[:names], *tokens[names + 2 : values], versus, second, *tokens[values + 1 :]]


def _side_at(parse: Parse, index: int, topic: str) -> int | None:
    """The side that a token puts the subject on, if it can open a comparison."""
    token, after = parse[index], parse[parse.walk(index, 1, {"'the'"})]
    if token.text == "[":  # +5% (S&P 500: +1%)
        return 0 if parse[index - 1].figure and after.role == "self" else None
    if token.text == "trailing":
        return -1 if after.role == "self" else None
    if token.text in _PERFORMING:
        has_turned = _listings(parse.tokens[:index]) not in ([], [topic]) and topic.isupper()
        return SIGNS.get(token.meaning) if has_turned and parse[parse.walk(index, 1, GLUE)].text != "than" else None
    return _side(token)


def _side(token: Token) -> int | None:
    if token.role not in ("relation", "unprovable", "preposition", "link") or token.text in _OF_TIME:
        return None
    if token.text.startswith(_BESIDE):
        return 0
    if token.text.startswith(_AHEAD) or token.meaning == "above":
        return 1
    return -1 if token.text.startswith(_BEHIND) or token.meaning == "below" else None


def read_rivals(parse: Parse, rivals: dict[int, Rival]) -> None:
    """Add the claims of each phrase that is wholly understood."""
    for index in parse.find("rival"):
        rival = rivals[parse[index].start]
        metric, source = _metric(parse, index, rival)
        side, used = _side_of_than(parse, index, metric) if parse[index].text.endswith("than") else (rival.side, set())
        if not metric or (parse[index].text.endswith("than") and not side):
            continue
        used |= {index} if source is None else {index, source}
        period = source if source is not None and parse[source].role == "period" else None
        judges = [_figure_judge(parse, rival, at, metric) for at in rival.words.find("figure")]
        if side:
            judges.append(partial(_judge_side, rival=rival, side=side))
        own = parse[index - 1].figure
        is_a_gain = own and own.kind == "percent" and (own.sign or not parse.mentions("down"))
        if own and is_a_gain and index - 1 not in parse.used and metric.startswith("change"):
            judges.append(partial(judge_change, figure=own, hedge=parse.hedge(index - 1), sign=own.sign or 1))
            used.add(index - 1)  # it beat the index, 9% against 5%
        is_told = all(rival.words.used >= {at} for at in rival.words.find("move", "swing") if _has_a_way(rival, at))
        if is_told and all(judges):
            for judge in filter(None, judges):
                parse.add(used, metric, over_period(parse, period, metric, judge))
                parse.comparing[parse.claims[-1]] = index


def _side_of_than(parse: Parse, index: int, metric: str) -> tuple[int, set[int]]:
    """The side that "fell more than" or "a higher multiple than" gives, and the tokens that say so."""
    word = parse[index].text.split()[0]
    at = index
    if word == "than":
        at = parse.walk(index, -1, {"metric", "period", "self", "swing", "'the'", "'this'", "preposition"})
        word = parse[at].text
    if word not in _MAGNITUDES:
        return SIGNS.get(parse[at].meaning, {"higher": 1, "lower": -1}.get(word, 0)), {at}
    ways = [one for one in parse.find("move", "swing") if one < index and parse[one].meaning in ("up", "down")]
    way = 1 if not metric.startswith("change") else SIGNS[parse[ways[-1]].meaning] if ways else 0
    if at != index:
        parse.tokens[at] = replace(parse[at], role="link", size=0)
    return _MAGNITUDES[word] * way, {at}


def _has_a_way(rival: Rival, index: int) -> bool:
    return rival.words[index].meaning in ("up", "down", "flat")


def _metric(parse: Parse, index: int, rival: Rival) -> tuple[str, int | None]:
    """What the two are compared by, and the token outside the phrase that names it."""
    periods = list(parse.find("period"))
    own = [token.meaning for token in rival.words.tokens if token.role in ("metric", "period")]
    claimed = [claim.metric for claim in parse.claims if claim.last <= index + 1 and claim.metric and not claim.against]
    loose = [at for at in parse.unused("metric") if parse[at].meaning not in ("trading", "closed")]
    if parse[index].text.startswith(("outperform", "underperform")):
        claimed, loose = [metric for metric in claimed if metric.startswith("change")], []
    named = [*own, *(parse[at].meaning for at in loose), *reversed(claimed), *(parse[at].meaning for at in periods)]
    named.append(parse.period_before)
    metric = next((name for name in named if name not in ("trading", "closed")), "")
    is_comparable = metric not in ("previous", "revenue", "net_income", "usual", "shorter", "longer")
    is_comparable &= not (rival.side and metric in LEVELS | {"close"})  # a higher price says nothing
    source = next((at for at in (*loose, *periods) if parse[at].meaning == metric), None)
    return metric if is_comparable and len(set(own) - {"trading", "closed"}) < 2 else "", source


def _figure_judge(parse: Parse, rival: Rival, index: int, metric: str) -> "partial[ClaimResult] | None":
    words, figure = rival.words, rival.words[index].figure
    if not figure or figure.kind == "opaque":
        return None
    hedge, lead = words.hedge(index), words[words.walk(index, -1, {"hedge"})]
    if figure.kind == "points" or lead.text == "by" or words[index + 1].text in ("point", "points"):
        is_a_gap = rival.side and metric.startswith("change")
        return partial(_judge_gap, rival=rival, figure=figure, hedge=hedge) if is_a_gap else None
    if not metric.startswith("change"):
        judge = partial(judge_value, figure=figure, hedge=hedge)
        return partial(_of_rival, rival=rival, judge=judge, is_sure=True) if fits(metric, figure) else None
    ways = [at for at in words.find("move", "swing") if _has_a_way(rival, at)][:1]
    words.used.update(ways)
    borrowed = -1 if parse.mentions("down") else 1
    sign = figure.sign or (SIGNS.get(words[ways[0]].meaning, 0) if ways else borrowed)
    judge = partial(judge_change, figure=figure, hedge=hedge, sign=sign)
    is_sure = bool(figure.sign or ways or borrowed > 0)
    return partial(_of_rival, rival=rival, judge=judge, is_sure=is_sure) if figure.kind == "percent" and sign else None


def _of_rival(data: Evidence, metric: str, rival: Rival, judge: "partial[ClaimResult]", is_sure: bool) -> ClaimResult:
    bound = partial(judge, metric=metric)
    return (bound if is_sure else tentatively(bound))(data.of(rival.symbol))


def _lead(data: Evidence, metric: str, rival: Rival) -> tuple[float, float, str]:
    """How far the subject is ahead, how far off that may be, and a note of both values."""
    other = data.of(rival.symbol)
    if other is data or data.unit(metric) != other.unit(metric):
        raise NoData("the two cannot be compared")
    return (
        data[metric] - other[metric],
        max(data.slack(metric), other.slack(metric)),
        f"{data.says(metric)}; {other.says(metric)}",
    )


def _judge_side(data: Evidence, metric: str, rival: Rival, side: int) -> ClaimResult:
    lead, slack, note = _lead(data, metric, rival)
    share = abs(lead) / (5 if metric.startswith("change") else abs(data[metric]) * 0.15 or 1)
    suits = rival.size == 0 or (share >= 0.5 if rival.size > 0 else share <= 1)
    return decide(lead * side > slack / 2 and suits, lead * side <= -slack, note)


def _judge_gap(data: Evidence, metric: str, rival: Rival, figure: StatedFigure, hedge: str) -> ClaimResult:
    lead, slack, note = _lead(data, metric, rival)
    return match(
        abs(lead),
        figure,
        hedge,
        (HEDGED[0] if hedge else 0, max(HEDGED[1] * bool(hedge), slack / (abs(lead) or 1))),
        note,
    )
