"""Settles what each token means by its neighbours: "over" in "over $5", "over the year" and "over its average"."""

from dataclasses import replace
from itertools import pairwise

from tickerbrief.language.claims.judging import LEVELS
from tickerbrief.language.claims.parse import GLUE, Parse
from tickerbrief.language.claims.tokens import Role, Token

_OF_THE_YEAR = ("high_52w", "low_52w")
_ADJECTIVES = ("positive", "negative", "higher", "lower", "rising", "falling", "increasing", "increased", "declining")
_GIVING_UP = ("lost", "loses", "losing", "surrendered", "gave up", "given up", "forfeited")
_ARTICLES = (["a"], ["an"], ["the"])
_ONLY_AFTER_A_FIGURE = ("earnings", "profits", "book value", "club")  # 20 times earnings


def settle_senses(tokens: list[Token]) -> Parse:
    parse = Parse(tokens)
    _merge_descriptions(parse)
    for index in reversed(range(len(parse.tokens))):
        parse.tokens[index] = _settled(parse, index)
    return Parse(parse.tokens)


def _merge_descriptions(parse: Parse) -> None:
    """Makes one token of "the chip maker" and of "top of its 52-week range", and drops ", a household name,"."""
    describing = {"unknown", "name", "plain", "epithet", "size", "=index"}
    for index in reversed(range(len(parse.tokens))):
        token = parse[index]
        if token.text == "the":
            end = parse.walk(index, 1, describing)
            heads = [at for at in range(index + 1, min(end, index + 6)) if parse[at].role == "epithet"]
            if heads:
                product = parse.walk(heads[-1] + 1, 1, {"'the'", "name"})  # the maker of the Model 3
                has_one = parse[heads[-1]].text == "maker" and parse[heads[-1] + 1].text == "of"
                _merge(parse, index, product - 1 if has_one else heads[-1], "self", "")
        elif token.meaning == "both_averages":
            both = [replace(token, meaning="sma_50"), replace(token, role="break", text="and")]
            parse.tokens[index : index + 1] = [*both, replace(token, meaning="sma_200")]
        elif token.role == "extreme" and parse[end := parse.walk(index, 1, {"'of'", "self", "link"})].role == "range":
            _merge(parse, index, end, "metric", token.meaning)
        elif token.role == "self" and parse[index + 1].text == "," and parse[index + 2].text.split()[:1] in _ARTICLES:
            end = parse.walk(index + 1, 1, describing | {"link", "other", "preposition", "self"})
            if parse[end].text == ",":
                del parse.tokens[index + 1 : end + 1]


def _merge(parse: Parse, first: int, last: int, role: Role, meaning: str) -> None:
    text = " ".join(token.text for token in parse.tokens[first : last + 1])
    parse.tokens[first : last + 1] = [Token(role, meaning, 0, parse[first].start, parse[last].end, text)]


def _settled(parse: Parse, index: int) -> Token:
    """Many words play more than one part."""
    settle = {
        "relation": _relation, "move": _move, "extreme": _extreme, "time": _time,
        "figure": _figure, "metric": _metric, "epithet": _epithet, "state": _state,
        "period": _period, "plain": _plain, "unknown": _unknown,
    }.get(parse[index].role)  # fmt: skip
    return settle(parse, index) if settle else parse[index]


def _time(parse: Parse, index: int) -> Token:
    token, before = parse[index], parse[index - 1]
    if token.text in ("day", "session") and before.text not in ("each", "every", "per", "that", "same", "another"):
        return replace(token, role="period", meaning="change_1d")
    if token.text == "averages" and parse.mentions(*LEVELS):
        return replace(token, role="link")  # its 50-day ($10) and 200-day ($9) averages
    if token.text == "had" and parse[index + 1].text.split()[:1] in (*_ARTICLES, ["to"], ["little"], ["plenty"]):
        return replace(token, role="link")  # not the "had" of "had fallen"
    return token


def _plain(parse: Parse, index: int) -> Token:
    amounts = (parse[index - 1].figure, parse[parse.walk(index, 1, GLUE)].figure)
    if parse[index].text == "valuation" and any(figure and figure.kind == "money" for figure in amounts):
        return replace(parse[index], role="metric", meaning="market_cap")
    return parse[index]


def _unknown(parse: Parse, index: int) -> Token:
    only_stresses = parse[index].text.endswith("ly") and parse[index + 1].role in ("state", "size")
    return replace(parse[index], role="helper") if only_stresses else parse[index]


def _period(parse: Parse, index: int) -> Token:
    is_a_rate = parse[index].text.startswith("a ") and parse[index - 1].figure  # 5% a month
    return replace(parse[index], role="time", meaning="") if is_a_rate else parse[index]


def _figure(parse: Parse, index: int) -> Token:
    token, before = parse[index], parse[index - 1]
    is_product = before.role == "self" and before.meaning and parse[index + 1].role in ("unknown", "plain")
    return replace(token, role="unknown", figure=None) if is_product and token.text.isdigit() else token


