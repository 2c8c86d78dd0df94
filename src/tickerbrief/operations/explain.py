"""Searching the glossary."""

from collections.abc import Sequence

from tickerbrief.codec import json_text
from tickerbrief.domain.document import Definition, Document, Verbatim
from tickerbrief.operations.registry import Operation
from tickerbrief.services import glossary_search
from tickerbrief.services.bundle import Services


def explain(services: Services, text: str) -> list[Definition]:
    """Return the glossary's entries that answer a question, best first."""
    return [Definition(entry.term, entry.text) for entry in glossary_search.explain(services.workspace, text)]


def _document(entries: Sequence[Definition]) -> Document:
    spaced = [block for entry in entries for block in (Verbatim(), entry)]
    return Document(blocks=spaced[1:])


EXPLAIN = Operation("explain", explain, _document, lambda entries: json_text({"entries": entries}))
