"""What is held through funds, added to what is held directly. Pure."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from tickerbrief.domain.market import FundHolding, Gap, Snapshot


@dataclass(frozen=True, slots=True)
class CompanyExposure:
    symbol: str  # empty if a fund names it without one
    value: float
    weight: float
    name: str
    direct: float
    through: Mapping[str, float]  # by fund


@dataclass(frozen=True, slots=True)
class SectorExposure:
    sector: str
    value: float
    weight: float
    direct: float


@dataclass(frozen=True, slots=True)
class FundCoverage:
    symbol: str
    value: float
    companies_seen: float  # the fraction of the fund that is in `companies`
    sectors_seen: float


@dataclass(frozen=True, slots=True)
class Exposure:
    """Values are in the base currency. A weight is a fraction of the priced positions' value, without cash."""

    companies: tuple[CompanyExposure, ...]  # largest first; each is a floor, since a fund lists only its largest
    sectors: tuple[SectorExposure, ...]
    funds: tuple[FundCoverage, ...]
    value: float
    unseen: float  # in funds, and in no company
    no_sector: float
    currency: str
    gaps: tuple[Gap, ...]
    page: str | None = None


def is_fund(snapshot: Snapshot) -> bool:
    return bool(snapshot.instrument and snapshot.instrument.kind != "stock")


def exposure_of(
    values: Mapping[str, float], snapshots: Mapping[str, Snapshot], currency: str, gaps: tuple[Gap, ...]
) -> Exposure:
    """Return the exposure of positions with these values. `snapshots` has them, and the funds that their funds hold."""
    total, funds, found = sum(values.values()), [], list(gaps)
    direct = {symbol: value for symbol, value in values.items() if not is_fund(snapshots[symbol])}
    named = {symbol: (symbol, snapshots[symbol].name) for symbol in direct}
    through: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    own_sectors: dict[str, float] = defaultdict(float)
    sectors: dict[str, float] = defaultdict(float)
    for symbol, value in values.items():
        profile = snapshots[symbol].profile
        if symbol in direct:
            if profile and profile.sector:
                own_sectors[profile.sector] += value
                sectors[profile.sector] += value
            else:
                found.append(Gap(symbol, "profile", "its sector is not known"))
            continue
        companies, weights = list(_companies(snapshots, (symbol,))), profile.sector_weights if profile else {}
        for company, fraction in companies:
            key = company.symbol or company.name
            named.setdefault(key, (company.symbol, company.name))
            through[key][symbol] += value * fraction
        for sector, weight in weights.items():
            sectors[sector] += value * weight / 100
        funds.append(FundCoverage(symbol, value, sum(part for _, part in companies), sum(weights.values()) / 100))
        if not companies:
            why = "the source lists no company in it" if profile else "its holdings could not be fetched"
            found.append(Gap(symbol, "profile", why))
    worth = {key: direct.get(key, 0) + sum(through[key].values()) for key in named}
    return Exposure(
        tuple(
            CompanyExposure(named[key][0], value, value / total, named[key][1], direct.get(key, 0), dict(through[key]))
            for key, value in _largest_first(worth)
        ),
        tuple(SectorExposure(key, value, value / total, own_sectors[key]) for key, value in _largest_first(sectors)),
        tuple(funds),
        total,
        sum(fund.value * max(0, 1 - fund.companies_seen) for fund in funds),
        max(0, total - sum(sectors.values())),
        currency,
        tuple(found),
    )


def _companies(snapshots: Mapping[str, Snapshot], within: tuple[str, ...]) -> Iterator[tuple[FundHolding, float]]:
    """Yield the companies of the last of these funds, each with its fraction of it, through the funds that it holds."""
    profile = snapshots[within[-1]].profile
    for holding in profile.holdings if profile else ():
        if holding.symbol not in snapshots or not is_fund(snapshots[holding.symbol]):
            yield holding, holding.weight / 100
        elif holding.symbol not in within:
            for company, fraction in _companies(snapshots, (*within, holding.symbol)):
                yield company, fraction * holding.weight / 100


def _largest_first(values: Mapping[str, float]) -> list[tuple[str, float]]:
    return sorted(values.items(), key=lambda pair: (-pair[1], pair[0]))
