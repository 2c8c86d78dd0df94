import io

import pytest

from tickerbrief.bundled import BUNDLED
from tickerbrief.workspace.config import read_settings
from tickerbrief.workspace.starter import STARTER
from tickerbrief.workspace.watchlists import read_watchlist


@pytest.fixture
def listed(yahoo):
    yahoo.stock("ACME", name="Acme Robotics Inc.")
    yahoo.stock("BLT", name="Bolts and Nuts Corp.")
    yahoo.stock("BLT.L", name="Bolts and Nuts plc", exchange="LSE", currency="GBp")
    return yahoo


@pytest.fixture
def answers(monkeypatch):
    """Puts the command on a terminal at which these lines are typed."""

    def type_in(*lines):
        for module in ("prompts", "watchlist", "notify"):
            monkeypatch.setattr(f"tickerbrief.cli.{module}.on_a_terminal", lambda: True)
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        monkeypatch.setattr("getpass.getpass", input)

    return type_in


def mine(home):
    return read_watchlist(home / "watchlists/mine.yaml")


@pytest.mark.parametrize("name", ["BOLTS", "bolts and nuts"])
def test_a_name_is_not_added_and_its_listings_are_offered(cli, home, listed, name):
    outcome = cli("watchlist", "add", "mine", name, "acme")
    assert (outcome.status, mine(home).symbols) == (2, ("ACME",))
    assert "Did you mean BLT (Bolts and Nuts Corp.), BLT.L (Bolts and Nuts plc)?" in outcome.err
    assert "Acme Robotics Inc." in outcome.out


def test_on_a_terminal_the_listing_is_chosen(cli, home, listed, answers):
    answers("7", "2")
    assert cli("watchlist", "add", "mine", "BOLTS").status == 0
    assert mine(home).symbols == ("BLT.L",)


def test_real_symbols_cost_one_request_however_they_are_parted(cli, home, listed):
    assert cli("watchlist", "add", "mine", "acme,LSE:BLT").status == 0
    assert (listed.count("quote"), listed.count("search"), listed.count("chart")) == (1, 0, 0)
    assert cli("watchlist", "add", "mine", "acme blt").status == 0
    assert mine(home).symbols == ("ACME", "BLT.L", "BLT")


def test_a_symbol_that_nothing_matches_is_added_with_a_remark(cli, home, listed):
    outcome = cli("watchlist", "add", "mine", "ZZZZ")
    assert (outcome.status, mine(home).symbols) == (0, ("ZZZZ",))
    assert "No listing was found for ZZZZ" in outcome.err


def test_a_symbol_whose_quote_and_chart_fail_is_not_taken_for_a_name(cli, home, listed):
    listed.fail("BOLT", 500)
    assert cli("watchlist", "add", "mine", "BOLT").status == 0
    assert mine(home).symbols == ("BOLT",)


def test_offline_symbols_are_added_and_what_cannot_be_one_is_not(cli, home, listed):
    listed.unplug()
    outcome = cli("watchlist", "add", "mine", "ACME", "RELIANCE.NS")
    assert (outcome.status, "Not looked up" in outcome.err) == (0, True)
    assert cli("watchlist", "add", "mine", "NVIDIA").status == 2
    assert mine(home).symbols == ("ACME", "RELIANCE.NS")


def test_a_symbol_with_prices_of_its_own_or_taken_as_typed_is_no_name(cli, home, listed):
    (home / "prices").mkdir()
    (home / "prices/BOLTS.csv").write_text("date,close\n2026-02-26,5\n")
    assert cli("watchlist", "add", "mine", "BOLTS").status == 0
    assert cli("watchlist", "add", "mine", "ROBOTICS", "--as-typed").status == 0
    assert mine(home).symbols == ("BOLTS", "ROBOTICS")


def test_the_starter_is_recognised_as_it_is_shipped():
    assert read_watchlist(BUNDLED / "watchlists/core.yaml") == STARTER


@pytest.mark.parametrize("order", [1, -1])
def test_a_reader_with_their_own_list_is_sent_it_and_not_the_starter(cli, home, order):
    for command in [("init",), ("watchlist", "add", "mine", "ACME", "--as-typed")][::order]:
        cli(*command)
    core = read_watchlist(home / "watchlists/core.yaml")
    assert (mine(home).schedule, mine(home).notify) == (STARTER.schedule, None)
    assert (core.schedule, core.notify, core.symbols) == (None, (), STARTER.symbols)
    assert "sent to no target" in cli("watchlist", "add", "core", "KO", "--as-typed").err


def test_a_starter_that_the_reader_has_changed_is_theirs(cli, home):
    cli("init")
    cli("watchlist", "remove", "core", "XOM")
    before = (home / "watchlists/core.yaml").read_text()
    cli("watchlist", "add", "mine", "ACME", "--as-typed")
    assert (home / "watchlists/core.yaml").read_text() == before


def test_init_on_a_terminal_asks_its_way_to_a_workspace(cli, home, listed, push, answers, tmp_path):
    (tmp_path / "my list.txt").write_text("COGS\n")
    tickers = ("acme, bolts", "1", f"'{tmp_path}/my list.txt'", "")
    answers(*tickers, "late", "", "6:15pm", "Europe/Paris", "push", push.url, "nobody", "A Reader a@example.com", "n")
    outcome = cli("init")
    assert outcome.status == 0
    assert [path.name for path in (home / "watchlists").iterdir()] == ["mine.yaml"]
    assert mine(home).symbols == ("ACME", "BLT", "COGS")
    assert (mine(home).schedule, mine(home).timezone) == ("15 18 * * mon-fri", "Europe/Paris")
    assert read_settings(home / "config.ini").edgar.user_agent == "A Reader a@example.com"
    assert len(push.messages) == 1


def test_a_rule_is_counted_as_it_would_have_fired(cli, yahoo):
    # Two falls, the second with a wobble around the level, and an earlier one that is over a year old.
    yahoo.stock("ACME", [100] * 20 + [89] + [100] * 300 + [89] + [100] * 20 + [89, 90.5, 89, 89])
    yahoo.etf("SPY")
    tried = cli("watchlist", "try-rule", "close < 90", "ACME", "NOPE", "--json").json
    assert tried["records"] == [
        {"symbol": "ACME", "since": "2025-02-26", "fired": ["2026-01-22", "2026-02-23"], "true_now": True}
    ]
    assert tried["notices"][0].startswith("Not tested on NOPE")


def test_a_rule_on_a_metric_with_no_history_is_not_counted(cli, yahoo):
    yahoo.stock("ACME", marketCap=3e9)
    said = cli("watchlist", "try-rule", "market_cap > 2B", "ACME").out
    assert "cannot be counted, since market_cap has no history. It is true now." in said
