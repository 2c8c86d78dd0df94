"""The tools that a question plainly needs, picked by code, so that `ask` works with no model or a poor one."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from tickerbrief.agent.calls import Call
from tickerbrief.agent.tools import BENCHMARK, SYMBOL
from tickerbrief.analysis.catalogue import CATALOGUE
from tickerbrief.analysis.news.names import names_of
from tickerbrief.domain.errors import SourceError
from tickerbrief.language.claims.tokens import Lexicon
from tickerbrief.language.glossary import load_glossary
from tickerbrief.research.evidence import Desk
from tickerbrief.research.questions import asks_for_advice

MOST_TICKERS = 4
_MOST_SEARCHES = 3


def _any_word(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(words.split()).replace('_', ' ')})\b", re.IGNORECASE)


_MEANING = _any_word(r"means? meaning explain\w* defin\w+ stands?_for difference_between what(?:_is|_are|'s)_an?")
_WHAT_IS = _any_word(r"what(?:_is|_are|'s) how_(?:does|do|is|are)_.+_(?:work|calculated|computed|measured)")
_HEADLINES = _any_word(r"news headlines? happen\w* going_on announce\w* stor(?:y|ies) latest_on")
_NEWS = _any_word(rf"why behind caused? new {_HEADLINES.pattern.replace(' ', '_')}")
_STANCE = _any_word(r"stance momentum bullish bearish rating (?:over|under)valued outlook jev assess\w*")
_DIGESTS = _any_word(
    r"digests? briefs? watchlists? my_(?:list|stocks|tickers|holdings|portfolio) flagged alerts? did_i_miss"
    r" (?:told|tell)_me_(?:last|before|yesterday|earlier) did_you_(?:say|tell|report) needs?_a_look last_scan"
)
_MARKET = _any_word(r"(?:the|stock)_markets?(?!_cap|_value) wall_street s&p")
_REFERS_BACK = _any_word("it its they their them both (?:this|that|the)_(?:stock|company|fund|one)")
_COMPARES = _any_word("compare[ds]? versus vs")
_NOT_A_NAME = _any_word(
    r"""what why how when which who did does do tell me my mine show give please compare check explain define mean
    think know want need like about doing going happen\w* news headlines? latest anything something stance digests?
    buy sell hold short invest\w* money time safe risky overvalued undervalued worth better best growth debt revenue
    earnings profits? sales reports? list help hello hi thanks them ask s
    ai ceo cfo ipo usd eur gbp us usa uk eu fed sec ok"""
)
_WORD = re.compile(r"\$?\w[\w&.-]*\w|\$?\w")


def calls_for(desk: Desk, question: str, earlier: Sequence[str]) -> list[Call]:
    """`earlier` are the symbols of the thread's last answer, for a question that names none."""
    symbols, metrics = _subjects(desk, question, earlier), named_metrics(question)
    advice, wants_news, defines = asks_for_advice(question), _NEWS.search(question), _MEANING.search(question)
    calls = [Call("read_past_digests", {"ticker": one}) for one in symbols or [""] if _DIGESTS.search(question)]
    is_open = len(symbols) == 1 and not (metrics or defines)
    for symbol in () if calls and not metrics else symbols:
        calls.append(Call("get_stock_snapshot", {"ticker": symbol}))
        if wants_news or advice or is_open:
            calls.append(Call("scan_market_news", {"query": symbol, "max_results": 5 if len(symbols) == 1 else 3}))
        if advice or _STANCE.search(question):
            calls.append(Call("assess_trading_stance", {"ticker": symbol}))
    if defines and symbols:
        terms = list(dict.fromkeys(CATALOGUE[metric].term for metric in metrics))
        calls += [Call("explain_market_term", {"query": query}) for query in terms[:2] or [question]]
    if calls or advice:
        return calls
    if _HEADLINES.search(question) and not defines:
        return [Call("scan_market_news", {"query": _topic(question)})]
    return [Call("explain_market_term", {"query": question})]


def named_metrics(question: str) -> list[str]:
    tokens = Lexicon([]).tokenize(question)
    return list(dict.fromkeys(one.meaning for one in tokens if one.meaning in CATALOGUE and one.role != "extreme"))


