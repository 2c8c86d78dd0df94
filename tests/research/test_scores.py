from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tickerbrief.analysis.catalogue import CATALOGUE, unit_of
from tickerbrief.analysis.scores import DIMENSION_OF, Peer, conviction
from tickerbrief.domain.market import Fact


def facts(**values):
    return {
        name: Fact(value, unit_of(CATALOGUE[name], "USD"), "yahoo", date(2026, 2, 26)) for name, value in values.items()
    }


def peers(*ratios):
    return [Peer(f"P{at}", "Peer", {"pe": ratio}) for at, ratio in enumerate(ratios)]


def test_conviction_is_the_mean_of_dimensions_which_are_means_of_their_figures():
    found = conviction(facts(pe=20, forward_pe=24, revenue_growth=20, volatility=15, drawdown=-20))
    assert found.scores == {"valuation": 63, "growth": 75, "stability": 75}
    assert found.score == 71


def test_a_missing_dimension_gets_no_score_and_names_what_it_lacks():
    growth = conviction(facts(pe=20, volatility=15)).dimensions[1]
    assert (growth.score, growth.reading, growth.missing) == (None, "not scored", ("Revenue growth", "Earnings growth"))


def test_one_dimension_is_not_a_conviction():
    assert conviction(facts(pe=20)).score is None


@pytest.mark.parametrize("figure", ["pe", "forward_pe", "price_to_book", "debt_to_equity"])
def test_a_loss_or_negative_equity_does_not_score_as_cheap_or_free_of_debt(figure):
    assert conviction(facts(**{figure: -3})).scores == {}


@pytest.mark.parametrize(("ratio", "score"), [(30, 100), (60, 50), (120, 0), (500, 0)])
def test_valuation_is_relative_to_the_median_of_enough_peers(ratio, score):
    assert conviction(facts(pe=ratio), peers(40, 55, 65, 900)).scores == {"valuation": score}


def test_peers_with_a_loss_do_not_make_up_the_number():
    [part] = conviction(facts(pe=30), peers(55, 60, 65, -10)).dimensions[0].parts
    assert (part.score, part.by_peers, part.against) == (50, False, "0 at 50, 100 at 10")


@given(st.dictionaries(st.sampled_from(sorted(DIMENSION_OF)), st.floats(-1e9, 1e9)))
def test_conviction_lies_among_its_dimensions_and_they_within_the_scale(values):
    found = conviction(facts(**values))
    scores = found.scores.values()
    assert all(0 <= score <= 100 for score in scores)
    assert found.score is None if len(scores) < 2 else min(scores) <= found.score <= max(scores)


@given(st.floats(0.1, 500), st.floats(0, 500), st.booleans())
def test_a_higher_multiple_never_scores_better(ratio, more, with_peers):
    group = peers(10, 20, 30, 40) if with_peers else ()
    assert (
        conviction(facts(pe=ratio + more), group).scores["valuation"]
        <= conviction(facts(pe=ratio), group).scores["valuation"]
    )
