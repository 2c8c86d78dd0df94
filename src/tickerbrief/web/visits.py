"""`Visit`: all that a page's function needs of its request.

A form is posted, its work starts as a job, and the browser is sent to a page with `?job=ID`. That page shows what
was typed, and with it the job's progress, its error or its result.
"""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, ParamSpec, TypeVar

from fastapi import Depends, Request
from starlette.responses import HTMLResponse, RedirectResponse

from tickerbrief.domain.document import Document
from tickerbrief.domain.errors import InputError
from tickerbrief.files import file_name
from tickerbrief.operations.registry import Caller, Operation, perform
from tickerbrief.web.arguments import form_arguments
from tickerbrief.web.jobs import Job, Jobs, Work
from tickerbrief.web.rendering import render

P = ParamSpec("P")
R = TypeVar("R")

_QUICK_SECONDS = 0.4  # work that ends sooner is shown with no progress in between


@dataclass(frozen=True, slots=True)
class Upload:
    name: str
    content: bytes

    @contextmanager
    def saved(self) -> Iterator[Path]:
        """Yield a private, temporary copy. An InputError about it names the file as the reader does."""
        with TemporaryDirectory() as folder:
            path = Path(folder, file_name(self.name)[-100:] or "upload")
            path.write_bytes(self.content)
            try:
                yield path
            except InputError as error:
                raise InputError(error.cause, error.hint, file=error.file and self.name, line=error.line) from None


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

    def page(self, template: str, /, **context: object) -> HTMLResponse:
        """Return a page, with the status of its job's error if there is one. `context` needs a `title`."""
        status = self.job.status if self.job else 200
        shared = {"here": self.path, "job": self.job, "form": self.form}
        return HTMLResponse(render(self.home, template, **(shared | context)), status)

    def read(self, operation: Operation[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
        """Return the result of an operation that is quick and asks no outside service."""
        return perform(operation, Caller(self.home, remote=True), *args, **kwargs).result

    def start(self, operation: Operation[Any, Any], then: str = "", /, **given: object) -> RedirectResponse:
        """Start an operation with the form's fields and `given` as arguments. The job's result is an `Outcome`."""

        def work(caller: Caller) -> Outcome:
            return outcome_of(operation, caller, **form_arguments(operation, self.form, given))

        return self.run(operation.name, work, then)

    def run(self, name: str, work: Work, then: str = "") -> RedirectResponse:
        """Start any work, once however often this form is sent, and go to the page `then`: by default this one."""
        sent = repr((self.path, name, self.form, self.uploads)).encode(errors="replace")
        job = self.jobs.start(name, work, hashlib.sha256(sent).hexdigest() if "once" in self.form else "", self.form)
        job.wait(_QUICK_SECONDS)
        return RedirectResponse(f"{then or self.path}{'&' if '?' in then else '?'}job={job.id}#outcome", 303)


def outcome_of(operation: Operation[P, R], caller: Caller, /, *args: P.args, **kwargs: P.kwargs) -> Outcome:
    """Perform an operation, and return its result with its document."""
    done = perform(operation, caller, *args, **kwargs)
    return Outcome(done.result, operation.document(done.result) if operation.document else None, done.page)


async def _visit(request: Request) -> PageVisit:
    home, jobs, path = request.app.state.home, request.app.state.jobs, request.scope["path"]
    if request.method != "POST":
        job = jobs.find(request.query_params.get("job", ""))
        return PageVisit(home, jobs, path, {**request.query_params, **(job.form if job else {})}, job=job)
    fields, uploads = {}, {}
    async with request.form(max_files=1, max_fields=200, max_part_size=2_000_000) as form:
        for name, value in form.items():
            if isinstance(value, str):
                fields[name] = value.replace("\r\n", "\n")
            elif value.filename:
                uploads[name] = Upload(value.filename, await value.read())
    return PageVisit(home, jobs, path, fields, uploads)


Visit = Annotated[PageVisit, Depends(_visit)]
