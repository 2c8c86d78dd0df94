"""Ask: a conversation, and the threads that are kept."""

import secrets
from urllib.parse import urlencode

from fastapi import APIRouter
from starlette.responses import RedirectResponse, Response

from tickerbrief.operations import threads
from tickerbrief.operations.ask import ASK
from tickerbrief.web.visits import Visit

router = APIRouter()


@router.get("/ask")
def show(visit: Visit, thread: str = "", about: str = "") -> Response:
    return visit.page(
        "app/ask.html",
        title="Ask",
        thread=thread or secrets.token_hex(6),
        turns=visit.read(threads.READ, thread) if thread else [],
        threads=visit.read(threads.LIST),
        about=about,
        form=visit.unsaved_form,
    )


@router.post("/ask")
def ask(visit: Visit) -> Response:
    thread = visit.form.get("thread") or secrets.token_hex(6)
    return visit.start(ASK, "/ask?" + urlencode({"thread": thread}), thread=thread)


@router.post("/ask/forget")
def forget(visit: Visit) -> Response:
    visit.read(threads.DELETE, visit.form.get("thread", ""))
    return RedirectResponse("/ask", 303)
