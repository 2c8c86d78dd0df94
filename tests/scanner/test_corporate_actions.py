"""Dividends, halts, splits not yet listed and reused symbols, as the reader is told of them."""

import pytest

from tests.histories import calm
from tickerbrief.domain.errors import InputError
from tickerbrief.portfolio.reused_symbols import accept_new_company
from tickerbrief.services.bundle import Services
from tickerbrief.store import answers
from tickerbrief.workspace.home import open_workspace

THURSDAY, FRIDAY = "2026-02-26", "2026-02-27"


def kinds(ticker):
    return [signal["kind"] for signal in ticker["signals"]]


def buy(reader, symbol):
    assert reader.cli("book", "buy", symbol, "10", "--price", "100", "--date", "2026-02-20").status == 0


def test_a_dividend_is_named_and_is_no_loss(reader, stock):
    stock("ACME", 86.5, dividends={THURSDAY: 15})
    reader.follow({"symbol": "ACME", "rules": ["change_1d < -5", "change_5d < -8", "rsi_14 < 30", "close < sma_200"]})
    buy(reader, "ACME")
    digest = reader.scan()
    assert (digest["attention"], kinds(digest["ACME"])) == ([], ["ex_dividend"])
    text = "Went ex-dividend, paying $15.00 a share: +1.50% with it, and −13.50% on price alone."
    assert [line["text"] for line in digest["also_new"]] == [text]
    assert digest["holdings"]["text"].startswith("Your holdings moved +1.50%")
    assert "ACME's dividend of $15.00 a share" in digest["holdings"]["text"]
    assert digest["ACME"]["facts"]["rsi_14"]["value"] > 45


def test_a_dividend_is_no_fall_in_the_market_line_or_a_stance(reader, stock):
    stock("ACME", 86.5, dividends={THURSDAY: 15})
    stock("BOLT", 101.5)
    reader.follow("ACME", "BOLT")
    digest = reader.scan()
    assert digest["market"].endswith("On this list, 2 rose and 0 fell.")
    assert digest["ACME"]["stance"]["label"] == digest["BOLT"]["stance"]["label"]


def test_a_real_fall_on_an_ex_date_counts(reader, stock):
    stock("ACME", 76, dividends={THURSDAY: 15}, volumes=[6e6])
    reader.follow({"symbol": "ACME", "rules": ["change_1d < -5"]})
    digest = reader.scan()
    assert {"rule", "unusual_move", "ex_dividend"} <= set(kinds(digest["ACME"]))
    assert "ACME −9.0% with its dividend" in digest["subject"]


def test_a_large_dividend_does_not_hide_the_next_days_fall(reader, stock):
    stock("ACME", 85, 82, dividends={THURSDAY: 15})
    reader.follow("ACME")
    assert reader.scan(on="2026-03-02")["attention"] == ["ACME"]


def test_a_rule_on_the_price_itself_still_fires_on_an_ex_date(reader, stock):
    stock("ACME", 86.5, dividends={THURSDAY: 15})
    reader.follow({"symbol": "ACME", "rules": ["close < 90"]})
    assert kinds(reader.scan()["ACME"]) == ["rule", "ex_dividend"]


@pytest.mark.parametrize("dividend", [0.8, 9])
def test_a_holdings_dividend_is_found_though_its_quote_has_none(reader, stock, dividend):
    stock("ACME", 100, 100)
    stock("BOLT", 100, 100 - dividend, dividends={FRIDAY: dividend})
    reader.follow("ACME")
    buy(reader, "BOLT")
    reader.scan()
    assert reader.scan(on="2026-03-02")["holdings"]["positions"][0]["change"] == pytest.approx(0)


def test_holdings_are_weighted_as_they_stood_before_the_dividend(reader, stock):
    stock("ACME", 50, dividends={THURSDAY: 50})
    stock("BOLT", 102)
    reader.follow("ACME")
    buy(reader, "ACME")
    buy(reader, "BOLT")
    assert reader.scan()["holdings"]["text"].startswith("Your holdings moved +1.00%")


def test_a_dividend_that_a_quote_lacks_makes_no_new_low(reader, stock):
    stock("ACME", 100, 98.5, dividends={FRIDAY: 1.5}, dividendYield=6.0)
    reader.follow("ACME")
    reader.scan()
    assert kinds(reader.scan(on="2026-03-02")["ACME"]) == ["ex_dividend"]


def test_a_halted_stock_is_dated_by_its_last_trade_until_it_resumes(reader, stock):
    stock("ACME", 100.5, 100.5, 100.5, 91, volumes=[1e6, 0, 0, 4e6])
    reader.follow({"symbol": "ACME", "rules": ["change_1d < 0.1"]})
    assert reader.scan()["ACME"]["status"] == "ok"
    for morning in ("2026-03-02", "2026-03-03"):
        acme = reader.scan(on=morning, status=3)["ACME"]
        assert (acme["status"], acme["session"], acme["signals"]) == ("stale", THURSDAY, [])
        assert acme["reason"] == "it has not traded since Thu 26 Feb, and may be halted"
    acme = reader.scan(on="2026-03-04")["ACME"]
    assert (acme["status"], acme["facts"]["change_1d"]["value"]) == ("ok", pytest.approx(-9.45, abs=0.01))


