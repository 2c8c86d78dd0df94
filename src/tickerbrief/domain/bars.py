"""Daily price history."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic_core import core_schema

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Days = NDArray[np.datetime64]

COLUMNS = ("open", "high", "low", "close", "adj_close", "volume", "dividend", "split", "provisional")


@dataclass(frozen=True, slots=True, eq=False)
class Bars:
    """Completed sessions, oldest first, never empty.

    Prices are split-adjusted and in the quoted unit; only `adj_close` is also adjusted for dividends.
    All are finite and positive, but see `closes_only`. A volume that is not known is NaN.
    """

    days: Days
    open: Floats
    high: Floats
    low: Floats
    close: Floats
    adj_close: Floats
    volume: Floats
    dividend: Floats  # cash per share going ex that day, else 0
    split: Floats  # new shares per old share that day, else 0
    provisional: Flags  # built from a quote or a close alone, until a chart confirms it
    version: int | None = None  # the stored version that these rows are a span of

    def __len__(self) -> int:
        return len(self.days)

    @property
    def closes_only(self) -> bool:
        """Whether it has had no chart yet. Its older bars then have NaN for open, high and low, and no events."""
        return bool(np.isnan(self.high[0]))

    def day(self, index: int) -> date:
        day: date = self.days[index].item()
        return day

    def between(self, first: date | None, last: date | None) -> "Bars | None":
        """Return the sessions from `first` to `last`, both included, or None when there are none."""
        start = 0 if first is None else int(np.searchsorted(self.days, np.datetime64(first)))
        stop = len(self) if last is None else int(np.searchsorted(self.days, np.datetime64(last), side="right"))
        if start >= stop:
            return None
        return replace(self, **{name: getattr(self, name)[start:stop] for name in ("days", *COLUMNS)})

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> core_schema.CoreSchema:
        # A record holds a reference to its bars, never a copy: the store passes the two translations as context.
        return core_schema.with_info_plain_validator_function(
            lambda reference, info: info.context(reference),
            serialization=core_schema.plain_serializer_function_ser_schema(
                lambda bars, info: info.context(bars), info_arg=True
            ),
        )
