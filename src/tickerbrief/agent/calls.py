"""Calling a tool by name, with arguments that nobody has checked."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from tickerbrief.agent.tools import TOOLS, Result
from tickerbrief.domain.errors import TickerbriefError
from tickerbrief.services.bundle import Services


@dataclass(frozen=True, slots=True)
class Call:
    tool: str
    arguments: Mapping[str, Any]
    chosen_by: Literal["code", "model"] = "code"

    @property
    def key(self) -> tuple[str, str]:
        """What is equal for two calls that would tell the reader the same thing."""
        about = self.arguments.get("ticker") or self.arguments.get("query") or ""
        return self.tool, str(about).strip().lower()


@dataclass(frozen=True, slots=True)
class Step:
    call: Call
    result: Result | None = None
    error: str = ""


@cache
def arguments_of(tool: Callable[..., Any]) -> type[BaseModel]:
    """Return a model of a tool's arguments, for validation and for its schema."""
    _, *parameters = inspect.signature(tool).parameters.values()
    fields: dict[str, Any] = {p.name: (p.annotation, ... if p.default is p.empty else p.default) for p in parameters}
    config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)
    return create_model(tool.__name__, __doc__=tool.__doc__, __config__=config, **fields)


def run_call(services: Services, call: Call) -> Step:
    """Return the call with its result, or with its error."""
    if call.tool not in TOOLS:
        return Step(call, error="There is no such tool.")
    tool = TOOLS[call.tool]
    try:
        arguments = arguments_of(tool).model_validate(call.arguments)
    except ValidationError as error:
        return Step(call, error="; ".join(f"{problem['loc'][0]}: {problem['msg']}" for problem in error.errors()))
    try:
        return Step(call, tool(services, **dict(arguments)))
    except TickerbriefError as error:
        return Step(call, error=str(error))
