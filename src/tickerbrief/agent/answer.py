"""An answer, made from its record alone. Code writes every result; a model's prose is added only once screened."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from tickerbrief.agent import intents
from tickerbrief.agent.calls import Step
from tickerbrief.agent.result_text import comparison_lines, result_lines
from tickerbrief.agent.tools import Assessment, Explanation, News, StockSnapshot
from tickerbrief.analysis.facts import inputs_of
from tickerbrief.domain import figures
from tickerbrief.domain.document import Document, message
from tickerbrief.domain.judgement import Exchange, Rejection, Stance
from tickerbrief.domain.market import Snapshot
from tickerbrief.research.compose import grounded_only
from tickerbrief.research.questions import REFUSAL, asks_for_advice, printable
from tickerbrief.runs.kinds import RunKind, RunLabel
from tickerbrief.verify.claims.screening import Screened, screen_prose

_NOT_COVERED = "Only stocks and ETFs are covered: not crypto, currencies or futures."
_NOTHING_FOUND = (
    "Nothing was found for that. Ask about a stock or an ETF (“Why did NVDA fall?”), "
    "a term (“What is a P/E ratio?”), the news, or your digests."
)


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
    prose, results = screened(record), [step.result for step in record.steps if step.result]
    blocks = ["\n".join(block) for block in _result_blocks(record)]
    if prose.text and record.prose:
        blocks.insert(0, f"{prose.text}\n  (Written by {record.prose.model}; its figures were checked by code.)")
    if not blocks and intents.NOT_COVERED.search(record.question):
        blocks.append(_NOT_COVERED)
    if asks_for_advice(record.asked):
        evidence = (
            " Here is the evidence."
            if record.snapshots
            else ""
            if blocks
            else " Name a stock or an ETF to see its figures."
        )
        blocks.insert(0, REFUSAL + evidence)
    blocks += _pointers(record)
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


def _label(record: AskRecord, answer: Answer) -> RunLabel:
    return RunLabel(record.run, record.question, record.snapshots[0].session if record.snapshots else None)


ASK = RunKind("ask", AskRecord, Answer, compose, _label)


def screened(record: AskRecord) -> Screened:
    """Return the model's prose, less the sentences that the claim checker withholds."""
    if not (record.prose and record.prose.reply):
        return Screened("")
    subject, *others = (inputs_of(one, record.benchmark) for one in record.snapshots or [Snapshot("", "unchecked")])
    news = [step.result for step in record.steps if isinstance(step.result, News)]
    prose = screen_prose(record.prose.reply, subject, others, [one.title for found in news for one in found.headlines])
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


def _result_blocks(record: AskRecord) -> list[tuple[str, ...]]:
    """Return the lines of each result. A model's arguments are never shown, nor the errors that quote them."""
    steps = [step for step in record.steps if step.result or step.call.chosen_by == "code"]
    snapshots = list({one.symbol: one for step in steps if isinstance(one := step.result, StockSnapshot)}.values())
    blocks = [comparison_lines(snapshots, record.asked)] if len(snapshots) > 1 else []
    for step in steps:
        if not step.result:
            blocks.append([step.error])
        elif len(snapshots) < 2 or not isinstance(step.result, StockSnapshot):
            blocks.append(result_lines(step.result, record.asked))
    return list(dict.fromkeys(tuple(map(printable, block)) for block in blocks if block))


def _pointers(record: AskRecord) -> list[str]:
    """Return lines that name the commands which answer what the tools cannot."""
    lines = ["For what you hold, run: tickerbrief book show"] if intents.BOOK.search(record.asked) else []
    if intents.SCREEN.search(record.asked) and not record.steps:
        lines.append("To find companies in a sector or a theme, run: tickerbrief discover SECTOR")
    if record.snapshots and (asks_for_advice(record.asked) or intents.FILINGS.search(record.asked)):
        lines.append(f"For its scores, peers and filings, run: tickerbrief research {record.snapshots[0].symbol}")
    return lines


def _use(step: Step) -> ToolUse:
    symbol, cached = getattr(step.result, "symbol", ""), getattr(step.result, "cache_hit", False)
    return ToolUse(step.call.tool, symbol, step.call.chosen_by, cached, not step.result)
