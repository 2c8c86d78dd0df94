"""The fictional companies, and what happens to each. Between them they raise every kind of signal."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Literal

SESSION = date(2026, 3, 31)


@dataclass(frozen=True, slots=True)
class Company:
    name: str
    close: float
    last_changes: tuple[float, ...]  # percent, ending on SESSION
    kind: Literal["stock", "etf"] = "stock"
    beta: float = 1.0
    noise: float = 1.1  # its own daily deviation, in percent
    pe: float | None = None
    margin: float = 12
    growth: float = 6
    industry: str = "specialty-industrial-machinery"
    volume_ratio: float = 1.0
    shape: Literal["", "peak", "trough", "golden_cross", "death_cross"] = ""
    london: bool = False
    last_traded: date = SESSION
    split: float = 0
    dividend: float = 0  # going ex on SESSION
    earnings: date | None = None
    reported: tuple[float, float] | None = None  # earnings a share and their estimate, before the open on SESSION
    ex_dividend: date | None = None
    pre_market: float | None = None  # percent
    holdings: Mapping[str, float] = field(default_factory=dict)
    news: tuple[tuple[int, str, str], ...] = ()  # hours before SAMPLE_NOW, publisher, title
    filings: tuple[tuple[str, tuple[str, ...]], ...] = ()  # filed on SESSION: form, items


# fmt: off
COMPANIES: Mapping[str, Company] = {
    "WHOLE": Company("Whole Imaginary Market ETF", 512.4, (0.3, -0.4), "etf", noise=0,
                     holdings={"ACME": 7.1, "ZORB": 6.2, "BOLT": 4.8, "QUUX": 3.5, "SNARK": 2.9}),
    "ACME": Company("Acme Rocket Skates Inc.", 84.12, (0.6, -7.8), beta=1.3, pe=31, growth=-4, volume_ratio=3.4,
        reported=(0.61, 0.74),
        news=((23, "The Daily Fable", "Acme Rocket Skates misses quarterly profit estimates as sales fall 4%"),
              (22, "Make-Believe Wire", "Acme Rocket Skates cuts full-year guidance as desert demand slows"),
              (21, "The Daily Fable", "Acme Rocket Skates lowers full-year outlook on slow desert demand"),
              (17, "Pretend Post", "Acme Rocket Skates recalls its Mark III skates over faulty brakes"),
              (12, "Tall Tales Investor", "3 Reasons to Buy Acme Rocket Skates Right Now"),
              (10, "Pretend Post", "Anvil makers gather for their yearly trade fair"),
              (2000, "The Daily Fable", "Acme Rocket Skates opens a second factory")),
        filings=(("8-K", ("2.02", "9.01")),)),
    "ZORB": Company("Zorblax Semiconductor Corp.", 231.55, (-0.2, -1.4), beta=1.5, noise=1.5, pe=44, margin=31,
        growth=28, industry="semiconductors",
        news=((9, "Make-Believe Wire", "Zorblax Semiconductor hit by curbs on chip exports"),)),
    "QUUX": Company("Quuxworks Software Inc.", 58.9, (0.4, 1.2), pe=26, margin=22, growth=14,
        industry="software-application",
        news=((14, "The Daily Fable", "Quuxworks names Ada Nonesuch as CEO"),
              (13, "Make-Believe Wire", "Quuxworks CEO steps down, Ada Nonesuch named successor")),
        filings=(("8-K", ("5.02",)), ("4", ()), ("4", ()))),
    "WOMBT": Company("Wombat Tunnelling Ltd.", 39.4, (-1.1, -1.6, -1.9, -1.7, -1.8, -2.1), beta=0.8, pe=11, margin=7),
    "FLURB": Company("Flurbo Pharmaceuticals Inc.", 17.25, (0.2, 0.8), beta=0.6, noise=2, margin=-18, growth=40,
        industry="biotechnology", pre_market=11.5,
        news=((1, "Pretend Post", "Flurbo Pharmaceuticals wins approval for its hiccup cure"),)),
    "BOLT": Company("Bolt & Widget Company", 126.3, (0.1, 0.5), pe=19, earnings=date(2026, 4, 1)),
    "SNARK": Company("Snark Hunting Supplies Inc.", 73.8, (0.9, -0.6, 0.5, -0.4, 0.4, -0.3, 0.3, -0.2, 0.2, 2.2),
        pe=23, noise=0.9, shape="peak"),
    "GNOME": Company("Gnome Garden Centres Inc.", 8.14, (-0.2, 0.6, -0.5, 0.7, -0.3, 0.2, -0.4, 0.1, -2.7),
        pe=8, margin=2, growth=-9, shape="trough", filings=(("8-K", ("4.01",)),)),
    "PLUGH": Company("Plugh Cave Tours Inc.", 44.6, (0.5, 0.7), pe=16, shape="golden_cross",
        ex_dividend=date(2026, 4, 6)),
    "XYZZY": Company("Xyzzy Teleportation Corp.", 61.05, (-0.3, -0.9), pe=35, shape="death_cross",
        news=((20, "Pretend Post", "Xyzzy Teleportation signs a supply deal with Plugh Cave Tours"),),
        filings=(("10-K", ()),)),
    "MOOSE": Company("Moose Mousse Desserts Inc.", 52.5, (0.2, 0.4), beta=0.5, pe=21, split=4,
        industry="packaged-foods"),
    "FROB.L": Company("Frobnitz Kettles plc", 412.6, (0.4, -2.3), beta=0.4, pe=13, london=True,
        dividend=9.5, ex_dividend=SESSION),
    "DOZE": Company("Dozing Dormouse Hotels Inc.", 22.7, (0.1, -0.3), pe=17, last_traded=date(2026, 3, 24)),
}
# fmt: on

WATCHLIST = """\
name: Sample market (fictional)
benchmark: WHOLE
schedule: "30 7 * * mon-fri"
tickers:
  - symbol: ACME
    note: Held for the rocket-skate upgrade cycle.
    rules: [close < 85]
  - symbol: ZORB
    note: Half its sales are abroad.
    watch_for: [new export limits on its chips]
  - symbol: WOMBT
    rules: [close < 40]
  - QUUX
  - FLURB
  - BOLT
  - SNARK
  - GNOME
  - PLUGH
  - XYZZY
  - symbol: MOOSE
    rules: [close < 150]
  - FROB.L
  - DOZE
  - WHOLE
"""
