"""Company or market: one session's change, split by the betas of the year before it."""

from typing import Literal

import numpy as np

from tickerbrief.analysis.catalogue import Inputs
from tickerbrief.analysis.formulas import BETA_LEAST_SESSIONS
from tickerbrief.analysis.series import SESSIONS_A_YEAR
from tickerbrief.analysis.signals import when
from tickerbrief.domain import figures
from tickerbrief.domain.bars import Floats
from tickerbrief.domain.digest import Move
from tickerbrief.domain.market import Snapshot

# Yahoo's sector keys, and the fund that stands for each in the United States.
_SECTOR_FUNDS = {
    "basic-materials": "XLB",
    "communication-services": "XLC",
    "consumer-cyclical": "XLY",
    "consumer-defensive": "XLP",
    "energy": "XLE",
    "financial-services": "XLF",
    "healthcare": "XLV",
    "industrials": "XLI",
    "real-estate": "XLRE",
    "technology": "XLK",
    "utilities": "XLU",
}


def needs_a_reason(change: float, normal: float) -> bool:
    """Return whether a day's change is large enough, for its ticker, that a reader would ask why."""
    return abs(change) >= max(2.0, 1.5 * normal)


def sector_fund(snapshot: Snapshot) -> str | None:
    listing, profile = snapshot.instrument, snapshot.profile
    in_new_york = listing and listing.kind == "stock" and listing.timezone == "America/New_York"
    return _SECTOR_FUNDS.get(profile.sector) if in_new_york and profile else None


def split_move(inputs: Inputs, index: int, benchmark: Snapshot, sector: Snapshot | None) -> Move | None:
    if benchmark.symbol == inputs.snapshot.symbol or _region(benchmark) != _region(inputs.snapshot):
        return None  # a Tokyo session has closed before New York's of the same date opens
    window, before = slice(max(0, index - SESSIONS_A_YEAR), index + 1), inputs.sessions_back(1)
    changes = inputs.with_large_dividends.series("change_1d")[window].copy()
    changes[-1] = inputs.with_dividends.series("change_1d")[index]
    market = inputs.change_of(benchmark.bars, before)[window]
    from_market = _explained(changes, market)
    if from_market is None:
        return None
    parts: dict[Literal["market", "sector", "own"], float] = {"market": float(from_market[-1])}
    if sector:
        # Only what the sector did beyond the market counts, or the market would be counted twice.
        fund = inputs.change_of(sector.bars, before)[window]
        fund_from_market = _explained(fund, market)
        from_sector = None if fund_from_market is None else _explained(changes - from_market, fund - fund_from_market)
        if from_sector is not None:
            parts["sector"] = float(from_sector[-1])
    change = float(changes[-1])
    parts["own"] = change - sum(parts.values())
    # The part that pushed hardest in the direction that the price went.
    dominant = max(parts, key=lambda name: parts[name] * (change or 1))
    sources = {"market": f" ({benchmark.symbol})", "sector": f" ({sector.symbol})" if sector else "", "own": ""}
    detail = ", ".join(f"{name}{sources[name]} {figures.percent(parts[name])}" for name in parts)
    extent = "Mostly" if abs(parts[dominant]) > abs(change) / 2 else "Partly"
    verdict = f"{extent} " + {"market": "the market", "sector": "its sector", "own": "its own move"}[dominant]
    day = inputs.bars.day(index)
    on = when(inputs, index) + (", dividend included" if inputs.bars.dividend[index] else "")
    kept = {name: round(part, 4) for name, part in parts.items()}
    return Move(
        day, round(change, 4), kept["market"], kept.get("sector"), kept["own"], dominant, f"{verdict}{on}: {detail}."
    )


def _explained(changes: Floats, factor: Floats) -> Floats | None:
    """The factor times the beta of all days but the last, which must not shape its own yardstick."""
    known = np.isfinite(changes + factor)
    y, x = changes[:-1][known[:-1]], factor[:-1][known[:-1]]
    if not known[-1] or len(x) < BETA_LEAST_SESSIONS:
        return None
    x = x - x.mean()
    return factor * float(x @ y / (x @ x)) if x @ x > 1e-9 else None


def _region(snapshot: Snapshot) -> str:
    return snapshot.instrument.timezone.partition("/")[0] if snapshot.instrument else ""
