"""A watchlist, once read and validated."""

from dataclasses import dataclass
from typing import Literal

SHORT_LIST = 60  # the most tickers whose news is all read in every scan


@dataclass(frozen=True, slots=True)
class Entry:
    symbol: str
    note: str = ""
    rules: tuple[str, ...] = ()
    watch_for: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Watchlist:
    id: str
    name: str
    tickers: tuple[Entry, ...]
    schedule: str | None = None
    timezone: str = "America/New_York"
    benchmark: str = "SPY"
    notify: tuple[str, ...] | None = None  # None means every target
    rules: tuple[str, ...] = ()
    watch_for: tuple[str, ...] = ()
    quiet: Literal["short", "skip"] = "short"
    edition: Literal["daily", "weekly"] = "daily"
    discover: str | None = None

    @property
    def symbols(self) -> tuple[str, ...]:
        return tuple(entry.symbol for entry in self.tickers)

    def rules_for(self, entry: Entry) -> tuple[str, ...]:
        return tuple(dict.fromkeys(entry.rules + self.rules))

    def tripwires_for(self, entry: Entry) -> tuple[str, ...]:
        return tuple(dict.fromkeys(entry.watch_for + self.watch_for))
