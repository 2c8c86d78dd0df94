import json
import re
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import stances as benchmark
from tests.fakes.jev import KEY
from tickerbrief.domain.clock import Deadline
from tickerbrief.domain.errors import InputError, SourceError
from tickerbrief.domain.judgement import STANCE_LABELS, Stance
from tickerbrief.domain.market import Fact, Gap, Instrument
from tickerbrief.models.jev import ask_nouls, stance_source
from tickerbrief.stance.judge import ask_stances
from tickerbrief.stance.simulator import CALIBRATED, simulate
from tickerbrief.stance.state import Subject
from tickerbrief.workspace.home import open_workspace

RISING = {"close": 110, "sma_50": 100, "sma_200": 100, "change_1m": 5, "rsi_14": 62.5}


def facts(**values):
    return {name: Fact(value, "", "sample", date(2026, 2, 26)) for name, value in values.items()}


def subject(symbol="ACME", **values):
    return Subject(Instrument(symbol, "Acme Robotics", "stock", "USD"), facts(**(values or RISING | {"pe": 45})))


def ask(home, *subjects, settings="", seconds=60):
    (home / "config.ini").write_text(f"[jev]\n{settings}\n")
    with open_workspace(home) as workspace:
        return ask_stances(workspace, subjects or [subject()], Deadline.after(seconds))


def many(count):
    return [subject(f"S{number}") for number in range(count)]


def test_the_simulator_follows_its_documented_formula():
    # Trend (0.5 + 1 + 0.5 + 0.5) / 4 = 0.625; valuation 3, so cheapness is -0.5; lean (1.25 - 0.5) / 3 = 0.25.
    # The five readings lie 2.25 in all from the lean, so confidence is (5 - 2.25 / 2) / 7.
    assert simulate(facts(**RISING, pe=30)) == Stance("simulated", 0.55, 3.0, "Buy", 0.55)


def test_a_simulated_stance_is_never_strong_on_its_trend_alone():
    soaring = {"close": 150, "sma_50": 100, "sma_200": 100, "change_1m": 30, "rsi_14": 90}
    assert simulate(facts(**soaring)).label == "Buy"
    assert simulate(facts(**soaring, pe=14)).label == "Strong Buy"


@pytest.mark.parametrize(
    ("lean", "previous", "label"),
    [
        (0.24, None, "Hold"),
        (0.26, None, "Buy"),
        (0.39, "Hold", "Hold"),
        (0.41, "Hold", "Buy"),
        (0.11, "Buy", "Buy"),
        (0.09, "Buy", "Hold"),
        (-0.11, "Sell", "Sell"),
        (-0.26, "Buy", "Sell"),
        (0.46, "Strong Buy", "Strong Buy"),
        (0.44, "Strong Buy", "Buy"),
    ],
)
def test_a_label_changes_only_when_it_has_clearly_left_its_band(lean, previous, label):
    trend = lean * 3 / 2  # a P/E of 20 is fair, so it adds nothing
    assert simulate(facts(change_1m=10 * trend, rsi_14=50 + 25 * trend, pe=20), previous).label == label


@pytest.mark.recorded
def test_the_probability_is_fitted_on_early_years_and_holds_on_later_ones(recordings):
    early, later = map(benchmark.pooled, benchmark.split(recordings / "data/prices/daily"))
    assert benchmark.fit(early) == CALIBRATED
    assert benchmark.brier(later, CALIBRATED) - benchmark.base_brier(later) < 0.005


@pytest.mark.parametrize("ratios", [{}, {"forward_pe": -12}])
def test_no_valuation_data_means_no_valuation_score(home, jev, ratios):
    assert simulate(facts(**RISING, **ratios)).valuation is None
    assert ask(home, subject(**RISING, **ratios))["ACME"].valuation is None
    assert set(jev.requests[0].json["questions"]) == {"momentum", "stance"}


def test_too_little_history_gives_no_stance(home, jev):
    assert simulate(facts(close=10, pe=20)) is None
    assert isinstance(ask(home, subject(close=10, pe=20))["ACME"], Gap)
    assert not jev.requests


