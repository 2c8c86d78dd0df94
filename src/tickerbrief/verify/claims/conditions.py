"""Tells what a sentence asserts from what it only instructs, supposes or defines."""

from tickerbrief.text.words import words
from tickerbrief.verify.claims.judging import LEVELS
from tickerbrief.verify.claims.parse import BoundClaim, Parse
from tickerbrief.verify.guard.words import words_of

_ORDERS = words("""buy sell hold wait watch add trim exit enter avoid accumulate reduce short place set use keep monitor
    consider look take stay go cut aim expect await scale initiate""")
_THRESHOLDS = (20, 30, 50, 70, 80)  # of the RSI


def why_not_asserted(parse: Parse, claim: BoundClaim) -> str:
    """Return why the statement that holds a claim tells no fact; empty if it may tell one."""
    statement = statement_at(parse, claim.first)
    openers = [at for at in statement if at == statement[0] or parse[at - 1].text in (",", ":", "then", "to")]
    # "Watch the 50-day average, at $10" still tells where the average is.
    tells_a_level = claim.metric in LEVELS and not claim.against
    orders = (at for at in openers if _is_an_order(parse, at) and (at < claim.first or parse[at - 1].text != "to"))
    if not tells_a_level and list(orders):
        return "it is an instruction"
    is_imagined = not tells_a_level and _is_an_imagined_move(parse, statement)
    if is_imagined or any(_is_a_threshold(parse, at) or _is_a_definition(parse, at) for at in statement):
        return "it is a condition or a general rule"
    return ""


def statement_at(parse: Parse, index: int) -> range:
    """Return the part of the sentence around a token that could stand alone: to a semicolon, or ", and" or its like."""
    joints = [
        at
        for at in parse.find("break")
        if parse[at].text == ";"
        or (parse[at - 1].text == "," and parse[at].text in ("and", "but", "so", "though", "yet"))
    ]
    start = max((at + 1 for at in joints if at < index), default=0)
    return range(start, min((at for at in joints if at >= index), default=len(parse.tokens)))


def _is_an_order(parse: Parse, index: int) -> bool:
    word, after = parse[index].text.split(" ")[0], parse[index + 1]
    is_a_noun = "-" in parse[index].text or parse[index].text.endswith("term") or after.text in ("is", "was", "that")
    is_a_participle = (
        word in ("set", "cut") and after.role in ("preposition", "time", "link") and after.text not in ("a", "the")
    )
    return (
        word in _ORDERS
        and not (is_a_noun or is_a_participle)
        and (parse[index - 1].text != "to" or word in ("buy", "sell"))
    )


def _is_a_threshold(parse: Parse, index: int) -> bool:
    """A bound with no verb of its own is an event that is only imagined: "a close below $170", "RSI above 70 is"."""
    token = parse[index]
    is_a_bound = token.role in ("hedge", "relation") and token.meaning.endswith(("above", "below"))
    if not is_a_bound or (token.text.split()[0].endswith(("s", "ed")) and token.text != "less than"):
        return False
    noun = (
        index
        if token.text.startswith(("break ", "cross "))
        else parse.walk(index, -1, {"size", "'back'", "'or'", "'at'"})
    )
    head = parse[noun]
    is_a_line = token.role == "hedge" and parse[index + 1].text in map(str, _THRESHOLDS)
    if head.role == "state":
        return is_a_line  # "overbought above 70"
    # With no verb before it and no listing to be said of, it only explains the word.
    is_general = head.role not in ("helper", "move") and not any(one.role == "self" for one in parse.tokens)
    if is_a_line and is_general and parse.mentions("overbought", "oversold"):
        return True
    is_a_noun = head.role in ("metric", "swing", "plain", "unknown") or head.text in ("reading", "value", "level")
    if noun != index and (not is_a_noun or head.meaning == "trading" or head.text.endswith(("ed", "closes"))):
        return False
    lead = parse.walk(noun, -1, {"size", "unknown", "period", "time", "=rsi_14", "=close", "=bullish", "=bearish"})
    is_indefinite = parse[lead].text in ("a", "an", "any")
    opens = parse[lead - is_indefinite].text in ("", ":", ";", ",", "and", "but", "while", "so", "only")
    is_an_event = head.role in ("swing", "relation", "unknown") or head.text == "close"
    if is_indefinite:
        is_had = parse[lead - 1].role in ("link", "move") or parse[lead - 1].text in ("with", "at", "has", "have")
        return is_an_event or not is_had
    rest = [parse[at] for at in parse.clause(index) if at > index + 1]
    has_a_verb = any(
        one.role in ("helper", "link", "unknown") and one.text.endswith(("s", "are", "ate")) for one in rest
    )
    return (opens and (has_a_verb or parse.mentions("overbought", "oversold"))) or (
        is_an_event and parse[lead].text in ("on", "for")
    )


def _is_an_imagined_move(parse: Parse, statement: range) -> bool:
    """One with no date and no past tense: "a 10% fall takes it to $90"."""
    noun = parse.walk(statement[0], 1, {"figure", "size", "hedge", "'further'"})
    said = [parse[at] for at in statement]
    is_told = any(token.role == "period" or any(word.past for word in words_of(token.text)) for token in said)
    return said[0].text in ("a", "an", "any", "another") and parse[noun].role == "swing" and not is_told


def _is_a_definition(parse: Parse, index: int) -> bool:
    """An RSI of 70 marks the overbought line; a P/E of 15 is considered cheap."""
    figure = parse[index].figure
    if not figure or parse[parse.clause(index)[0]].text not in ("a", "an") or index not in parse.figures:
        return False
    is_a_line = (
        parse.figures[index] == "rsi_14" and figure.value in _THRESHOLDS and parse.mentions("overbought", "oversold")
    )
    return is_a_line or parse[index + 1].text.endswith(("considered", "means"))
