"""A piece of research as a pure function of its record."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Literal

from tickerbrief.analysis.filings import base_form, describe, form4_line
from tickerbrief.analysis.scores import DIMENSIONS_NEEDED, PEERS_NEEDED, Conviction, Dimension, reading
from tickerbrief.domain.digest import Line
from tickerbrief.domain.figures import count, listed
from tickerbrief.domain.financials import Period
from tickerbrief.domain.judgement import Exchange, Rejection
from tickerbrief.domain.market import Fact, Gap
from tickerbrief.research.answer import answer_of, stories_since
from tickerbrief.research.arguments import Evidence, with_arguments
from tickerbrief.research.background import background_of
from tickerbrief.research.committee import Committee, convene
from tickerbrief.research.evidence import EDGAR_IS_OFF, FILING_DAYS, NEWS_DAYS, PeerGroup, ResearchInputs
from tickerbrief.research.graph import Graph, Value, in_sentence
from tickerbrief.research.questions import REFUSAL, asks_for_advice
from tickerbrief.research.record import Figure, Reported, Research, ResearchRecord
from tickerbrief.runs.kinds import RunKind, RunLabel
from tickerbrief.verify.claims.screening import Screened, screen_prose

INVALID_PLAN = "The model's plan was not valid, so the default plan ran."
_STORIES, _FILINGS, _QUARTERS, _YEARS = 5, 6, 4, 2


def graph_of(record: ResearchRecord) -> Graph:
    evidence = record.evidence
    return Graph(record.plan, evidence.snapshot, evidence.benchmark, evidence.peers.peers)


def compose(record: ResearchRecord) -> Research:
    """Return the result with every node computed afresh, so a replay also checks the values that the run reused."""
    graph = graph_of(record)
    return with_prose(record, graph, without_prose(record, graph, graph.evaluate({})))[0]


RESEARCH = RunKind("research", ResearchRecord, Research, compose, lambda _, it: RunLabel(it.run, it.symbol, it.session))


def without_prose(record: ResearchRecord, graph: Graph, values: Mapping[str, Value]) -> Research:
    """Return the result with only what code wrote."""
    evidence, plan = record.evidence, record.plan
    snapshot, instrument = evidence.snapshot, evidence.instrument
    dimensions = tuple(value.dimension for value in values.values() if value.dimension)
    whole = next((value.conviction for value in values.values() if value.conviction), None)
    failures = {"news": evidence.news.failure, "edgar": evidence.filings.failure if evidence.filings else ""}
    company = evidence.company if instrument.kind == "stock" else None
    background = background_of(snapshot, company, evidence.financials) if company else None
    near = record.nearness
    answer = answer_of(plan.question, evidence, near, record.now, dimensions, background) if near else None
    return Research(
        run=record.run,
        symbol=instrument.symbol,
        name=instrument.name,
        kind=instrument.kind,
        status=snapshot.status,
        session=graph.subject.bars.day(-1),
        currency=instrument.currency,
        question=plan.question,
        refusal=f"{REFUSAL} Here is the evidence." if asks_for_advice(plan.question) else "",
        summary=_summary(whole, snapshot.status),
        conviction=whole.score if whole else None,
        dimensions=dimensions,
        figures={name: Figure(value.label, value.text, value.known, value.fact) for name, value in values.items()},
        benchmark=evidence.benchmark.symbol if evidence.benchmark else "",
        valuation_basis=_valuation_basis(dimensions, evidence.peers, plan.peers),
        peers=evidence.peers.peers,
        narrative=None,
        grounded=None,
        withheld=0,
        committee=_committee(record, values, dimensions) if record.personas else None,
        reported=_reported(evidence),
        filings=_filings(evidence),
        filings_note=_filings_note(evidence),
        news="unavailable" if evidence.news.failure else "checked",
        stories=stories_since(evidence, NEWS_DAYS, record.now)[:_STORIES],
        notes=record.notes,
        plan=plan,
        planned_by=record.planned_by,
        reused=record.reused,
        gaps=evidence.gaps + tuple(Gap(instrument.symbol, source, why) for source, why in failures.items() if why),
        notices=(),
        background=background,
        answer=answer,
    )


def with_prose(record: ResearchRecord, graph: Graph, research: Research) -> tuple[Research, tuple[Rejection, ...]]:
    """Return the result with the model's checked words, and the sentences that were rejected."""
    others = [graph.market] if graph.market and research.benchmark != research.symbol else []
    titles = [story.title for story in (*research.stories, *(research.answer.stories if research.answer else ()))]
    screened = {
        role: screen_prose(exchange.reply, graph.subject, others, titles)
        for role, exchange in record.exchanges.items()
        if role != "planner"
    }
    # The narrator is flagged if it uses no result. Ten members' worth of that would only be noise.
    screened = {
        role: prose if role == "narrator" else grounded_only(prose, research.symbol) for role, prose in screened.items()
    }
    said = {role: prose.text for role, prose in screened.items() if prose.text}
    committee = research.committee
    if committee:
        members = tuple(
            replace(one, case=said.get(f"case {one.persona}", ""), rebuttal=said.get(f"rebuttal {one.persona}", ""))
            for one in committee.members
        )
        committee = replace(committee, members=members)
    rejected = tuple(sentence for prose in screened.values() for sentence in prose.withheld)
    planner = record.exchanges.get("planner")
    invalid = (INVALID_PLAN,) if planner and not planner.failure and record.planned_by == "default" else ()
    told = replace(
        research,
        narrative=said.get("narrator"),
        grounded=screened["narrator"].grounded if "narrator" in said else None,
        withheld=len(rejected),
        committee=committee,
        notices=invalid + model_notices(record.model_problem, record.exchanges.values(), len(rejected)),
    )
    return told, rejected


