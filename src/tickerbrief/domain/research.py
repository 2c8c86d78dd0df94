"""What research keeps from one run to the next."""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True, slots=True)
class Note:
    """A correction of method. With neither a symbol nor a sector, it applies to everything."""

    id: int
    text: str
    symbol: str
    sector: str  # Yahoo's key for a sector or an industry
    added: date


@dataclass(frozen=True, slots=True)
class Finding:
    """What one discovery learned of one company."""

    run: str
    topic: str
    symbol: str
    name: str
    session: date
    conviction: int | None
    learned: str
    picked: bool
