"""How near in meaning some texts are to a question or a theme, by the small embeddings model if it is on disk."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from tickerbrief.domain.errors import SourceError
from tickerbrief.services.bundle import Services


@dataclass(frozen=True, slots=True)
class Nearness:
    cosines: Mapping[str, float] = field(default_factory=dict)  # by text
    problem: str = ""  # why there are none


def nearness_to(services: Services, query: str, texts: Iterable[str]) -> Nearness:
    """Return each text's cosine with the query, or why the model could not be used."""
    wanted = list(dict.fromkeys(texts))
    if not wanted:
        return Nearness()
    try:
        vectors = services.embeddings.vectors([query, *wanted])
    except SourceError as error:
        return Nearness(problem=str(error).rstrip("."))
    cosines = (vectors[1:] @ vectors[0]).tolist()
    return Nearness({text: round(cosine, 2) for text, cosine in zip(wanted, cosines, strict=True)})
