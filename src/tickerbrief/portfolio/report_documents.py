"""The book's performance and exposure as documents."""

from dataclasses import replace
from functools import partial

from tickerbrief.analysis.book_returns import PERIODS
from tickerbrief.analysis.exposure import Exposure
from tickerbrief.domain.document import Document, Table, explained
from tickerbrief.domain.figures import count, day, listed, number, percent
from tickerbrief.portfolio import formulas
from tickerbrief.portfolio.book_documents import gain, in_money, known, report, share, table
from tickerbrief.portfolio.book_performance import BookPerformance

_return = partial(known, write=partial(percent, places=2))


def performance_document(result: BookPerformance) -> Document:
    whole = result.periods["all"]
    title = "Your book's performance"
    if whole.time_weighted is not None:
        title += f": {_return(whole.time_weighted)} since {day(result.began, year=True)}"
    if not result.as_of or result.value is None or result.put_in is None:
        return report(title, gaps=result.gaps)
    rows = [
        (
            PERIODS[name],
            day(each.start, year=True) if each.start else "before the book began",
            _return(each.time_weighted),
            _return(each.benchmark),
            _return(each.money_weighted),
            gain(each.gain),
        )
        for name, each in result.periods.items()
    ]
    value, put_in = (in_money(amount, result.currency) for amount in (result.value, result.put_in))
    lead = f"At the close of {day(result.as_of, year=True)} it was worth {value}, for {put_in} put in"
    lead += f", both without {listed(result.unpriced)}." if result.unpriced else "."
    if whole.money_weighted_a_year is not None:
        lead += f" Money-weighted, that is {_return(whole.money_weighted_a_year)} a year."
    notes = [
        f"Amounts are in {result.currency}. The return is time-weighted, so deposits and withdrawals do not change it;"
        " the money-weighted one counts their timing. Both are for the whole period, and include cash, fees and"
        f" recorded dividends. {result.benchmark}'s includes its dividends."
    ]
    if lacking := len(result.missing_dividends):
        lead += f" It lacks {count(lacking, 'dividend')}, which the returns leave out."
        notes.append("To record the missing dividends, before tax, run: book performance --add-dividends")
    returns = table(("Period", "From", "Return", result.benchmark, "Money-weighted", "Gain"), rows, (0, 1))
    how, ended = formulas.PERIOD | {result.benchmark: formulas.BENCHMARK}, ("To", day(result.as_of, year=True))
    returns = explained(returns, how, ended, beside=dict.fromkeys(how, ("From",)))
    return report(title, lead, [returns, _contributions(result), _dividends(result)], result.gaps, notes)


def _contributions(result: BookPerformance) -> Table:
    points = {
        PERIODS[name]: {each.symbol: each.points for each in period.contributions}
        for name, period in result.periods.items()
        if period.contributions
    }
    gains = {each.symbol: each.gain for each in result.periods["all"].contributions}
    symbols = dict.fromkeys(symbol for period in reversed(points.values()) for symbol in period)
    rows = [(one, *(gain(period.get(one)) for period in points.values()), gain(gains.get(one))) for one in symbols]
    how = dict.fromkeys(points, formulas.CONTRIBUTION) | {"Gain in all": formulas.GAIN_IN_ALL}
    return explained(table(("Holding", *how), rows, caption="Contributions, in percentage points"), how)


def _dividends(result: BookPerformance) -> Table:
    by_holding: dict[tuple[str, str], list[int]] = {}
    for place, each in enumerate(lacking := result.missing_dividends):
        by_holding.setdefault((each.symbol, each.currency), []).append(place)
    rows = [
        (
            symbol,
            number(len(places), 0),
            in_money(sum(float(lacking[place].amount) for place in places), currency),
            " to ".join(dict.fromkeys(day(lacking[places[end]].ex_date, year=True) for end in (0, -1))),
        )
        for (symbol, currency), places in sorted(by_holding.items())
    ]
    header = ("Symbol", "Dividends", "In all", "Ex-dates")
    return explained(table(header, rows, (0, 3), "Dividends that the book lacks"), formulas.MISSING_DIVIDENDS)


def exposure_document(result: Exposure, most: int | None = 25) -> Document:
    def amount(value: float) -> str:
        return number(value) if round(value, 2) else ""

    def rest(label: str, value: float, columns: int) -> list[tuple[str, ...]]:
        is_rounding = value <= result.value * 0.0005
        return [] if is_rounding else [(label, number(value), share(value / result.value), *[""] * columns)]

    shown, others = result.companies[:most], result.companies[len(result.companies[:most]) :]
    companies: list[tuple[str, ...]] = [
        (
            each.symbol or each.name,
            number(each.value),
            share(each.weight),
            amount(each.direct),
            amount(each.value - each.direct),
            ", ".join(each.through),
            each.name,
        )
        for each in shown
    ]
    companies += rest(f"{len(others)} more", sum(each.value for each in others), 4) + rest("Not seen", result.unseen, 4)
    names = {each.sector: each.sector.replace("-", " ").capitalize() for each in result.sectors}
    sectors: list[tuple[str, ...]] = [
        (
            names[each.sector],
            number(each.value),
            share(each.weight),
            amount(each.direct),
            amount(each.value - each.direct),
        )
        for each in result.sectors
    ]
    sectors += rest("None, or not known", result.no_sector, 2)
    funds = [
        (each.symbol, number(each.value), share(each.companies_seen), share(each.sectors_seen)) for each in result.funds
    ]
    lead = f"Amounts are in {result.currency}, without cash."
    if result.unseen:
        lead += (
            f" Funds list only their largest holdings, so {share(result.unseen / result.value)} of this is in no"
            " company below, and you may hold more of each than is shown."
        )
    figures = ("Value", "Weight", "Direct", "In funds")
    tables = [
        replace(
            table(("Company", *figures, "Funds", "Name"), companies, (0, 5, 6), "By company"),
            bars={each.symbol or each.name: each.weight for each in shown},
        ),
        replace(
            table(("Sector", *figures), sectors, caption="By sector"),
            bars={names[each.sector]: each.weight for each in result.sectors},
        ),
    ]
    total = in_money(result.value, result.currency)
    parts = {"Value": ("Direct", "In funds"), "Weight": ("Value",)}
    tables = [explained(each, formulas.EXPOSURE, ("All positions", total), beside=parts) for each in tables]
    seen = table(("Fund", "Value", "By company", "By sector"), funds, caption="How much of each fund could be seen")
    return report(f"What you own: {total}", lead, [*tables, explained(seen, formulas.FUND)], result.gaps)
