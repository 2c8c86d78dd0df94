"""Why a claim that was bound may still not mean what it seems to: another subject, another time, a forecast, a denial."""

from collections.abc import Iterator

from tickerbrief.language.claims.comparing import PRICE_WORDS
from tickerbrief.language.claims.parse import GLUE, Parse, Reading
from tickerbrief.language.claims.tokens import Token

SOMEONE_ELSE = "?"
_PRONOUNS = ("it", "its", "they", "their")
_REASONS = {
    "time": "it may be about another time",
    "period": "it may be about another time",
    "forecast": "it is a forecast or a target",
    "maybe": "it is only a possibility",
    "denial": "it is qualified",
    "not": "it is negated",
    "name": "it may be about something else",
    "other": "it may be about something else",
    "self": "it may be about something else",
    "plain": "it may be about something else",
    "metric": "it may be about something else",
    "unknown": "the wording is not understood",
}


def subject_at(parse: Parse, last: int, carried: str) -> tuple[str, Token | None]:
    """Whose figures are meant at a token, and any word on the way there that is not understood."""
    subject, named = carried, False
    obstacle: Token | None = None
    for index, token in enumerate(parse.tokens[: last + 1]):
        before, after = parse[index - 1], parse[index + 1]
        if token.role == "self" and token.meaning:
            starts_anew = before.role == "break" and not (before.text in ("and", "or") and _is_named(parse[index - 2]))
            if not named or starts_anew or token.meaning == subject:
                subject, obstacle, named = token.meaning, None, True
            else:
                subject, obstacle = SOMEONE_ELSE, obstacle or token
        elif token.role == "self":
            is_modified = before.role in ("unknown", "name") and " " not in token.text
            if subject != SOMEONE_ELSE and not is_modified and (token.text not in _PRONOUNS or named):
                obstacle = None
        elif token.role == "other" or (token.role == "name" and not _is_attribute(token, after)):
            subject, obstacle, named = SOMEONE_ELSE, token, True
        elif token.role in ("unknown", "name") and subject != SOMEONE_ELSE:
            obstacle = token
    return subject, obstacle


def _is_named(token: Token) -> bool:
    return token.role in ("name", "other", "self")


def _is_attribute(name: Token, after: Token) -> bool:
    """As in "AI worries", where the name is not what the sentence is about."""
    return after.role == "plain" or (after.role == "unknown" and name.text[-1].isdigit())


def doubt_about(parse: Parse, reading: Reading, carried: str) -> str:
    subject, obstacle = subject_at(parse, reading.last, carried)
    for token in (*_qualifiers(parse, reading), obstacle, *_after(parse, reading, subject), *_misread(parse, reading)):
        if token:
            return f"{_REASONS[token.role]} (“{token.text}”)"
    return "it may be about something else, named earlier" if subject == SOMEONE_ELSE else ""


def _qualifiers(parse: Parse, reading: Reading) -> Iterator[Token]:
    clause_end = parse.clause(reading.last)[-1]
    for index, token in enumerate(parse.tokens):
        if index in parse.used:
            continue
        if token.role in ("time", "denial") or (token.role == "period" and token.meaning != "change_1d"):
            yield token
        elif token.role in ("forecast", "maybe", "not") and index <= clause_end:
            if index < reading.last or token.text not in ("no", "neither", "without"):
                yield token


def _after(parse: Parse, reading: Reading, subject: str) -> Iterator[Token]:
    """What follows a claim can take it away from its subject: "for Oracle", "in the services arm"."""
    tail = [at for at in parse.clause(reading.last) if at > reading.last]
    if not any(parse[at].role == "self" for at in range(reading.last + 1)):
        tail += [at for at in parse.find("self", "name", "other") if at > reading.last][:1]
    for at in tail:
        if parse[at].role in ("name", "other") or (parse[at].role == "self" and parse[at].meaning not in ("", subject)):
            yield parse[at]
    word = parse.walk(reading.last, 1, {"preposition", "link", "size", "plain", "period", "bracket", "self", "''s'"})
    between = parse.tokens[reading.last + 1 : word]
    if parse[word].role == "unknown":
        has_verb = any(token.role in ("helper", "move") for token in parse.tokens[reading.first : reading.last + 1])
        is_verb = not has_verb and parse[word].text.endswith(("s", "ed")) and not between
        if not is_verb and (not between or between[0].role in ("preposition", "bracket", "period", "self")):
            yield parse[word]


