"""Settles what each token means by its neighbours: "over" in "over $5", "over the year" and "over its average"."""

from dataclasses import replace
from itertools import pairwise

from tickerbrief.verify.claims.judging import LEVELS
from tickerbrief.verify.claims.merging import ARTICLES, merge_descriptions
from tickerbrief.verify.claims.parse import GLUE, Parse
from tickerbrief.verify.claims.tokens import Token

_OF_THE_YEAR = ("high_52w", "low_52w")
_BANDS = {
    "upper": "bollinger_upper", "ub": "bollinger_upper", "lower": "bollinger_lower", "lb": "bollinger_lower",
    "middle": "sma_20", "mid": "sma_20",
}  # fmt: skip
_ADJECTIVES = ("positive", "negative", "higher", "lower", "rising", "falling", "increasing", "increased", "declining")
_GIVING_UP = ("lost", "loses", "losing", "surrendered", "gave up", "given up", "forfeited")
_PHRASAL = ("show", "sum", "back", "line", "stack", "set", "mak", "made", "pay", "paid", "round", "boil")
_HOLDING = ("holds", "held", "holding")
_APPRAISING = ("valu", "put", "assign", "giv", "plac", "pay", "pric", "award", "ascrib", "attach", "think", "see")
CAUSING = ("underpin", "support", "help", "driv", "fuel", "power", "sustain", "explain")
_ONLY_AFTER_A_FIGURE = ("earnings", "profits", "book value", "club")  # 20 times earnings


def settle_senses(tokens: list[Token]) -> Parse:
    """Return the parse of these tokens, with each in the sense that its neighbours give it."""
    parse = Parse(tokens)
    merge_descriptions(parse)
    _name_lines(parse)
    for index in reversed(range(len(parse.tokens))):
        parse.tokens[index] = _settled(parse, index)
    return Parse(parse.tokens)


def _name_lines(parse: Parse) -> None:
    """Beside "Bollinger", a bare "upper" or "lower" before a figure is a band; beside "MACD", "signal" is its line."""
    names = [at for at, token in enumerate(parse.tokens) if token.meaning == "bollinger"]
    for at, token in enumerate(parse.tokens):
        if token.text == "signal" and parse.mentions("macd") and parse[parse.walk(at, 1, {"':'", "'at'"})].figure:
            parse.tokens[at] = replace(token, role="metric", meaning="macd_signal")
        band = token.meaning if token.meaning.startswith("bollinger_") else _BANDS.get(token.text.removesuffix(" band"))
        if names and band and parse[parse.walk(at, 1, GLUE | {"'band'", "'—'", "=bollinger"})].figure:
            parse.tokens[at] = replace(token, role="metric", meaning=band, size=0)
            for other in (*names, *(at for at in parse.find("unknown", "name") if parse[at].text == "band")):
                parse.tokens[other] = replace(parse[other], role="link", meaning="")


def _settled(parse: Parse, index: int) -> Token:
    """Many words play more than one part."""
    settle = {
        "relation": _relation, "move": _move, "extreme": _extreme, "time": _time,
        "figure": _figure, "metric": _metric, "epithet": _epithet, "state": _state,
        "period": _period, "plain": _plain, "unknown": _unknown, "other": _other, "name": _name, "swing": _swing,
        "forecast": _forecast, "unprovable": _unprovable, "helper": _helper, "break": _break,
    }.get(parse[index].role)  # fmt: skip
    return settle(parse, index) if settle else parse[index]


def _break(parse: Parse, index: int) -> Token:
    """A dash can stand for a colon: "RSI — 40"."""
    is_a_colon = parse[index].text == "—" and parse[index - 1].role == "metric" and parse[index + 1].figure
    return replace(parse[index], role="helper", text=":") if is_a_colon else parse[index]


def _helper(parse: Parse, index: int) -> Token:
    token, after = parse[index], parse[index + 1]
    if token.text in _HOLDING and after.text in ("its", "the") and parse.is_level(index + 2):
        return replace(token, role="relation", meaning="above")
    if token.text == "last" and after.figure and after.figure.kind == "money":
        return replace(token, role="metric", meaning="close")
    if token.text == "hit" and parse[index - 1].figure and parse[index - 2].text in ("a", "an"):
        return replace(token, role="swing", meaning="down")
    return token


