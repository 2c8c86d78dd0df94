from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.histories import calm, snapshot_of, walk
from tickerbrief.analysis.catalogue import CATALOGUE, Inputs, facts_of
from tickerbrief.analysis.scores import conviction
from tickerbrief.domain.errors import InputError
from tickerbrief.research.graph import AGAINST_BENCHMARK, Graph, Value
from tickerbrief.research.plan import CHOICES, check_plan
from tickerbrief.research.plan_file import parse_plan, plan_graph, plan_text
from tickerbrief.research.planner import build_plan, picks_in
from tickerbrief.research.questions import asks_for_advice, metrics_asked, read_question

ACME, SPY = snapshot_of(walk(1)), snapshot_of(walk(2), "SPY")
DEFAULT = build_plan(ACME.instrument, "", (), {})
CHOSEN = st.fixed_dictionaries({name: st.sampled_from(choice.options) for name, choice in CHOICES.items()})


def addresses(plan=DEFAULT, snapshot=ACME, benchmark=SPY):
    return Graph(plan, snapshot, benchmark, ()).addresses


def changed(other):
    return {name for name, address in addresses().items() if other[name] != address}


@given(st.text(max_size=40), st.lists(st.sampled_from(list(CATALOGUE)), max_size=4), CHOSEN)
def test_any_plan_that_is_made_is_valid_and_survives_being_saved(question, picks, choices):
    plan = build_plan(ACME.instrument, read_question(question), picks, choices)
    check_plan(plan)
    assert parse_plan(plan_text(plan)) == plan


def test_a_plan_as_people_type_it_equals_a_clean_one():
    typed = (
        "Window: 1M\nbenchmark: qqq\n\nNodes:\n  My PE:\n    Figure: PE\n"
        "  fwd: {figure: [forward-pe]}\n  gap:\n    compare: my pe, fwd\n"
    )
    clean = (
        "{window: 1m, benchmark: QQQ,"
        " nodes: {my_pe: {figure: pe}, fwd: {figure: forward_pe}, gap: {compare: [my_pe, fwd]}}}"
    )
    assert parse_plan(typed) == parse_plan(clean)


