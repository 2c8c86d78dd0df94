"""The API: each MCP tool, and `ask`, as `POST /api/NAME`."""

import asyncio
import hashlib
import inspect
from dataclasses import dataclass, is_dataclass
from functools import cache
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Header, HTTPException, Request
from pydantic import create_model
from starlette.responses import JSONResponse, Response

from tickerbrief.codec import json_text
from tickerbrief.operations.ask import ASK
from tickerbrief.operations.registry import Caller, Operation, all_operations, perform
from tickerbrief.web.arguments import arguments_model
from tickerbrief.web.jobs import Job, Step


@dataclass(frozen=True)
class Refusal:
    detail: str


@dataclass(frozen=True)
class JobState:
    id: str
    name: str
    state: Literal["running", "done", "failed"]
    steps: tuple[Step, ...]


Prefer = Annotated[str, Header(description="`respond-async` answers at once, with a job to ask for later.")]
Key = Annotated[str, Header(description="A request that is sent again with the same key is performed once.")]

_ANSWERS: dict[int | str, dict[str, Any]] = {
    202: {"model": JobState, "description": "Not ended yet. `Location` says where to ask again."},
    "4XX": {"model": Refusal, "description": "Refused, with the cause. 424 is for data that could not be had."},
}


def offered_operations() -> dict[str, Operation[Any, Any]]:
    """Return the API's operations by name."""
    tools = {name: operation for name, operation in all_operations().items() if operation.tool}
    return tools | {ASK.name: ASK}


@cache
def api_router() -> APIRouter:
    router = APIRouter(prefix="/api", responses=_ANSWERS)
    router.add_api_route("/openapi.json", _openapi, include_in_schema=False)
    router.add_api_route("/jobs/{job}", get_job, operation_id="get_job")
    for operation in offered_operations().values():
        _add_operation(router, operation)
    return router


def _openapi(request: Request) -> Response:
    components = (document := request.app.openapi())["components"]
    secured = components | {"securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}}
    return JSONResponse(document | {"components": secured, "security": [{"token": []}]})


def get_job(request: Request, job: str) -> Response:
    """A job's steps while it runs, and then its operation's own answer."""
    found = request.app.state.jobs.find(job)
    if not found or found.page:
        raise HTTPException(404, "There is no such job. Only the latest are kept, and none through a restart.")
    return _answer(found)


def _add_operation(router: APIRouter, operation: Operation[Any, Any]) -> None:
    model = arguments_model(operation)
    returned = inspect.signature(operation.tool_result or operation.function, eval_str=True).return_annotation
    is_object = is_dataclass(returned)  # as over MCP, anything else is under "result"

    async def call(request: Request, body: Any = None, prefer: Prefer = "", idempotency_key: Key = "") -> Response:
        arguments = dict(body or {})

        def work(caller: Caller) -> str:
            result = perform(operation, caller, **arguments).result
            result = operation.tool_result(result) if operation.tool_result else result
            return json_text(result if is_object else {"result": result}, "compact")

        sent = repr((operation.name, idempotency_key, arguments)).encode()
        job = request.app.state.jobs.start(operation.name, work, idempotency_key and hashlib.sha256(sent).hexdigest())
        if "respond-async" in prefer:
            return _accepted(job)
        await asyncio.wrap_future(job.ended)
        return _answer(job)

    signature = inspect.signature(call)
    needed = any(field.is_required() for field in model.model_fields.values())
    typed = signature.parameters["body"].replace(annotation=model, default=signature.empty if needed else None)
    parameters = [typed if one.name == "body" else one for one in signature.parameters.values()]
    call.__dict__["__signature__"] = signature.replace(parameters=parameters)
    router.add_api_route(
        f"/{operation.name}",
        call,
        methods=["POST"],
        name=operation.name,
        operation_id=operation.name,
        description=inspect.getdoc(operation.function),
        response_model=returned if is_object else create_model(f"{operation.name}_result", result=(returned, ...)),
    )


def _answer(job: Job) -> Response:
    if job.state == "running":
        return _accepted(job)
    if job.state == "failed":
        raise HTTPException(job.status, job.error)
    return Response(job.result, media_type="application/json")


def _accepted(job: Job) -> Response:
    state = json_text(JobState(job.id, job.name, job.state, job.steps), "compact")
    return Response(state, 202, {"Location": f"/api/jobs/{job.id}"}, "application/json")
