"""Research and discoveries in the report folder."""

from dataclasses import replace
from pathlib import Path

from markupsafe import Markup

from tickerbrief.analysis.catalogue import CATALOGUE
from tickerbrief.analysis.facts import inputs_of
from tickerbrief.codec import json_text
from tickerbrief.domain import figures
from tickerbrief.domain.market import Snapshot
from tickerbrief.files import file_name
from tickerbrief.render.charts import line_chart
from tickerbrief.render.pages import kept_path, open_site, write_document, write_kept_page
from tickerbrief.render.privacy import is_public, public_copy
from tickerbrief.research.discovery import Discovery
from tickerbrief.research.discovery_document import discovery_document
from tickerbrief.research.record import Research, ResearchRecord
from tickerbrief.research.research_document import research_document
from tickerbrief.store.runs import list_runs, load_record, load_result
from tickerbrief.workspace.home import Workspace

_CHART_SESSIONS = 252


def write_research(workspace: Workspace, research: Research, snapshot: Snapshot) -> Path:
    """Write the run's page and return it. A question or a note shapes all of it, so with either it is private."""
    document, path = research_document(research, price_chart(snapshot)), _research_path(research.symbol)
    title, public = _title(research), is_public(research)
    return write_kept_page(workspace.output, path, research.run, document, title=title, public=public)


def write_discovery(workspace: Workspace, discovery: Discovery) -> Path:
    """Write a topic's latest discovery as a page, Markdown and JSON, and return the page."""
    site = open_site(workspace.output)
    if site.public and discovery.screen and discovery.screen.knows_holdings:
        document = discovery_document(discovery)
        return write_document(
            workspace.output, _discovery_path(discovery.key), document, title=document.title, public=False
        )
    if site.public:
        discovery = public_copy(replace(discovery, research=tuple(map(_without_private_prose, discovery.research))))
    document = discovery_document(discovery)
    head = {"run": discovery.run, "topic": discovery.topic, "session": discovery.session}
    texts = {
        "decision.md": site.templates.render("document.md", document=document),
        "trending_companies.json": json_text(head | {"companies": discovery.trending}, "indented"),
        "research_report.json": json_text(head | {"pick": discovery.pick, "companies": discovery.research}, "indented"),
    }
    for name, text in texts.items():
        site.save(f"discover/{discovery.key}/{name}", text)
    return write_document(
        workspace.output, _discovery_path(discovery.key), document, title=document.title, public=site.public
    )


def rewrite_page(workspace: Workspace, path: str) -> None:
    """Write the research or discovery page at `path` again from its run, if that is kept."""
    db = workspace.db
    for run in list_runs(db, limit=-1):
        if run.kind == "discover" and path == _discovery_path(run.subject):
            write_discovery(workspace, load_result(db, run.id, Discovery))
            return
        if run.kind == "research" and path in (latest := _research_path(run.subject), kept_path(latest, run.id)):
            research = load_result(db, run.id, Research)
            snapshot = load_record(db, run.id, ResearchRecord).evidence.snapshot
            if path == latest:
                write_research(workspace, research, snapshot)
            else:
                document = research_document(research, price_chart(snapshot))
                write_document(workspace.output, path, document, title=_title(research), public=is_public(research))
            return


def _title(research: Research) -> str:
    """Return what tells a run from the symbol's others in the index."""
    title = f"{research.name} ({research.symbol}), {figures.day(research.session, year=True)}"
    return (
        title + ", with the committee" * bool(research.committee) + f": “{research.question}”" * bool(research.question)
    )


def _research_path(symbol: str) -> str:
    return f"research/{file_name(symbol)}.html"


def _discovery_path(key: str) -> str:
    return f"discover/{key}/decision.html"


def _without_private_prose(study: Research) -> Research:
    """Return it without the model's words if the model was given anything private, as it may have repeated that."""
    return study if is_public(study) else replace(study, narrative=None, grounded=None, committee=None)


def price_chart(snapshot: Snapshot) -> Markup:
    inputs, span = inputs_of(snapshot), slice(-_CHART_SESSIONS, None)
    series = {CATALOGUE[metric].label: inputs.series(metric)[span] for metric in ("close", "sma_50", "sma_200")}
    return line_chart(
        inputs.bars.days[span], series, label=f"{snapshot.symbol} over the last year, in {snapshot.currency}"
    )
