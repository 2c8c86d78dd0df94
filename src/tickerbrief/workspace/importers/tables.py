"""The one reader of ticker lists and brokers' exports: for their symbols, or for their figures too."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from pathlib import Path

from tickerbrief.domain.errors import InputError, located, quoted
from tickerbrief.text.notation import Notation, notation_of
from tickerbrief.workspace.files import read_text
from tickerbrief.workspace.importers.records import Record, records_in, separator_of
from tickerbrief.workspace.importers.rows import Action, BrokerFile, Row, Skipped, SymbolList
from tickerbrief.workspace.importers.securities import CASH, symbol_of
from tickerbrief.workspace.watchlist_format import check_size

_NUMBERS = (
    "quantity",
    "paid",
    "traded_at",
    "price",
    "last_price",
    "cost",
    "value",
    "gain",
    "amount",
    "fee",
    "more_fees",
)
# The first that matches counts: a reinvested dividend is a purchase when it has shares.
_ACTIONS: dict[Action | None, str] = {
    None: r"cancel|\bshort\b|\bcover\b|\btax\b|\bsplit\b",
    "buy": r"\b(buy|bought|bot|purchased?|kauf)\b|^b$|reinvest(ment| shares)",
    "sell": r"\b(sell|sold|sld|sale|verkauf)\b|^s$",
    "dividend": r"\b(dividende?s?|c?div)\b",
    "deposit": r"\b(deposit|contribution|funds received)\b",
    "withdraw": r"\bwithdraw",
    "fee": r"\bfees?\b",
}


def read_symbol_list(path: Path) -> SymbolList:
    """Return each stock and ETF in the file, once. No figure is read, so none can be in the way."""
    symbols: dict[str, None] = {}
    skipped = []
    with located(path):
        for record in records_in(read_text(path), path.suffix):
            symbol, reason = symbol_of(record)
            if symbol:
                symbols[symbol] = None
                check_size(len(symbols))
            else:
                skipped.append(Skipped(record.line, record.text, reason))
    return SymbolList(tuple(symbols), tuple(skipped))


def read_broker_file(path: Path) -> BrokerFile:
    """Return the file's positions or, if it has none, its trades. Raise InputError for an unreadable figure."""
    with located(path):
        text = read_text(path)
        records = list(records_in(text, path.suffix))
        if not any("quantity" in record.cells or "amount" in record.cells for record in records):
            raise InputError("The file has no quantities.", "Export positions or trades, with a Quantity column.")
        numbers = (record.cells[role] for record in records for role in _NUMBERS if role in record.cells)
        notation = notation_of(text, numbers, separator_of(text))
        trades = _tables_of_trades(records)
        positions = [record for record in records if record.table not in trades and "quantity" in record.cells]
        read = [_read(record, notation, record.table in trades, bool(positions)) for record in records]
        return BrokerFile(
            "positions" if positions else "trades",
            tuple(row for row in read if isinstance(row, Row)),
            tuple(row for row in read if isinstance(row, Skipped)),
            _as_of(text, positions, notation) if positions else None,
            _cash([record for record in records if record.table not in trades], notation),
        )


def _tables_of_trades(records: Sequence[Record]) -> set[str]:
    """Return the tables that name actions or a trade's price, or that give a price on several dates."""
    tables = {record.table for record in records if _action(record) or "traded_at" in record.cells}
    dates: dict[str, set[str]] = defaultdict(set)
    for record in records:
        cells = record.cells
        if "price" in cells and not cells.keys() & {"paid", "cost", "value"}:
            dates[record.table] |= {cells[role] for role in ("trade_date", "date") if role in cells}
    return tables | {table for table, days in dates.items() if len(days) > 1}


def _action(record: Record) -> Action | None:
    said = record.cells.get("action") or record.cells.get("type", "")
    # Fidelity follows the action with the security's name, which may hold any word.
    opening = " ".join(said.split()[: 2 if said.upper().startswith("YOU ") else 4])
    return next((action for action, pattern in _ACTIONS.items() if re.search(pattern, opening.lower())), None)