def _time(parse: Parse, index: int) -> Token:
    token, before = parse[index], parse[index - 1]
    if token.text in ("day", "session") and before.text not in ("each", "every", "per", "that", "same", "another"):
        return replace(token, role="period", meaning="change_1d")
    if token.text.startswith("14") and token.text[3:].startswith(("day", "session")) and parse.mentions("rsi_14"):
        return replace(token, role="link")
    if token.text == "averages" and parse.mentions(*LEVELS):
        return replace(token, role="link")  # its 50-day ($10) and 200-day ($9) averages
    if token.text == "had" and parse.mentions("change_1d") and len(list(parse.find("time"))) == 1:
        return replace(token, role="helper")  # by the bell it had settled
    if token.text == "had" and parse[index + 1].text.split()[:1] in (*ARTICLES, ["to"], ["little"], ["plenty"]):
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


def _swing(parse: Parse, index: int) -> Token:
    is_a_verb = parse[index].text == "run" and parse[index - 1].role in ("metric", "maybe")  # margins run at 12%
    return replace(parse[index], role="helper", meaning="") if is_a_verb else parse[index]


def _other(parse: Parse, index: int) -> Token:
    """In "the market values it at", the market is those who buy it."""
    listings = {parse[at].meaning for at in parse.find("self") if at > index} - {""}
    if parse[index].text == "unlike" and parse[index + 1].meaning in listings and len(listings) > 1:
        return replace(parse[index], role="break")  # both sides are named
    verb = parse[parse.walk(index, 1, {"helper"})]
    is_a_buyer = parse[index].meaning == "market" and verb.text.startswith(_APPRAISING)
    is_a_place = parse[index].text == "the market" and parse[index - 1].text in ("through", "in", "on", "across")
    return replace(parse[index], role="plain", meaning="stock") if is_a_buyer or is_a_place else parse[index]


def _forecast(parse: Parse, index: int) -> Token:
    """Nothing is foretold by "its next filing", or by "buyers will be glad of the 2% yield"."""
    token, is_still = parse[index], not any(parse.find("move", "swing", "time", "period"))
    is_standing = is_still and parse.mentions(*LEVELS, "pe", "dividend_yield", "profit_margin", "market_cap")
    if token.text in ("next", "coming", "upcoming"):
        is_idle = parse[index + 1].role in ("plain", "name") or (is_still and parse.mentions(*LEVELS))
    else:
        has_an_object = any(parse[at].text != "its" for at in parse.find("self") if at > index)
        is_idle = token.text == "will" and parse[index - 1].meaning == "stock" and is_standing and not has_an_object
    return replace(token, role="link") if is_idle else token


def _unprovable(parse: Parse, index: int) -> Token:
    """No two things are measured in "more a gesture than an income"."""
    if parse[index].text == "same" and parse[index + 1].role == "period":
        return replace(parse[index], role="link")
    pairs = pairwise(token.text for token in parse.tokens[:index])
    is_a_manner = any(word == "more" and after in ("a", "an", "to", "like", "of", "about") for word, after in pairs)
    # Nor in "compared with Bolt's 5% gain, ...", where each figure stands by itself.
    opens = index == 0 and parse[0].text.startswith("compared") and any(parse[at].figure for at in parse.clause(0))
    return (
        replace(parse[index], role="link") if opens or (parse[index].text == "than" and is_a_manner) else parse[index]
    )


def _name(parse: Parse, index: int) -> Token:
    """A numbered name is a product, not a company, in "the Anvil 3" and "Anvil 3 underpins a margin of 12%"."""
    last = parse.walk(index, 1, {"name"}) - 1
    after = parse[parse.walk(last, 1, {"name", "'and'", "=mood", "'has'", "'have'"})]
    is_numbered = any(parse[at].text[-1:].isdigit() and not parse[at].figure for at in (last, last + 1))
    end = parse.walk(last, 1, GLUE | {"unknown", "maybe", "not"})
    is_idle = parse[end].text == "," and end > last + 1
    is_a_thing = parse[parse.walk(index, -1, {"name"})].text == "the" and is_idle
    is_a_product = is_a_thing or after.text.startswith(CAUSING) or after.meaning == "sales"
    return replace(parse[index], role="plain", meaning="mood") if is_numbered and is_a_product else parse[index]


