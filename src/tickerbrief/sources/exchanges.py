"""The exchanges whose trading calendars are known, by Yahoo's codes and symbol suffixes."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class StockExchange:
    name: str
    calendar: str  # its name in exchange_calendars
    timezone: str
    codes: str  # Yahoo's, those of its indices included
    suffixes: str


NEW_YORK = StockExchange(
    "New York", "XNYS", "America/New_York", "NYQ NMS NGM NCM NAS PCX ASE BTS PNK OQB OQX OID OEM SNP NIM DJI NYS", ""
)
_EXCHANGES = (
    NEW_YORK,
    StockExchange("Toronto", "XTSE", "America/Toronto", "TOR VAN CNQ NEO", "TO V CN NE"),
    StockExchange("Mexico City", "XMEX", "America/Mexico_City", "MEX", "MX"),
    StockExchange("São Paulo", "BVMF", "America/Sao_Paulo", "SAO", "SA"),
    StockExchange("Buenos Aires", "XBUE", "America/Argentina/Buenos_Aires", "BUE", "BA"),
    StockExchange("Santiago", "XSGO", "America/Santiago", "SGO", "SN"),
    StockExchange("London", "XLON", "Europe/London", "LSE IOB FGI", "L IL"),
    StockExchange("Dublin", "XDUB", "Europe/Dublin", "ISE", "IR"),
    StockExchange("Xetra", "XETR", "Europe/Berlin", "GER", "DE"),
    StockExchange("Frankfurt", "XFRA", "Europe/Berlin", "FRA", "F"),
    StockExchange("Paris", "XPAR", "Europe/Paris", "PAR", "PA"),
    StockExchange("Amsterdam", "XAMS", "Europe/Amsterdam", "AMS", "AS"),
    StockExchange("Brussels", "XBRU", "Europe/Brussels", "BRU", "BR"),
    StockExchange("Lisbon", "XLIS", "Europe/Lisbon", "LIS", "LS"),
    StockExchange("Milan", "XMIL", "Europe/Rome", "MIL", "MI"),
    StockExchange("Madrid", "XMAD", "Europe/Madrid", "MCE", "MC"),
    StockExchange("Zurich", "XSWX", "Europe/Zurich", "EBS", "SW"),
    StockExchange("Vienna", "XWBO", "Europe/Vienna", "VIE", "VI"),
    StockExchange("Warsaw", "XWAR", "Europe/Warsaw", "WSE", "WA"),
    StockExchange("Prague", "XPRA", "Europe/Prague", "PRA", "PR"),
    StockExchange("Budapest", "XBUD", "Europe/Budapest", "BUD", "BD"),
    StockExchange("Athens", "ASEX", "Europe/Athens", "ATH", "AT"),
    StockExchange("Istanbul", "XIST", "Europe/Istanbul", "IST", "IS"),
    StockExchange("Stockholm", "XSTO", "Europe/Stockholm", "STO", "ST"),
    StockExchange("Copenhagen", "XCSE", "Europe/Copenhagen", "CPH", "CO"),
    StockExchange("Oslo", "XOSL", "Europe/Oslo", "OSL", "OL"),
    StockExchange("Helsinki", "XHEL", "Europe/Helsinki", "HEL", "HE"),
    StockExchange("Reykjavík", "XICE", "Atlantic/Reykjavik", "ICE", "IC"),
    StockExchange("Tel Aviv", "XTAE", "Asia/Jerusalem", "TLV", "TA"),
    StockExchange("Riyadh", "XSAU", "Asia/Riyadh", "SAU", "SR"),
    StockExchange("Johannesburg", "XJSE", "Africa/Johannesburg", "JNB", "JO"),
    StockExchange("Mumbai", "XBOM", "Asia/Kolkata", "NSI BSE", "NS BO"),
    StockExchange("Bangkok", "XBKK", "Asia/Bangkok", "SET", "BK"),
    StockExchange("Jakarta", "XIDX", "Asia/Jakarta", "JKT", "JK"),
    StockExchange("Kuala Lumpur", "XKLS", "Asia/Kuala_Lumpur", "KLS", "KL"),
    StockExchange("Singapore", "XSES", "Asia/Singapore", "SES", "SI"),
    StockExchange("Hong Kong", "XHKG", "Asia/Hong_Kong", "HKG", "HK"),
    StockExchange("Shanghai", "XSHG", "Asia/Shanghai", "SHH SHZ", "SS SZ"),
    StockExchange("Taipei", "XTAI", "Asia/Taipei", "TAI TWO", "TW TWO"),
    StockExchange("Seoul", "XKRX", "Asia/Seoul", "KSC KOE", "KS KQ"),
    StockExchange("Tokyo", "XTKS", "Asia/Tokyo", "JPX OSA", "T"),
    StockExchange("Sydney", "XASX", "Australia/Sydney", "ASX", "AX"),
    StockExchange("Wellington", "XNZE", "Pacific/Auckland", "NZE", "NZ"),
)
BY_CODE = {code: exchange for exchange in _EXCHANGES for code in exchange.codes.split()}
_BY_SUFFIX = {"": NEW_YORK} | {suffix: exchange for exchange in _EXCHANGES for suffix in exchange.suffixes.split()}


def likely_exchange(symbol: str) -> tuple[str, str]:
    """Return the code and time zone that a symbol's suffix points to, for when no source has said."""
    exchange = _BY_SUFFIX.get(symbol.partition(".")[2])
    return (exchange.codes.split()[0], exchange.timezone) if exchange else ("", "UTC")
