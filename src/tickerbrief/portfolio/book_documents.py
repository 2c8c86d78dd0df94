"""The book's results as documents."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from decimal import Decimal

from tickerbrief.domain.document import Document, Table, explained
from tickerbrief.domain.figures import count, day, listed, major_currency, number, percent, price
from tickerbrief.domain.market import Gap
from tickerbrief.portfolio import formulas
from tickerbrief.portfolio.decisions import Decision, Review
from tickerbrief.portfolio.gaps import gap_lines
from tickerbrief.portfolio.risk import Concentration, Risk, Sizing
from tickerbrief.portfolio.statement import Statement

NOT_KNOWN = "–"
_MATRIX_UP_TO = 10
_POSITION_INPUTS = {
    "Value": ("Shares", "Close"),
    "Weight": ("Value",),
    "Unrealised": ("Value", "Cost"),
    "Gain": ("Unrealised", "Cost"),
}


def table(
    header: Sequence[str], rows: Sequence[Sequence[str]], words: Sequence[int] = (0,), caption: str = ""
) -> Table:
    """Return a table in which every column holds figures, but for those at `words`."""
    return Table(header, rows, [at for at in range(len(header)) if at not in words], caption)


def report(
    title: str, lead: str = "", tables: Sequence[Table] = (), gaps: Sequence[Gap] = (), notes: Sequence[str] = ()
) -> Document:
    """Return a document of tables, which warns of each gap."""
    return Document(title, tables, lead=lead, warnings=gap_lines(gaps), notes=notes)


def known(value: float | Decimal | None, write: Callable[[float], str] = number) -> str:
    return NOT_KNOWN if value is None else write(float(value))


def share(fraction: float | None) -> str:
    return known(fraction, lambda value: level(100 * value))


def level(value: float) -> str:
    return percent(value, signed=False)


def gain(value: float | Decimal | None) -> str:
    return known(value, lambda amount: number(amount, signed=True))


def _shares(quantity: Decimal) -> str:
    return f"{quantity.normalize():,f}"


def statement_document(book: Statement) -> Document:
    def cash(amount: Decimal | None) -> str:
        return known(amount, lambda value: in_money(value, book.currency))

    rows = [
        (
            each.symbol,
            known(each.value),
            share(each.weight),
            known(each.day_change_percent, percent),
            gain(each.unrealised),
            known(each.unrealised_percent, percent),
            _shares(each.quantity),
            *(
                NOT_KNOWN if one is None else price(float(one), each.currency)
                for one in (each.price, each.average_cost)
            ),
            known(each.cost),
        )
        for each in book.positions
    ]
    header = ("Symbol", "Value", "Weight", "Day", "Unrealised", "Gain", "Shares", "Close", "Avg cost", "Cost")
    unrealised = gain(book.unrealised) + _in_brackets(book.unrealised_percent, 1)
    totals = [[known(book.cash), known(book.cost), unrealised, gain(book.realised), known(book.dividends)]]
    if not (rows or book.cash or book.realised or book.dividends):
        totals = []
    weights = {each.symbol: each.weight for each in book.positions if each.weight}
    closes = [each.as_of for each in book.positions if each.as_of]
    dated = [("Latest close", day(max(closes), year=True))] if closes else []
    unpriced = [each.symbol for each in book.positions if each.value is None]
    lead = f"At the close of {day(max(closes), year=True)}. " if closes else ""
    if book.day_change is not None:
        without = [each.symbol for each in book.positions if each.day_change is None]
        lead += f"The day's change in its positions: {gain(book.day_change)}{_in_brackets(book.day_change_percent, 2)}"
        lead += f", without {listed(without)}. " if without else ". "
    if not book.positions:
        lead = "It holds nothing. Add to it with `book buy` or `book import`. "
    notes = [f"No deposit covers {cash(book.brought_in)} of what was spent, so it is not taken from the cash."]
    return report(
        f"Your book: {cash(book.value)}" + (f", without {listed(unpriced)}" if unpriced else ""),
        f"{lead}Amounts are in {book.currency}.",
        [
            explained(replace(table(header, rows), bars=weights), formulas.POSITION, *dated, beside=_POSITION_INPUTS),
            explained(
                table(("Cash", "Total cost", "Unrealised gain", "Realised gain", "Dividends"), totals, ()),
                formulas.TOTALS,
                *dated,
            ),
            *_accounts(book),
        ],
        book.gaps,
        notes if book.brought_in else (),
    )


def _in_brackets(change: float | None, places: int) -> str:
    return "" if change is None else f" ({percent(change, places)})"


def _accounts(book: Statement) -> list[Table]:
    """Return a table of what each account holds, if there are several."""
    held: dict[str, list[str]] = {}
    for each in book.positions:
        for account, quantity in each.accounts.items():
            held.setdefault(account, []).append(f"{_shares(quantity)} {each.symbol}")
    rows = [(account, ", ".join(names)) for account, names in sorted(held.items())]
    return [table(("Account", "Shares"), rows, (0, 1))] if len(rows) > 1 else []


def risk_document(risk: Risk) -> Document:
    def loss(change: float) -> str:
        return f"{percent(change, 2)} ({in_money(risk.value * change / 100, risk.currency)})"

    figures = [
        ("Volatility, a year", level(risk.volatility)),
        ("Value at risk, a day, 95%", loss(risk.var_95)),
        ("Expected shortfall, a day, 95%", loss(risk.expected_shortfall_95)),
        ("Sharpe ratio", known(risk.sharpe)),
        ("Maximum drawdown", percent(risk.max_drawdown)),
        (f"Beta against {risk.benchmark}", known(risk.beta)),
        *zip(_CONCENTRATION, _concentration(risk.concentration), strict=True),
    ]
    holdings = [
        (each.symbol, share(each.weight), level(each.volatility), share(each.risk_share)) for each in risk.holdings
    ]
    how, window = formulas.RISK | {f"Beta against {risk.benchmark}": formulas.BETA}, ("Window", str(risk.window))
    correlations = _correlations(risk)
    return report(
        "The risk of your book",
        f"Today's weights, without cash, held from {risk.window}. Total returns in {risk.currency}.",
        [
            explained(table(("Measure", "Book"), figures), how, window),
            explained(
                table(("Symbol", "Weight", "Volatility", "Share of risk"), holdings, caption="Holdings"), how, window
            ),
            explained(correlations, dict.fromkeys(correlations.header, formulas.CORRELATION), window),
        ],
        risk.gaps,
        [
            "One day in twenty was worse than the value at risk, and the expected shortfall is the mean of those days.",
            "The Sharpe ratio has no risk-free rate taken off.",
        ],
    )


def sizing_document(sizing: Sizing) -> Document:
    before = (
        share(sizing.weight_before),
        known(sizing.volatility_before, lambda value: percent(value, 2, signed=False)),
    )
    after = (share(sizing.weight), percent(sizing.volatility, 2, signed=False))
    rows = zip(
        (f"Weight of {sizing.symbol}", "Volatility, a year", *_CONCENTRATION),
        (*before, *_concentration(sizing.concentration_before)),
        (*after, *_concentration(sizing.concentration)),
        strict=True,
    )
    pairs = [("The book", sizing.correlation), *sorted(sizing.correlations.items(), key=lambda pair: -(pair[1] or 0))]
    correlations = [(name, number(value)) for name, value in pairs if value is not None]
    title = f"{in_money(sizing.amount, sizing.currency)} {'more ' if sizing.weight_before else ''}in {sizing.symbol}"
    if sizing.volatility_change is not None:
        title += f" would change the book's volatility by {number(sizing.volatility_change, signed=True)} points"
    tables = [table(("Measure", "Now", "After"), list(rows)), table(("With", "Correlation"), correlations)]
    return report(title, f"Measured from {sizing.window}. Nothing was recorded.", tables, sizing.gaps)


def decision_document(decision: Decision) -> Document:
    close = f"{price(decision.price, decision.currency)} on {day(decision.session, year=True)}"
    book = f"{count(len(decision.book.positions), 'position')}, {in_money(decision.book.value, decision.book.currency)}"
    lead = f"It closed at {close}. The book stood at {book}. No trade was recorded."
    return report(f"Kept your decision: {decision.action} {decision.symbol}.", lead, gaps=decision.book.gaps)


def review_document(review: Review) -> Document:
    if not review.decisions:
        return report("There are no decisions yet.", "Keep one with `book decide`.")
    rows = [
        (
            str(each.decision.day),
            f"{each.decision.action} {each.decision.symbol}",
            known(each.sessions, lambda value: number(value, 0)),
            *(known(change, percent) for change in (each.total_return, each.benchmark_return, each.book_return)),
            each.decision.reason,
        )
        for each in review.decisions
    ]
    header = ("Date", "Decision", "Sessions", "Its return", review.benchmark, "Book then", "Reason")
    lead = f"Total returns in {review.currency} since each. “Book then” is that day's positions, left untouched."
    return report("Your decisions, and what followed", lead, [table(header, rows, (0, 1, 6))], review.gaps)


_CONCENTRATION = ("Largest position", "Largest three", "Effective positions")


def _concentration(of: Concentration | None) -> tuple[str, ...]:
    if of is None:
        return (NOT_KNOWN,) * len(_CONCENTRATION)
    return f"{of.largest} {share(of.largest_weight)}", share(of.top_three_weight), number(of.effective_positions, 1)


def _correlations(risk: Risk) -> Table:
    matrix = risk.correlations
    if len(matrix) <= _MATRIX_UP_TO:
        rows = [(symbol, *map(known, row.values())) for symbol, row in matrix.items()] if len(matrix) > 1 else []
        return table(("Symbol", *matrix), rows, caption="Correlations")
    pairs = [(value, one, other) for one in matrix for other, value in matrix[one].items() if one < other and value]
    closest = [(f"{one} and {other}", number(value)) for value, one, other in sorted(pairs, reverse=True)]
    return table(("Pair", "Correlation"), closest[:_MATRIX_UP_TO], caption="The closest pairs")


def in_money(amount: float | Decimal, currency: str) -> str:
    return price(round(float(amount), 2), major_currency(currency))
