"""The first run, and the settings that it asks for: where messages go, and filings."""

from typing import Literal

from fastapi import APIRouter
from starlette.responses import Response

from tickerbrief.domain.errors import InputError, SourceError
from tickerbrief.operations import list_settings, setup, targets
from tickerbrief.operations.maintenance import NOTIFY_TEST
from tickerbrief.operations.registry import Caller, perform
from tickerbrief.web.visits import Outcome, PageVisit, Visit, outcome_of
from tickerbrief.workspace.cron import daily_time

router = APIRouter()

Step = Literal["time", "target", "test", "remove", "filings"]


@router.get("/start")
def show_start(visit: Visit) -> Response:
    mine = next((one.watchlist for one in visit.read(list_settings.LIST_FILES) if one.id == setup.FIRST_LIST), None)
    return _page(visit, "app/start.html", title="Get started", name=setup.FIRST_LIST, watchlist=mine)


@router.get("/settings")
def show_settings(visit: Visit) -> Response:
    return _page(visit, "app/settings.html", title="Messages and filings")


@router.post("/start")
@router.post("/settings")
def save(visit: Visit, step: Step) -> Response:
    label = visit.form.get("label", "")
    match step:
        case "time":
            return visit.start(list_settings.SET_TIME, name=setup.FIRST_LIST)
        case "target":
            return visit.run(targets.ADD_TARGET.name, lambda caller: _add_and_test(visit, caller))
        case "test":
            return visit.run(NOTIFY_TEST.name, lambda caller: _test(caller, label))
        case "remove":
            return visit.start(targets.REMOVE_TARGET)
        case "filings":
            return visit.start(setup.SET_FILINGS, contact=visit.form.get("contact", ""))


def _page(visit: PageVisit, template: str, **context: object) -> Response:
    shared = {"targets": visit.read(targets.LIST_TARGETS), "has_filings": visit.read(setup.HAS_FILINGS)}
    return visit.page(template, **shared, time_of=daily_time, form=visit.unsaved_form, **context)


def _add_and_test(visit: PageVisit, caller: Caller) -> Outcome:
    """Add a target and send it a test. One that the test does not reach is taken out again."""
    form, kind = visit.form, visit.form.get("kind")
    label = form.get("label", "").strip() or ("email" if kind == "email" else "phone")
    if kind == "email":
        login = (form.get(name, "") for name in ("address", "password", "server"))
        added = perform(targets.ADD_EMAIL, caller, label, *login).result
    elif kind == "ntfy" and not form.get("topic", "").strip():
        raise InputError("The topic is missing.")
    else:
        url = f"ntfys://ntfy.sh/{form['topic'].strip()}" if kind == "ntfy" else form.get("url", "")
        added = perform(targets.ADD_TARGET, caller, label, url).result
    try:
        return _test(caller, added.label)
    except SourceError as error:
        perform(targets.REMOVE_TARGET, caller, added.label)
        raise SourceError(f"{error} Nothing was saved.") from None


def _test(caller: Caller, label: str) -> Outcome:
    tested = outcome_of(NOTIFY_TEST, caller, [label])
    if not (delivery := tested.value[0]).sent:
        raise SourceError(f"The test was not sent to {delivery.target}. {delivery.reason}")
    return tested
