"""The app's routes, behind the one check of who is asking."""

import logging
import pkgutil
from importlib import import_module
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import Response

from tickerbrief.domain.errors import TickerbriefError
from tickerbrief.version import __version__
from tickerbrief.web import files, pages
from tickerbrief.web.access import OwnerOnly
from tickerbrief.web.api import api_router
from tickerbrief.web.errors import cause_of, faults_in_words, refusal, status_of
from tickerbrief.web.jobs import Jobs
from tickerbrief.web.tokens import Credentials

log = logging.getLogger(__name__)


def create_app(home: Path, credentials: Credentials, host: str = "127.0.0.1") -> FastAPI:
    """Return the app for one workspace. Each request opens that anew, so edits to its files take effect."""
    app = FastAPI(title="tickerbrief", version=__version__, openapi_url=None, redirect_slashes=False)
    app.state.home, app.state.jobs = home, Jobs(home)
    app.add_middleware(OwnerOnly, home=home, credentials=credentials, host=host)
    for kind in (HTTPException, RequestValidationError, TickerbriefError, Exception):
        app.add_exception_handler(kind, _answer_error)
    app.include_router(api_router())
    for module in pkgutil.iter_modules(pages.__path__):
        app.include_router(import_module(f"{pages.__name__}.{module.name}").router, include_in_schema=False)
    app.include_router(files.router, include_in_schema=False)
    return app


def _answer_error(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return refusal(request, error.status_code, error.detail, error.headers)
    if isinstance(error, RequestValidationError):
        return refusal(request, 422, faults_in_words(error.errors()))
    if not isinstance(error, TickerbriefError):
        log.error("This is a fault in tickerbrief.", exc_info=error)
    return refusal(request, status_of(error), cause_of(error))