@pytest.mark.parametrize(
    ("node", "said"),
    [
        ("x: {figure: rsi14}", "Node 'x': 'rsi14' is not a metric. Did you mean 'rsi_14'?"),
        ("x: {figur: pe}", "Did you mean 'figure'?"),
        ("x: {compare: [a, nope]}", "there is no node 'nope'"),
        ("x: {compare: [a, x]}", "depends on itself (x > x)"),
        ("x: {compare: [a, b]}", "compares ratio with percent"),
        ("x: {compare: [a]}", "two nodes of the same unit"),
        ("x: {score: [a, b]}", "mixes stability and valuation"),
        ("x: {score: [a]}", "'s' already scores valuation"),
        ("x: {conviction: [a]}", "'a' is a figure node"),
        ("x: {range: pe}", "pe has no history"),
        ("x: {peers: rsi_14}", "not known for peers"),
        ("x: {figure: pe, peers: pe}", "exactly one kind"),
        ("x: {figure: }", "exactly one metric"),
        ("x: pe", "Names with values"),
        ("a: {figure: pe}", "given twice"),
        ("x: " + "[" * 5000, "levels of nesting"),
        ("x: &x {score: [*x]}", "One piece of text"),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_node_is_refused_with_its_line_and_a_mend(node, said):
    with pytest.raises(InputError) as refusal:
        parse_plan(f"nodes:\n  a: {{figure: pe}}\n  b: {{figure: volatility}}\n  s: {{score: [a]}}\n  {node}\n")
    assert said in str(refusal.value)
    assert refusal.value.line == 5
    assert refusal.value.hint


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "empty"),
        ("window: 1y", "no nodes"),
        ("window: 9y\nnodes: {a: {figure: pe}}", "not a choice for window"),
        ("answer: [b]\nnodes: {a: {figure: pe}}", "which is no node"),
        ("nodes:\n" + "".join(f"  n{at}: {{figure: pe}}\n" for at in range(101)), "1 to 100 nodes"),
        ("#" * 50_001, "50,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_plan_is_refused(text, said):
    with pytest.raises(InputError, match=said):
        parse_plan(text)


def test_the_graph_lists_each_node_after_its_inputs():
    graph = plan_graph(parse_plan("nodes: {all: {conviction: [v]}, v: {score: [pe]}, pe: {figure: pe}}"))
    assert (graph.order, graph.edges) == (("pe", "v", "all"), (("pe", "v"), ("v", "all")))
    assert "n_pe --> n_v" in graph.mermaid


def test_the_default_plan_gives_the_same_conviction_as_the_plain_function():
    value = Graph(DEFAULT, ACME, SPY, ()).evaluate({})["conviction"]
    assert value.known
    assert value.conviction == conviction(facts_of(Inputs(ACME, SPY.bars)))


def test_another_window_changes_only_the_nodes_that_follow_it():
    assert changed(addresses(replace(DEFAULT, window="1m"))) == {"change", "relative", "momentum", "conviction"}


def test_another_benchmark_changes_only_the_nodes_that_use_it():
    other = addresses(benchmark=snapshot_of(walk(3), "QQQ"))
    assert changed(other) == {"relative", "beta", "momentum", "stability", "conviction"}


def test_a_revised_close_changes_figures_of_prices_and_not_reported_ones():
    revised = changed(addresses(snapshot=snapshot_of([*walk(1)[:-1], 77])))
    assert {"close", "rsi_14", "conviction"} <= revised
    assert not {"pe", "growth", "quality"} & revised


def test_the_addresses_know_every_metric_that_depends_on_the_benchmark():
    one, other = (facts_of(Inputs(ACME, snapshot_of(walk(seed)).bars)) for seed in (2, 3))
    assert {name for name in one if one[name] != other[name]} == AGAINST_BENCHMARK


def test_a_stored_value_is_used_in_place_of_computing_it_whatever_the_node_is_called():
    stored = {addresses()["rsi_14"]: Value("RSI", "from the store", True)}
    values = Graph(parse_plan("nodes: {mine: {figure: rsi_14}}"), ACME, SPY, ()).evaluate(stored)
    assert values["mine"].text == "from the store"


def test_ranges_and_comparisons_are_worked_out_by_code():
    plan = parse_plan(
        "window: 1m\nnodes: {r: {range: close}, d: {figure: change_1d}, b: {benchmark: change_1d},"
        " gap: {compare: [d, b]}, c: {figure: close}, h: {figure: high_52w}, off: {compare: [c, h]}}"
    )
    values = Graph(plan, snapshot_of([200, *calm(60), 110]), snapshot_of([100, 98], "SPY"), ()).evaluate({})
    assert (values["r"].text, values["gap"].text) == ("$100.00 to $110.00", "12.00 points above")
    values = Graph(plan, snapshot_of([*calm(), 200, 150]), None, ()).evaluate({})
    assert (values["off"].text, values["gap"].known) == ("25.0% below", False)


@pytest.mark.parametrize(
    "reply", ['{"metrics": ["pe", "made_up"]}', '{"metrics": []}', '["pe"]', "Sure! {", "[" * 9999]
)
def test_an_invalid_reply_picks_nothing(reply):
    assert picks_in(reply, ACME.instrument) == []


@pytest.mark.parametrize(
    "question",
    [
        "Should I buy?", "is it a buy", "Buy or sell?", "Is now a good time to sell", "Is it worth holding?",
        "Will it go up?", "What do you recommend?", "Would you short it?", "What's the price target?",
        "Is it a good investment?", "buy NVDA?",
        "Where will it be in a year?", "Which is better, A or B?", "Is it safe to put my savings in it?",
        "Would it be good for my pension?", "Do you like it?",
    ],
)  # fmt: skip
def test_a_request_for_advice_or_a_forecast_is_recognised(question):
    assert asks_for_advice(question)


@pytest.mark.parametrize(
    "question",
    [
        "Is it expensive?", "Why did it sell off?", "What does the fund hold?", "Did it buy back shares?",
        "When will it report?", "Is there a short-term trend?", "What does it sell?",
        "How is Best Buy doing?",
    ],
)  # fmt: skip
def test_a_question_of_fact_is_not_refused(question):
    assert not asks_for_advice(question)


def test_a_question_points_to_metrics_with_no_model():
    assert metrics_asked("What is its RSI, and how much debt does it have?") == ["rsi_14", "debt_to_equity"]


def test_a_days_change_is_not_reused_once_the_same_price_is_stale():
    current = Graph(DEFAULT, ACME, SPY, ())
    stored = {current.addresses[name]: value for name, value in current.evaluate({}).items()}
    stale = Graph(DEFAULT, replace(ACME, status="stale"), SPY, ())
    assert current.evaluate({})["change_1d"].known
    assert not stale.evaluate(stored)["change_1d"].known
    assert stale.evaluate(stored) == stale.evaluate({})
