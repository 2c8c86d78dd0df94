"""The results of agent/tools.py as documents."""

from collections.abc import Iterator, Sequence

from tickerbrief.agent.reading import Reading
from tickerbrief.agent.tools import Assessment, Explanation, News, PastDigests, StockSnapshot
from tickerbrief.analysis.catalogue import CATALOGUE, show
from tickerbrief.domain import figures
from tickerbrief.domain.document import Block, Document, Item, Paragraph, Table
from tickerbrief.domain.news import Headline
from tickerbrief.domain.sources import source_name
from tickerbrief.render.cards import sentence
from tickerbrief.render.layout import valuation_of
from tickerbrief.research.planner import LEVELS
from tickerbrief.stance.simulator import percent_from

_USUAL = (
    ("change_5d", "change_1m", "change_ytd", "change_1y"),
    ("sma_50", "sma_200", "low_52w", "high_52w"),
    ("rsi_14", "pe", "market_cap", "dividend_yield", "expense_ratio", "net_assets"),
)
_IN_THE_FIRST_LINE = ("close", "change_1d")


def snapshot_document(snapshot: StockSnapshot, reading: Reading) -> Document:
    lead, *lines = _snapshot(snapshot, reading)
    return Document(lead=lead, blocks=[*map(_detail, lines)])


def news_document(news: News) -> Document:
    about = f" about {news.symbol}" if news.symbol else ""
    if not news.headlines:
        return Document(lead=f"No recent news{about} was found.")
    sources = " and ".join(map(source_name, news.source.split(", ")))
    return Document(lead=f"News{about}, from {sources}:", blocks=[*map(_headline, news.headlines)])


def digests_document(past: PastDigests) -> Document:
    return Document(blocks=[*_digests(past)]) if past.digests else Document(lead=_no_digest(past))


def terms_document(found: Explanation, reading: Reading) -> Document:
    head = ["The nearest entries in the glossary:"] if found.entries and reading.kind != "term" else []
    return Document(blocks=[*map(Paragraph, (*head, *(f"{entry.term}: {entry.text}" for entry in found.entries)))])


def comparison_document(snapshots: Sequence[StockSnapshot], reading: Reading) -> Document:
    """Return a table of several tickers side by side, and what is notable of each."""
    asked = reading.metrics
    usual = [] if reading.is_narrow else [metric for row in _USUAL for metric in row if metric not in LEVELS]
    rows = [("", *(one.symbol for one in snapshots))]
    for metric in dict.fromkeys((*_IN_THE_FIRST_LINE, *asked, *usual)):
        if metric in asked or any(metric in one.facts for one in snapshots):
            rows.append((CATALOGUE[metric].label, *(_shown(one, metric) for one in snapshots)))
    if reading.kind == "next_report":
        rows.append(("Next earnings", *map(_next_report, snapshots)))
    days = dict.fromkeys(figures.day(one.session, year=True) for one in snapshots)
    if len(days) > 1:
        rows.insert(1, ("Session", *(figures.day(one.session, year=True) for one in snapshots)))
    names = figures.listed([f"{one.name} ({one.symbol})" for one in snapshots])
    notes = [f"{one.symbol}: {line}" for one in snapshots for line in _notable(one, reading)]
    when = f", at the close of {next(iter(days))}" if len(days) == 1 else ""
    table = Table(rows[0], rows[1:], range(1, len(snapshots) + 1), caption=f"{names}{when}:", inset=True)
    return Document(blocks=[table, *map(_detail, notes)])


def _detail(text: str) -> Paragraph:
    return Paragraph(text, "small")


def _snapshot(snapshot: StockSnapshot, reading: Reading) -> Iterator[str]:
    change = f", {_shown(snapshot, 'change_1d')} on the day" if "change_1d" in snapshot.facts else ""
    day = figures.day(snapshot.session, year=True)
    yield f"{snapshot.name} ({snapshot.symbol}) closed at {_shown(snapshot, 'close')} on {day}{change}."
    asked = [metric for metric in reading.metrics if metric not in _IN_THE_FIRST_LINE]
    for metric in asked:
        side = ""
        if metric in LEVELS and (gap := percent_from(snapshot.facts, metric)):
            side = f" (the close is {figures.percent(abs(gap), signed=False)} {'below' if gap < 0 else 'above'} it)"
        yield f"{CATALOGUE[metric].label}: {_shown(snapshot, metric)}{side}"
    yield from _notable(snapshot, reading)
    is_open = not reading.is_narrow
    for row in _USUAL if is_open else ():
        known = [metric for metric in row if metric in snapshot.facts and metric not in asked]
        if known:
            yield "; ".join(f"{CATALOGUE[metric].label} {_shown(snapshot, metric)}" for metric in known)
    if reading.kind == "next_report" or (is_open and snapshot.next_earnings):
        yield f"Next earnings: {_next_report(snapshot)}"


def _notable(snapshot: StockSnapshot, reading: Reading) -> Iterator[str]:
    if snapshot.status != "ok":
        yield f"This price is {snapshot.status}: {snapshot.reason.rstrip('.')}."
    if reading.kind == "fund_holdings":
        held = (f"{one.symbol or one.name} {figures.percent(one.weight, signed=False)}" for one in snapshot.holdings)
        yield f"Largest holdings: {', '.join(held) or 'not known'}"
    if not reading.is_narrow:
        yield from map(sentence, snapshot.signals)
        # On a calm day the split is noise, and a question about the move has it above.
        if snapshot.move and snapshot.signals and reading.kind != "move":
            yield sentence(snapshot.move)


def _shown(snapshot: StockSnapshot, metric: str) -> str:
    return show(metric, snapshot.facts[metric]) if metric in snapshot.facts else "not known"


def _next_report(snapshot: StockSnapshot) -> str:
    if not snapshot.next_earnings:
        return "no date is known"
    return figures.day(snapshot.next_earnings, year=True) + " (estimated)" * snapshot.earnings_estimated


def _headline(headline: Headline) -> Item:
    credit = (headline.publisher, figures.day(headline.published.date()) if headline.published else "undated")
    return Item(f"{headline.title} ({', '.join(filter(None, credit))})", url=headline.url)


def stance_document(assessment: Assessment) -> Document:
    stance = assessment.stance
    valuation = "" if stance.valuation is None else f"; valuation: {valuation_of(stance).lower()}"
    sureness = f"Momentum {stance.momentum:.0%} positive{valuation}; confidence {stance.confidence:.0%}."
    lead = f"Stance on {assessment.symbol} ({stance.source}): {stance.label}. {assessment.notice}"
    return Document(lead=lead, blocks=[_detail(sureness)])


def _no_digest(past: PastDigests) -> str:
    if past.period:
        return (
            f"No digest {past.period} told of {past.symbol}." if past.symbol else f"There is no digest {past.period}."
        )
    return (
        f"No recent digest told of {past.symbol}." if past.symbol else "There is no digest yet. Run: tickerbrief scan"
    )


def _digests(past: PastDigests) -> Iterator[Block]:
    for told in past.digests:
        subject = "" if past.symbol else f" {told.subject}"
        yield Paragraph(f"Your {told.watchlist} digest for {figures.day(told.session)}:{subject}")
        yield from map(Item, told.lines)
