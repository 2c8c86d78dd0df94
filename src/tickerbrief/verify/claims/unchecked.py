"""What a sentence says that is part of no claim. Any of it keeps the sentence from being verified."""

from collections.abc import Iterator

from tickerbrief.verify.claims.comparing import PRICE_WORDS
from tickerbrief.verify.claims.judging import LEVELS
from tickerbrief.verify.claims.parse import GLUE, BoundClaim, Parse
from tickerbrief.verify.claims.tokens import Token
from tickerbrief.verify.guard.words import Word, words_of

Unchecked = tuple[Token, str]

AN_EVENT = "the data holds no events or causes"
# The guard's kinds of event that, in longer prose, only describe a company.
_DESCRIPTIVE = {f"#{kind}" for kind in "strong weak mixed all again profit dividend borrowing invest".split()}  # noqa: SIM905
_JOINS_A_STATEMENT = ("and", "but", "because", "after", "as", "while", ";")
# Words that can stand between two prices without comparing them.
_INERT = frozenset({
    "a", "an", "the", "is", "are", "was", "has", "have", "now", "currently", "still", "also", "sits", "stands", "lies",
    "rests", "reads", "current", "latest", "simple", "key", "line", "level", "both", "respectively", "comes in",
    "came in", "stood", "sitting", "standing", "meanwhile", "presently", "set against", "long-term", "short-term",
})  # fmt: skip


def unchecked_parts(parse: Parse) -> Iterator[Unchecked]:
    """Yield each token that says something outside every claim, with why it was not checked."""
    for index in parse.unused("figure"):
        yield parse[index], "not tied to any metric"
    for index in parse.unused("rival"):
        yield parse[index], "the comparison is not understood"
    yield from _unread_words(parse)
    yield from _unread_comparison(parse)
    if parse.claims:
        yield from _events(parse)
        yield from _echoes(parse)
    for claim in parse.claims:
        yield from _remarks(parse, claim)


def tells_of_an_event(word: Word) -> bool:
    """Return whether the word reports something that happened, and does not only describe."""
    return bool(word.events - _DESCRIPTIVE) or (word.past and not word.known)


def _unread_words(parse: Parse) -> Iterator[Unchecked]:
    about_the_market = bool(parse.claims) or any(
        token.role in ("metric", "range")
        or (token.role in ("unprovable", "state") and token.meaning)
        or (token.role == "self" and token.text.endswith(("stock", "shares")))
        or (token.role == "self" and parse[parse.walk(index, 1, {"helper", "size"})].role == "move")
        for index, token in enumerate(parse.tokens)
    )
    if parse[0].role == "self" and parse[1].text in ("has", "have") and not parse.claims:
        spans = (parse[at] for at in parse.find("period") if parse[at].meaning != "change_1d")
        yield from ((token, "what is said of this time cannot be checked") for token in spans)
    if not about_the_market:
        return
    is_label = len(parse.tokens) < 8 and not any(
        token.role in ("helper", "size", "figure") and token.text.isalpha() for token in parse.tokens
    )
    # "Price vs. range: the stock is ..." opens with a title.
    colon = next((at for at in parse.find("helper") if parse[at].text == ":"), 0)
    opens_a_sentence = parse[colon + 1].role == "self" or parse[colon + 1].text in ("the", "a", "an")
    title = range(colon if opens_a_sentence and parse.claims else 0)
    for index in parse.unused("metric", "range"):
        if not (parse[index].meaning in PRICE_WORDS or is_label or index in title or _is_bound(parse, index)):
            yield parse[index], "cannot be checked against the data"
    for index in parse.unused("move", "swing", "spell", "relation", "state", "unprovable"):
        is_a_title = index in title and parse[index].text == "vs"
        is_a_title |= (
            parse[index].text.startswith("moving average")
            and any(r.against for r in parse.claims)
            and parse[index - 1].text in ("the", "these", "both", "]")
        )
        if parse[index].meaning not in ("signed", "either") and not (parse.is_given(index) or is_a_title):
            yield parse[index], "cannot be checked against the data"
    for index in parse.unused("forecast", "maybe"):
        subject = parse[parse.walk(index, -1, {"helper"})]
        if any(parse.is_aside_from(index, claim) for claim in parse.claims):
            continue
        if parse[index].role == "forecast" or subject.role == "self" or subject.text in ("and", "but"):
            yield parse[index], "it is a forecast or a target"


def _is_bound(parse: Parse, index: int) -> bool:
    metric = parse[index].meaning
    bound = {name for claim in parse.claims for name in (claim.metric, claim.against)} - {""}
    is_a_verb = (
        parse[index].text in ("valued", "worth") and parse.walk(index, 1, {"'at'", "hedge", "size"}) in parse.used
    )
    return is_a_verb or metric in bound or (metric in ("volume", "average_volume") and "volume_ratio" in bound)


