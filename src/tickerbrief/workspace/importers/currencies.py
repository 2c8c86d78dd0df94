"""The currency that a heading or a cell names, and the markets that price in it."""

import re

from tickerbrief.workspace.importers.rows import SOME_DOLLAR

# Yahoo's suffixes, the likeliest first. Funds are priced in dollars in Europe too.
MARKETS_OF = {
    "USD": ("", "L", "SW", "AS"), "GBP": ("L",), "CHF": ("SW",), "CAD": ("TO", "V", "NE"), "AUD": ("AX",),
    "EUR": ("DE", "PA", "AS", "MI", "MC", "BR", "HE", "VI", "LS", "IR", "F"), "JPY": ("T",), "HKD": ("HK",),
    "SEK": ("ST",), "DKK": ("CO",), "NOK": ("OL",), "PLN": ("WA",), "CZK": ("PR",), "HUF": ("BD",), "NZD": ("NZ",),
    "INR": ("NS", "BO"), "SGD": ("SI",), "BRL": ("SA",), "MXN": ("MX",), "ZAR": ("JO",), "ILS": ("TA",),
    "KRW": ("KS", "KQ"), "TWD": ("TW", "TWO"), "CNY": ("SS", "SZ"), "TRY": ("IS",), "RON": ("RO",),
}  # fmt: skip
_SIGNS = {"€": "EUR", "£": "GBP", "₹": "INR", "US$": "USD", "C$": "CAD", "CA$": "CAD", "A$": "AUD", "AU$": "AUD"}
_PENCE = ("GBX", "GBx", "GBp", "gbx", "p", "pence", "Pence")
_IN_CELL = re.compile(r"[A-Z]{0,2}\$|[€£₹]|[A-Za-z]{3}|(?<=\d)p$")
_IN_HEADING = re.compile(r"\((?:in )?([^()]{1,5})\)$|[ _](\w{3}|[$€£])$")


def currency_code(text: str) -> str:
    """Return the usual spelling of a currency's code or sign. The small letter of GBp means pence, so it is kept."""
    return "GBp" if text in _PENCE else text if text == "ZAc" else _SIGNS.get(text, text.upper())


def is_currency(text: str) -> bool:
    return currency_code(text) in (*MARKETS_OF, "GBp", "ZAc", "ILA", SOME_DOLLAR)


def currency_in_cell(text: str) -> str:
    """Return the currency of "€5" or "USD 5", or nothing."""
    found = _IN_CELL.search(text)
    return currency_code(found[0]) if found and is_currency(found[0]) else ""


def currency_in_heading(text: str) -> str:
    """Return the currency of "Total (EUR)", "Total EUR" or "Price (p)", or nothing."""
    found = _IN_HEADING.search(text)
    return currency_code(said) if found and is_currency(said := found[1] or found[2]) else ""
