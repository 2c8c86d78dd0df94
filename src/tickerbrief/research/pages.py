"""Research and discoveries in the report folder."""

from dataclasses import replace
from pathlib import Path

from markupsafe import Markup
from pydantic_core import to_json

from tickerbrief.analysis.catalogue import CATALOGUE, Inputs
from tickerbrief.domain.market import Snapshot
from tickerbrief.report.charts import line_chart
from tickerbrief.report.files import file_name, write_atomically
from tickerbrief.report.pages import write_page
from tickerbrief.report.templates import open_templates
from tickerbrief.research.decision import decision_document
from tickerbrief.research.discovery import Discovery
from tickerbrief.research.layout import research_document
from tickerbrief.research.record import Research
from tickerbrief.workspace.home import Workspace

_CHART_SESSIONS = 252


def write_research(workspace: Workspace, research: Research, snapshot: Snapshot) -> Path:
    document, path = research_document(research), f"research/{file_name(research.symbol)}.html"
    private = bool(research.notes or research.question)
    return write_page(
        workspace,
        path,
        "site/research.html",
        title=document.title,
        private=private,
        document=document,
        chart=_chart(snapshot),
    )


def write_discovery(workspace: Workspace, discovery: Discovery) -> tuple[Path, ...]:
    """The latest discovery of each topic; earlier ones are in `runs`."""
    document, folder = decision_document(discovery), workspace.reports / "discover" / discovery.key
    studies = [replace(one, notes=()) if workspace.settings.report.public else one for one in discovery.research]
    head = {"run": discovery.run, "topic": discovery.topic, "session": discovery.session}
    files = {
        "decision.md": open_templates(workspace).render("discover.md", document=document),
        "trending_companies.json": to_json(head | {"companies": discovery.trending}, indent=2).decode(),
        "research_report.json": to_json(head | {"pick": discovery.pick, "companies": studies}, indent=2).decode(),
    }
    for name, text in files.items():
        write_atomically(folder / name, text)
    path = f"discover/{discovery.key}/decision.html"
    page = write_page(workspace, path, "site/research.html", title=document.title, document=document, chart="")
    return (page, *(folder / name for name in files))


def _chart(snapshot: Snapshot) -> Markup:
    inputs, span = Inputs(snapshot), slice(-_CHART_SESSIONS, None)
    series = {CATALOGUE[metric].label: inputs.series(metric)[span] for metric in ("close", "sma_50", "sma_200")}
    return line_chart(
        inputs.bars.days[span], series, label=f"{snapshot.symbol} over the last year, in {snapshot.currency}"
    )
