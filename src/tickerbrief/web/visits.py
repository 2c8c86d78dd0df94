"""`Visit`: all that a page's function needs of its request.

A form is posted, its work starts as a job, and the browser is sent to a page with `?job=ID`. That page shows what
was typed, and with it the job's progress, its error or its result.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, ParamSpec, TypeVar
from urllib.parse import unquote

from fastapi import Depends, Request
from starlette.responses import HTMLResponse, RedirectResponse

from tickerbrief.domain.document import Document
from tickerbrief.operations.registry import Caller, Operation, perform
from tickerbrief.web.arguments import form_arguments
from tickerbrief.web.jobs import Job, Jobs, Work
from tickerbrief.web.rendering import render
from tickerbrief.web.uploads import Upload

P = ParamSpec("P")
R = TypeVar("R")

_QUICK_SECONDS = 0.4  # work that ends sooner is shown with no progress in between
_LOAD_SECONDS = 1.5
_SECRETS = ("password", "url", "topic")  # fields that are never shown again


@dataclass(frozen=True, slots=True)
class Outcome:
    """The result of a job that performed one operation."""

    value: Any
    document: Document | None
    page: Path | None = None


@dataclass(frozen=True)
class PageVisit:
    home: Path
    jobs: Jobs
    path: str
    form: Mapping[str, str]  # the posted fields; on a GET, those of `job` or else the query
    uploads: Mapping[str, Upload] = field(default_factory=dict)
    job: Job | None = None  # the one that `?job=` names

    @property
    def value(self) -> Any:
        """The result of the operation that `job` performed, or None unless it is done."""
        return self.job.result.value if self.job and self.job.state == "done" else None

    @property
    def document(self) -> Document | None:
        return self.job.result.document if self.job and self.job.state == "done" else None

    @property
    def unsaved_form(self) -> Mapping[str, str]:
        """What was typed, unless it has been saved: it would only be sent again."""
        return {} if self.job and self.job.state == "done" else self.form

    def lines(self, name: str) -> tuple[str, ...]:
        """Return the lines of a field that are not blank."""
        return tuple(filter(None, map(str.strip, self.form.get(name, "").splitlines())))

    def page(self, template: str, /, **context: object) -> HTMLResponse:
        """Return a page, with the status of its job's error if there is one. `context` needs a `title`."""
        status = self.job.status if self.job else 200
        shared: dict[str, object] = {"here": self.path, "job": self.job, "form": self.form}
        if self.job and self.job.state == "running" and "once" in self.job.form:
            shared["once"] = self.job.form["once"]  # the form that is shown meanwhile is still the one that was sent
        return HTMLResponse(render(self.home, template, **(shared | context)), status)

    def read(self, operation: Operation[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
        """Return the result of an operation that is quick and asks no outside service."""
        return perform(operation, Caller(self.home, remote=True), *args, **kwargs).result

    def show(self, operation: Operation[P, Any], /, *args: P.args, **kwargs: P.kwargs) -> Document:
        """Return the document of an operation's result, for a part of a page that its script asks for."""
        return outcome_of(operation, Caller(self.home, remote=True), *args, **kwargs).document or Document()

    def load(self, operation: Operation[Any, Any]) -> "PageVisit":
        """Return this visit with a job for the operation that its page shows. The query gives the arguments."""
        if self.job:
            return self
        name = repr((operation.name, self.form))
        job = self.jobs.running(name) or self.jobs.start(name, self._work(operation, {}), "", self.form, self.path)
        job.wait(_LOAD_SECONDS)
        return replace(self, job=job.as_it_stands())

    def start(self, operation: Operation[Any, Any], then: str = "", /, **given: object) -> RedirectResponse:
        """Start an operation with the form's fields and `given` as arguments. The job's result is an `Outcome`."""
        return self.run(operation.name, self._work(operation, given), then)

    def run(self, name: str, work: Work, then: str = "") -> RedirectResponse:
        """Start any work, once however often this form is sent, and go to the page `then`: by default this one."""
        sent = repr((self.path, then, name, sorted(self.form.items()), self.uploads)).encode(errors="replace")
        key = hashlib.sha256(sent).hexdigest() if "once" in self.form else ""
        typed = {one: text for one, text in self.form.items() if one not in _SECRETS}
        job = self.jobs.start(name, work, key, typed, then or self.path, self.uploads)
        job.wait(_QUICK_SECONDS)
        return redirect_to(job)

    def _work(self, operation: Operation[Any, Any], given: Mapping[str, object]) -> Work:
        return lambda caller: outcome_of(operation, caller, **form_arguments(operation, self.form, given))


def redirect_to(job: Job) -> RedirectResponse:
    return RedirectResponse(f"{job.page}{'&' if '?' in job.page else '?'}job={job.id}#outcome", 303)


def outcome_of(operation: Operation[P, R], caller: Caller, /, *args: P.args, **kwargs: P.kwargs) -> Outcome:
    """Perform an operation, and return its result with its document."""
    done = perform(operation, caller, *args, **kwargs)
    return Outcome(done.result, operation.document(done.result) if operation.document else None, done.page)


async def _visit(request: Request) -> PageVisit:
    home, jobs, path = request.app.state.home, request.app.state.jobs, request.scope["path"]
    if request.method != "POST":
        job = jobs.find(request.query_params.get("job", ""))
        if job and path != unquote(job.page.partition("?")[0]):
            job = None  # another page's result would not fit this one
        return PageVisit(
            home, jobs, path, {**request.query_params, **(job.form if job else {})}, job=job and job.as_it_stands()
        )
    fields, uploads = {}, {}
    async with request.form(max_files=1, max_fields=200, max_part_size=2_000_000) as form:
        for name, value in form.items():
            if isinstance(value, str):
                fields[name] = value.replace("\r\n", "\n")
            elif value.filename:
                uploads[name] = Upload(value.filename, await value.read())
    return PageVisit(home, jobs, path, fields, uploads)


Visit = Annotated[PageVisit, Depends(_visit)]