@given(st.floats(1, 500), st.floats(1, 500), st.floats(0.1, 900))
def test_a_stronger_trend_never_lowers_a_simulated_stance(one, other, pe):
    low, high = (simulate(facts(**RISING | {"close": close}, pe=pe)) for close in sorted((one, other)))
    assert 0.2 <= low.momentum <= high.momentum <= 0.8
    assert STANCE_LABELS.index(high.label) <= STANCE_LABELS.index(low.label)
    assert 0 <= low.valuation <= 4


def test_auto_is_live_only_with_a_key_and_live_needs_one(home, workspace):
    assert stance_source(workspace) == "simulated"
    (home / "config.ini").write_text("[jev]\nmode = live\n")
    with open_workspace(home) as keyless, pytest.raises(InputError, match="TYPESAFE_API_KEY"):
        stance_source(keyless)
    (home / "config.ini").unlink()
    (home / ".env").write_text("TYPESAFE_API_KEY=abc")
    with open_workspace(home) as keyed:
        assert stance_source(keyed) == "live"


def test_jev_gets_three_typed_questions_about_conclusions_in_words(home, jev):
    assert ask(home) == {"ACME": Stance("live", 0.62, 2.4, "Hold", 0.55, "jev-1.14.0")}
    sent = jev.requests[0].json
    assert [question["type"] for question in sent["questions"].values()] == ["noul", "score", "choice"]
    assert "Its price-to-earnings ratio is very high." in sent["state"]["valuation and business"]
    assert not re.search(r"\d", json.dumps(sent["state"]))


def test_a_state_is_asked_about_once(home, jev):
    first = ask(home)
    assert ask(home, subject(**RISING, pe=46)) == first
    assert len(jev.requests) == 1
    ask(home, subject(**RISING, pe=9))
    assert len(jev.requests) == 2


@pytest.mark.parametrize(
    ("field", "value", "says"),
    [
        ("choice", "SHORT", "not offered"),
        ("choice", "buy", "not offered"),
        ("noul", 7.0, "outside the scale"),
        ("score", 4.5, "outside the scale"),
        ("confidence", -0.1, "outside the scale"),
        ("omit", ("noul",), "unanswered"),
        ("noul", "high", "cannot be read"),
    ],
)
def test_an_answer_that_was_not_offered_is_a_gap_for_that_ticker(home, jev, field, value, says):
    setattr(jev, field, value)
    gaps = ask(home, *many(2))
    assert all(isinstance(gap, Gap) and says in gap.reason and "SHORT" not in gap.reason for gap in gaps.values())
    assert len(jev.requests) == 2


@pytest.mark.parametrize(("status", "requests"), [(401, 1), (404, 1), pytest.param(503, 3, marks=pytest.mark.slow)])
def test_a_refusal_or_outage_stops_the_asking_and_never_becomes_a_simulation(home, jev, status, requests):
    jev.status = status
    gaps = ask(home, *many(12))
    assert [type(gap) for gap in gaps.values()] == [Gap] * 12
    assert len(jev.requests) == requests
    assert KEY not in str(gaps)


def test_at_most_four_calls_are_in_flight(home, jev):
    jev.delay = 0.05
    assert len(ask(home, *many(13))) == len(jev.requests) == 13
    assert jev.most_in_flight <= 4


def test_nothing_is_asked_after_the_deadline(home, jev):
    assert "deadline" in ask(home, seconds=0)["ACME"].reason
    assert not jev.requests


def test_local_mode_asks_ollamas_address_past_a_proxy_and_sends_no_key(home, jev, monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", jev.url.removeprefix("http://"))
    monkeypatch.setenv("HTTP_PROXY", "http://127.0.0.1:9")
    stance = ask(home, settings="mode = local\nmodel = nimble")["ACME"]
    assert (stance.source, stance.model) == ("local", "nimble")
    assert KEY not in str(jev.requests[0].headers)


def test_a_base_url_may_end_in_the_endpoint(home, jev):
    assert ask(home, settings=f"mode = local\nbase_url = {jev.url}/v1/systemone")["ACME"].source == "local"


def test_nouls_are_validated_and_cached(home, jev):
    with open_workspace(home) as workspace:
        for _ in range(2):
            assert ask_nouls(workspace, "state", {"a": "Is it?"}, Deadline.after(60)) == {"a": 0.62}
        assert len(jev.requests) == 1
        jev.noul = 1.5
        with pytest.raises(SourceError):
            ask_nouls(workspace, "another state", {"a": "Is it?"}, Deadline.after(60))
