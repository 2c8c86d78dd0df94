"""Calling a tool by name, with arguments that nobody has checked."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from tickerbrief.agent.other_servers import Offer, ask_server
from tickerbrief.agent.toolbox import TOOLS, Result
from tickerbrief.domain.errors import TickerbriefError
from tickerbrief.services.bundle import Services

_DETAILS = ("max_results", "count", "context", "direction")


@dataclass(frozen=True, slots=True)
class Call:
    tool: str
    arguments: Mapping[str, Any]
    chosen_by: Literal["code", "model"] = "code"

    @property
    def key(self) -> tuple[str, str]:
        """What is equal for two calls that would tell the reader the same thing."""
        given = (str(value).strip() for name, value in sorted(self.arguments.items()) if value and name not in _DETAILS)
        return self.tool, " ".join(given).lower()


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


def run_call(services: Services, call: Call, offer: Offer | None = None) -> Step:
    """Return the call with its result, or with its error."""
    if offer and (other := offer.tools.get(call.tool)):
        services.progress(f"Asking {other.server}", 0, 1)
        try:
            return Step(call, ask_server(services.workspace, other, call.arguments))
        except TickerbriefError as error:
            return Step(call, error=str(error))
    if call.tool not in TOOLS:
        return Step(call, error="There is no such tool.")
    tool = TOOLS[call.tool]
    given = {name: value for name, value in call.arguments.items() if value is not None}  # models send null for none
    try:
        arguments = arguments_of(tool).model_validate(given)
    except ValidationError as error:
        return Step(call, error="; ".join(f"{problem['loc'][0]}: {problem['msg']}" for problem in error.errors()))
    # A model's arguments are never shown.
    about = f": {call.arguments['ticker']}" if call.chosen_by == "code" and call.arguments.get("ticker") else ""
    services.progress(call.tool.replace("_", " ").capitalize() + about, 0, 1)
    try:
        return Step(call, tool(services, **dict(arguments)))
    except TickerbriefError as error:
        return Step(call, error=str(error))
