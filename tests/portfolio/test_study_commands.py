import json
import sys
from pathlib import Path

import pytest

from tickerbrief.portfolio.strategies import GRID


def test_a_backtest_of_an_alert_logs_its_round_trips_and_draws_its_equity(cli, market):
    market.stock("DIP", [100] * 60 + [90, 96, 110, 120, 100])
    command = ("backtest", "dip", "--enter", "close < 95", "--exit", "close > 105")
    result = cli(*command, "--json").json
    assert result["total_return"] == pytest.approx(100 * (1.25 * 0.9995**2 - 1))
    assert [(trip["entered"], trip["exited"]) for trip in result["trades"]] == [("2026-02-23", "2026-02-25")]
    assert "shortens the window" in result["gaps"][0]["reason"]
    page = Path(result["page"]).read_text(encoding="utf-8")
    assert "<svg" in page and "close &lt; 95" in page
    assert "DIP, custom: +24.9%" in cli(*command).out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("backtest BOLT", "either --strategy"),
        ("backtest BOLT --strategy gold", "golden-cross"),
        ("backtest BOLT --enter close>1", "both --enter and --exit"),
        ("backtest BOLT --strategy golden-cross --years nan", "not possible"),
        ("backtest BOLT --strategy golden-cross --search 3", "its own rules"),
        ("backtest BOLT --search 0", "The grid has"),
        ("backtest NOPE --strategy golden-cross", "NOPE"),
        ("optimize core --method best", "inverse-volatility"),
        ("optimize core --method equal --cap 10%", "cannot add up"),
        ("optimize core --method equal --cap 0", "more than zero"),
    ],
)
def test_bad_arguments_are_refused_with_their_cause(cli, market, home, arguments, message):
    (home / "watchlists/core.yaml").write_text("tickers: [ACME, BOLT]")
    outcome = cli(*arguments.split())
    assert outcome.status == 2
    assert message in outcome.err


def test_a_missing_extra_names_its_install_command(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "skfolio", None)
    outcome = cli("optimize", "core", "--method", "hrp")
    assert (outcome.status, "[optimize]" in outcome.err) == (2, True)


def test_a_search_longer_than_the_grid_stops_at_its_end(cli, market):
    market.stock("WALK")
    result = cli("backtest", "WALK", "--search", 1000, "--json").json
    assert len(result["trials"]) == result["trials_ever"] == len(GRID)
    assert f"The grid has only {len(GRID)} variants." in [gap["reason"] for gap in result["gaps"]]


def test_discarded_trials_stay_in_the_log(cli, market):
    market.stock("WALK")
    first, second = (cli("backtest", "WALK", "--search", 3, "--json").json for _ in range(2))
    assert (first["accepted"], second["trials_ever"], second["earlier"]) == (None, 6, first["trials"])
    assert "nothing cleared the bar" in cli("backtest", "WALK", "--search", 1).out


@pytest.mark.slow
def test_the_model_picks_from_the_grid_blind_and_a_bad_pick_falls_back(cli, market, ollama):
    market.stock("WALK")
    ollama.say({"choice": "C"}, {"choice": "close > 1"}, json.dumps([1]), "zz")
    trials = cli("backtest", "WALK", "--search", 4, "--json").json["trials"]
    assert [trial["proposer"] for trial in trials] == ["model", "grid", "grid", "grid"]
    assert trials[0]["enter"] == "change_5d > 0"
    assert not any("WALK" in prompt or "2026" in prompt for prompt in ollama.prompts)


@pytest.mark.parametrize("method", ["equal", "conviction", "inverse-volatility"])
def test_optimize_weighs_what_has_a_history_and_names_the_rest(cli, market, home, method):
    for symbol in ("ONE", "TWO", "SPY"):
        market.stock(symbol)
    (home / "watchlists/core.yaml").write_text("tickers: [ONE, TWO, BOLT, NOPE]")
    result = cli("optimize", "core", "--method", method, "--cap", "60", "--json").json
    assert result["weights"] == pytest.approx({"ONE": 0.5, "TWO": 0.5}, abs=0.1)
    assert sum(result["weights"].values()) == pytest.approx(1)
    assert {"BOLT", "NOPE"} <= {gap["symbol"] for gap in result["gaps"]}
    assert result["out_of_sample"]["tested"]["sessions"] == 100
