"""A second source of prices and look-ups, behind Yahoo."""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime

import numpy as np
import pytest

from tests.sources.markets import last_closes, open_market, snapshot
from tickerbrief.domain.bars import Bars
from tickerbrief.domain.errors import SourceError
from tickerbrief.domain.market import Instrument, Profile, Provenance, Quote
from tickerbrief.sources.interfaces import ChartReply, QuoteReply

DAYS = np.array(["2026-02-24", "2026-02-25", "2026-02-26", "2026-02-27"], dtype="datetime64[D]")
ORIGIN = Provenance("second", datetime(2026, 2, 27, 12, tzinfo=UTC))


@dataclass
class Second:
    """Serves the same closes, from 24 February on, for any symbol. With none, it is down."""

    closes: tuple = (10.01, 10.11, 10.21)
    asked: list = field(default_factory=list)
    name = "second"

    def quotes(self, symbols):
        self._note("quotes", *symbols)
        closed = datetime(2026, 2, 23 + len(self.closes), 21, tzinfo=UTC)
        quote = Quote(self.closes[-1], closed, ORIGIN, previous_close=self.closes[-2], volume=1e6)
        return {symbol: QuoteReply(stock(symbol), quote) for symbol in symbols}

    def chart(self, symbol, first):
        self._note("chart", symbol)
        close, none = np.array(self.closes), np.zeros(len(self.closes))
        prices = dict.fromkeys(("open", "high", "low", "close", "adj_close"), close)
        rest = {"volume": none + 1e6, "dividend": none, "split": none, "provisional": none > 0, "version": None}
        return ChartReply(stock(symbol), Bars(days=DAYS[: len(close)], **prices, **rest))

    def profile(self, instrument):
        self._note("profile", instrument.symbol)
        return Profile(ORIGIN, "energy")

    def _note(self, *request):
        self.asked.append(request)
        if not self.closes:
            raise SourceError("Second is down")


def stock(symbol):
    return Instrument(symbol, f"{symbol.title()} Inc.", "stock", "USD", "NMS")


def test_it_is_asked_only_for_what_the_first_failed_on_and_each_answer_names_its_source(home, yahoo):
    for symbol in ("ACME", "BOLT"):
        yahoo.stock(symbol, [10, 10.1, 10.2])
    yahoo.fail("BOLT")
    second = Second()
    market = open_market(home, then=[second])
    found = market.profiled(market.snapshots(["ACME", "BOLT"]).values())
    assert second.asked == [("quotes", "BOLT"), ("chart", "BOLT"), ("profile", "BOLT")]
    for symbol, source in (("ACME", "yahoo"), ("BOLT", "second")):
        one = found[symbol]
        assert (one.status, {part.provenance.source for part in (one, one.quote, one.profile)}) == ("ok", {source})


def test_one_sources_bars_are_never_joined_to_anothers(home, yahoo):
    yahoo.stock("ACME", [10, 10.1, 10.2, 10.3], last="2026-02-27")
    snapshot(home, "ACME", "2026-02-26")
    yahoo.fail("all", 503)
    assert last_closes(snapshot(home, "ACME", "2026-02-27", then=[Second((9.99, 10.1, 10.21))]), 9) == [
        9.99,
        10.1,
        10.21,
    ]
    yahoo.faults.clear()
    assert last_closes(snapshot(home, "ACME", "2026-02-28", then=[Second()]), 9) == [10, 10.1, 10.2, 10.3]


def test_a_bar_made_from_its_quote_is_confirmed_by_its_own_chart(home, yahoo):
    yahoo.fail("all", 503)
    snapshot(home, "ACME", "2026-02-27", then=[Second()])
    market = open_market(home, "2026-02-28", then=[Second((10.01, 10.11, 10.21, 10.31))])
    quoted = market.snapshots(["ACME"])["ACME"]
    charted = market.confirmed([quoted])["ACME"]
    assert (quoted.bars.provisional[-1], charted.bars.provisional[-1]) == (True, False)
    assert (charted.provenance.source, market.unreachable) == ("second", False)


@pytest.mark.parametrize("closes", [(), (10.01, 10.11), (20, 20.2, 20.4)], ids=["down", "no newer", "another scale"])
def test_the_stored_prices_stay_unless_it_has_newer_ones_that_agree(home, yahoo, closes):
    yahoo.stock("ACME", [10, 10.1], last="2026-02-25")
    snapshot(home, "ACME", "2026-02-26")
    yahoo.fail("all", 503)
    found = snapshot(home, "ACME", "2026-02-27", then=[Second(closes)])
    assert (found.status, found.provenance.source, last_closes(found)) == ("stale", "yahoo", [10, 10.1])


def test_it_does_not_hide_that_the_first_sources_prices_are_suspect(home, yahoo):
    yahoo.stock("ACME", [10, 10.1, 10.2], regularMarketPrice=12)
    second = Second()
    assert (snapshot(home, "ACME", then=[second]).status, second.asked) == ("suspect", [])


def test_it_comes_before_a_csv_file(home, yahoo):
    (home / "prices").mkdir()
    (home / "prices/ACME.csv").write_text("Date,Close\n2026-02-25,10.1\n2026-02-26,10.2\n")
    assert snapshot(home, "ACME", then=[Second(())]).provenance.source == "csv"
    assert snapshot(home, "ACME", then=[Second()]).provenance.source == "second"


def test_quotes_changes_and_long_histories_fall_back_too(home, yahoo):
    yahoo.fail("all", 503)
    market = open_market(home, then=[Second()])
    assert market.quotes(["ACME"])["ACME"].quote.provenance.source == "second"
    assert market.day_changes(["ACME"], date(2026, 2, 26)) == {"ACME": pytest.approx(0.989, abs=0.001)}
    assert market.histories(["ACME"], 5)["ACME"].provenance.source == "second"
    with pytest.raises(SourceError, match="Yahoo"):
        open_market(home, then=[Second(())]).quotes(["ACME"])
