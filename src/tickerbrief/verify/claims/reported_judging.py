"""Holds a claim about revenue, net income or EPS against what the company reported to the SEC."""

from dataclasses import dataclass, replace
from datetime import timedelta

from tickerbrief.domain import figures
from tickerbrief.domain.financials import Period
from tickerbrief.verify.claims.fiscal_periods import NamedPeriod, end_month, filed_by, period_before, periods_meant
from tickerbrief.verify.claims.judging import HEDGED, ClaimResult, Evidence, NoData, decide, in_unit, match, unsure
from tickerbrief.verify.claims.numbers import StatedFigure

_LABELS = {"revenue": "Revenue", "net_income": "Net income", "eps": "Diluted EPS", "profit_margin": "Net margin"}
_LATEST = (NamedPeriod("quarter"), NamedPeriod("year"), NamedPeriod("trailing"))
_DUE = timedelta(45)  # a quarter is reported by then
_MARGINS = (0.0, 0.01)  # basic EPS, or a profit before minorities, is a near miss and no error


@dataclass(frozen=True, slots=True)
class ReportedClaim:
    """A value of one line of the accounts, or with `sign` its change."""

    item: str
    period: NamedPeriod | None
    figure: StatedFigure | None  # None when only the direction is told
    hedge: str = ""
    sign: int = 0
    base: NamedPeriod | None = None  # what a change is from; without `sign`, the value is this period's
    is_carried: bool = False  # the period was named in an earlier sentence


def judge_reported(data: Evidence, claim: ReportedClaim, told_in: int = 0) -> ClaimResult:
    """Return the result. It is right if so for any period that the words may mean, and wrong only if so for all.

    `told_in` is the month in which the figure is said to have been reported.
    """
    names = [claim.period] if claim.period else _LATEST[:2] if claim.sign else _LATEST
    meant = [(named, period) for named in names for period in _periods(data, named)]
    meant = [one for one in meant if not told_in or (told_in - end_month(one[1])) % 12 <= 3]
    if not meant:
        raise NoData("the SEC's figures do not cover that period")
    result = _best([_for_period(data, claim, period) for _, period in meant])
    is_sure = all(_is_surely_meant(data, claim, *one) for one in meant) and not _may_be_of_a_part(claim, meant[0][1])
    is_of_another = any(_for_period(data, claim, one).verdict == "verified" for one in _other_periods(data, claim))
    return result if is_sure and not is_of_another else unsure(result)


def _periods(data: Evidence, named: NamedPeriod) -> list[Period]:
    periods, quote = periods_meant(named, data.filed), data.inputs.snapshot.quote
    # No fourth quarter's EPS is filed, so a trailing year's is the quote's.
    return [replace(one, eps=quote.eps) for one in periods] if named.kind == "trailing" and quote else periods


def _other_periods(data: Evidence, claim: ReportedClaim) -> list[Period]:
    """Periods that the writer may have had in mind, though the words do not say so."""
    if not claim.period:
        return [*data.filed.quarters, *data.filed.years]
    latest = [period for named in _LATEST for period in _periods(data, named) if claim.is_carried]
    # A period that has only just ended may not have been reported when the text was written.
    return latest + periods_meant(claim.period, filed_by(data.filed, data.inputs.bars.day(-1) - _DUE))


def _may_be_of_a_part(claim: ReportedClaim, period: Period) -> bool:
    """After "The anvil arm did well", a small "revenue was" may be the arm's."""
    if (claim.period and not claim.is_carried) or not claim.figure or claim.figure.kind != "money" or claim.sign:
        return False
    return claim.item != "eps" and claim.figure.value < abs(_amount(claim.item, period) or 0) * 0.6


def _is_surely_meant(data: Evidence, claim: ReportedClaim, named: NamedPeriod, period: Period) -> bool:
    """A later period may have been announced and not yet filed, and a split restates an older EPS."""
    bars = data.inputs.bars
    since = bars.between(period.end, None)
    if claim.item == "eps" and since and since.split.any():
        return False
    if named.kind == "year" and named.year and not (named.basis or named.month) and end_month(period) != 12:
        return False  # "in 2025" may be the calendar's year
    recurs = 364 if named.kind == "year" or named.quarter or named.month else 91
    return bool(named.year) or bars.day(-1) < period.end + timedelta(recurs + 7)


def _best(results: list[ClaimResult]) -> ClaimResult:
    return min(results, key=lambda result: ("verified", "unverifiable", "contradicted").index(result.verdict))


def _for_period(data: Evidence, claim: ReportedClaim, period: Period) -> ClaimResult:
    def against(base: NamedPeriod) -> ClaimResult:
        is_relative = base.kind.endswith("_before")
        bases = period_before(period, base.kind, data.filed) if is_relative else periods_meant(base, data.filed)
        results = [_change(data, claim, period, one) if claim.sign else _value(data, claim, one) for one in bases]
        return _best(results or [ClaimResult("unverifiable", "the earlier period is not on file")])

    if claim.base:
        return against(claim.base)
    if not claim.sign:
        return _value(data, claim, period)
    # Growth is year on year unless it says otherwise, but its writer may have meant the quarter before.
    result = against(NamedPeriod("year_before"))
    return unsure(result) if against(NamedPeriod("quarter_before")).verdict == "verified" and claim.figure else result


def _amount(item: str, period: Period) -> float | None:
    if item == "profit_margin":
        return period.net_income / period.revenue * 100 if period.revenue and period.net_income is not None else None
    return {"revenue": period.revenue, "net_income": period.net_income, "eps": period.eps}[item]


def _says(data: Evidence, item: str, period: Period) -> str:
    length = "quarter" if (period.end - period.start).days < 200 else "year"
    amount, name = _amount(item, period), f"{_LABELS[item]} for the {length} to {period.end.day} {period.end:%b %Y}"
    if amount is None:
        return f"{name} is not on file"
    if item == "profit_margin":
        return f"{name} was {figures.percent(amount, signed=False)}"
    return f"{name} was {(figures.price if item == 'eps' else figures.money)(amount, data.filed.currency)}"


def _value(data: Evidence, claim: ReportedClaim, period: Period) -> ClaimResult:
    actual, note = _amount(claim.item, period), _says(data, claim.item, period)
    written = claim.figure and in_unit(claim.figure, data.filed.currency)
    if actual is None or not written:  # a foreign filer's figures are often given in dollars
        return ClaimResult("unverifiable", note)
    margins = HEDGED if claim.hedge or written.loose else _MARGINS
    return match(-actual if written.sign < 0 else actual, written, claim.hedge, margins, note)


def _change(data: Evidence, claim: ReportedClaim, period: Period, base: Period) -> ClaimResult:
    now, then = _amount(claim.item, period), _amount(claim.item, base)
    if now is None or then is None:
        return ClaimResult("unverifiable", _says(data, claim.item, period if now is None else base))
    if then <= 0:
        return ClaimResult("unverifiable", f"{_says(data, claim.item, base)}, from which growth has no meaning")
    growth = (now / then - 1) * 100
    note = f"{_says(data, claim.item, period)}, {figures.percent(growth)} on that to {base.end.day} {base.end:%b %Y}"
    if not claim.figure or growth * claim.sign < 0:
        return decide(growth * claim.sign > 0, True, note)
    actual = growth if claim.figure.kind == "percent" else now - then
    return match(
        abs(actual), claim.figure, claim.hedge, HEDGED if claim.hedge or claim.figure.loose else _MARGINS, note
    )
