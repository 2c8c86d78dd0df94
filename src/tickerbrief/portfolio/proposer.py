"""Letting the chat model choose a search's next variant. It picks from a list, and produces no figure."""

import json
from collections.abc import Mapping, Sequence

from tickerbrief.domain.judgement import Prompt
from tickerbrief.models.prompts import render_prompt
from tickerbrief.portfolio.search import Proposer
from tickerbrief.portfolio.strategies import Strategy
from tickerbrief.services.bundle import Services

_SYSTEM = "You choose the next trading rule to test. Reply with JSON only."
_SCORES_SHOWN = 8
_CHOICES_A_FAMILY = 2  # keeps the prompt within the smallest context window


def model_proposer(services: Services) -> Proposer:
    """Return a proposer whose prompt names no symbol or date, since a model may remember what happened next."""

    def propose(scores: Mapping[Strategy, float], untried: Sequence[Strategy]) -> Strategy | None:
        families = dict.fromkeys(variant.name for variant in untried)
        offered = [
            variant
            for family in families
            for variant in [each for each in untried if each.name == family][:_CHOICES_A_FAMILY]
        ]
        choices = {chr(ord("A") + place): variant for place, variant in enumerate(offered)}
        best = sorted(scores.items(), key=lambda scored: -scored[1])[:_SCORES_SHOWN]
        schema = {"type": "object", "properties": {"choice": {"enum": list(choices)}}, "required": ["choice"]}
        question = render_prompt(services.workspace, "backtest_search", scores=best, choices=choices)
        reply = services.model.ask(Prompt(_SYSTEM, question, 24, json.dumps(schema))).reply
        try:
            return choices[json.loads(reply)["choice"]]
        except (ValueError, LookupError, TypeError):
            return None

    return propose
