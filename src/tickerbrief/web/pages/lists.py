"""Lists: adding, removing and annotating tickers, and a list's own settings. The files stay the source of truth."""

from urllib.parse import urlencode

from fastapi import APIRouter
from starlette.responses import RedirectResponse, Response

from tickerbrief.domain.errors import InputError, quoted
from tickerbrief.domain.watchlist import Entry
from tickerbrief.operations import list_settings, watchlists
from tickerbrief.operations.list_settings import version_of
from tickerbrief.operations.registry import Caller, perform
from tickerbrief.operations.targets import LIST_TARGETS
from tickerbrief.web.visits import Outcome, PageVisit, Visit, outcome_of
from tickerbrief.workspace.cron import daily_cron, daily_time
from tickerbrief.workspace.yaml_edits import Value

router = APIRouter(prefix="/lists")

_MOST_SHOWN = 200


@router.get("")
def show_all(visit: Visit) -> Response:
    return visit.page("app/lists.html", title="Lists", files=visit.read(list_settings.LIST_FILES), time_of=daily_time)


@router.get("/list")
def show(visit: Visit, name: str, find: str = "") -> Response:
    opened = visit.read(list_settings.OPEN_LIST, name)
    watchlist, wanted = opened.watchlist, find.strip().lower()
    entries = [one for one in watchlist.tickers if wanted in f"{one.symbol} {opened.names.get(one.symbol, '')}".lower()]
    return visit.page(
        "app/list.html",
        title=watchlist.name,
        watchlist=watchlist,
        names=opened.names,
        entries=entries[:_MOST_SHOWN],
        more=len(entries[_MOST_SHOWN:]),
        find=find,
        targets=visit.read(LIST_TARGETS),
        version=version_of(watchlist),
        time_of=daily_time,
        form={} if visit.form.get("step") == "entry" else visit.unsaved_form,  # a ticker's rules are not the list's
    )


@router.post("/add")
def add(visit: Visit) -> Response:
    """Add what was typed, a file's symbols, or the listings that were chosen for names. The list may be new."""
    name = visit.form.get("name", "")

    def work(caller: Caller) -> Outcome:
        list_id = perform(list_settings.PREPARE_LIST, caller, name).result
        if upload := visit.uploads.get("file"):
            with upload.saved() as path:
                return outcome_of(watchlists.IMPORT, caller, path, list_id)
        if chosen := [symbol for field, symbol in visit.form.items() if field.startswith("choice-") and symbol]:
            return outcome_of(watchlists.ADD_CHOSEN, caller, list_id, chosen)
        if not (typed := visit.lines("tickers")):
            raise InputError("Nothing was added.", "Give a name or a symbol, or choose a file.")
        return outcome_of(watchlists.ADD, caller, list_id, typed, keep_unknown=False)

    pages = {"start": "/start", "lists": "/lists"}
    return visit.run(watchlists.ADD.name, work, pages.get(visit.form.get("from", ""), _address(name)))


@router.post("/list")
def save_settings(visit: Visit, name: str) -> Response:
    def work(caller: Caller) -> Outcome:
        return outcome_of(list_settings.SAVE_KEYS, caller, name, _keys(visit), visit.form.get("version", ""))

    return visit.run(list_settings.SAVE_KEYS.name, work, _address(name))


@router.post("/remove")
def remove(visit: Visit, name: str) -> Response:
    return visit.start(list_settings.REMOVE_LIST, "/lists", name=name)


@router.get("/ticker")
def show_entry(visit: Visit, name: str, symbol: str) -> Response:
    opened = visit.read(list_settings.OPEN_LIST, name)
    if not (entry := next((one for one in opened.watchlist.tickers if one.symbol == symbol), None)):
        raise InputError(f"{quoted(symbol)} is not in the list {opened.watchlist.id}.")
    return visit.page(
        "app/ticker.html",
        title=opened.names.get(symbol, symbol),
        watchlist=opened.watchlist,
        entry=entry,
        version=version_of(entry),
        form=visit.unsaved_form,
    )


@router.post("/ticker")
def save_entry(visit: Visit, name: str, symbol: str) -> RedirectResponse:
    version = visit.form.get("version", "")
    if "remove" in visit.form:
        return visit.start(list_settings.REMOVE_ENTRY, _address(name), name=name, symbol=symbol, version=version)
    note = visit.form.get("note", "").strip()
    entry = Entry(symbol, note, *map(visit.lines, ("rules", "watch_for", "aliases")))
    here = "/lists/ticker?" + urlencode({"name": name, "symbol": symbol})
    return visit.start(list_settings.SAVE_ENTRY, here, name=name, entry=entry, version=version)


def _keys(visit: PageVisit) -> dict[str, Value]:
    """Return the list's keys as its form has them. Raises InputError for a time that cannot be read."""
    form, when = visit.form, visit.form.get("schedule", "").strip()
    chosen = [field.removeprefix("notify-") for field in form if field.startswith("notify-")]
    return {
        "name": form.get("title", "").strip() or None,
        "schedule": (when if len(when.split()) > 2 else daily_cron(when)) if when else None,
        "timezone": form.get("timezone", "").strip() or None,
        "benchmark": form.get("benchmark", "").strip() or None,
        "rules": visit.lines("rules") or None,
        "watch_for": visit.lines("watch_for") or None,
        "quiet": "skip" if form.get("skip_quiet") else "short",
        "notify": None if form.get("notify", "all") == "all" else chosen,
    }


def _address(name: str) -> str:
    return "/lists/list?" + urlencode({"name": name})
