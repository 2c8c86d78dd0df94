"""An answer, made from its record alone. Code writes every result; a model's prose is added only once screened."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from tickerbrief.agent.calls import Step
from tickerbrief.agent.routing import named_metrics
from tickerbrief.agent.tools import Assessment, Explanation, News, PastDigests, Result, StockSnapshot
from tickerbrief.analysis.catalogue import CATALOGUE, Inputs, show
from tickerbrief.domain import figures
from tickerbrief.domain.judgement import Exchange, Rejection, Stance
from tickerbrief.domain.market import Snapshot
from tickerbrief.language.claims.checker import Screened, screen_prose
from tickerbrief.language.claims.judging import LEVELS
from tickerbrief.report.escaping import one_line, web_url
from tickerbrief.report.layout import sentence, source_name, valuation_of
from tickerbrief.research.questions import REFUSAL, asks_for_advice, metrics_asked
from tickerbrief.stance.simulator import percent_from

_USUAL = (
    ("change_5d", "change_1m", "change_ytd", "change_1y"),
    ("sma_50", "sma_200", "low_52w", "high_52w"),
    ("rsi_14", "pe", "market_cap", "dividend_yield", "expense_ratio", "net_assets"),
)
_IN_ANY_CASE = ("change_1d", "change_5d", "volume_ratio", "sma_200")
_NOTHING_FOUND = (
    "Nothing was found for that. Ask about a stock or an ETF by its symbol (“Why did NVDA fall?”), "
    "a term (“What is a P/E ratio?”), the news, or your digests."
)


@dataclass(frozen=True, slots=True)
class AskRecord:
    run: str
    question: str
    steps: tuple[Step, ...] = ()
    snapshots: tuple[Snapshot, ...] = ()  # what the prose is checked against
    benchmark: Snapshot | None = None
    choices: tuple[Exchange, ...] = ()  # the model's turns that asked for tools
    prose: Exchange | None = None
    problem: str = ""  # why the model was not used
    rejected: tuple[Rejection, ...] = ()  # for `runs show`; never read back


@dataclass(frozen=True, slots=True)
class ToolUse:
    name: str
    symbol: str
    chosen_by: Literal["code", "model"]
    cache_hit: bool
    failed: bool


@dataclass(frozen=True, slots=True)
class Answer:
    run: str
    question: str
    answer: str  # any refusal, then the model's checked prose, then the tools' results
    tools: tuple[ToolUse, ...]
    glossary: tuple[str, ...]
    stances: Mapping[str, Stance]
    withheld: int  # sentences of the model's
    notices: tuple[str, ...]


def compose(record: AskRecord) -> Answer:
    prose, results = screened(record), [step.result for step in record.steps if step.result]
    blocks = ["\n".join(block) for block in result_blocks(record)]
    if prose.text and record.prose:
        blocks.insert(0, f"{prose.text}\n  (Written by {record.prose.model}; its figures were checked by code.)")
    if asks_for_advice(record.question):
        blocks.insert(0, REFUSAL if blocks else REFUSAL.replace("Here is", "Name a stock or an ETF to see"))
    return Answer(
        record.run,
        record.question,
        "\n\n".join(blocks) or _NOTHING_FOUND,
        tuple(_use(step) for step in record.steps if step.result or step.call.chosen_by == "code"),
        tuple(dict.fromkeys(term.term for one in results if isinstance(one, Explanation) for term in one.entries)),
        {one.symbol: one.stance for one in results if isinstance(one, Assessment)},
        len(prose.withheld),
        (record.problem,) if record.problem else (),
    )


def screened(record: AskRecord) -> Screened:
    if not (record.prose and record.prose.reply):
        return Screened("")
    benchmark = record.benchmark.bars if record.benchmark else None
    subject, *others = [Inputs(one, benchmark) for one in record.snapshots] or [Inputs(Snapshot("", "unchecked"))]
    news = [step.result for step in record.steps if isinstance(step.result, News)]
    prose = screen_prose(record.prose.reply, subject, others, [one.title for found in news for one in found.headlines])
    if prose.grounded or not prose.text:
        return prose
    idle = Rejection(subject.snapshot.symbol, prose.text, "uses none of the results")
    return replace(prose, text="", withheld=(*prose.withheld, idle))


def as_text(answer: Answer) -> str:
    used = (
        use.name + f"({use.symbol})" * bool(use.symbol) + " [cached]" * use.cache_hit + " [failed]" * use.failed
        for use in answer.tools
    )
    footer = [f"Tools: {', '.join(used) or 'none'}"]
    footer += [f"Glossary: {', '.join(answer.glossary)}"] if answer.glossary else []
    if answer.withheld:
        sentences = figures.count(answer.withheld, "sentence")
        footer.append(f"Withheld: {sentences} of the model's, shown by: tickerbrief runs show {answer.run}")
    return "\n".join([answer.answer, "", *footer, *answer.notices, f"Run {answer.run}"])


def result_blocks(record: AskRecord) -> list[list[str]]:
    """A model's arguments are never shown, nor the errors that quote them."""
    pointed_to = [one for one in metrics_asked(record.question) if one in CATALOGUE and one not in _IN_ANY_CASE]
    asked = named_metrics(record.question) or pointed_to
    blocks = (
        _lines(step.result, asked) if step.result else [step.error] if step.call.chosen_by == "code" else []
        for step in record.steps
    )
    tidy = (tuple(line[: len(line) - len(line.lstrip(" "))] + one_line(line) for line in block) for block in blocks)
    return [list(block) for block in dict.fromkeys(tidy) if block]


