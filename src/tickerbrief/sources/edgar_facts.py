"""Revenue, earnings and cash flow out of EDGAR's company facts.

A fact's `fy` and `fp` describe the filing that carried it, so a figure is placed by its own start and end alone.
"""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from tickerbrief.domain.financials import Financials, Period
from tickerbrief.domain.market import Provenance

# In order of preference, for one filing that gives several. The last of each are IFRS.
_REVENUE = (
    "Revenues",
    "RevenuesNetOfInterestExpense",
    "RevenueFromContractWithCustomerExcludingAssessedTax",
    "RevenueFromContractWithCustomerIncludingAssessedTax",
    "SalesRevenueNet",
    "Revenue",
)
_NET_INCOME = ("NetIncomeLoss", "ProfitLossAttributableToOwnersOfParent", "ProfitLoss")
_EPS = ("EarningsPerShareDiluted", "DilutedEarningsLossPerShare")
_OPERATING_CASH = ("NetCashProvidedByUsedInOperatingActivities", "CashFlowsFromUsedInOperatingActivities")
_CAPITAL_SPENDING = (
    "PaymentsToAcquirePropertyPlantAndEquipment",
    "PaymentsToAcquireProductiveAssets",
    "PurchaseOfPropertyPlantAndEquipmentClassifiedAsInvestingActivities",
)

# In days. Retailers' quarters run from 12 to 17 weeks.
_QUARTER, _YEAR = range(80, 121), range(350, 381)
_QUARTERS_KEPT, _YEARS_KEPT = 12, 5

_Span = tuple[date, date]


def read_financials(body: Mapping[str, Any], provenance: Provenance) -> Financials | None:
    concepts = {**body["facts"].get("ifrs-full", {}), **body["facts"].get("us-gaap", {})}
    units = [unit for name in _REVENUE + _NET_INCOME for unit in concepts.get(name, {}).get("units", {}).items()]
    if not units:
        return None
    # A foreign filer adds its latest year in dollars, for convenience; its own currency has more rows.
    currency, _ = max(units, key=lambda unit: (max((row["end"] for row in unit[1]), default=""), len(unit[1])))
    revenue, income = _by_span(concepts, _REVENUE, currency), _by_span(concepts, _NET_INCOME, currency)
    eps = _by_span(concepts, _EPS, f"{currency}/shares")
    reported = revenue.keys() | income.keys()
    revenue, income = _last_quarters(revenue) | revenue, _last_quarters(income) | income

    def periods(days: range) -> tuple[Period, ...]:
        spans = {span[1]: span for span in sorted(revenue.keys() | income.keys()) if _days(span) in days}
        return tuple(
            Period(*span, revenue.get(span), income.get(span), eps.get(span), derived=span not in reported)
            for _, span in sorted(spans.items())
        )

    # Cash flow is filed for the year so far, and never for a later quarter alone.
    cash, spent = _by_span(concepts, _OPERATING_CASH, currency), _by_span(concepts, _CAPITAL_SPENDING, currency)
    years = tuple(
        replace(year, operating_cash_flow=cash.get(span := (year.start, year.end)), capital_spending=spent.get(span))
        for year in periods(_YEAR)[-_YEARS_KEPT:]
    )
    return Financials(currency, periods(_QUARTER)[-_QUARTERS_KEPT:], years, provenance)


def _by_span(concepts: Mapping[str, Any], names: tuple[str, ...], unit: str) -> dict[_Span, float]:
    """The latest filing's value for each span, so that restatements win."""
    rows = [row for name in reversed(names) for row in concepts.get(name, {}).get("units", {}).get(unit, ())]
    return {
        (date.fromisoformat(row["start"]), date.fromisoformat(row["end"])): float(row["val"])
        for row in sorted(rows, key=lambda row: row["filed"])
        if "start" in row
    }


def _last_quarters(values: Mapping[_Span, float]) -> dict[_Span, float]:
    return {
        (so_far[1] + timedelta(days=1), year[1]): values[year] - values[so_far]
        for year in values
        if _days(year) in _YEAR
        for so_far in values
        if so_far[0] == year[0] and (year[1] - so_far[1]).days in _QUARTER
    }


def _days(span: _Span) -> int:
    return (span[1] - span[0]).days + 1