def _read(record: Record, notation: Notation, is_trade: bool, has_positions: bool) -> Row | Skipped:
    symbol, reason = symbol_of(record)
    action = _action(record) if is_trade else None
    if is_trade and has_positions:
        reason = "a transaction, which the file's positions already include"
    elif action in ("deposit", "withdraw", "fee"):
        symbol, reason = "", ""
    if reason:
        return Skipped(record.line, record.text, reason)
    with located(line=record.line):
        if record.overflows:
            raise InputError("The row has more cells than its header.", "Put quotes around a value that holds a comma.")
        figures = {role: notation.number(record.cells[role]) for role in _NUMBERS if role in record.cells}
        row = (_trade if is_trade else _position)(record, symbol, figures, notation)
    return row if isinstance(row, Row) else Skipped(record.line, record.text, row)


def _position(record: Record, symbol: str, figures: dict[str, Decimal], notation: Notation) -> Row | str:
    if not figures.get("quantity"):
        return "no shares held"
    bought = record.cells.get("trade_date")
    worked_out = figures["value"] - figures["gain"] if "value" in figures and "gain" in figures else None
    return Row(
        record.line,
        symbol,
        figures["quantity"],
        price=figures.get("paid"),
        cost=figures.get("cost", worked_out),
        last_price=figures.get("last_price", figures.get("price")),
        date=notation.day(bought) if bought else None,
        fee=_fee(figures),
        currency=_currency(record),
    )


def _trade(record: Record, symbol: str, figures: dict[str, Decimal], notation: Notation) -> Row | str:
    cells, action = record.cells, _action(record)
    if not action and (said := cells.get("action") or cells.get("type")) and "traded_at" not in cells:
        return f"{quoted(said)} is not a trade, dividend, deposit, withdrawal or fee"
    quantity = figures.get("quantity", Decimal(0))
    price = next((abs(figures[role]) for role in ("traded_at", "price", "paid") if role in figures), None)
    action = action or ("sell" if quantity < 0 else "buy")
    is_trade, fee = action in ("buy", "sell"), _fee(figures)
    amount = abs(figures.get("amount") or quantity * (price or 0) or (action == "fee" and fee) or Decimal(0))
    if not (quantity if is_trade else amount):
        return "no shares traded" if is_trade else "no amount"
    if action == "dividend" and figures.get("amount", 0) < 0:
        return "a dividend taken back"
    when = cells.get("trade_date") or (None if "last_price" in cells and "paid" in cells else cells.get("date"))
    day, currency = notation.day(when) if when else None, _currency(record)
    if is_trade:
        return Row(record.line, symbol, abs(quantity), price, date=day, action=action, fee=fee, currency=currency)
    return Row(record.line, symbol, amount=amount, date=day, action=action, currency=currency)


def _fee(figures: dict[str, Decimal]) -> Decimal | None:
    fees = [abs(figures[role]) for role in ("fee", "more_fees") if role in figures]
    return sum(fees, Decimal(0)) if fees else None


def _currency(record: Record) -> str:
    """The small letter of GBp means pence, so it is kept."""
    currency = record.cells.get("currency", "")
    return currency if currency in ("GBp", "ZAc") else currency.upper()


def _cash(records: Sequence[Record], notation: Notation) -> Decimal | None:
    rows = [record for record in records if symbol_of(record)[1] == CASH]
    # Yahoo's $$CASH has a quantity and no value.
    amounts = [row.cells.get("quantity" if row.text.startswith("$$") else "value", "") for row in rows]
    if not rows or not all(amounts) or len({_currency(row) for row in rows}) > 1:
        return None
    return sum(map(notation.number, amounts), Decimal(0))


def _as_of(text: str, positions: Sequence[Record], notation: Notation) -> date | None:
    """Return the file's day: from a title or a footer, or else the latest in the positions' own rows."""
    for found in re.finditer(r"\b(?:as of|as at|downloaded)\b(.{0,50})", text, re.IGNORECASE):
        with located(line=text.count("\n", 0, found.start()) + 1):
            if day := notation.day_within(found[1]):
                return day
    days = []
    for record in positions:
        if when := record.cells.get("as_of") or record.cells.get("date"):
            with located(line=record.line):
                days.append(notation.day(when))
    return max(days, default=None)
