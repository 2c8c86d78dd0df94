"""What models were asked and what they said. None of it is a market figure."""

from dataclasses import dataclass
from typing import Literal

VALUATION_LEVELS = ("Deep value", "Undervalued", "Fairly valued", "Overvalued", "Severely overvalued")
STANCE_LABELS = ("Strong Buy", "Buy", "Hold", "Sell", "Strong Sell")


@dataclass(frozen=True, slots=True)
class Prompt:
    system: str
    user: str
    max_tokens: int = 160
    schema: str = ""  # a JSON schema for the reply, as JSON text


@dataclass(frozen=True, slots=True)
class Exchange:
    """One call to the chat model. The reply is raw: it has passed no guard."""

    prompt: Prompt
    model: str
    parameters: tuple[tuple[str, float], ...] = ()
    reply: str = ""
    failure: str = ""
    cache_hit: bool = False


@dataclass(frozen=True, slots=True)
class Rejection:
    """Model text that was kept from the reader."""

    symbol: str
    text: str
    reason: str


@dataclass(frozen=True, slots=True)
class Stance:
    source: Literal["live", "local", "simulated"]
    momentum: float  # the probability of positive near-term momentum
    valuation: float | None  # the expected index into VALUATION_LEVELS
    label: str
    confidence: float
    model: str = ""


@dataclass(frozen=True, slots=True)
class SimulatorParameters:
    """What can be tuned in a simulated stance. A scan records them, so that it replays after they are fitted again."""

    intercept: float  # momentum = intercept + slope × trend
    slope: float
    margin: float  # how far the lean must pass the edge of a label's band for the label to change


@dataclass(frozen=True, slots=True)
class TripwireHit:
    phrase: str  # the reader's own words
    title: str  # the story's headline, or the filing in plain words
    url: str
    judged_by: str  # a phrase for the reader, such as "word match"
