"""From a question to the tools that answer it, with no model: its kind, its tickers and its dates give the calls."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from tickerbrief.agent.calls import Call
from tickerbrief.agent.examples import PRONOUN, Examples, Kind, kinds_of, load_examples
from tickerbrief.agent.lookups.screen import BOOK
from tickerbrief.agent.periods import find_periods
from tickerbrief.agent.reading import Reading
from tickerbrief.agent.screen_words import Term, direction_in, screen_arguments, terms_in
from tickerbrief.agent.subjects import NOT_COVERED, Subjects, find_subjects
from tickerbrief.agent.tools import SNAPSHOT
from tickerbrief.analysis.catalogue import CATALOGUE
from tickerbrief.analysis.filings import base_form
from tickerbrief.research.questions import asks_for_advice, metrics_asked, metrics_named
from tickerbrief.research.topics import is_a_group
from tickerbrief.services.bundle import Services
from tickerbrief.store.threads import Thread
from tickerbrief.text.patterns import pattern
from tickerbrief.workspace.watchlists import each_watchlist

_LEAST_FIT = 0.2
_OF_A_TICKER: set[Kind] = {
    "overview",
    "figure",
    "move",
    "results",
    "next_report",
    "consensus",
    "stance",
    "fund_holdings",
}
_OF_NOW: set[Kind] = {"consensus", "stance", "fund_holdings", "positions", "exposure"}  # they take no period
_ALL_STOCKS = pattern("markets?|stocks|wall street|everything|s&p|sell_?off|rally")
_OF_SEVERAL = pattern(r"which|wh(o|at)|my|mine|i|any\w*|stocks|tickers|companies|names|top|\w+(er|or)s|\w+est|rank")
_NOW = pattern("today|this morning")
_BOOK: set[Kind] = {"positions", "performance", "exposure"}
# In a question of these kinds, these words ask for a fact and not for advice.
_ASKS_FOR_A_FACT = {
    **dict.fromkeys(_BOOK, pattern("do i")),
    "screen": pattern(r"do i|is (the )?(best|better)"),
    "consensus": pattern(r"(price target|target price|recommend|forecast|predict)\w*|(a|strong) (buy|sell|hold)"),
    "term": pattern("price targets?|^short"),
    "change": pattern("^add"),
    "results": pattern(r"forecast\w*"),
    "catch_up": pattern("should (i )?know"),
    "news": pattern("should (i )?know"),
}
_FORM = pattern(r"((8|10)-?[kq]|13[dg])s?|(annual|quarterly) report")
_FORM_NAMES = {"ANNUAL REPORT": "10-K", "QUARTERLY REPORT": "10-Q", "8K": "8-K", "10K": "10-K", "10Q": "10-Q"}
_OF_THE_DAY = ("change_1d", "change_5d", "volume_ratio")


@dataclass(frozen=True, slots=True)
class Route:
    asked: str  # the question, or the earlier one that it asks again
    symbols: tuple[str, ...]
    reading: Reading
    calls: tuple[Call, ...]
    fallback: Call | None = None  # for when the calls find nothing


@dataclass(frozen=True, slots=True)
class _Question:
    text: str
    kind: Kind
    symbols: tuple[str, ...]
    period: str
    topic: str  # its words that are worth a search
    undated: str  # its text without the dates and the tickers
    unknown: tuple[str, ...]  # its words that neither the examples nor a listing account for


def route(services: Services, question: str, thread: Thread) -> Route:
    """Return how a question is understood, and the calls that answer it. Raises InputError for too many tickers."""
    asked = _understood(services, load_examples(services.workspace.folders("knowledge")), question, thread)
    facts = _ASKS_FOR_A_FACT.get(asked.kind)
    if asks_for_advice(facts.sub("about", asked.text) if facts else asked.text):
        asked = replace(asked, kind="advice")
    kind, symbols = asked.kind, asked.symbols
    if not symbols and kind != "term" and NOT_COVERED.search(asked.text):
        return Route(asked.text, (), Reading(kind, cannot="not_covered"), ())
    if kind in _OF_A_TICKER and not symbols:
        calls = [Call("search_stories", {"query": asked.topic, "period": asked.period})] if asked.topic else []
        return Route(asked.text, (), Reading(kind, cannot="no_ticker"), tuple(calls))
    reading = Reading(
        kind,
        _metrics(asked) if kind in ("figure", "term", "advice") else (),
        ignores_dates=kind in _OF_NOW and bool(asked.period) and not _NOW.fullmatch(asked.period),
    )
    calls = _calls(services, asked, reading)
    if kind == "screen" and not calls:
        reading = replace(reading, cannot="unread_rule")
    elif kind in ("screen", "calendar"):
        reading = replace(reading, unused=_unused(services, asked, calls[0]))
    fallback = None
    if kind == "search" and asked.topic and not asked.period:
        fallback = Call("scan_market_news", {"query": f"{_only(symbols)} {asked.topic}"})
    elif kind == "news" and asked.period and len(symbols) == 1:
        fallback = Call("get_price_move", {"ticker": symbols[0], "period": asked.period})
    return Route(asked.text, symbols, reading, tuple(calls), fallback)


def _understood(services: Services, examples: Examples, question: str, thread: Thread) -> _Question:
    subjects = find_subjects(services, question, examples.words)
    kind = _kind(services, examples, subjects, may_repeat=bool(thread.asked))
    if kind == "screen" and subjects.unknown and not (subjects.symbols or _OF_SEVERAL.search(question)):
        kind = "move"  # "Is gold up this month?"
    if kind in _OF_A_TICKER and not (subjects.symbols or PRONOUN.search(question)):  # "how is target doing"
        subjects = find_subjects(services, question, examples.words, try_harder=True)
        kind = _kind(services, examples, subjects, may_repeat=bool(thread.asked)) if subjects.symbols else kind
    symbols, periods = subjects.symbols, [found[0] for found in find_periods(question)]
    if kind == "again":
        question = _redated(thread.asked, periods[0]) if periods else thread.asked
        subjects = find_subjects(services, question, examples.words)
        kind, periods = (
            _kind(services, examples, subjects, may_repeat=False),
            [found[0] for found in find_periods(question)],
        )
        symbols = symbols or (
            tuple(thread.symbols) if subjects.symbols or _follows_on(question, kind, subjects) else ()
        )
    elif not symbols and _follows_on(question, kind, subjects):
        symbols = tuple(thread.symbols)
    elif kind in ("overview", "figure", "move") and subjects.opens_with_the_last:
        symbols = tuple(dict.fromkeys((*thread.symbols[:1], *symbols)))
    others = tuple(symbol for symbol in symbols if symbol not in subjects.implied)
    if kind in ("overview", "move", "news") and symbols and not others:
        kind = "market"
    elif kind == "market" and (others or (subjects.unknown and not _ALL_STOCKS.search(question))):
        kind = "move"
    elif kind in ("news", "catch_up") and not symbols and any(word.istitle() for word in subjects.unknown):
        kind = "search"  # the news of something by name
    symbols = symbols if kind in ("overview", "figure", "advice", "market") else others
    return _Question(
        question, kind, symbols, periods[0] if periods else "", subjects.topic, subjects.rest, subjects.unknown
    )


def _kind(services: Services, examples: Examples, subjects: Subjects, *, may_repeat: bool) -> Kind:
    fits = (each for each in kinds_of(services, examples, subjects.masked).items() if may_repeat or each[0] != "again")
    kind, fit = next(fits)
    if fit >= _LEAST_FIT and not (kind == "other" and subjects.symbols):
        return kind
    return ("search" if subjects.topic else "overview") if subjects.symbols else "other"


def _follows_on(question: str, kind: Kind, subjects: Subjects) -> bool:
    """Return whether a question that names no ticker is about those of the last answer."""
    if kind in ("screen", "calendar", "market", "performance", "other"):
        return False
    if kind == "term":
        return " its " in question
    is_short_news = kind in ("news", "filings", "insiders") and len(question.split()) <= 3
    is_bare = kind in _OF_A_TICKER or (is_short_news and not find_periods(question))
    return bool(PRONOUN.search(question)) or (is_bare and not subjects.unknown)


def _redated(question: str, period: str) -> str:
    found = next(iter(find_periods(question)), None)
    return question[: found.start()] + period + question[found.end() :] if found else f"{question.rstrip('?')} {period}"


def _metrics(asked: _Question) -> tuple[str, ...]:
    """Return the metrics that it names, or else those that its everyday words point to."""
    pointed_to = ("change_1y" if one == "change" else one for one in metrics_asked(asked.undated))
    return tuple(metrics_named(asked.undated) or (one for one in pointed_to if one not in _OF_THE_DAY))


def _calls(services: Services, asked: _Question, reading: Reading) -> list[Call]:
    kind, symbols, period = asked.kind, asked.symbols, asked.period

    def each(tool: str, **arguments: str) -> list[Call]:
        return [Call(tool, {"ticker": symbol, **arguments}) for symbol in symbols or [""]]

    if kind in ("overview", "figure", "move", "stance", "advice", "next_report", "fund_holdings"):
        return _about_prices(services, asked, reading)
    if kind in ("news", "catch_up") or (kind == "search" and not asked.topic):
        if symbols and not period:
            return [call for symbol in symbols for call in _overview(symbol, len(symbols))]
        # What was missed runs up to today.
        runs_on = kind == "catch_up" and period.lower().startswith("last ") and len(period.split()) == 2
        return each("get_top_news", period=f"since {period}" if runs_on else period)
    if kind in ("screen", "calendar"):
        return _about_lists(services, asked)
    if kind in ("term", "other"):
        terms = list(dict.fromkeys(CATALOGUE[metric].term for metric in reading.metrics if symbols))[:2]
        explained = [Call("explain_market_term", {"query": query}) for query in terms or [asked.text]]
        return [*(each(SNAPSHOT) if terms else ()), *explained]
    if kind in _BOOK:
        return each("read_book", report=kind, period=period * (kind == "performance"))[:1]
    form = found[0].upper().removesuffix("S") if (found := _FORM.search(asked.text)) else ""
    by_kind = {
        "market": [Call("get_market_day", {"period": period})],
        # A story on two companies may be under either, so their names are words of the search.
        "search": [Call("search_stories", {"query": asked.topic, "ticker": _only(symbols), "period": period})],
        "digests": each("read_past_digests", period=period),
        "results": each("get_latest_results"),
        "consensus": each("get_analyst_consensus"),
        "filings": each("list_filings", period=period, form=base_form(_FORM_NAMES.get(form, form)) or ""),
        "insiders": each("list_filings", period=period, form="4"),
    }
    return by_kind.get(kind, [])


def _only(symbols: Sequence[str]) -> str:
    return symbols[0] if len(symbols) == 1 else ""


def _about_prices(services: Services, asked: _Question, reading: Reading) -> list[Call]:
    kind, symbols, period = asked.kind, asked.symbols, asked.period
    is_dated = bool(period) and not (kind == "figure" and _NOW.fullmatch(period))
    if kind == "figure" and is_dated and (metrics := [one for one in reading.metrics if not one.startswith("change")]):
        return [Call("screen_lists", {"tickers": symbols, "sort": metric, "period": period}) for metric in metrics[:2]]
    if kind in ("overview", "figure", "move") and is_dated:
        if len(symbols) > 1:
            return [Call("screen_lists", {"tickers": symbols, "period": period})]
        return [Call("get_price_move", {"ticker": symbols[0], "period": period})]
    calls = []
    for symbol in symbols:
        if kind == "move":
            direction = direction_in(_terms(services, asked))
            calls.append(Call("get_price_move", {"ticker": symbol, "direction": direction}))
        is_brief = reading.is_narrow or (len(symbols) > 1 and kind != "move")
        calls += _overview(symbol, len(symbols))[: 1 if is_brief else 2]
        calls += [Call("assess_trading_stance", {"ticker": symbol})] * (kind == "stance")
    return calls


def _overview(symbol: str, among: int) -> list[Call]:
    news = Call("scan_market_news", {"query": symbol, "max_results": 5 if among == 1 else 3})
    return [Call(SNAPSHOT, {"ticker": symbol}), news]


def _about_lists(services: Services, asked: _Question) -> list[Call]:
    terms = _terms(services, asked)
    ids = [one.id for _, one in each_watchlist(services.workspace) if not isinstance(one, Exception)]
    named = [one for one in ids if len(ids) > 1 and f" {one.lower()} " in f" {asked.undated.lower().strip('?.')} "]
    scope: dict[str, Any] = {"period": asked.period, "watchlist": "".join(named[:1])}
    if asked.kind == "calendar":
        return [Call("get_earnings_calendar", scope | ({"watchlist": BOOK} if Term("scopes", BOOK) in terms else {}))]
    if (arguments := screen_arguments(terms)) is None:
        return []
    scope |= {"tickers": asked.symbols} if len(asked.symbols) > 1 else {}
    scope |= {"sector": sector} if (sector := _sector_in(asked.undated)) else {}
    return [Call("screen_lists", scope | arguments)]


def _sector_in(text: str) -> str:
    """Return the words that name a sector or an industry, if any do."""
    words = re.findall("[a-z]+", text.lower())
    phrases = (*map(" ".join, pairwise(words)), *(form for word in words for form in (word, f"{word}s")))
    return next((one for one in phrases if is_a_group(one)), "")


def _unused(services: Services, asked: _Question, call: Call) -> tuple[str, ...]:
    """Return the words that might have narrowed a screen, and did not."""
    used = " ".join(str(call.arguments.get(name, "")) for name in ("sector", "watchlist")).lower()
    folders = services.workspace.folders("knowledge")
    return tuple(word for word in asked.unknown if word.lower() not in used and not terms_in(word, folders))


def _terms(services: Services, asked: _Question) -> Sequence[Term]:
    return terms_in(asked.undated, services.workspace.folders("knowledge"))