def _period(parse: Parse, index: int) -> Token:
    dates_an_extreme = any(token.role == "extreme" or token.meaning in _OF_THE_YEAR for token in parse.tokens)
    if parse[index].meaning == "change_1y" and dates_an_extreme and _has_only_prices(parse):
        return replace(parse[index], role="link", meaning="span")  # it peaked at $10 in the past year
    is_a_rate = parse[index].text.startswith("a ") and parse[index - 1].figure  # 5% a month
    return replace(parse[index], role="time", meaning="") if is_a_rate else parse[index]


def _has_only_prices(parse: Parse) -> bool:
    kinds = {token.figure.kind for token in parse.tokens if token.figure}
    return kinds == {"money"} and not any(parse.find("move", "swing"))


def _figure(parse: Parse, index: int) -> Token:
    token, before = parse[index], parse[index - 1]
    if token.figure and parse[index + 1].meaning == "pe" and parse[index + 1].text.startswith(("for ", "per ")):
        return replace(token, figure=replace(token.figure, kind="multiple"))  # $25 for each dollar of earnings
    is_product = before.role == "self" and before.meaning and parse[index + 1].role in ("unknown", "plain")
    return replace(token, role="unknown", figure=None) if is_product and token.text.isdigit() else token


def _metric(parse: Parse, index: int) -> Token:
    token = parse[index]
    needs_a_figure = token.text.endswith(_ONLY_AFTER_A_FIGURE) and "price" not in token.text
    if token.text == "worth" and parse[parse.walk(index, 1, {"figure", "hedge"})].text in ("more", "less"):
        return replace(token, role="helper", meaning="")
    is_a_whole = parse[index - 1].text in ("its", "their") and parse[index - 2].text in ("of", "to")
    if token.meaning == "market_cap" and is_a_whole and (share := parse[index - 3].figure) and share.kind == "percent":
        return replace(token, role="link", meaning="")  # it lost a fifth of its market value
    if token.text == "cap" and parse[index + 1].text not in (":", "of", "is"):
        return replace(token, role="unknown", meaning="")
    if token.meaning == "eps" and (figure := parse[index - 1].figure) and figure.kind == "multiple":
        return replace(token, meaning="pe")
    if needs_a_figure and not parse[index - 1].figure:
        return replace(token, role="unknown", meaning="")
    return _average(parse, token) if token.meaning in ("usual", "shorter", "longer") else token


def _average(parse: Parse, token: Token) -> Token:
    """What "its average", or "the shorter one", is the average of."""
    named = {other.meaning for other in parse.tokens if other.meaning.startswith("sma_")}
    if len(named) == 2 and token.meaning != "usual":
        named = {(min if token.meaning == "shorter" else max)(named, key=lambda name: int(name[4:]))}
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
        return replace(token, role="link", meaning="")
    if token.meaning == "neutral" and "oversold" not in token.text and not parse.mentions("rsi_14"):
        return replace(token, role="unknown", meaning="")
    if token.meaning == "middle" and parse.mentions("rsi_14") and not any(parse.find("range")):
        return replace(token, meaning="neutral")
    return token


