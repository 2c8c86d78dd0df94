"""Figures, days and currencies as the reader gives them, held to what a ledger can mean."""

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from tickerbrief.domain.errors import InputError, quoted
from tickerbrief.domain.figures import MAJOR_UNITS, major_currency
from tickerbrief.domain.ledger import LedgerEntry
from tickerbrief.text.notation import Notation

FIRST_DAY = date(1970, 1, 2)
LARGEST = Decimal("1e12")
LONGEST_REASON = 2000
_MOST_PLACES = 18
DOLLARS = ("USD", "CAD", "AUD", "NZD", "HKD", "SGD", "TWD", "MXN", "BRL")  # and others written with $
_SIGNS = {
    "$": DOLLARS,
    "€": ("EUR",),
    "£": ("GBP",),
    "¥": ("JPY", "CNY"),
    "₹": ("INR",),
}


def read_figure(text: str, name: str, *, may_be_zero: bool = False) -> Decimal:
    """Return a typed number. 1,234 is thousands and 1.234 a decimal, except in an amount of money."""
    notation = Notation("" if name == "amount" and "." in text else ".")
    try:
        return in_range(notation.number(text), name, may_be_zero=may_be_zero)
    except InputError as error:
        raise InputError(f"The {name}: {error.cause}", error.hint) from None


def in_range(value: Decimal, name: str, *, may_be_zero: bool) -> Decimal:
    if value < 0 or not (value or may_be_zero):
        least = "zero or more" if may_be_zero else "more than zero"
        raise InputError(f"{value:f} is not possible.", f"The {name} must be {least}.")
    if value >= LARGEST or value != Decimal(f"{value:.{_MOST_PLACES}f}"):
        raise InputError(f"{value} is out of range.", f"The limits are {LARGEST:,f} and {_MOST_PLACES} decimal places.")
    return abs(value)


def read_day(text: str | None, today: date) -> date:
    word = "today" if text is None else text.strip().lower()
    named = {"today": today, "yesterday": today - timedelta(days=1)}
    return past_day(named.get(word) or Notation().day(word), today)


def past_day(when: date, today: date) -> date:
    if not FIRST_DAY <= when <= today:
        cause = f"{when} is in the future." if when > today else f"{when} is before {FIRST_DAY}."
        raise InputError(cause, "The book records what has happened: check the date.")
    return when


def read_currency(text: str) -> str:
    code = text.strip()
    if not re.fullmatch("[A-Za-z]{3}", code):
        raise InputError(f"{quoted(text)} is not a currency.", "Use a code such as USD or EUR, or GBp for pence.")
    return code if code in MAJOR_UNITS else code.upper()


def read_account(text: str) -> str:
    """Return an account's name in lower case, so that IRA and ira are one account."""
    name = " ".join(text.lower().split())
    if not re.fullmatch(r"\w[\w .&()-]{0,39}", name):
        raise InputError(f"{quoted(text)} cannot name an account.", "Use up to 40 letters, digits, spaces and hyphens.")
    return name


def with_figures(entry: LedgerEntry, figures: Mapping[str, str | None], code: str | None) -> LedgerEntry:
    """Return the entry, with the figures and the currency that were typed."""
    stated = entry.kind in ("position", "balance")
    changes: dict[str, Any] = {
        name: read_figure(text, name, may_be_zero=stated or name in ("price", "fee"))
        for name, text in figures.items()
        if text is not None
    }
    if code is not None:
        changes["currency"] = unit = read_currency(code)
        if unit in MAJOR_UNITS and entry.price is None and "price" not in changes:
            raise InputError(f"Only a price can be in {unit}.", f"Give amounts in {major_currency(unit)}.")
    return replace(entry, **changes)


def check_signs(figures: Mapping[str, str | None], unit: str) -> None:
    """Raise InputError unless each typed sign or code is the entry's currency: £72 must not be taken for 72p."""
    for name, text in figures.items():
        meant = unit if name == "price" else major_currency(unit)
        if (sign := re.search("[A-Z]{3}|[$€£¥₹]", text or "")) and meant not in _SIGNS.get(sign[0], (sign[0],)):
            cause = f"The {name} is {quoted(text or '')}, but it would be read in {meant or 'the quoted unit'}."
            raise InputError(cause, "Give it in that unit with no sign, or name the entry's own with --currency.")


def read_ratio(text: str) -> Decimal:
    """Return new shares for each old one: 1.5, 3:2 and 3/2 are the same."""
    new, *old = (read_figure(part, "ratio") for part in re.split("[:/]", text, maxsplit=1))
    return in_range(Decimal(f"{new / old[0]:.18f}").normalize() if old else new, "ratio", may_be_zero=False)


def read_cap(text: str) -> float:
    """Return a fraction: 0.25, 25 and 25% are all a quarter."""
    value = float(read_figure(text.strip().removesuffix("%"), "cap"))
    if value > 100:
        raise InputError(f"A cap of {quoted(text)} is more than the whole.", "Write it as 25% or 0.25.")
    return value / 100 if value > 1 or "%" in text else value


def read_reason(text: str) -> str:
    words = " ".join(text.encode(errors="replace").decode().split())
    if not 0 < len(words) <= LONGEST_REASON:
        raise InputError(f"A decision needs a reason, of at most {LONGEST_REASON:,} characters.", "Give --reason.")
    return words
