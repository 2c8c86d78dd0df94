"""Research on one company, its plan, and discovery."""

from fastapi import APIRouter
from starlette.responses import Response

from tickerbrief.domain.errors import InputError
from tickerbrief.operations.discover import DISCOVER
from tickerbrief.operations.research import RESEARCH
from tickerbrief.operations.runs import SHOW
from tickerbrief.research.pages import price_chart
from tickerbrief.research.plan import CHOICES
from tickerbrief.research.plan_file import parse_plan, plan_text
from tickerbrief.research.record import Research
from tickerbrief.research.research_document import research_document
from tickerbrief.research.topics import SECTORS
from tickerbrief.web.plan_drawing import draw_plan
from tickerbrief.web.visits import Visit

router = APIRouter()


@router.get("/research")
def show(visit: Visit) -> Response:
    run = visit.value
    document = run and research_document(run.result, price_chart(run.snapshot))
    return visit.page("app/research.html", title="Research a company", choices=CHOICES, document=document)


@router.post("/research")
def research(visit: Visit) -> Response:
    return visit.start(RESEARCH, choices={name: visit.form[name] for name in CHOICES if visit.form.get(name)})


@router.get("/research/plan")
def show_plan(visit: Visit, run: str = "") -> Response:
    """Show the plan of a run, or the one that was typed."""
    form = visit.form
    if run:
        if not isinstance(result := visit.read(SHOW, run).result, Research):
            raise InputError("That run is not research, so it has no plan.")
        _, _, without_command = plan_text(result.plan).partition("\n")
        form = {"ticker": result.symbol, "plan": without_command, "committee": "true" * bool(result.committee)}
    drawing, fault = None, ""
    try:
        drawing = draw_plan(parse_plan(form.get("plan", "")))
    except InputError as error:
        fault = f"Line {error.line}: {error}" if error.line else str(error)
    done = visit.value
    document = done and research_document(done.result, price_chart(done.snapshot))
    page = visit.page("app/plan.html", title="The plan", form=form, drawing=drawing, fault=fault, document=document)
    page.status_code = 400 if fault else page.status_code
    return page


@router.post("/research/plan")
def draw_or_run_plan(visit: Visit) -> Response:
    return show_plan(visit) if "draw" in visit.form else visit.start(RESEARCH)


@router.get("/discover")
def show_discover(visit: Visit) -> Response:
    return visit.page("app/discover.html", title="Discover", sectors=sorted(SECTORS))


@router.post("/discover")
def discover(visit: Visit) -> Response:
    return visit.start(DISCOVER)
