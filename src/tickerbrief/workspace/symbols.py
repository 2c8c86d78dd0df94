"""Symbols as people type them, turned into Yahoo's spelling."""

import re
import unicodedata

from tickerbrief.domain.errors import InputError, quoted

MAX_LENGTH = 24

# Yahoo's suffix for each market, and what TradingView, Google Finance and brokers call that market.
_MARKETS = {
    "": "NASDAQ NYSE AMEX ARCA NYSEARCA NYSEAMERICAN NYSEMKT BATS CBOE OTC OTCMKTS PINK XNAS XNYS ARCX XASE NDQ NSY",
    "L": "LSE LON LSEETF XLON LONDON", "IL": "LSIN", "IR": "EURONEXTDUB XDUB DUBLIN",
    "DE": "XETR XETRA XETA XET ETR IBIS IBIS2", "F": "FWB FWB2 FRA XFRA FRANKFURT", "PA": "EPA SBF XPAR PARIS",
    "AS": "AMS AEB EAM XAMS AMSTERDAM", "BR": "EBR XBRU BRUSSELS", "LS": "ELI XLIS LISBON",
    "MI": "MIL BIT BVME XMIL MTAA MILAN", "MC": "BME XMAD XMCE MADRID", "SW": "SIX SWX EBS XSWX XVTX",
    "VI": "VIE XWBO VIENNA", "ST": "OMXSTO STO SFB XSTO XOME STOCKHOLM", "CO": "OMXCOP CPH XCSE COPENHAGEN",
    "HE": "OMXHEX HEL XHEL HELSINKI", "OL": "OSL OSE XOSL OSLO", "WA": "GPW WSE XWAR WARSAW", "PR": "XPRA PRAGUE",
    "IS": "BIST", "TO": "TSX XTSE TORONTO", "V": "TSXV CVE XTSX", "CN": "CSE", "NE": "NEO",
    "MX": "BMV", "SA": "BMFBOVESPA BVMF", "T": "TYO TSEJ XTKS TOKYO", "HK": "HKEX HKG SEHK XHKG", "SS": "SSE SHA",
    "SZ": "SZSE SHE", "TW": "TWSE TPE", "TWO": "TPEX", "KS": "KRX", "KQ": "KOSDAQ", "NS": "NSE", "BO": "BSE BOM",
    "SI": "SGX XSES", "JK": "IDX", "BK": "SET", "AX": "ASX XASX", "NZ": "NZX", "JO": "JSE", "TA": "TASE TLV",
    "SR": "TADAWUL",
}  # fmt: skip
SUFFIXES = {name: suffix for suffix, names in _MARKETS.items() for name in names.split()}
EXCHANGES = {*SUFFIXES, "TSE", "EURONEXT"}  # the last two each stand for several markets

_SYMBOL = re.compile(r"\^?[A-Z0-9][A-Z0-9&]*(-[A-Z0-9&]+)*(\.[A-Z]{1,4})?(=[A-Z])?")
# A letter after a dot is a share class, unless it is London, Tokyo, Frankfurt or Toronto's venture exchange.
_SHARE_CLASS = re.compile(r"(?<=[A-Z0-9])(?:[./_ ]([ABC])|[./](?![LTFV])([A-Z]))(?=$|\.[A-Z]+$)")
_AS_ON_YAHOO = "Write it as Yahoo Finance does, such as AAPL, BRK-B or VOD.L."


def read_symbol(text: str) -> str:
    """Return Yahoo's spelling, which is safe in a path: `$aapl` is AAPL, `BRK.B` is BRK-B, `LSE:VOD` is VOD.L."""
    typed = unicodedata.normalize("NFKC", text.strip()[:200])  # a Japanese keyboard types ７２０３．Ｔ
    symbol = typed.upper().removeprefix("$") if typed.isascii() and len(typed) <= 2 * MAX_LENGTH else ""
    if ":" in symbol:
        symbol = _on_exchange(*(part.strip() for part in symbol.split(":", 1)))
    symbol = _SHARE_CLASS.sub(lambda found: f"-{found[1] or found[2]}", re.sub(r"(\.US)+$", "", symbol))
    if hong_kong := re.fullmatch(r"(\d+)\.HK", symbol):
        symbol = f"{int(hong_kong[1]):04}.HK"
    if len(symbol) > MAX_LENGTH or not _SYMBOL.fullmatch(symbol):
        raise InputError(f"{quoted(typed)} is not a symbol.", _AS_ON_YAHOO)
    return symbol


def split_symbols(text: str) -> list[str]:
    """Return the items of "AAPL, BRK B" or, where there is no other separator, of "AAPL MSFT"."""
    text = re.sub(r": +", ":", text)
    items = re.split(r"[,;\t\n]", text) if re.search(r"[,;\t\n]", text) else text.split()
    return [item.strip() for item in items if item.strip()]


def names_its_market(text: str) -> bool:
    """Return whether a symbol says where it is listed: VOD.L and LSE:VOD do; VOD and BT.A do not."""
    code, _, suffix = text.upper().rpartition(".")
    return ":" in text or bool(code and suffix and suffix in (*_MARKETS, "US"))


def _on_exchange(exchange: str, code: str) -> str:
    if exchange not in EXCHANGES and code in EXCHANGES:  # Google Finance puts it last
        exchange, code = code, exchange
    if exchange == "TSE":  # Tokyo's codes begin with a digit, and Toronto's do not
        exchange = "TYO" if code[:1].isdigit() else "TSX"
    if exchange == "EURONEXT":
        hint = f"Write {code}.PA for Paris, {code}.AS for Amsterdam, {code}.BR for Brussels or {code}.LS for Lisbon."
        raise InputError("Euronext is several exchanges.", hint)
    if exchange not in SUFFIXES:
        raise InputError(f"{quoted(exchange)} is not a stock exchange that tickerbrief knows.", _AS_ON_YAHOO)
    suffix = f".{SUFFIXES[exchange]}".rstrip(".")
    return re.sub(r"[./_ ](?=[A-Z]{1,3}$)", "-", code.removesuffix(suffix).rstrip(".")) + suffix
