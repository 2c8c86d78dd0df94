"""How a question was understood. It is recorded, since the answer's layout depends on it."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Reading:
    kind: str = "overview"  # as in knowledge/questions.yaml
    metrics: tuple[str, ...] = ()  # those asked for
    ignores_dates: bool = False  # it names a date, and its tool knows only the present
    unused: tuple[str, ...] = ()  # words that a screen could not take into account
    cannot: Literal["", "not_covered", "no_ticker", "unread_rule"] = ""

    @property
    def is_narrow(self) -> bool:
        """Whether a figure, a date or a fund's holdings answers it."""
        return self.kind in ("figure", "next_report", "fund_holdings", "term")

    @property
    def is_advice(self) -> bool:
        return self.kind == "advice"