def _subjects(desk: Desk, question: str, earlier: Sequence[str]) -> list[str]:
    if symbols := symbols_in(desk, question):
        return (
            list(dict.fromkeys([*earlier[:1], *symbols]))
            if len(symbols) == 1 and _COMPARES.search(question)
            else symbols
        )
    if _MARKET.search(question) and not _MEANING.search(question):
        return [BENCHMARK]
    is_general = any(words.search(question) for words in (_MEANING, _WHAT_IS, _DIGESTS))
    names_nothing = not any(_unfamiliar(desk, question))
    return list(earlier) if _REFERS_BACK.search(question) or (names_nothing and not is_general) else []


def symbols_in(desk: Desk, question: str) -> list[str]:
    """In the order named: by symbol, by brand, or by a name that the provider's search bears out."""
    found: dict[str, int] = {}
    words = list(_unfamiliar(desk, question))
    for symbol, aliases in desk.aliases.items():
        brands = {alias.lower() for alias in aliases}
        for start, word in words:
            if word.lower() in brands and start not in found.values():
                found.setdefault(symbol, start)
    shouted = question.isupper() and " " in question
    for start, word in words:
        symbol = word.removeprefix("$").upper() if word.startswith("$") else word
        if SYMBOL.fullmatch(symbol) and start not in found.values():
            unknown = desk.market.snapshots([symbol])[symbol].status == "unknown"
            if not unknown or not (shouted or _by_name(desk, question, word)):
                found.setdefault(symbol, start)
    rest = [(start, word) for start, word in words if start not in found.values()]
    likely = [(start, word) for start, word in rest if not word.islower()] or ([] if found else rest)
    covered = 0
    for start, word in likely[:_MOST_SEARCHES]:
        if start >= covered and (match := _by_name(desk, question, word)):
            found.setdefault(match[0], start)
            covered = match[1]
    return sorted(found, key=found.__getitem__)[:MOST_TICKERS]


def _unfamiliar(desk: Desk, question: str) -> Iterator[tuple[int, str]]:
    """The words that are neither everyday English about markets nor terms of the glossary."""
    entries = load_glossary(desk.workspace.folders("knowledge")).entries
    terms = {name.lower() for entry in entries for name in entry.names}
    tokens = Lexicon([]).tokenize(question)
    for word in _WORD.finditer(question):
        text, roles = word[0], {token.role for token in tokens if token.start <= word.start() < token.end}
        is_term = text.lower().removesuffix("s") in terms or text.lower() in terms or _NOT_A_NAME.fullmatch(text)
        is_symbol = SYMBOL.fullmatch(text) and len(text) > 1 and not question.isupper()
        mid_sentence_capital = text.istitle() and word.start() > 0 and len(text) > 2 and not question.istitle()
        marked = (is_symbol or mid_sentence_capital) and not roles & {"metric", "period", "time"}
        if text.startswith("$") or (not is_term and (marked or roles & {"name", "unknown"})):
            yield word.start(), text


def _by_name(desk: Desk, question: str, word: str) -> tuple[str, int] | None:
    """The listing that the question names at this word, and where its name ends."""
    name = re.search(rf"{re.escape(word)}(?: (?:of |& )?[A-Z][a-z]+)*", question)
    with suppress(SourceError):
        for query in dict.fromkeys((name[0] if name else word, word)):
            for listing in desk.market.search(query):
                said = (names_of(listing).pattern.search(text) for text in (question, question.title()))
                called = next(filter(None, said), None)
                is_first_word = not word.islower() and listing.name.lower().split()[:1] == [word.lower()]
                if listing.kind != "other" and (called or is_first_word or listing.symbol == word.upper()):
                    return listing.symbol, called.end() if called else 0
    return None


def _topic(question: str) -> str:
    glue = {token.text for token in Lexicon([]).tokenize(question) if token.role in ("helper", "link", "preposition")}
    kept = [word for word in _WORD.findall(question) if len(word) > 1 and word.lower() not in glue | {"with", "today"}]
    return " ".join(word for word in kept if word.isupper() or not _NOT_A_NAME.fullmatch(word)) or "stock market"