def _relation(parse: Parse, index: int) -> Token:
    token = parse[index]
    if token.text == "over" and parse[parse.walk(index, 1, {"link", "size"})].role in ("period", "time"):
        return replace(token, role="preposition", meaning="")
    if _is_a_preposition(parse, index) or parse[index + 1].meaning == "span":
        return replace(token, role="preposition", meaning="")
    figure = parse.walk(index, 1, {"hedge"})
    if parse[figure].figure and token.meaning in ("above", "below", "near"):
        return replace(token, role="hedge", meaning="about" if token.meaning == "near" else token.meaning)
    is_a_past_price = parse[index + 1].role == "period" and parse[index + 1].text.startswith(("where", "its", "their"))
    if token.meaning in ("above", "below") and is_a_past_price:
        return replace(token, role="move", meaning="up" if token.meaning == "above" else "down")
    if token.text == "sitting on" and not parse.mentions(*LEVELS):  # a gain
        return replace(token, role="link", meaning="")
    if token.meaning == "through":
        sides = {"high_52w": "above", "low_52w": "below"}
        side = sides.get(parse[parse.walk(index, 1, {"link", "self", "figure"})].meaning)
        return replace(token, meaning=side) if side else replace(token, role="unknown", meaning="")
    if token.text == "ahead of" and index == 0 and not parse.mentions(*LEVELS):
        return replace(token, role="break", meaning="")
    if token.text == "past" and not parse.is_level(parse.walk(index, 1, {"link", "self"})):
        return replace(token, role="time", meaning="")
    is_said_twice = parse[index - 1].meaning == parse[index + 1].meaning  # peaked at a 52-week high
    if token.meaning == "reached" and (is_said_twice or not parse.is_level(index + 1)):
        return replace(token, role="link", meaning="")
    return token


def _move(parse: Parse, index: int) -> Token:
    token = parse[index]
    described = parse[parse.walk(index, 1, {"size", "'short-term'", "'long-term'", "'near-term'"})]
    is_a_noun = parse[parse.walk(index, -1, {"size"})].text == "a" and described.text in ("", ".", ",", "for")
    is_a_tone = is_a_noun or described.role == "plain" or described.text.startswith("signal")
    if token.text in ("positive", "negative") and is_a_tone:
        return replace(token, role="state", meaning="bullish" if token.meaning == "up" else "bearish")
    if token.text in _ADJECTIVES and described.role in ("plain", "unknown", "name"):
        return replace(token, role="unknown", meaning="")  # positive news, higher costs
    follows_a_verb = parse[index - 1].role == "link" and parse[index - 1].text.startswith(_PHRASAL)
    is_a_place = parse[index + 1].text == "at" and parse[index - 1].text == ","  # the 200-day, up at $10
    is_a_particle = follows_a_verb and not parse[parse.walk(index, 1, {"hedge"})].figure  # it shows up in the margin
    if token.text in ("up", "down", "off") and (is_a_place or is_a_particle):
        return replace(token, role="link", meaning="")
    if token.text == "off" and _is_a_preposition(parse, index):
        return replace(token, role="preposition", meaning="")
    if token.text in ("more", "less") and not (parse[index - 1].figure or parse[index - 1].text == "worth"):
        return replace(token, role="unknown", meaning="")
    if token.text.startswith(("reward", "punish")) and parse[index + 1].meaning == "stock" and any(parse.find("swing")):
        return replace(token, role="state", meaning="bullish" if token.meaning == "up" else "bearish")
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
    if parse[index].meaning == "between":
        return right.role in ("plain", "unknown")
    if parse[index - 1].meaning == "mood":  # worries over China
        return not (right.figure or right.role == "metric")
    has_no_object = right.role in ("plain", "unknown") or (left.role == "unknown" and right.role == "self")
    return has_no_object and not (is_measured or has_a_level)


def _extreme(parse: Parse, index: int) -> Token:
    token = parse[index]
    described = parse[index + 1].role == "metric" or parse[parse.walk(index, -1, {"size"})].role == "helper"
    described |= parse[index + 1].meaning == "hope"
    if token.text in ("high", "low") and (described or parse[index + 1].figure) and parse[index - 1].text != "the":
        return replace(token, role="size", meaning="", size=1 if token.text == "high" else -1)
    if token.text in ("floor", "ceiling") and parse.mentions("sma_20", "sma_50", "sma_200"):
        return replace(token, role="state", meaning="support" if token.text == "floor" else "resistance")
    of_the_year = any(t.role == "range" or (t.role == "metric" and t.meaning in _OF_THE_YEAR) for t in parse.tokens)
    of_the_year |= parse.mentions("change_1y", "span") and _has_only_prices(parse)
    return replace(token, role="metric" if of_the_year and parse[index - 1].role != "metric" else "unprovable")
