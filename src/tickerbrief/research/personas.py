"""Reading the committee's members from knowledge/personas.yaml."""

import re
from pathlib import Path

from yaml import Node

from tickerbrief.analysis.scores import BANDS
from tickerbrief.domain.errors import InputError, located, quoted
from tickerbrief.research.committee import Persona
from tickerbrief.research.yaml_fields import document, fields_of, text_of
from tickerbrief.workspace.files import read_text
from tickerbrief.workspace.yaml_nodes import line_of

# Each speaks twice at most, and that bounds a run's model calls.
MAX_PERSONAS = 5
MAX_CONCEDED = 15

_WEIGHTS = "weights: {valuation: 60, quality: 40}"


def load_personas(folders: list[Path]) -> tuple[Persona, ...]:
    path = next(file for folder in folders if (file := folder / "personas.yaml").exists())
    with located(path):
        return parse_personas(read_text(path))


def parse_personas(text: str) -> tuple[Persona, ...]:
    members = fields_of(document(text), f"value: {{{_WEIGHTS}}}")
    if not 2 <= len(members) <= MAX_PERSONAS:
        hint = "Add or remove some: this file replaces the shipped one whole."
        raise InputError(f"A committee has 2 to {MAX_PERSONAS} personas, and this has {len(members)}.", hint)
    personas = []
    for name, (line, node) in members.items():
        with located(line=line):
            personas.append(_persona(name, node))
    return tuple(personas)


def _persona(name: str, node: Node) -> Persona:
    if not re.fullmatch(r"\w{1,30}", name):
        raise InputError(f"{quoted(name)} cannot name a persona.", "Use up to 30 letters and digits.")
    keys = {key: value for key, (_, value) in fields_of(node, _WEIGHTS, ("outlook", "weights", "concedes")).items()}
    given = fields_of(keys["weights"], _WEIGHTS, BANDS) if "weights" in keys else {}
    weights = {key: _number(value, 100, f"The weight that {name} gives {key}") for key, (_, value) in given.items()}
    if not any(weights.values()):
        raise InputError(f"The persona {name!r} weighs nothing.", f"Give it weights, as in: {_WEIGHTS}")
    concedes = _number(keys["concedes"], MAX_CONCEDED, f"What {name} concedes") if "concedes" in keys else 10
    return Persona(name.replace("_", " "), text_of(keys["outlook"]) if "outlook" in keys else "", weights, concedes)


def _number(node: Node, most: int, what: str) -> float:
    text = text_of(node)
    digits = re.fullmatch(r"(\d{1,3}(?:\.\d{1,6})?|\.\d{1,6}) ?%?", text)
    if not digits or float(digits[1]) > most:
        raise InputError(f"{what} is {quoted(text)}.", f"Write a number from 0 to {most}.", line=line_of(node))
    return float(digits[1])
