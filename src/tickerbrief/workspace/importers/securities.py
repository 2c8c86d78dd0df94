"""Telling the stocks and ETFs of a file from all else in it."""

import re

from tickerbrief.domain.errors import InputError
from tickerbrief.workspace.importers.records import Record
from tickerbrief.workspace.symbols import EXCHANGES, SUFFIXES, names_its_market, read_symbol

CASH = "cash, or a money-market fund"

# The first that is found in the symbol's cell, in capitals, says why it is skipped.
_NOT_LISTINGS = [
    (re.compile(pattern), reason)
    for pattern, reason in (
        (r"\b(SUB)?TOTALS?\b|^(SUM|SUMME|GESAMT)$", "a total"),
        (r"^\$\$|\*\*$|\bCASH\b.|.\bCASH\b|MONEY MARKET|^[A-Z]{3}XX$", CASH),
        (r"^PENDING", "pending activity"),
        (r"\d{6}[CP]\d|\w#\w|\d [CP]$|\b(CALL|PUT)\b.*\d", "an option"),
        (r"^[A-Z]{2}[A-Z0-9]{9}\d$", "an ISIN, not a symbol"),
        (r"^\d{3}[A-Z0-9]{5}\d$", "a bond, or another CUSIP with no symbol"),
        (r"[-/](USD[TC]?|EUR|GBP|CAD|AUD|JPY|BTC|ETH)$|\.(X|CB|CG)$", "a cryptocurrency"),
        (r"=X$|^(USD|EUR|GBP|CHF|AUD)\.(USD|EUR|GBP|CHF|JPY|CAD|HKD)$", "a currency"),
        (r"=F$|\d!$", "a future"),
        (r"^\^", "an index"),
        (r"^(STOCKS|BONDS|OPTIONS|ETFS|FUNDS|EQUITIES|EQUITY)$|^[A-Z]{1,2}\d{7,}$", "a heading"),
    )
]
_OTHER_ASSETS = re.compile(r"(opt|options?|fut|futures?|fop|crypto\w*|forex|cfd|war|warrants?|mutual ?funds?)", re.I)
_CASH_NAMES = re.compile(r"cash|money|sweep|deposit|balance|dollar|currency|^[^a-z]*$", re.I)


def symbol_of(record: Record) -> tuple[str, str]:
    """Return the record's symbol and no reason, or no symbol and the reason."""
    text = record.cells.get("symbol", "")
    exchange = "" if names_its_market(text) else _exchange(record)
    if reason := _why_not(text, record, is_american=not exchange or SUFFIXES.get(exchange) == ""):
        return "", reason
    text = f"{exchange}:{text}" if exchange else text
    try:
        return read_symbol(text), ""
    except InputError as error:
        return "", "not a symbol" if ":" not in text or " " in text else f"{error.cause} {error.hint}"


def _exchange(record: Record) -> str:
    """BA is Boeing in New York and BAE Systems in London, so whatever the row says of its market counts."""
    if known := [word for word in record.cells.get("exchange", "").upper().split() if word in EXCHANGES]:
        return known[-1]  # "Euronext Paris"
    return "LSE" if record.cells.get("currency") in ("GBX", "GBp", "GBx") else ""


def _why_not(text: str, record: Record, *, is_american: bool) -> str:
    cells = record.cells
    if not text:
        return "no symbol"
    for kind in (cells.get("asset", ""), cells.get("type", "")):
        if _OTHER_ASSETS.fullmatch(kind):
            return f"its type is {kind}"
    # CASH is also a bank's symbol, and USD a fund's.
    if record.table and text.upper() in ("CASH", "USD", "EUR", "GBP") and _CASH_NAMES.search(cells.get("name", "")):
        return CASH
    if reason := next((reason for pattern, reason in _NOT_LISTINGS if pattern.search(text[:80].upper())), ""):
        return reason
    if is_american and re.fullmatch(r"[A-Z]{4}X", text.upper()):
        return "a mutual fund"
    # With no suffix a symbol is American, and has five letters at most.
    if is_american and re.fullmatch(r"[\d.,]+", text):
        return "a number with no exchange"
    if is_american and text.isalpha() and (len(text) > 5 or (len(text) > 4 and text.istitle())):
        return "a word, or a symbol that lacks its exchange's suffix"
    return ""
