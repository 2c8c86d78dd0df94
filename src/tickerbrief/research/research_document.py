"""What a piece of research says, top to bottom."""

import re
from collections.abc import Iterable, Iterator, Sequence

from tickerbrief.analysis.scores import Dimension
from tickerbrief.domain import figures
from tickerbrief.domain.digest import Line
from tickerbrief.domain.document import (
    Block,
    Chart,
    Definition,
    Document,
    Heading,
    Item,
    ModelText,
    Paragraph,
    Subheading,
    Table,
    explained,
)
from tickerbrief.domain.market import Gap
from tickerbrief.domain.news import Story
from tickerbrief.domain.sources import source_name
from tickerbrief.research.background import Background, against_estimate, per_share
from tickerbrief.research.committee import Committee, View
from tickerbrief.research.evidence import FILING_DAYS, NEWS_DAYS
from tickerbrief.research.explanations import (
    ESTIMATES,
    REPORTED,
    explain_dimension,
    explain_node,
    explain_part,
    explain_part_score,
    explain_view,
)
from tickerbrief.research.graph import in_sentence
from tickerbrief.research.plan import TAKES
from tickerbrief.research.record import Reported, Research

NOT_ADVICE = "A score sums up past figures by a fixed formula. It is not a forecast, and not advice."
_ASKS_FOR_NEWS = re.compile(r"\b(?:why|news|happen\w*)\b", re.IGNORECASE)
_PLANNERS = {"default": "Default plan", "model": "Plan with the model's picks", "reader": "Your plan"}


def research_document(research: Research, chart: str = "") -> Document:
    """Return the report. `chart` is an SVG drawing, for its page."""
    quoted = [research.figures[name] for name in ("close", "change_1d") if name in research.figures]
    price = [f"{in_sentence(figure.label)} {figure.text}" for figure in quoted if figure.known]
    subtitle = " · ".join([figures.day(research.session, year=True), *price])
    return Document(f"{research.name} ({research.symbol})", tuple(_blocks(research, chart)), subtitle)


def _blocks(research: Research, chart: str) -> Iterator[Block]:
    if research.refusal:
        yield Paragraph(research.refusal, "notice")
    yield from _answer(research)
    news_first = bool(_ASKS_FOR_NEWS.search(research.question)) and not (research.answer and research.answer.stories)
    yield from _news(research) if news_first else ()
    if research.narrative:
        yield Heading("In the model's words")
        yield narrative_block(research)
    yield from [Heading("Overall")] * bool(research.question or research.plan.answer or research.narrative)
    yield Paragraph(research.summary)
    yield Chart(chart)
    if research.background:
        yield from _background(research.background, research.answer.findings if research.answer else ())
    if research.dimensions:
        yield Heading("The evidence")
        yield Paragraph(
            "Each figure scores 0 to 100, on the band beside it or against peers. A dimension is their mean.", "small"
        )
    for dimension in research.dimensions:
        if dimension.parts or research.kind != "etf":
            yield from _dimension(dimension, research)
    if research.committee:
        yield from _committee(research.committee, research)
    yield from _other_figures(research)
    yield from _filed(research)
    yield from () if news_first else _news(research)
    if research.notes:
        yield Heading("Your notes on method")
        yield from (Item(note.text, str(note.id)) for note in research.notes)
    plan, nodes = research.plan, figures.count(len(research.plan.nodes), "node")
    method = f"{plan.window} window, benchmark {research.benchmark or 'unavailable'}, peers: {plan.peers}"
    reuse = f"{len(plan.nodes) - len(research.reused)} computed, {len(research.reused)} reused"
    how = f"{_PLANNERS[research.planned_by]}: {method}; {nodes} ({reuse})."
    yield from closing_blocks(research.gaps, [how, *research.notices], research.run)


def _news(research: Research) -> Iterator[Block]:
    yield Heading("News")
    yield from map(story_item, research.stories)
    if research.news == "unavailable":
        yield Paragraph("News is unavailable.", "small")
    elif not research.stories:
        yield Paragraph(f"No news about it in the last {NEWS_DAYS} days.", "small")


def narrative_block(research: Research) -> Block:
    checked = "Model text, checked" if research.grounded else "Model text, not grounded (it uses none of the results)"
    return ModelText(research.narrative or "", checked)