def _unread_comparison(parse: Parse) -> Iterator[Unchecked]:
    """A price and a level that are both right can still be set against each other wrongly, in words that we lack."""
    levels = [at for at in parse.find("metric") if parse.is_level(at) and at in parse.used]
    prices = [at for at in parse.find("self", "metric") if _is_the_price(parse, at)]
    for level in levels:
        if any(r.against and (level in r or parse[level].meaning in (r.metric, r.against)) for r in parse.claims):
            continue
        for other in (*prices, *(at for at in levels if at != level)):
            first, last = sorted((level, other))
            odd = [parse[at] for at in range(first + 1, last) if _may_compare(parse, at, level)]
            if words := [parse[at] for at in parse.find("unknown")] + odd:
                yield words[0], "may compare two prices in a way that is not understood"
                return


def _may_compare(parse: Parse, index: int, level: int) -> bool:
    token = parse[index]
    if token.role in ("move", "swing", "preposition"):
        return parse.clauses[index] == parse.clauses[level] and token.text not in ("of", "at", "for")
    return token.role in ("link", "helper", "size", "plain") and token.text[0].isalpha() and token.text not in _INERT


def _is_the_price(parse: Parse, index: int) -> bool:
    token = parse[index]
    owns = token.text in ("its", "their") or parse[index + 1].text in ("'s", "'")
    return token.meaning in PRICE_WORDS or (token.role == "self" and not owns)


def _remarks(parse: Parse, claim: BoundClaim) -> Iterator[Unchecked]:
    """A right figure can be given a wrong meaning: "the 0.5% fall was a calamity", "the high of $10 is close by"."""
    if not (claim.metric.startswith("change") or claim.metric in LEVELS | {"rsi_14"}):
        return
    for index in parse.unused("unknown", "hedge", "metric"):
        token = parse[index]
        is_unknown = token.role == "unknown" and token.text.isalpha()
        is_a_distance = claim.metric in LEVELS and (token.meaning == "within" or token.text == "close")
        if (is_unknown or is_a_distance) and _is_said_of(parse, index, claim):
            yield token, "the wording is not understood"
            return


def _is_said_of(parse: Parse, index: int, claim: BoundClaim) -> bool:
    clause = parse.clause(index)
    if any(parse[at].meaning == "condition" for at in range(claim.last, index)):
        return False
    if parse[index + 1].role == "swing" or parse[index + 1].text in ("reading", "level"):
        return True
    if index < claim.first:
        # "Holders fled in droves as it lost 0.5%" sets the scene of the move; "despite cloud worries" does not.
        is_the_scene = parse[clause[-1] + 1].text in ("as", "with") and parse[clause[0]].role != "break"
        return is_the_scene and claim.metric == "change_1d"
    verb = parse[parse.walk(clause[0], 1, {"'it'", "'this'", "'that'"})]
    refers_back = verb.text in ("is", "was") or parse[clause[0]].text == "which"
    return index > claim.last and (claim.last in clause or refers_back)


def _echoes(parse: Parse) -> Iterator[Unchecked]:
    """A claim can be extended to a second listing without being repeated: "as did Bolt", "like Bolt"."""
    named = [at for at in parse.find("self") if parse[at].meaning]
    for index in named if len({parse[at].meaning for at in named}) > 1 else ():
        others = [parse[at] for at in parse.clause(index) if at != index and parse[at].role != "break"]
        is_bare = all(token.role in GLUE for token in others) and not parse.used & set(parse.clause(index))
        if is_bare and any(token.text.isalpha() and token.role in ("helper", "preposition") for token in others):
            yield parse[index], "what is said of it is not checked"


def _events(parse: Parse) -> Iterator[Unchecked]:
    """A right figure does not vouch for the news told beside it: "it fell 5% after its chief resigned"."""
    claimed = {parse.clauses[at] for claim in parse.claims for at in (claim.first, claim.last)}
    for index in parse.find("unknown"):
        clause, words = parse.clause(index), words_of(parse[index].text)
        if parse.clauses[index] in claimed or not words or any(parse[at].role == "not" for at in clause):
            continue
        is_verb = words[0].past or (words[0].text.endswith("ing") and parse[index - 1].role == "helper")
        is_joined = parse[clause[0]].text in _JOINS_A_STATEMENT
        if (is_verb and (is_joined or words[0].events - _DESCRIPTIVE)) or parse[clause[0]].text == "because":
            yield parse[index], AN_EVENT
            return
