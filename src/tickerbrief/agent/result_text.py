"""The tools' results as lines of text, which the model is shown and the answer stores."""

from collections.abc import Iterator, Sequence

from tickerbrief.agent import intents
from tickerbrief.agent.tools import Assessment, Explanation, News, PastDigests, Result, StockSnapshot
from tickerbrief.analysis.catalogue import CATALOGUE, show
from tickerbrief.domain import figures
from tickerbrief.domain.document import Document, Table
from tickerbrief.domain.sources import source_name
from tickerbrief.render.cards import sentence
from tickerbrief.render.layout import valuation_of
from tickerbrief.render.terminal import as_text
from tickerbrief.research.planner import LEVELS
from tickerbrief.stance.simulator import percent_from
from tickerbrief.text.escaping import web_url

_USUAL = (
    ("change_5d", "change_1m", "change_ytd", "change_1y"),
    ("sma_50", "sma_200", "low_52w", "high_52w"),
    ("rsi_14", "pe", "market_cap", "dividend_yield", "expense_ratio", "net_assets"),
)
_IN_THE_FIRST_LINE = ("close", "change_1d")


def result_lines(result: Result, question: str) -> list[str]:
    """Return as much of a result as the question asks for."""
    match result:
        case StockSnapshot():
            return list(_snapshot(result, question))
        case News():
            return list(_news(result))
        case Explanation():
            is_a_guess = result.entries and not intents.asks_meaning(question)
            head = ["The nearest entries in the glossary:"] if is_a_guess else []
            return head + [f"{entry.term}: {entry.text}" for entry in result.entries]
        case Assessment():
            return _stance(result)
        case PastDigests():
            return list(_digests(result))


def comparison_lines(snapshots: Sequence[StockSnapshot], question: str) -> list[str]:
    """Return a table of several tickers side by side, and what is notable of each."""
    asked = intents.figures_wanted(question)
    usual = [] if intents.is_narrow(question) else [metric for row in _USUAL for metric in row if metric not in LEVELS]
    rows = [("", *(one.symbol for one in snapshots))]
    for metric in dict.fromkeys((*_IN_THE_FIRST_LINE, *asked, *usual)):
        if metric in asked or any(metric in one.facts for one in snapshots):
            rows.append((CATALOGUE[metric].label, *(_shown(one, metric) for one in snapshots)))
    if intents.NEXT_REPORT.search(question):
        rows.append(("Next earnings", *map(_next_report, snapshots)))
    days = dict.fromkeys(figures.day(one.session, year=True) for one in snapshots)
    if len(days) > 1:
        rows.insert(1, ("Session", *(figures.day(one.session, year=True) for one in snapshots)))
    names = figures.listed([f"{one.name} ({one.symbol})" for one in snapshots])
    notes = [f"  {one.symbol}: {line}" for one in snapshots for line in _notable(one, question)]
    when = f", at the close of {next(iter(days))}" if len(days) == 1 else ""
    table = Table(rows[0], rows[1:], range(1, len(snapshots) + 1), caption=f"{names}{when}:", inset=True)
    return [*as_text(Document(blocks=[table])).split("\n"), *notes]


def _snapshot(snapshot: StockSnapshot, question: str) -> Iterator[str]:
    change = f", {_shown(snapshot, 'change_1d')} on the day" if "change_1d" in snapshot.facts else ""
    day = figures.day(snapshot.session, year=True)
    yield f"{snapshot.name} ({snapshot.symbol}) closed at {_shown(snapshot, 'close')} on {day}{change}."
    asked = [metric for metric in intents.figures_wanted(question) if metric not in _IN_THE_FIRST_LINE]
    for metric in asked:
        side = ""
        if metric in LEVELS and (gap := percent_from(snapshot.facts, metric)):
            side = f" (the close is {figures.percent(abs(gap), signed=False)} {'below' if gap < 0 else 'above'} it)"
        yield f"  {CATALOGUE[metric].label}: {_shown(snapshot, metric)}{side}"
    yield from (f"  {line}" for line in _notable(snapshot, question))
    is_open = not intents.is_narrow(question)
    for row in _USUAL if is_open else ():
        known = [metric for metric in row if metric in snapshot.facts and metric not in asked]
        if known:
            yield "  " + "; ".join(f"{CATALOGUE[metric].label} {_shown(snapshot, metric)}" for metric in known)
    if intents.NEXT_REPORT.search(question) or (is_open and snapshot.next_earnings):
        yield f"  Next earnings: {_next_report(snapshot)}"


def _notable(snapshot: StockSnapshot, question: str) -> Iterator[str]:
    if snapshot.status != "ok":
        yield f"This price is {snapshot.status}: {snapshot.reason.rstrip('.')}."
    if intents.HOLDINGS.search(question):
        held = (f"{one.symbol or one.name} {figures.percent(one.weight, signed=False)}" for one in snapshot.holdings)
        yield f"Largest holdings: {', '.join(held) or 'not known'}"
    if not intents.is_narrow(question):
        yield from map(sentence, snapshot.signals)
        # On a calm day the split is noise, unless it was asked for.
        if snapshot.move and (snapshot.signals or intents.WHY.search(question)):
            yield sentence(snapshot.move)


def _shown(snapshot: StockSnapshot, metric: str) -> str:
    return show(metric, snapshot.facts[metric]) if metric in snapshot.facts else "not known"


def _next_report(snapshot: StockSnapshot) -> str:
    if not snapshot.next_earnings:
        return "no date is known"
    return figures.day(snapshot.next_earnings, year=True) + " (estimated)" * snapshot.earnings_estimated


def _news(news: News) -> Iterator[str]:
    about = f" about {news.symbol}" if news.symbol else ""
    sources = " and ".join(map(source_name, news.source.split(", ")))
    yield f"News{about}, from {sources}:" if news.headlines else f"No recent news{about} was found."
    for headline in news.headlines:
        credit = (headline.publisher, figures.day(headline.published.date()) if headline.published else "undated")
        yield f"  • {headline.title} ({', '.join(filter(None, credit))})"
        if url := web_url(headline.url):
            yield f"    {url}"


def _stance(assessment: Assessment) -> list[str]:
    stance = assessment.stance
    valuation = "" if stance.valuation is None else f"; valuation: {valuation_of(stance).lower()}"
    return [
        f"Stance on {assessment.symbol} ({stance.source}): {stance.label}. {assessment.notice}",
        f"  Momentum {stance.momentum:.0%} positive{valuation}; confidence {stance.confidence:.0%}.",
    ]


def _digests(past: PastDigests) -> Iterator[str]:
    if not past.digests and past.symbol:
        yield f"No recent digest told of {past.symbol}."
    elif not past.digests:
        yield "There is no digest yet. Run: tickerbrief scan"
    for told in past.digests:
        subject = "" if past.symbol else f" {told.subject}"
        yield f"Your {told.watchlist} digest for {figures.day(told.session)}:{subject}"
        yield from (f"  • {line}" for line in told.lines)
