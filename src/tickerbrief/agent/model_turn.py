"""The model's turn: it sees the question and the results so far, and asks for more tools or writes."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from langchain_core.utils.function_calling import convert_to_openai_tool

from tickerbrief.agent.answer import AskRecord, reading_of, step_lines
from tickerbrief.agent.calls import Call, arguments_of
from tickerbrief.agent.other_servers import Offer
from tickerbrief.agent.periods import market_day
from tickerbrief.agent.toolbox import TOOLS
from tickerbrief.domain.figures import day
from tickerbrief.domain.judgement import Exchange, Prompt
from tickerbrief.models.prompts import fit_lines, render_prompt
from tickerbrief.research.questions import asks_for_advice, for_a_model
from tickerbrief.services.bundle import Services
from tickerbrief.text.escaping import one_line, web_url
from tickerbrief.verify.guard.forbidden import is_hostile

_REPLY_TOKENS = 200
_EARLIER_QUESTIONS = 2
_KEPT_KEYS = ("type", "description", "enum", "items")


def _schema(tool: Callable[..., Any]) -> dict[str, Any]:
    """Return a tool's schema without defaults and limits, so that all the tools fit a small context window."""
    schema = convert_to_openai_tool(arguments_of(tool))
    for argument in schema["function"]["parameters"]["properties"].values():
        argument.update(argument.pop("anyOf", [{}])[0])
        for key in set(argument) - set(_KEPT_KEYS):
            del argument[key]
    return schema


_SCHEMAS = [_schema(tool) for tool in TOOLS.values()]


def prompt_for(services: Services, record: AskRecord, earlier: Sequence[str], offer: Offer) -> Prompt:
    """Return the question with as many of the results so far as fit, leaving out hostile lines."""
    system = render_prompt(services.workspace, "ask")
    asked = [f"Asked before: {one}" for one in earlier[-_EARLIER_QUESTIONS:] if not asks_for_advice(one)]
    asked.append(f"Today is {day(market_day(services.now), year=True)}.")
    asked.append(f"Question: {for_a_model('') if reading_of(record).is_advice else record.question}")
    told = (step_lines(step, reading_of(record)) for step in record.steps)
    lines = [
        one_line(line) for block in told for line in block if line and not (web_url(line.strip()) or is_hostile(line))
    ]
    beside = "\n".join([system, json.dumps([*_SCHEMAS, *offer.schemas], separators=(",", ":")), *asked])
    results = fit_lines(services.workspace, lines, beside=beside, reply_tokens=_REPLY_TOKENS)
    return Prompt(system, "\n".join([*["Results so far:", *results, ""] * bool(results), *asked]), _REPLY_TOKENS)


def offer_tools(services: Services, prompt: Prompt, offer: Offer) -> tuple[Exchange, list[Call]]:
    """Return the exchange and the calls that the model asks for. With none, its reply is prose. Never raises."""
    asked = Exchange(prompt, services.model.name, services.model.parameters)
    try:
        reply = services.model.ask_with_tools(prompt, [*_SCHEMAS, *offer.schemas])
    except Exception as error:  # each client library has errors of its own
        return replace(asked, failure=services.model.note_failure(error)), []
    wanted = json.dumps([[call["name"], _unwrapped(call["args"])] for call in reply.tool_calls], ensure_ascii=False)
    # Half a surrogate pair cannot be stored.
    wanted, prose = (text.encode(errors="replace").decode() for text in (wanted, reply.text))
    calls = [Call(name, arguments, "model") for name, arguments in json.loads(wanted)]
    return replace(asked, reply=wanted if calls else prose), calls


def _unwrapped(arguments: dict[str, Any]) -> dict[str, Any]:
    """Return the arguments proper. Ollama passes on a small model's whole call if that misnames its "name"."""
    inner = arguments.get("arguments", arguments.get("parameters"))
    return inner if "type" in arguments and isinstance(inner, dict) else arguments