def story_item(story: Story) -> Block:
    others = f" and {figures.count(story.sources - 1, 'other')}" if story.sources > 1 else ""
    source = f" ({story.publisher}{others})" if story.publisher else ""
    return Item(story.title + source, figures.day(story.published.date()), story.url)


def closing_blocks(gaps: Sequence[Gap], lines: Sequence[str], run: str) -> Iterator[Block]:
    if gaps:
        yield Heading("Gaps")
        yield from (Item(f"{gap.reason} ({gap.source})", gap.symbol) for gap in gaps)
    yield Heading("Method")
    yield from (Paragraph(line, "small") for line in (*lines, NOT_ADVICE, f"Run {run}."))


def _rows(research: Research, names: Sequence[str]) -> Iterator[Block]:
    chosen = [research.figures[name] for name in names]
    if rows := tuple((figure.label, figure.text) for figure in chosen if figure.known):
        known = [name for name in names if research.figures[name].known]
        how = {(place, 1): explain_node(research, name) for place, name in enumerate(known)}
        yield Table((), rows, inset=True, explanations=how)
    # A comparison that lacks a figure goes unmentioned, since that figure is named.
    nodes = [node for node in research.plan.nodes if node.id in names]
    lacking = {node.id for node in nodes if not research.figures[node.id].known}
    missing: dict[str, list[str]] = {}
    for node in nodes:
        if node.id in lacking and not lacking & set(node.inputs):
            figure = research.figures[node.id]
            missing.setdefault(figure.text, []).append(in_sentence(figure.label.removeprefix("Peers' median ")))
    for why, labels in missing.items():
        yield Paragraph(f"{why.capitalize()}: {', '.join(labels)}.", "small")


def _answer(research: Research) -> Iterator[Block]:
    if not (research.question or research.plan.answer):
        return
    yield Heading("Your question" if research.question else "Figures picked for your notes")
    if research.question:
        yield Paragraph(f"“{research.question}”")
    answer = research.answer
    if answer:
        yield from map(Paragraph, answer.findings)
        yield from _listed("In the news on this", map(story_item, answer.stories))
        yield from _listed("Filed with the SEC", map(_filing_item, answer.filings))
        yield from _listed("Legal and other troubles in the news", map(story_item, answer.adverse))
        if answer.method:
            yield Paragraph(("" if answer.stories else "No headline bears on it. ") + answer.method, "small")
    if research.plan.answer:
        yield from [Subheading("Figures that bear on it")] * bool(answer and (answer.stories or answer.filings))
        nodes = [node for node in research.plan.nodes if node.id in research.plan.answer and node.op == "figure"]
        metrics = {research.plan.metric(node) for node in nodes}
        touched = [
            one for one in research.dimensions if one.score is not None and metrics & {p.metric for p in one.parts}
        ]
        if touched:
            yield Paragraph(
                " ".join(f"{one.name.capitalize()} scores {one.score} of 100 ({one.reading})." for one in touched)
            )
        yield from _rows(research, research.plan.answer)
    elif not (research.refusal or (answer and (answer.findings or answer.stories or answer.filings))):
        yield Paragraph("No metric bears directly on it. What is known follows.", "small")


def _listed(title: str, items: Iterable[Block]) -> list[Block]:
    blocks = list(items)
    return [Subheading(title), *blocks] if blocks else []


def _filing_item(line: Line) -> Block:
    return Item(line.text, figures.day(line.day) if line.day else "", line.url)


def _background(background: Background, answered: Sequence[str]) -> Iterator[Block]:
    texts = {
        "What it does": background.business,
        "Cash flow": background.cash_flow,
        "Results against estimates": background.estimates,
        "Next report": background.next_report,
        "Analysts' consensus": background.consensus,
    }
    yield Heading("The company")
    yield from (Definition(name, text) for name, text in texts.items() if text and text not in answered)
    rows = [
        (f"{one.quarter_end:%b %Y}", *(per_share(eps, one.currency) for eps in (one.actual, one.estimate)), side)
        for one in background.quarters
        if one.estimate is not None and (side := against_estimate(one).removesuffix(" with"))
    ]
    if len(rows) > 1:
        table = Table(("Quarter to", "Earned a share", "Estimate", ""), rows, (1, 2), inset=True)
        yield explained(table, ESTIMATES, source=background.source)
    if missing := [in_sentence(name) for name, text in texts.items() if not text]:
        yield Paragraph(f"Not known: {', '.join(missing)}.", "small")


