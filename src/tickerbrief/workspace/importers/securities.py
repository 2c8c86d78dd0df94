"""Telling the stocks and ETFs of a file from all else in it, and what a row says of its listing."""

import re

from tickerbrief.domain.errors import InputError
from tickerbrief.workspace.importers.columns import Record
from tickerbrief.workspace.importers.currencies import currency_code
from tickerbrief.workspace.importers.rows import Security
from tickerbrief.workspace.symbols import EXCHANGES, SUFFIXES, names_its_market, read_symbol

NO_SYMBOL = "no symbol"
CASH = "cash, or a money-market fund"

# The first that is found in the symbol's cell, in capitals, says why it is skipped.
_NOT_LISTINGS = [
    (re.compile(pattern), reason)
    for pattern, reason in (
        (r"\b(SUB)?TOTALS?\b|^(SUM|SUMME|GESAMT)$", "a total"),
        (r"^\$\$|\*\*$|\bCASH\b.|.\bCASH\b|MONEY MARKET|^[A-Z]{3}XX$", CASH),
        (r"^PENDING", "pending activity"),
        (r"\d{6}[CP]\d|\w#\w|\d [CP]$|\b(CALL|PUT)\b.*\d", "an option"),
        (r"^\d{3}[A-Z0-9]{5}\d$", "a bond, or another CUSIP with no symbol"),
        (r"[-/](USD[TC]?|EUR|GBP|CAD|AUD|JPY|BTC|ETH)$|\.(X|CB|CG)$", "a cryptocurrency"),
        (r"=X$|^(USD|EUR|GBP|CHF|AUD)\.(USD|EUR|GBP|CHF|JPY|CAD|HKD)$", "a currency"),
        (r"=F$|\d!$", "a future"),
        (r"^\^", "an index"),
        (r"^(STOCKS|BONDS|OPTIONS|ETFS|FUNDS|EQUITIES|EQUITY)$|^[A-Z]{1,2}\d{7,}$", "a heading"),
    )
]
_OTHER_ASSETS = re.compile(
    r"(opt|options?|fut|futures?|fop|crypto\w*|forex|cfd"
    r"|war|warrants?|bonds?|treasury bills|.* options|mutual ?funds?)",
    re.I,
)
_CASH_NAMES = re.compile(r"cash|money|sweep|deposit|balance|dollar|currency|^[^a-z]*$", re.I)
_ISIN = re.compile(r"[A-Z]{2}[A-Z0-9]{9}\d")


def security_of(record: Record) -> Security | str:
    """Return what the record says of its stock or ETF, or else the reason why it is about none."""
    cells = record.cells
    text, isin = cells.get("symbol", ""), cells.get("isin", "").upper()
    if _ISIN.fullmatch(text.upper()):
        text, isin = "", text.upper()
    text, isin = _respelt(text, record), isin if _ISIN.fullmatch(isin) else ""
    name = " ".join(cells.get("name", "")[:200].split())
    if isin and re.search(r"^[A-Z][a-z]{2}| [A-Za-z]{3}", text) and not names_its_market(text):
        text, name = "", name or text[:200]  # a column headed Instrument or Stock may hold names
    exchange, currency = "" if names_its_market(text) else _exchange(record), _currency(record)
    is_american = SUFFIXES.get(exchange) == "" if exchange else currency in ("", "USD")
    if not (text or isin):
        if not (record.by_name and name) or re.match(r"(sub)?totals?\b", name, re.IGNORECASE):
            return NO_SYMBOL
        if name.lower() == "cash":
            return CASH
    if reason := _why_not(text, record, is_american=is_american):
        return reason
    if exchange == "EURONEXT" and (isin or name):  # a look-up can tell which of its markets
        exchange, currency = "", currency or "EUR"
    if text and exchange and not is_american:
        text = f"{exchange}:{text}"
    try:
        symbol = text and read_symbol(text if ":" in text else text.removesuffix("."))
    except InputError as error:
        return "not a symbol" if ":" not in text or " " in text else f"{error.cause} {error.hint}"
    market = symbol.partition(".")[2] if "." in symbol or names_its_market(text) else SUFFIXES.get(exchange)
    return Security(symbol, isin, name, market, currency)


def _respelt(text: str, record: Record) -> str:
    """Return a broker's AZN.UK as AZN.L, and its BRKb:xnys as BRK-B:xnys."""
    code, _, suffix = text.rpartition(".")
    if code and suffix.upper() in record.layout.suffixes:
        return f"{code}.{record.layout.suffixes[suffix.upper()]}"
    return re.sub(r"^([A-Z]+)([abc])(?=:x)", r"\1-\2", text)


def _exchange(record: Record) -> str:
    """BA is Boeing in New York and BAE Systems in London, so whatever the row says of its market counts."""
    known = [word for word in re.findall(r"\w+", record.cells.get("exchange", "").upper()) if word in EXCHANGES]
    return known[-1] if known else ""  # "Euronext Paris"


def _currency(record: Record) -> str:
    """Return the currency of the row's price. That of an amount may be the account's, and says nothing."""
    roles = ("price currency", "last_price currency", "currency", "paid currency")
    codes = (currency_code(text) for role in roles if (text := record.cells.get(role)))
    return next((code for code in codes if re.fullmatch("[A-Za-z]{3}", code)), "")


def _why_not(text: str, record: Record, *, is_american: bool) -> str:
    cells = record.cells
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