def grounded_only(prose: Screened, symbol: str) -> Screened:
    if prose.grounded or not prose.text:
        return prose
    return replace(
        prose, text="", withheld=(*prose.withheld, Rejection(symbol, prose.text, "uses none of the results"))
    )


def model_notices(problem: str, exchanges: Iterable[Exchange], withheld: int) -> tuple[str, ...]:
    notices = [problem] if problem else [f"A call to the model failed: {e.failure}." for e in exchanges if e.failure]
    if withheld:
        notices.append(f"Withheld: {count(withheld, 'sentence')} of the model's that failed the claim checker.")
    return tuple(dict.fromkeys(notices))


def _summary(whole: Conviction | None, status: str) -> str:
    if status != "ok":
        return f"Nothing is scored, since the price is {status}. The figures are those of the last good session."
    if whole is None:
        return "The plan has no conviction node."
    scored, shape = len(whole.scores), strengths(whole.dimensions)
    if whole.score is None:
        return f"There is no conviction score: it needs {DIMENSIONS_NEEDED} dimensions with data. {shape}".rstrip()
    of = f"only {scored} of {len(whole.dimensions)}" if scored < len(whole.dimensions) else scored
    return f"Conviction is {whole.score} of 100 ({reading(whole.score)}), the mean of {of} dimensions. {shape}".rstrip()


def strengths(dimensions: Sequence[Dimension]) -> str:
    ranked = sorted(((one.score, one.name) for one in dimensions if one.score is not None), key=lambda pair: -pair[0])
    sentences = []
    if ranked and ranked[0][0] > ranked[-1][0]:
        (high, best), (low, worst) = ranked[0], ranked[-1]
        sentences.append(f"It scores highest on {best} ({high}) and lowest on {worst} ({low}).")
    if missing := [one.name for one in dimensions if one.score is None]:
        sentences.append(f"Not scored, for lack of data: {listed(missing)}.")
    return " ".join(sentences)


def _valuation_basis(dimensions: Sequence[Dimension], group: PeerGroup, choice: str) -> str:
    parts = [part for one in dimensions if one.name == "valuation" for part in one.parts if part.score is not None]
    if not parts:
        return ""
    banded = [in_sentence(part.label) for part in parts if not part.by_peers]
    peers = f"{group.source} ({listed([peer.symbol for peer in group.peers], len(group.peers))})"
    if len(banded) == len(parts):
        why = group.problem or f"fewer than {PEERS_NEEDED} peers have these ratios in {peers}"
        wider = " For a wider group, use --peers sector." if group.source and choice != "sector" else ""
        return f"Valuation falls back to fixed bands, which take no account of the industry: {why}.{wider}"
    rest = f" Fixed bands score {' and '.join(banded)}, for want of a peer median." if banded else ""
    return f"Valuation is against the peers in {peers}: half their median scores 100, and twice it 0.{rest}"


def _committee(record: ResearchRecord, values: Mapping[str, Value], dimensions: Sequence[Dimension]) -> Committee:
    def facts_of(op: str) -> dict[str, Fact]:
        read = (values[node.id] for node in record.plan.nodes if node.op == op)
        return {value.metric: value.fact for value in read if value.fact}

    evidence = Evidence(dimensions, facts_of("figure"), {name: one.value for name, one in facts_of("peers").items()})
    committee = convene(record.personas, evidence.scores)
    return with_arguments(committee, evidence) if record.evidence.company else committee


def _filings(evidence: ResearchInputs) -> tuple[Line, ...]:
    symbol, filings = evidence.instrument.symbol, describe(evidence.filings.filings if evidence.filings else (), ())
    chosen = [filing for filing in filings if base_form(filing.form) != "4"][:_FILINGS]
    lines = [Line(symbol, one.text, one.url, one.filed) for one in chosen]
    lines += [replace(insiders, symbol=symbol)] if (insiders := form4_line(filings)) else []
    return tuple(sorted(lines, key=lambda line: line.day or date.min, reverse=True))


def _filings_note(evidence: ResearchInputs) -> str:
    feed = evidence.filings
    if evidence.instrument.kind == "etf":
        return "Filings and reported earnings are not read for a fund."
    if feed is None:
        return f"No filings or reported figures: {EDGAR_IS_OFF}."
    if feed.failure:
        return "Filings and reported figures are unavailable."
    if not feed.provenance:
        return "The SEC lists no company under this symbol."
    notes = [] if feed.filings else [f"No filings in the last {FILING_DAYS} days."]
    if not evidence.financials and not any(gap.source == "edgar" for gap in evidence.gaps):
        notes.append("The SEC has no reported revenue or earnings for it.")
    return " ".join(notes)


def _reported(evidence: ResearchInputs) -> tuple[Reported, ...]:
    if not (filed := evidence.financials):
        return ()

    def latest(kind: Literal["quarter", "year"], periods: Sequence[Period], most: int) -> list[Reported]:
        return [
            Reported(
                kind, one.end, filed.currency, one.revenue, _growth(one, periods), one.net_income, one.eps, one.derived
            )
            for one in reversed(periods[-most:])
        ]

    return (*latest("quarter", filed.quarters, _QUARTERS), *latest("year", filed.years, _YEARS))


def _growth(period: Period, periods: Sequence[Period]) -> float | None:
    # A fiscal year may run 52 or 53 weeks.
    before = next((one.revenue for one in periods if 357 <= (period.end - one.end).days <= 373), None)
    return (
        round((period.revenue / before - 1) * 100, 6) if period.revenue is not None and before and before > 0 else None
    )