def _dimension(dimension: Dimension, research: Research) -> Iterator[Block]:
    score = "not scored" if dimension.score is None else f"{dimension.score} of 100, {dimension.reading}"
    yield Subheading(f"{dimension.name.capitalize()}: {score}", dimension.score, explain_dimension(dimension))
    rows = tuple(
        (part.label, part.shown, "" if part.score is None else f"scores {part.score}", part.against)
        for part in dimension.parts
    )
    if rows:
        how = {(place, 1): explain_part(research, part) for place, part in enumerate(dimension.parts)}
        how |= {(place, 2): explain_part_score(part) for place, part in enumerate(dimension.parts)}
        yield Table((), rows, (1,), inset=True, explanations=how)
    if dimension.missing:
        yield Paragraph(f"Not known: {', '.join(map(in_sentence, dimension.missing))}.", "small")
    if dimension.name == "valuation" and research.valuation_basis:
        yield Paragraph(research.valuation_basis, "small")


def _committee(committee: Committee, research: Research) -> Iterator[Block]:
    def weights(view: View) -> str:
        ranked = sorted(view.weights.items(), key=lambda pair: -pair[1])
        return ", ".join(f"{name} {weight:g}%" for name, weight in ranked)

    yield Heading("The committee")
    yield Paragraph(committee.synthesis, "notice" if committee.suspect_agreement else "plain")
    if committee.rebuttal_round:
        stances = len({member.opening.stance for member in committee.members if member.opening})
        apart = f"{committee.spread} points apart, with {figures.count(stances, 'stance')}"
        yield Paragraph(f"They opened {apart}, so there was one anonymous rebuttal round.")
    for member in committee.members:
        if not (member.opening and (view := member.view)):
            continue
        how = explain_view(member.persona, view, research)
        yield Subheading(f"The {member.persona} member: {view.score} of 100, {view.stance}", view.score, how)
        if said := member.argument:
            yield Item(f"Most in its favour: {said.favours}")
            yield Item(f"Most troubling: {said.troubles}")
            yield from map(Item, filter(None, (said.answers, said.would_change)))
        if member.conceded:
            yield Paragraph(f"Opened at {member.opening.score}, weighing {weights(member.opening)}.", "small")
            yield Paragraph(f"Gave {member.conceded} more weight: {weights(view)}.", "small")
        else:
            yield Paragraph(f"Weighs {weights(view)}." + (" Unmoved by the others." if member.closing else ""), "small")
        for label, text in (("Its case", member.case), ("Its rebuttal", member.rebuttal)):
            if text:
                yield ModelText(text, f"{label}, in the model's words")


def _other_figures(research: Research) -> Iterator[Block]:
    nodes = research.plan.nodes
    told = {
        "close",
        "change_1d",
        *research.plan.answer,
        *(name for node in nodes if node.op == "score" for name in node.of),
    }
    if names := [node.id for node in nodes if node.id not in told and (node.op == "compare" or node.op not in TAKES)]:
        yield Heading("Other figures")
        yield from _rows(research, names)


def _filed(research: Research) -> Iterator[Block]:
    if research.reported:
        yield Heading("Reported to the SEC")
        header = ("Period ended", "Revenue", "On a year before", "Net income", "Diluted EPS")
        table = Table(header, tuple(map(_period, research.reported)), (1, 2, 3, 4), inset=True)
        yield explained(table, REPORTED, source=source_name("edgar"))
        if any(period.derived for period in research.reported):
            yield Paragraph("* Worked out as the year less its first nine months.", "small")
    if research.kind != "etf" and (research.filings or research.filings_note):
        yield Heading(f"Filings, last {FILING_DAYS} days" if research.filings else "Filings")
        yield from map(_filing_item, research.filings)
        if research.filings_note:
            yield Paragraph(research.filings_note, "small")


def _period(period: Reported) -> tuple[str, ...]:
    return (
        f"{period.end.day} {period.end:%b %Y}, {period.period}{'*' if period.derived else ''}",
        "–" if period.revenue is None else figures.money(period.revenue, period.currency),
        "–" if period.revenue_growth is None else figures.percent(period.revenue_growth),
        "–" if period.net_income is None else figures.money(period.net_income, period.currency),
        "–" if period.eps is None else figures.price(period.eps, period.currency),
    )
