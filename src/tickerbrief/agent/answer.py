"""An answer, made from its record alone. Code writes every result; a model's prose is added only once screened."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from tickerbrief.agent.calls import Step
from tickerbrief.agent.lookups.stories import FoundStories, TopNews
from tickerbrief.agent.reading import Reading
from tickerbrief.agent.tool_documents import comparison_document
from tickerbrief.agent.toolbox import result_document
from tickerbrief.agent.tools import Assessment, Explanation, News, StockSnapshot
from tickerbrief.analysis.facts import inputs_of
from tickerbrief.domain import figures
from tickerbrief.domain.document import Document, Paragraph, message
from tickerbrief.domain.judgement import Exchange, Rejection, Stance
from tickerbrief.domain.market import Snapshot
from tickerbrief.domain.news import Headline, Why
from tickerbrief.render.terminal import UNWRAPPED, as_text
from tickerbrief.research.compose import grounded_only
from tickerbrief.research.questions import REFUSAL, asks_for_advice, metrics_named, printable
from tickerbrief.runs.contents import find_each
from tickerbrief.runs.kinds import RunKind, RunLabel
from tickerbrief.store.stories import StoredStory
from tickerbrief.verify.claims.screening import Screened, screen_prose

_WHAT_IT_CAN_DO = (
    "You can ask why a stock moved on a day, how it did over a span, about its results, filings or analysts' targets,"
    " which of your stocks meet a condition, how your book is doing, what news you missed, or what a term means."
)
_NOTHING_FOUND = f"Nothing was found for that. {_WHAT_IT_CAN_DO}"
_CANNOT = {
    "not_covered": "Only stocks and ETFs are covered: not crypto, currencies or futures.",
    "no_ticker": "No stock or ETF was recognised in that. Name one, or write its symbol as $SYMBOL.",
    "unread_rule": (
        "That condition could not be read. Ask it like “Which of my stocks have a P/E under 20?”,"
        ' or give a rule: tickerbrief show screen "pe < 20"'
    ),
}
_POINTERS = {
    "change": "A question changes nothing. For that, run: tickerbrief watchlist, or: tickerbrief book",
    "discover": (
        "A question cannot search the whole market. To find companies in a sector or a theme, run:"
        " tickerbrief discover SECTOR. For a company's peers, run: tickerbrief research SYMBOL"
    ),
}
_ONLY_NOW = "That is known only as it stands now, so the dates in the question were not used."


@dataclass(frozen=True, slots=True)
class AskRecord:
    run: str
    question: str
    asked: str  # the question, or the earlier one that it asks again of another ticker
    steps: tuple[Step, ...] = ()
    snapshots: tuple[Snapshot, ...] = ()  # what the prose is checked against
    benchmark: Snapshot | None = None
    choices: tuple[Exchange, ...] = ()  # the model's turns that asked for tools
    prose: Exchange | None = None
    problem: str = ""  # why the model was not used
    rejected: tuple[Rejection, ...] = ()  # for `runs show`; never read back
    reading: Reading | None = None  # see `reading_of`
    server_problems: tuple[str, ...] = ()  # of the reader's other MCP servers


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
    """Return the answer that a record gives."""
    results = [step.result for step in record.steps if step.result]
    return Answer(
        record.run,
        record.question,
        "\n\n".join("\n".join(_lines(part)) for part in answer_parts(record)),
        tuple(_use(step) for step in record.steps if step.result or step.call.chosen_by == "code"),
        tuple(dict.fromkeys(term.term for one in results if isinstance(one, Explanation) for term in one.entries)),
        {one.symbol: one.stance for one in results if isinstance(one, Assessment)},
        len(screened(record).withheld),
        tuple(filter(None, (record.problem, *record.server_problems))),
    )


def answer_parts(record: AskRecord) -> list[Document]:
    """Return any refusal, the model's checked prose, the tools' results, and what was not answered."""
    reading, prose, parts = reading_of(record), screened(record), _result_documents(record)
    if prose.text and record.prose:
        credit = Paragraph(f"(Written by {record.prose.model}; its figures were checked by code.)", "small")
        parts.insert(0, Document(lead=prose.text, blocks=[credit]))
    if reading.cannot and not any(one.result and one.call.chosen_by == "model" for one in record.steps):
        parts.insert(0, Document(lead=_CANNOT[reading.cannot]))
    if reading.is_advice:
        what_next = "" if parts else " Name a stock or an ETF to see its figures."
        parts.insert(0, Document(lead=REFUSAL + (" Here is the evidence." if record.snapshots else what_next)))
    return [*parts, *(Document(lead=line) for line in _pointers(record))] or [Document(lead=_NOTHING_FOUND)]


def reading_of(record: AskRecord) -> Reading:
    """Return how the question was understood. A record of format 1 does not say, so its words do."""
    if record.reading:
        return record.reading
    metrics = tuple(metrics_named(record.asked))
    if asks_for_advice(record.asked):
        return Reading("advice", metrics)
    is_term = any(isinstance(step.result, Explanation) for step in record.steps)
    return Reading("term" if is_term else "figure" if metrics else "overview", metrics)


def _label(record: AskRecord, answer: Answer) -> RunLabel:
    return RunLabel(record.run, record.question, record.snapshots[0].session if record.snapshots else None)


ASK = RunKind("ask", AskRecord, Answer, compose, _label)


def screened(record: AskRecord) -> Screened:
    """Return the model's prose, less the sentences that the claim checker withholds."""
    if not (record.prose and record.prose.reply):
        return Screened("")
    subject, *others = (inputs_of(one, record.benchmark) for one in record.snapshots or [Snapshot("", "unchecked")])
    results = [step.result for step in record.steps]
    quoting: tuple[type[Headline | Why | StoredStory], ...] = (Headline, Why, StoredStory)
    prose = screen_prose(
        record.prose.reply, subject, others, [one.title for kind in quoting for one in find_each(results, kind)]
    )
    return grounded_only(prose, subject.snapshot.symbol)