def _metric(parse: Parse, index: int) -> Token:
    token = parse[index]
    needs_a_figure = token.text.endswith(_ONLY_AFTER_A_FIGURE) and "price" not in token.text
    if token.text == "cap" and parse[index + 1].text not in (":", "of", "is"):
        return replace(token, role="unknown", meaning="")
    if token.meaning == "eps" and (figure := parse[index - 1].figure) and figure.kind == "multiple":
        return replace(token, meaning="pe")
    if needs_a_figure and not parse[index - 1].figure:
        return replace(token, role="unknown", meaning="")
    return _average(parse, token) if token.meaning == "usual" else token


def _average(parse: Parse, token: Token) -> Token:
    """What "its average" is the average of."""
    named = {other.meaning for other in parse.tokens if other.meaning.startswith("sma_")}
    if parse.mentions("volume") or any(a.figure and b.text == "shares" for a, b in pairwise(parse.tokens)):
        named = {"average_volume"}
    return replace(token, meaning=named.pop()) if len(named) == 1 else replace(token, role="time", meaning="")


def _epithet(parse: Parse, index: int) -> Token:
    """A $3 trillion company."""
    figure = parse[index - 1].figure
    if figure and figure.kind == "money":
        return replace(parse[index], role="metric", meaning="market_cap")
    return replace(parse[index], role="unknown")


def _state(parse: Parse, index: int) -> Token:
    token = parse[index]
    if token.meaning in ("support", "resistance") and not parse.mentions(*LEVELS):
        return replace(token, role="unknown")
    needs_the_rsi = token.meaning in ("neutral", "bullish", "bearish") and "oversold" not in token.text
    if needs_the_rsi and not parse.mentions("rsi_14"):
        return replace(token, role="unknown" if token.meaning == "neutral" else "plain", meaning="")
    return token


def _relation(parse: Parse, index: int) -> Token:
    token = parse[index]
    if token.text == "over" and parse[parse.walk(index, 1, {"link", "size"})].role in ("period", "time"):
        return replace(token, role="preposition", meaning="")
    if _is_a_preposition(parse, index):
        return replace(token, role="preposition", meaning="")
    figure = parse.walk(index, 1, {"hedge"})
    if parse[figure].figure and token.meaning in ("above", "below", "near"):
        return replace(token, role="hedge", meaning="about" if token.meaning == "near" else token.meaning)
    if token.meaning == "through":
        sides = {"high_52w": "above", "low_52w": "below"}
        side = sides.get(parse[parse.walk(index, 1, {"link", "self", "figure"})].meaning)
        return replace(token, meaning=side) if side else replace(token, role="unknown", meaning="")
    if token.text == "ahead of" and index == 0 and not parse.mentions(*LEVELS):
        return replace(token, role="break", meaning="")
    if token.text == "past" and not parse.is_level(parse.walk(index, 1, {"link", "self"})):
        return replace(token, role="time", meaning="")
    if token.meaning == "reached" and not parse.is_level(index + 1):
        return replace(token, role="link", meaning="")
    return token


def _move(parse: Parse, index: int) -> Token:
    token = parse[index]
    if token.text in _ADJECTIVES and parse[parse.walk(index, 1, {"size"})].role in ("plain", "unknown", "name"):
        return replace(token, role="unknown", meaning="")  # positive news, higher costs
    if token.text == "off" and _is_a_preposition(parse, index):
        return replace(token, role="preposition", meaning="")
    if token.text in ("more", "less") and not parse[index - 1].figure:
        return replace(token, role="unknown", meaning="")
    if token.text in _GIVING_UP and parse.is_level(parse.walk(index, 1, {"'its'", "'the'"})):
        return replace(token, role="relation", meaning="below")
    source = parse.walk(index, 1, {"link", "self", "size", "figure", "'from'"})
    is_off = token.text == "off" and not parse[index + 1].figure
    if parse.is_level(source) and (is_off or parse[index + 1].text == "from"):
        upwards = token.meaning == "up" or (token.text == "off" and parse[source].meaning == "low_52w")
        return replace(token, role="relation", meaning="above" if upwards else "below")
    return token


def _is_a_preposition(parse: Parse, index: int) -> bool:
    """As in "a bonus on top of the story", where nothing is measured on either side."""
    left = parse[parse.walk(index, -1, {"helper", "size", "hedge", "link", "not"})]
    right = parse[parse.walk(index, 1, {"link", "size", "'its'"})]
    is_measured = left.role in ("self", "metric", "figure", "move", "bracket") or left.text in (",", "and", "but")
    has_a_level = parse.mentions(*LEVELS) or bool(list(parse.find("range")))
    return right.role in ("plain", "unknown") and not (is_measured or has_a_level)


def _extreme(parse: Parse, index: int) -> Token:
    token = parse[index]
    described = parse[index + 1].role == "metric" or parse[parse.walk(index, -1, {"size"})].role == "helper"
    if token.text in ("high", "low") and (described or parse[index + 1].figure) and parse[index - 1].text != "the":
        return replace(token, role="size", meaning="", size=1 if token.text == "high" else -1)
    of_the_year = any(t.role == "range" or (t.role == "metric" and t.meaning in _OF_THE_YEAR) for t in parse.tokens)
    return replace(token, role="metric" if of_the_year and parse[index - 1].role != "metric" else "unprovable")