def _misread(parse: Parse, reading: Reading) -> Iterator[Token]:
    """A move or a price belongs to the stock only when nothing else could own it: not "income rose 5%"."""
    if not (reading.metric == "close" or reading.metric.startswith("change")) or reading.against:
        return
    core = next(at for at in range(reading.first, reading.last + 1) if parse[at].role != "period" or at == reading.last)
    owner = parse[parse.walk(core, -1, {"helper", "size", "hedge", "period", "','"})]
    verbs = [at for at in range(reading.first, reading.last + 1) if parse[at].role == "move"]
    owners = [owner] + [parse[parse.walk(verb, -1, GLUE - {"plain"} | {"period", "figure"})] for verb in verbs]
    if parse[reading.last + 1].text in ("in", "of"):
        owners.append(parse[parse.walk(reading.last + 1, 1, {"link", "self", "''s'"})])
    for token in owners:
        if (token.role == "metric" and token.meaning not in PRICE_WORDS) or (token.role == "plain" and parse[core].role != "self"):
            yield token


def leftovers(parse: Parse) -> Iterator[tuple[Token, str]]:
    """What was said about the market and is part of no claim."""
    for index in parse.unused("figure"):
        yield parse[index], "this figure cannot be tied to a metric"
    about_the_market = bool(parse.readings) or any(
        token.role in ("metric", "range")
        or (token.role in ("unprovable", "state") and token.meaning)
        or (token.role == "self" and token.text.endswith(("stock", "shares")))
        for token in parse.tokens
    )
    is_label = len(parse.tokens) < 8 and not any(
        token.role in ("helper", "size", "figure") and token.text.isalpha() for token in parse.tokens
    )
    for index in parse.unused(
        "move", "swing", "spell", "relation", "state", "unprovable", "forecast", "metric", "range"
    ):
        token = parse[index]
        if token.role in ("metric", "range"):
            if token.meaning not in PRICE_WORDS and not is_label and not _is_bound(parse, token.meaning):
                yield token, "what is said of this cannot be checked"
        elif about_the_market and token.meaning not in ("signed", "either"):
            yield token, "this cannot be checked against the data"
    yield from _unread_comparison(parse)


def _is_bound(parse: Parse, metric: str) -> bool:
    bound = {name for reading in parse.readings for name in (reading.metric, reading.against)}
    return bool(metric) and (metric in bound or (metric in ("volume", "average_volume") and "volume_ratio" in bound))


def _unread_comparison(parse: Parse) -> Iterator[tuple[Token, str]]:
    """A price and a level that are both right can still be set against each other wrongly, in words that we lack."""
    levels = [at for at in parse.find("metric") if parse.is_level(at) and at in parse.used]
    prices = [
        at
        for at in parse.find("self", "metric")
        if parse[at].meaning in PRICE_WORDS
        or (
            parse[at].role == "self"
            and parse[at].text not in ("its", "their")
            and parse[at + 1].text not in ("'s", "'")
        )
    ]
    for level in levels:
        if any(r.against and r.first <= level <= r.last for r in parse.readings):
            continue
        for other in (*prices, *(at for at in levels if at != level)):
            first, last = sorted((level, other))
            between = [token for token in parse.tokens[first + 1 : last] if token.text.isalpha()]
            odd = [
                token
                for token in between
                if token.role in ("link", "helper", "size", "plain") and token.text not in _INERT
            ]
            if words := [parse[at] for at in parse.find("unknown")] + odd:
                yield words[0], "this may compare two prices in a way that is not understood"
                return


_INERT = frozenset(
    ["a", "an", "the", "is", "are", "was", "has", "have", "now", "currently", "still", "also", "sits", "stands", "lies", "rests", "reads", "current", "latest", "simple", "key", "line", "level", "both"]
)