def answer_document(answer: Answer) -> Document:
    """Return the answer above a footer that says how it was made."""
    used = (
        use.name + f"({use.symbol})" * bool(use.symbol) + " [cached]" * use.cache_hit + " [failed]" * use.failed
        for use in answer.tools
    )
    footer = [f"Tools: {', '.join(used) or 'none'}"]
    footer += [f"Glossary: {', '.join(answer.glossary)}"] if answer.glossary else []
    if answer.withheld:
        sentences = figures.count(answer.withheld, "sentence")
        footer.append(f"Withheld: {sentences} of the model's, shown by: tickerbrief runs show {answer.run}")
    return message(answer.answer, "", *footer, *answer.notices, f"Run {answer.run}")


def step_lines(step: Step, reading: Reading) -> list[str]:
    """Return a step's result, or else its error, as lines of text."""
    return _lines(_step_document(step, reading))


def _step_document(step: Step, reading: Reading) -> Document:
    return result_document(step.result, reading) if step.result else Document(lead=step.error)


def _lines(document: Document) -> list[str]:
    return [printable(line).rstrip() for line in as_text(document, UNWRAPPED).splitlines()]


def found_nothing(step: Step) -> bool:
    result = step.result
    if isinstance(result, News):
        return not result.headlines
    return not result.stories if isinstance(result, FoundStories | TopNews) else not result


def _result_documents(record: AskRecord) -> list[Document]:
    """Return each result. A model's arguments are never shown, nor the errors that quote them."""
    steps = [step for step in record.steps if step.result or step.call.chosen_by == "code"]
    if not all(map(found_nothing, steps)):
        steps = [step for step in steps if not (isinstance(step.result, FoundStories) and found_nothing(step))]
    snapshots = list({one.symbol: one for step in steps if isinstance(one := step.result, StockSnapshot)}.values())
    reading = reading_of(record)
    documents = (
        comparison_document(snapshots, reading)
        if len(snapshots) > 1 and isinstance(step.result, StockSnapshot)
        else _step_document(step, reading)
        for step in steps
    )
    return list({text: one for one in documents if (text := as_text(one))}.values())


def _pointers(record: AskRecord) -> list[str]:
    """Return lines that say what was not answered, and which command would."""
    reading = reading_of(record)
    lines = [_POINTERS[reading.kind]] if reading.kind in _POINTERS else []
    lines += [_ONLY_NOW] * reading.ignores_dates
    lines += [f"Not understood, so not used: {', '.join(reading.unused)}."] * bool(reading.unused)
    if record.snapshots and reading.is_advice:
        lines.append(f"For its scores, peers and filings, run: tickerbrief research {record.snapshots[0].symbol}")
    if reading.kind == "search" and all(map(found_nothing, record.steps)):
        lines.append(_WHAT_IT_CAN_DO)
    return lines


def _use(step: Step) -> ToolUse:
    symbol, cached = getattr(step.result, "symbol", ""), getattr(step.result, "cache_hit", False)
    return ToolUse(step.call.tool, symbol, step.call.chosen_by, cached, not step.result)
