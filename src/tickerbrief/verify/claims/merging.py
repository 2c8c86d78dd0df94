"""Makes one token of words that name one thing, and drops descriptions that claim nothing."""

from dataclasses import replace

from tickerbrief.verify.claims.parse import Parse
from tickerbrief.verify.claims.tokens import Role, Token

ARTICLES = (["a"], ["an"], ["the"])


def merge_descriptions(parse: Parse) -> None:
    """Make one token of "the chip maker" and of "top of its 52-week range", and drop ", a household name,"."""
    describing = {"unknown", "name", "plain", "epithet", "size", "=index"}
    for index in reversed(range(len(parse.tokens))):
        token = parse[index]
        if token.text == "the":
            end = parse.walk(index, 1, describing)
            heads = [at for at in range(index + 1, min(end, index + 6)) if parse[at].role == "epithet"]
            if heads:
                product = parse.walk(heads[-1] + 1, 1, {"'the'", "name", "'and'"})  # the maker of the Model 3
                has_one = parse[heads[-1]].text in ("maker", "owner", "parent") and parse[heads[-1] + 1].text == "of"
                has_one |= parse[heads[-1] + 1].text == "behind"
                _merge(parse, index, product - 1 if has_one else heads[-1], "self", "")
        elif token.text in ("the company", "the firm") and parse[index + 1].text == "behind":
            _merge(parse, index, parse.walk(index + 1, 1, {"'the'", "name", "'and'"}) - 1, "self", "")
        elif token.meaning == "mood":
            _merge(parse, _start_of_topic(parse, index), index, "plain", "mood")
        elif _is_a_title(token) and parse[index + 1].role == "self" and parse[index + 1].meaning:
            _merge(parse, _start_of_topic(parse, index), index, "link", "")  # Anvil 3 maker Acme
        elif token.meaning == "both_averages":
            both = [replace(token, meaning="sma_50"), replace(token, role="break", text="and")]
            parse.tokens[index : index + 1] = [*both, replace(token, meaning="sma_200")]
        elif token.role == "extreme" and parse[end := parse.walk(index, 1, {"'of'", "self", "link"})].role == "range":
            _merge(parse, index, end, "metric", token.meaning)
        elif token.role == "self" and parse[index + 1].text == "," and _opens_a_description(parse[index + 2]):
            end = parse.walk(index + 1, 1, describing | {"link", "other", "preposition", "self"})
            if parse[end].text == ",":
                del parse.tokens[index + 1 : end + 1]


def _is_a_title(token: Token) -> bool:
    return token.role == "epithet" or token.text in ("rival", "peer", "competitor")


def _opens_a_description(token: Token) -> bool:
    return token.text.split()[:1] in ARTICLES or token.role == "link"


def _start_of_topic(parse: Parse, mood: int) -> int:
    """What a mood is about is not what the sentence is about: "Anvil 3 and Skate 2 excitement"."""
    start = parse.walk(mood, -1, {"name", "unknown"}) + 1
    while start < mood and parse[start - 1].text == "and" and parse[start - 2].role == "name":
        start = parse.walk(start - 1, -1, {"name"}) + 1
    return start


def _merge(parse: Parse, first: int, last: int, role: Role, meaning: str) -> None:
    text = " ".join(token.text for token in parse.tokens[first : last + 1])
    parse.tokens[first : last + 1] = [Token(role, meaning, 0, parse[first].start, parse[last].end, text)]
