"""What one list's reader has already been told."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date


@dataclass(frozen=True, slots=True)
class Told:
    """About one ticker. Each mapping gives the day after which its entry can be forgotten."""

    session: date | None = None  # the last one whose prices were covered
    news_until: date | None = None  # the session at which news, and then filings, were last checked
    filings_until: date | None = None
    signals: Mapping[str, date] = field(default_factory=dict)
    titles: Mapping[str, date] = field(default_factory=dict)
    filings: Mapping[str, date] = field(default_factory=dict)
    fired_rules: tuple[str, ...] = ()  # and not clearly false since
    known_rules: tuple[str, ...] = ()
    stance: str | None = None
    told_on: Mapping[str, date] = field(default_factory=dict)  # by a story's title, the day that it was first told
    listed: Mapping[str, date] = field(default_factory=dict)  # addresses of what was on the page, but in no push


@dataclass(frozen=True, slots=True)
class Memory:
    tickers: Mapping[str, Told] = field(default_factory=dict)

    def of(self, symbol: str) -> Told:
        return self.tickers.get(symbol) or Told()
