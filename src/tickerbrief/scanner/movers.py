"""The moves that a reader would ask about, and whose headlines beside the company's could explain them."""

from collections import Counter
from collections.abc import Sequence

from tickerbrief.analysis.catalogue import Inputs
from tickerbrief.analysis.facts import inputs_of
from tickerbrief.analysis.moves import needs_a_reason, sector_fund, split_move
from tickerbrief.domain.market import Snapshot
from tickerbrief.scanner.record import ScanRecord

_MARKET_MOVE = 1.0  # percent
_SECTOR_SHARE, _MOST_SECTORS = 0.25, 3
# Reports on the whole market are filed under an index more often than under its funds.
_FUNDS_BY_INDEX = {
    "^GSPC": "SPY VOO IVV SPLG SPYM RSP VTI ITOT SCHB VT ACWI URTH CSPX.L VUSA.L VUAG.L SXR8.DE VFV.TO",
    "^IXIC": "QQQ QQQM ONEQ EQQQ.L",
    "^DJI": "DIA",
    "^RUT": "IWM VTWO",
    "^FTSE": "ISF.L VUKE.L",
    "^GDAXI": "EXS1.DE",
    "^STOXX": "EXSA.DE",
    "^N225": "1321.T",
    "^GSPTSE": "XIU.TO XIC.TO",
    "^AXJO": "STW.AX IOZ.AX",
}
_INDEXES = {fund: index for index, funds in _FUNDS_BY_INDEX.items() for fund in funds.split()}


def movers(record: ScanRecord) -> list[str]:
    """Return the listed tickers whose latest move needs a reason, the largest first."""
    sizes = {}
    for snapshot in record.listed:
        change = _change(snapshot)
        # The first test spares most tickers the second's arithmetic.
        if needs_a_reason(change, 0) and needs_a_reason(change, float(Inputs(snapshot).series("normal_move")[-1])):
            sizes[snapshot.symbol] = round(abs(change), 1)
    return sorted(sizes, key=lambda symbol: -sizes[symbol])


def market_symbols(record: ScanRecord, moved: Sequence[str]) -> list[str]:
    """Return the benchmark, its index and the sector funds whose headlines could explain these tickers' moves."""
    benchmark = record.benchmark
    if not benchmark or not (moved or abs(_change(benchmark)) >= _MARKET_MOVE):
        return []
    weights: Counter[str] = Counter()
    for snapshot in (record.snapshots[symbol] for symbol in moved):
        sector = record.snapshots.get(sector_fund(snapshot) or "")
        if sector and snapshot.status == "ok" and snapshot.bars:
            move = split_move(inputs_of(snapshot, benchmark), len(snapshot.bars) - 1, benchmark, sector)
            if move and move.sector and move.change and move.sector / move.change >= _SECTOR_SHARE:
                weights[sector.symbol] += round(abs(move.sector) * 100)
    sectors = (fund for fund, _ in weights.most_common(_MOST_SECTORS))
    return list(dict.fromkeys((benchmark.symbol, _INDEXES.get(benchmark.symbol, benchmark.symbol), *sectors)))


def _change(snapshot: Snapshot) -> float:
    return float(Inputs(snapshot).with_dividends.series("change_1d")[-1]) if snapshot.status == "ok" else 0
