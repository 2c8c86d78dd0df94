"""The model's turn: it sees the question and the results so far, and asks for more tools or writes."""

import json
from collections.abc import Sequence
from dataclasses import replace

from langchain_core.utils.function_calling import convert_to_openai_tool

from tickerbrief.agent.answer import AskRecord
from tickerbrief.agent.calls import Call, arguments_of
from tickerbrief.agent.result_text import result_lines
from tickerbrief.agent.tools import TOOLS
from tickerbrief.domain.judgement import Exchange, Prompt
from tickerbrief.models.prompts import fit_lines, render_prompt
from tickerbrief.research.questions import asks_for_advice, for_a_model
from tickerbrief.services.bundle import Services
from tickerbrief.text.escaping import one_line
from tickerbrief.verify.guard.forbidden import is_hostile

_REPLY_TOKENS = 200
_EARLIER_QUESTIONS = 2
_SCHEMAS = [convert_to_openai_tool(arguments_of(tool)) for tool in TOOLS.values()]


def prompt_for(services: Services, record: AskRecord, earlier: Sequence[str]) -> Prompt:
    """Return the question with as many of the results so far as fit, leaving out hostile lines."""
    system = render_prompt(services.workspace, "ask")
    asked = [f"Asked before: {one}" for one in earlier[-_EARLIER_QUESTIONS:] if not asks_for_advice(one)]
    asked.append(f"Question: {for_a_model(record.asked if asks_for_advice(record.asked) else record.question)}")
    told = (result_lines(step.result, record.asked) if step.result else [step.error] for step in record.steps)
    lines = [one_line(line) for block in told for line in block if not is_hostile(line)]
    beside = "\n".join([system, json.dumps(_SCHEMAS), *asked])
    results = fit_lines(services.workspace, lines, beside=beside, reply_tokens=_REPLY_TOKENS)
    return Prompt(system, "\n".join([*["Results so far:", *results, ""] * bool(results), *asked]), _REPLY_TOKENS)


def offer_tools(services: Services, prompt: Prompt) -> tuple[Exchange, list[Call]]:
    """Return the exchange and the calls that the model asks for. With none, its reply is prose. Never raises."""
    asked = Exchange(prompt, services.model.name, services.model.parameters)
    try:
        reply = services.model.ask_with_tools(prompt, _SCHEMAS)
    except Exception as error:  # each client library has errors of its own
        return replace(asked, failure=services.model.note_failure(error)), []
    wanted = json.dumps([[call["name"], call["args"]] for call in reply.tool_calls], ensure_ascii=False)
    # Half a surrogate pair cannot be stored.
    wanted, prose = (text.encode(errors="replace").decode() for text in (wanted, reply.text))
    calls = [Call(name, arguments, "model") for name, arguments in json.loads(wanted)]
    return replace(asked, reply=wanted if calls else prose), calls
