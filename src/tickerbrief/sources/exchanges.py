"""The exchanges whose trading calendars are known, by Yahoo's codes and symbol suffixes."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Exchange:
    name: str
    calendar: str  # its name in exchange_calendars
    timezone: str
    codes: str  # Yahoo's, those of its indices included
    suffixes: str


NEW_YORK = Exchange(
    "New York", "XNYS", "America/New_York", "NYQ NMS NGM NCM NAS PCX ASE BTS PNK OQB OQX OID OEM SNP NIM DJI NYS", ""
)
_EXCHANGES = (
    NEW_YORK,
    Exchange("Toronto", "XTSE", "America/Toronto", "TOR VAN CNQ NEO", "TO V CN NE"),
    Exchange("Mexico City", "XMEX", "America/Mexico_City", "MEX", "MX"),
    Exchange("São Paulo", "BVMF", "America/Sao_Paulo", "SAO", "SA"),
    Exchange("Buenos Aires", "XBUE", "America/Argentina/Buenos_Aires", "BUE", "BA"),
    Exchange("Santiago", "XSGO", "America/Santiago", "SGO", "SN"),
    Exchange("London", "XLON", "Europe/London", "LSE IOB FGI", "L IL"),
    Exchange("Dublin", "XDUB", "Europe/Dublin", "ISE", "IR"),
    Exchange("Xetra", "XETR", "Europe/Berlin", "GER", "DE"),
    Exchange("Frankfurt", "XFRA", "Europe/Berlin", "FRA", "F"),
    Exchange("Paris", "XPAR", "Europe/Paris", "PAR", "PA"),
    Exchange("Amsterdam", "XAMS", "Europe/Amsterdam", "AMS", "AS"),
    Exchange("Brussels", "XBRU", "Europe/Brussels", "BRU", "BR"),
    Exchange("Lisbon", "XLIS", "Europe/Lisbon", "LIS", "LS"),
    Exchange("Milan", "XMIL", "Europe/Rome", "MIL", "MI"),
    Exchange("Madrid", "XMAD", "Europe/Madrid", "MCE", "MC"),
    Exchange("Zurich", "XSWX", "Europe/Zurich", "EBS", "SW"),
    Exchange("Vienna", "XWBO", "Europe/Vienna", "VIE", "VI"),
    Exchange("Warsaw", "XWAR", "Europe/Warsaw", "WSE", "WA"),
    Exchange("Prague", "XPRA", "Europe/Prague", "PRA", "PR"),
    Exchange("Budapest", "XBUD", "Europe/Budapest", "BUD", "BD"),
    Exchange("Athens", "ASEX", "Europe/Athens", "ATH", "AT"),
    Exchange("Istanbul", "XIST", "Europe/Istanbul", "IST", "IS"),
    Exchange("Stockholm", "XSTO", "Europe/Stockholm", "STO", "ST"),
    Exchange("Copenhagen", "XCSE", "Europe/Copenhagen", "CPH", "CO"),
    Exchange("Oslo", "XOSL", "Europe/Oslo", "OSL", "OL"),
    Exchange("Helsinki", "XHEL", "Europe/Helsinki", "HEL", "HE"),
    Exchange("Reykjavík", "XICE", "Atlantic/Reykjavik", "ICE", "IC"),
    Exchange("Tel Aviv", "XTAE", "Asia/Jerusalem", "TLV", "TA"),
    Exchange("Riyadh", "XSAU", "Asia/Riyadh", "SAU", "SR"),
    Exchange("Johannesburg", "XJSE", "Africa/Johannesburg", "JNB", "JO"),
    Exchange("Mumbai", "XBOM", "Asia/Kolkata", "NSI BSE", "NS BO"),
    Exchange("Bangkok", "XBKK", "Asia/Bangkok", "SET", "BK"),
    Exchange("Jakarta", "XIDX", "Asia/Jakarta", "JKT", "JK"),
    Exchange("Kuala Lumpur", "XKLS", "Asia/Kuala_Lumpur", "KLS", "KL"),
    Exchange("Singapore", "XSES", "Asia/Singapore", "SES", "SI"),
    Exchange("Hong Kong", "XHKG", "Asia/Hong_Kong", "HKG", "HK"),
    Exchange("Shanghai", "XSHG", "Asia/Shanghai", "SHH SHZ", "SS SZ"),
    Exchange("Taipei", "XTAI", "Asia/Taipei", "TAI TWO", "TW TWO"),
    Exchange("Seoul", "XKRX", "Asia/Seoul", "KSC KOE", "KS KQ"),
    Exchange("Tokyo", "XTKS", "Asia/Tokyo", "JPX OSA", "T"),
    Exchange("Sydney", "XASX", "Australia/Sydney", "ASX", "AX"),
    Exchange("Wellington", "XNZE", "Pacific/Auckland", "NZE", "NZ"),
)
BY_CODE = {code: exchange for exchange in _EXCHANGES for code in exchange.codes.split()}
_BY_SUFFIX = {"": NEW_YORK} | {suffix: exchange for exchange in _EXCHANGES for suffix in exchange.suffixes.split()}


def likely_exchange(symbol: str) -> tuple[str, str]:
    """Return the code and time zone that a symbol's suffix points to, for when no source has said."""
    exchange = _BY_SUFFIX.get(symbol.partition(".")[2])
    return (exchange.codes.split()[0], exchange.timezone) if exchange else ("", "UTC")
