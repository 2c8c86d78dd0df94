import json
from datetime import date, datetime

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tickerbrief.domain.bars import Bars
from tickerbrief.domain.market import Instrument, Provenance
from tickerbrief.sources.csv_folder import read_prices
from tickerbrief.sources.price_checks import check_bars
from tickerbrief.sources.session_quote import SessionQuote
from tickerbrief.sources.yahoo import replies

ACME = Instrument("ACME", "Acme", "stock", "USD")
FETCHED = Provenance("yahoo", datetime.fromisoformat("2025-02-17T12:00Z"))


def served(closes, **columns):
    close, zeros = np.array(closes, float), np.zeros(len(closes))
    plain = dict.fromkeys(("open", "high", "low", "close", "adj_close"), close)
    plain |= {"volume": zeros + 1, "dividend": zeros, "split": zeros, "provisional": zeros > 0}
    days = np.busday_offset("2026-01-05", range(len(closes)))
    return Bars(days, **plain | {name: np.array(values, float) for name, values in columns.items()})


def verdict(bars, quoted_close=None):
    return check_bars(bars, ACME, SessionQuote(bars.day(-1), bars.day(-2), quoted_close))


@given(st.lists(st.tuples(st.floats(0.8, 1.25), st.booleans()), min_size=7, max_size=30))
def test_slips_anywhere_are_mended_to_the_quoted_unit_or_marked(days):
    closes = 500 * np.cumprod([move for move, _ in days])
    slips = np.where([slipped for _, slipped in days], 0.01, 1)
    found = verdict(served(closes * slips), closes[-1])
    if found.status == "ok":
        assert found.bars.close == pytest.approx(closes, rel=1e-6)
        assert found.bars.adj_close == pytest.approx(closes, rel=1e-6)
    else:
        assert (slips != 1).mean() >= 0.5


junk = st.one_of(st.floats(1e-4, 1e6), st.sampled_from([np.nan, np.inf, 0, -1]))


@pytest.mark.filterwarnings("error")
@given(st.lists(st.tuples(*[junk] * 8), min_size=2, max_size=8))
def test_whatever_is_served_the_bars_that_pass_are_sound(rows):
    names = ("open", "high", "low", "adj_close", "volume", "dividend", "split")
    closes, *others = zip(*rows, strict=True)
    if bars := verdict(served(closes, **dict(zip(names, others, strict=True)))).bars:
        prices = np.array([bars.open, bars.high, bars.low, bars.close, bars.adj_close])
        assert np.isfinite(prices).all() and (prices > 0).all()
        assert (bars.low <= prices[:4]).all() and (prices[:4] <= bars.high).all()
        assert np.isfinite([bars.dividend, bars.split]).all()


def test_float_noise_is_taken_off_prices():
    assert verdict(served(np.float32([184.66, 195.32]))).bars.close.tolist() == [184.66, 195.32]


def test_a_dividend_in_pence_on_a_price_in_pounds_is_mended_and_a_special_one_is_not():
    slipped = served([20, 20], adj_close=[19.98, 20], dividend=[0, 2])
    special = served([20, 18], adj_close=[19.98, 18], dividend=[0, 2])
    assert [verdict(bars).bars.dividend[-1] for bars in (slipped, special)] == [0.02, 2]


@pytest.mark.recorded
def test_recorded_bad_data_comes_out_as_its_published_repair(recordings):
    repairs = sorted((recordings / "data/prices/bad-data").glob("*-fixed.csv"))
    assert len(repairs) == 8
    for path in repairs:
        right = verdict(read_prices(path).bars).bars
        broken = read_prices(path.with_name(path.name.replace("-fixed", ""))).bars
        found = verdict(broken, right.close[-1])
        assert found.status == "ok", path.name
        assert found.bars.close == pytest.approx(right.close, rel=1e-3), path.name
        assert found.bars.dividend == pytest.approx(right.dividend, rel=1e-3), path.name


@pytest.mark.recorded
def test_five_years_of_real_prices_pass_untouched_crashes_and_all(recordings):
    for path in (recordings / "data/prices/daily").glob("*.csv"):
        bars = read_prices(path).bars
        found = verdict(bars, bars.close[-1])
        assert (found.status, found.reason) == ("ok", ""), path.name
    crash = verdict(read_prices(recordings / "data/prices/daily/NFLX.csv").bars.between(None, date(2022, 4, 20)))
    assert (crash.status, crash.bars.close[-1] / crash.bars.close[-2]) == ("ok", pytest.approx(0.65, abs=0.005))


@pytest.mark.recorded
def test_every_recorded_reply_is_read(recordings):
    def results(folder, envelope):
        for path in sorted((recordings / "data/yahoo" / folder).glob("*.json")):
            yield from ((path.name, result) for result in json.loads(path.read_bytes())[envelope]["result"])

    listings = {row["symbol"]: replies.listing(row, FETCHED) for _, row in results("quote", "quoteResponse")}
    assert (listings["RIDE"], listings["SI"], listings["ADH"].instrument.kind) == (None, None, "other")
    assert (listings["AAPL"].quote.dividend_yield, listings["AAPL"].quote.extended.period) == (0.35, "after-hours")
    assert (listings["BABA"].quote.price_to_book, listings["BFLY"].quote.forward_pe) == (None, None)
    assert listings["OCDO.L"].quote.price_to_book == pytest.approx(1.85, abs=0.01)

    profiles = {name[:4]: replies.profile(one, FETCHED) for name, one in results("quoteSummary", "quoteSummary")}
    apple = profiles["AAPL"]
    assert (apple.sector, apple.debt_to_equity, apple.ex_dividend_date) == ("technology", 1.45, date(2025, 2, 10))
    assert profiles["QQQ."].holdings[0].weight == pytest.approx(9.007, abs=0.001)
    assert profiles["QQQ."].sector_weights["technology"] == pytest.approx(50.83 * 0.9993)

    charts = {name: replies.chart(name, result).bars for name, result in results("chart", "chart")}
    assert [name for name, bars in charts.items() if not bars] == ["AAPL.weekend-no-bars.2025-02-20.json"]
    assert charts["NVDA.1y-split-2021.2025-02-22.json"].split.max() == 4
