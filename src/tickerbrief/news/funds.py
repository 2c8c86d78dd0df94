"""A fund's news is about the fund, what it tracks and its largest holdings, never about its issuer."""

import re
from collections.abc import Sequence

from tickerbrief.domain.market import FundHolding, Instrument
from tickerbrief.news.relevance import Role, role_of
from tickerbrief.text.company_names import COMPANY, Names, masked, names_of, plain
from tickerbrief.text.words import words

_LARGE_HOLDING = 5.0  # percent of the fund

_ISSUERS = words("""
    amundi ark avantis blackrock dimensional direxion fidelity franklin global goldman grayscale iboxx invesco ishares
    jpmorgan lyxor pimco proshares sachs schwab spdr state street vaneck vanguard wisdomtree xtrackers
""")
_WRAPPING = words("""
    acc accumulating admiral and cap class core daily dist etf etfs eur first fund gbp ii index investor markets of
    plc portfolio sector select series shares the trust u.s. ucits us usd year
""")
_INDEXES = {
    r"s&p 500": r"s&p ?500",
    r"nasdaq|\bqqq": r"nasdaq(?![:,]? ?(?:inc|:))",
    r"dow jones industrial": r"dow",
    r"total (?:stock|world)": r"stock market|(?:us|u\.s\.|global) (?:stocks|equities)",
    r"treasury": r"treasur(?:y|ies)|bond (?:market|yields?)",
    r"high yield.*bond": r"high[ -]yield (?:bonds?|debt)|junk (?:bonds?|debt)",
    r"technology": r"tech (?:stocks|sector|shares)",
}


def tracked_by(fund: Instrument) -> re.Pattern[str]:
    """Return a pattern for what the fund follows, by its name: an index, a commodity or a sector's stocks."""
    name = plain(fund.name).lower()
    known = [pattern for sign, pattern in _INDEXES.items() if re.search(sign, name)]
    theme = [word for word in re.findall(r"[a-z][\w&.]+|\d{2,}\b(?!\+)", name) if word not in _ISSUERS | _WRAPPING]
    phrase = "[ -]?".join(map(re.escape, theme[:2])).removesuffix("s") or "(?!)"
    stands_alone = re.search(r"gold|silver|oil|bitcoin|ether|copper|uranium|\d", phrase)
    derived = phrase if stands_alone else f"{phrase}s? (?:stocks|sector|shares|etfs?|funds?|markets?|index)"
    return re.compile(rf"\b(?:{'|'.join(known or [derived])})\b")


def role_for_fund(title: str, names: Names, tracked: re.Pattern[str], holdings: Sequence[FundHolding]) -> Role:
    """Return the fund's role in a title: its subject, a party through a large holding, or absent."""
    text = masked(title, names)
    if COMPANY in text:
        return Role.SUBJECT if text.count(",") < 2 else Role.ABSENT
    # Another fund, or a stock picked from the index, is not this fund's news.
    if tracked.search(text.lower()) and not re.search(r"(?i)\betfs?\b|\bstocks? to\b|500 (?:stocks?|company)\b", text):
        return Role.SUBJECT
    large = (Instrument(h.symbol, h.name, "stock", "") for h in holdings if h.weight >= _LARGE_HOLDING)
    leads = any(role_of(masked(title, held), held) is Role.SUBJECT for held in map(names_of, large))
    return Role.PARTY if leads else Role.ABSENT