@pytest.mark.parametrize(
    ("volumes", "status"),
    [([0] * 303, "ok"), ([0, 0, 900] * 100 + [900, 0, 0], "ok"), ([0] + [900] * 200 + [0, 0], "stale")],
    ids=["never any volume", "thin", "one idle day long ago"],
)
def test_idle_days_are_a_halt_only_where_they_are_unusual(reader, yahoo, volumes, status):
    yahoo.etf("THIN", [*calm(), 100, 100], volumes=volumes)
    reader.follow("THIN")
    assert reader.scan(status=0 if status == "ok" else 3)["THIN"]["status"] == status


@pytest.mark.parametrize("terms", [3 / 2, 4 / 3, 5 / 4, 5 / 2, 2, 2 / 3, 4 / 5, 2 / 5, 1 / 10])
def test_a_split_not_yet_listed_is_no_move_and_a_crash_or_leap_of_that_size_is(reader, stock, terms):
    stock("ACME", 100.4 / terms, volumes=[1.2e6 * terms])
    stock("BOLT", 100.4 / terms, volumes=[6e6 * terms])
    reader.follow("ACME", "BOLT")
    digest = reader.scan(status=3)
    assert (digest["ACME"]["status"], digest["attention"]) == ("suspect", ["BOLT"])
    assert (
        f"{round(max(terms, 1 / terms), 2):g}-fold on Thu 26 Feb, which looks like a split" in digest["ACME"]["reason"]
    )


@pytest.fixture
def followed(reader, yahoo):
    """ACME, held and scanned on Fri 27 Feb. Gives its closes until Tue 31 Mar."""
    closes = yahoo.walk(300, seed=1)
    yahoo.stock("ACME", closes, name="Acme Robotics Inc.", last="2026-03-31")
    reader.follow({"symbol": "ACME", "rules": ["close > 150"]})
    buy(reader, "ACME")
    assert reader.scan()["ACME"]["status"] == "ok"
    return closes


@pytest.mark.parametrize("history", ["short", "its own", "at the old price", "joined to the old"])
def test_a_symbol_that_passes_to_another_company_is_not_followed_unasked(reader, yahoo, followed, history):
    closes = {
        "short": yahoo.walk(5, 210),
        "its own": yahoo.walk(300, 210, seed=2),
        "at the old price": yahoo.walk(5, followed[-1]),
        "joined to the old": followed[:-5] + yahoo.walk(5, 410),
    }
    yahoo.stock("ACME", closes[history], name="Acorn Media Corp.", last="2026-03-31")
    for morning in ("2026-03-27", "2026-03-30", "2026-03-31"):
        digest = reader.scan(on=morning, status=3)
        acme = digest["ACME"]
        assert (acme["status"], acme["signals"], acme["facts"], digest["holdings"]) == ("suspect", [], {}, None)
        assert "another company, Acorn Media Corp., and not to Acme Robotics Inc." in acme["reason"]
    assert "another company" in reader.push.messages[-1]["message"]
    (position,) = reader.cli("book", "show", "--json").json["positions"]
    assert (position["name"], position["value"]) == ("Acme Robotics Inc.", None)


@pytest.mark.parametrize("split", [1, 0.1])
def test_a_change_of_name_stays_ok(reader, yahoo, followed, split):
    closes = followed[:-9] + [close / split for close in followed[-9:]]
    splits = {"2026-03-19": split} if split != 1 else {}
    yahoo.stock("ACME", closes, name="Acorn Media Corp.", last="2026-03-31", splits=splits)
    acme = reader.scan(on="2026-03-27")["ACME"]
    assert (acme["status"], acme["name"]) == ("ok", "Acorn Media Corp.")


@pytest.mark.parametrize("lost", ["the cache", "the record of issuers"])
def test_either_record_of_the_old_company_is_enough(reader, yahoo, followed, lost):
    with open_workspace(reader.home) as workspace:
        if lost == "the cache":
            answers.prune(workspace.db, workspace.clock().replace(year=2027))
        else:  # as in a workspace from before there was one
            workspace.db.execute("delete from issuers")
    yahoo.stock("ACME", yahoo.walk(5, 210), name="Acorn Media Corp.", last="2026-03-31")
    assert reader.scan(on="2026-03-27", status=3)["ACME"]["status"] == "suspect"


def test_the_query_ends_when_the_old_prices_come_back(reader, yahoo, followed):
    yahoo.stock("ACME", followed[-5:], name="Acorn Media Corp.", last="2026-03-31")
    assert reader.scan(on="2026-03-27", status=3)["ACME"]["status"] == "suspect"
    yahoo.stock("ACME", followed, name="Acorn Media Corp.", last="2026-03-31")
    assert reader.scan(on="2026-03-31")["ACME"]["status"] == "ok"


def test_the_new_company_can_be_accepted_once_the_old_shares_are_settled(reader, yahoo, followed):
    yahoo.stock("ACME", yahoo.walk(5, 210), name="Acorn Media Corp.", last="2026-03-31")
    with open_workspace(reader.home) as workspace, pytest.raises(InputError, match="nothing to accept"):
        accept_new_company(Services(workspace), "ACME")
    reader.scan(on="2026-03-27", status=3)
    with open_workspace(reader.home) as workspace, pytest.raises(InputError, match="The book holds 10 ACME"):
        accept_new_company(Services(workspace), "ACME")
    assert reader.cli("book", "sell", "ACME", "10", "--price", "100", "--date", "2026-03-02").status == 0
    with open_workspace(reader.home) as workspace:
        assert accept_new_company(Services(workspace), "acme").successor == "Acorn Media Corp."
    acme = reader.scan(on="2026-03-30")["ACME"]
    assert (acme["status"], acme["name"], acme["session"]) == ("ok", "Acorn Media Corp.", "2026-03-27")