def _use(step: Step) -> ToolUse:
    symbol, cached = getattr(step.result, "symbol", ""), getattr(step.result, "cache_hit", False)
    return ToolUse(step.call.tool, symbol, step.call.chosen_by, cached, not step.result)


def _lines(result: Result, asked: Sequence[str]) -> Iterator[str]:
    if isinstance(result, StockSnapshot):
        yield from _snapshot_lines(result, asked)
    elif isinstance(result, News):
        yield from _news_lines(result)
    elif isinstance(result, Explanation):
        yield from (f"{entry.term}: {entry.text}" for entry in result.entries)
    elif isinstance(result, Assessment):
        stance = result.stance
        valuation = "" if stance.valuation is None else f"; valuation: {valuation_of(stance).lower()}"
        yield f"Stance on {result.symbol} ({stance.source}): {stance.label}. {result.notice}"
        yield f"  Momentum {stance.momentum:.0%} positive{valuation}; confidence {stance.confidence:.0%}."
    else:
        yield from _digest_lines(result)


def _snapshot_lines(snapshot: StockSnapshot, asked: Sequence[str]) -> Iterator[str]:
    shown = {metric: show(metric, fact) for metric, fact in snapshot.facts.items()}
    change = f", {shown['change_1d']} on the day" if "change_1d" in shown else ""
    day = figures.day(snapshot.session, year=True)
    yield f"{snapshot.name} ({snapshot.symbol}) closed at {shown['close']} on {day}{change}."
    if snapshot.status != "ok":
        yield f"  This price is {snapshot.status}: {snapshot.reason.rstrip('.')}."
    first = [metric for metric in asked if metric not in ("close", "change_1d")]
    for metric in first:
        side = ""
        if metric in LEVELS and (gap := percent_from(snapshot.facts, metric)):
            side = f" (the close is {figures.percent(abs(gap), signed=False)} {'below' if gap < 0 else 'above'} it)"
        yield f"  {CATALOGUE[metric].label}: {shown.get(metric, 'not known')}{side}"
    yield from (f"  {sentence(text)}" for text in (*snapshot.signals, snapshot.move) if text)
    for row in _USUAL:
        if cells := [f"{CATALOGUE[one].label} {shown[one]}" for one in row if one in shown and one not in first]:
            yield "  " + "; ".join(cells)
    if snapshot.next_earnings:
        yield (
            f"  Next earnings: {figures.day(snapshot.next_earnings, year=True)}"
            + " (estimated)" * snapshot.earnings_estimated
        )


def _news_lines(news: News) -> Iterator[str]:
    about = f" about {news.symbol}" if news.symbol else ""
    yield f"News{about}, from {source_name(news.source)}:" if news.headlines else f"No recent news{about} was found."
    for headline in news.headlines:
        credit = (headline.publisher, figures.day(headline.published.date()) if headline.published else "undated")
        yield f"  • {headline.title} ({', '.join(filter(None, credit))})"
        if url := web_url(headline.url):
            yield f"    {url}"


def _digest_lines(past: PastDigests) -> Iterator[str]:
    if not past.digests:
        yield (
            f"No recent digest told of {past.symbol}."
            if past.symbol
            else "There is no digest yet. Run: tickerbrief scan"
        )
    for told in past.digests:
        yield f"Your {told.watchlist} digest for {figures.day(told.session)}" + (
            ":" if past.symbol else f": {told.subject}"
        )
        yield from (f"  • {line}" for line in told.lines)
