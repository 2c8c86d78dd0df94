"""What an operation declares, where they all are, and the one way to perform one."""

import pkgutil
import sqlite3
from collections.abc import Callable
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from typing import Any, Concatenate, Generic, Literal, ParamSpec, TypeVar

from tickerbrief.codec import json_text
from tickerbrief.domain.clock import Progress, no_progress
from tickerbrief.domain.document import Document
from tickerbrief.domain.errors import TickerbriefError
from tickerbrief.services.bundle import Services
from tickerbrief.workspace.home import Workspace, open_workspace

P = ParamSpec("P")
R = TypeVar("R")


@dataclass(frozen=True)
class Operation(Generic[P, R]):
    """One thing that a user can do. Declare it at the top level of any module of this package."""

    name: str
    # Its annotations are the operation's types, and its docstring is what a model reads about it.
    function: Callable[Concatenate[Services, P], R]
    document: Callable[[R], Document] | None = None  # None if only the MCP server offers it
    json: Callable[[R], str] = json_text
    # A step apart, after `function`: it writes pages, and returns the one that shows the result, if there is one.
    publish: Callable[[Services, R], Path | None] | None = None
    exit_status: Callable[[R], int] = lambda result: 0
    # Whether the MCP server offers it. One that "reads" may still record a run or write a page.
    tool: Literal["reads", "writes"] | None = None
    # The part of the result that the MCP server returns, if not all of it. Its return annotation is the tool's type.
    tool_result: Callable[[R], Any] | None = None
    local_arguments: tuple[str, ...] = ()  # those that the MCP server does not offer, such as a path
    opens: Callable[[Path | str | None], AbstractContextManager[Workspace]] = open_workspace


@dataclass(frozen=True, slots=True)
class Caller:
    home: Path | str | None
    progress: Progress = no_progress
    remote: bool = False  # asks over the network, so may not name a file of this machine


@dataclass(frozen=True)
class Performed(Generic[R]):
    result: R
    page: Path | None = None


def perform(operation: Operation[P, R], caller: Caller, /, *args: P.args, **kwargs: P.kwargs) -> Performed[R]:
    """Return an operation's result, having written its pages. Any failure is raised as a TickerbriefError."""
    try:
        with operation.opens(caller.home) as opened, _as_seen_by(caller, opened) as workspace:
            services = Services(workspace, caller.progress)
            result: Any = operation.function(services, *args, **kwargs)
            page = operation.publish(services, result) if operation.publish else None
    except (OSError, sqlite3.OperationalError) as error:  # a full disk, a read-only folder
        raise TickerbriefError(str(error)) from error
    return Performed(replace(result, page=str(page)) if page and hasattr(result, "page") else result, page)


def _as_seen_by(caller: Caller, workspace: Workspace) -> AbstractContextManager[Workspace]:
    return closing(replace(workspace, lists_by_path=False)) if caller.remote else nullcontext(workspace)


def all_operations() -> dict[str, Operation[Any, Any]]:
    """Return every operation by name. It imports every feature, so a command imports only the one that it needs."""
    modules = (import_module(f"{__package__}.{each.name}") for each in pkgutil.iter_modules([Path(__file__).parent]))
    return {each.name: each for module in modules for each in vars(module).values() if isinstance(each, Operation)}
