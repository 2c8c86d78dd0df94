"""Reading a row of a history: a trade, a payment, or shares moved in or out."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from tickerbrief.domain.errors import InputError, quoted
from tickerbrief.text.notation import Notation
from tickerbrief.workspace.importers import figures
from tickerbrief.workspace.importers.columns import Record
from tickerbrief.workspace.importers.layouts import Layouts, Meaning
from tickerbrief.workspace.importers.rows import Action, Money, Row, Security, Skipped
from tickerbrief.workspace.importers.securities import CASH, NO_SYMBOL, security_of

_NOT_DONE = re.compile(r"cancel|reject|fail|pending|expired|storn", re.IGNORECASE)


def meaning_of(record: Record, layouts: Layouts) -> Meaning | None:
    said = record.cells.get("action") or record.cells.get("type", "")
    return layouts.meaning(record.layout, said) if said else None


def read_transaction(record: Record, layouts: Layouts, notation: Notation, *, is_signed: bool) -> Row | str:
    """Return the row, or why it is skipped. No figure is read until the row is known to count.

    In a file that `is_signed`, money that leaves has a minus sign, so a fee without one is a refund.
    """
    cells, meaning, security = record.cells, meaning_of(record, layouts), security_of(record)
    if _NOT_DONE.search(cells.get("status", "")):
        return f"its status is {cells['status']}"
    if meaning == "split":
        return "a split; those of the price source are applied"
    # A type such as "Stock" or "Margin" is no action, so the sign of the quantity tells.
    said = cells.get("action") or ("" if "price" in cells and not meaning else cells.get("type"))
    if meaning == "skip" or (said and not meaning):
        unknown = f"{quoted(said or '')} is not a trade, dividend, transfer or payment"
        return security if isinstance(security, str) and security != NO_SYMBOL else unknown
    if meaning in ("buy", "sell", None):
        row = security if isinstance(security, str) else _trade(record, meaning, security, notation)
    elif _moves_shares(record, meaning, security, notation):
        row = security if isinstance(security, str) else _transfer(record, meaning, security, notation)
    else:
        row = _payment(record, meaning, security, notation, is_signed)
    return row if isinstance(row, str) else replace(row, date=figures.day(record, notation, "trade_date", "date"))


def without_round_trips(read: Sequence[Row | Skipped]) -> list[Row | Skipped]:
    """Return the rows, skipping shares that leave and come back within a day, which would lose their cost."""
    waiting: dict[object, list[int]] = defaultdict(list)
    paired = set()
    for at, row in enumerate(read):
        if isinstance(row, Row) and row.security and row.action in ("transfer_in", "transfer_out"):
            moved, arrives = (row.security.label, row.date, row.quantity), row.action == "transfer_in"
            if opposite := waiting[moved, not arrives]:
                paired |= {at, opposite.pop()}
            else:
                waiting[moved, arrives].append(at)
    return [
        Skipped(row.line, row.security.label, "moved within the account")
        if at in paired and isinstance(row, Row) and row.security
        else row
        for at, row in enumerate(read)
    ]


def _trade(record: Record, meaning: Meaning | None, security: Security, notation: Notation) -> Row | str:
    quantity = figures.number(record, "quantity", notation)
    if quantity is None and meaning:
        raise InputError(f"The trade in {security.label} has no quantity.", "Fill it in, under the heading Quantity.")
    if not quantity:
        return "no shares traded"
    action: Action = "sell" if meaning == "sell" or (not meaning and quantity < 0) else "buy"
    return Row(
        record.line,
        action,
        replace(security, priced=figures.traded_at(record, notation)),
        quantity=abs(quantity),
        price=figures.money(record, "price", notation) or figures.money(record, "paid", notation),
        amount=figures.money(record, "amount", notation),
        fees=figures.fees(record, notation),
    )


def _moves_shares(record: Record, meaning: Meaning | None, security: Security | str, notation: Notation) -> bool:
    """Brokers call it a deposit or a transfer, whether cash or shares arrive."""
    if meaning in ("dividend", "fee", "interest") or "quantity" not in record.cells or security == CASH:
        return False
    if security == NO_SYMBOL and meaning in ("deposit", "withdraw"):
        return False
    if security == NO_SYMBOL:  # some give a payment a quantity of one
        return abs(figures.number(record, "quantity", notation) or 0) not in (0, 1)
    return isinstance(security, str) or bool(figures.number(record, "quantity", notation))


def _transfer(record: Record, meaning: Meaning | None, security: Security, notation: Notation) -> Row:
    """Its price and amount are what the shares were worth that day. Only a column of costs says what they cost."""
    quantity = figures.number(record, "quantity", notation) or Decimal(0)
    if quantity < 0 or meaning in ("transfer_out", "withdraw"):
        return Row(record.line, "transfer_out", security, quantity=abs(quantity))
    paid, cost = figures.money(record, "paid", notation), figures.money(record, "cost", notation)
    return Row(record.line, "transfer_in", security, quantity=quantity, price=paid, amount=cost)


def _payment(
    record: Record, meaning: Meaning | None, security: Security | str, notation: Notation, is_signed: bool
) -> Row | str:
    if meaning == "dividend" and isinstance(security, str) and security != CASH:
        return security
    amount = _amount(record, meaning, notation)
    if not (amount and amount.value):
        return "no amount"
    is_negative = (figures.number(record, "amount", notation) or 0) < 0
    if meaning == "dividend" and isinstance(security, Security) and not is_negative:
        return Row(record.line, "dividend", security, amount=amount)
    is_refund = meaning == "fee" and is_signed and "amount" in record.cells
    is_out = is_negative or (meaning in ("withdraw", "fee", "transfer_out") and not is_refund)
    if meaning in ("fee", "interest", "dividend"):
        return Row(record.line, "fee" if is_out else "interest", amount=amount)
    return Row(record.line, "withdraw" if is_out else "deposit", amount=amount)


def _amount(record: Record, meaning: Meaning | None, notation: Notation) -> Money | None:
    if (amount := figures.money(record, "amount", notation)) and amount.value:
        return amount
    quantity, price = figures.number(record, "quantity", notation), figures.money(record, "price", notation)
    if quantity and price and price.value:
        return Money(abs(quantity) * price.value, price.currency)
    return next(iter(figures.fees(record, notation)), None) if meaning == "fee" else None
