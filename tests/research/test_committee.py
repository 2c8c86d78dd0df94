import pytest
from hypothesis import given
from hypothesis import strategies as st

from tickerbrief.analysis.scores import BANDS
from tickerbrief.bundled import BUNDLED
from tickerbrief.domain.errors import InputError
from tickerbrief.research.committee import Persona, convene
from tickerbrief.research.personas import load_personas, parse_personas

SHIPPED = load_personas([BUNDLED / "knowledge"])


def only(dimension, concedes=10):
    return Persona(dimension, "", {dimension: 1}, concedes)


def test_the_shipped_committee_is_the_five_personas():
    assert [persona.name for persona in SHIPPED] == ["value", "growth", "quality", "momentum", "risk"]


@pytest.mark.parametrize(
    ("scores", "rebuttal"),
    [((40, 69, 45), False), ((40, 70, 45), True), ((39, 50, 60), True), ((40, 50, 60), False)],
)
def test_thirty_points_or_three_stances_bring_a_rebuttal(scores, rebuttal):
    names = ("valuation", "growth", "quality")
    committee = convene([only(name) for name in names], dict(zip(names, scores, strict=True)))
    assert committee.rebuttal_round is rebuttal
    assert all(bool(member.closing) is rebuttal for member in committee.members)


def test_a_member_yields_to_clear_evidence_and_not_to_mixed_evidence():
    value, growth = convene([only("valuation"), only("growth")], {"valuation": 50, "growth": 90}).members
    assert (value.conceded, value.closing.weights, value.closing.score) == (
        "growth",
        {"valuation": 90, "growth": 10},
        54,
    )
    assert (growth.conceded, growth.closing) == ("", growth.opening)


def test_the_synthesis_states_the_disagreement_and_gives_no_average():
    text = convene([only("valuation", 0), only("growth", 0)], {"valuation": 10, "growth": 90}).synthesis
    assert "disagree: the evidence looks very strong to the growth (90) member; very weak to the valuation (10)" in text
    assert "80 points" in text
    assert "50" not in text


def test_agreement_after_a_rebuttal_is_suspect_but_agreement_from_the_start_is_not():
    personas = [
        Persona("cool", "", {"valuation": 62, "growth": 38}, 15),
        Persona("even", "", {"valuation": 50, "growth": 50}, 0),
        Persona("keen", "", {"valuation": 38, "growth": 62}, 15),
    ]
    talked_round = convene(personas, {"valuation": 0, "growth": 100})
    assert talked_round.suspect_agreement
    assert "suspect: they began 24 points apart" in talked_round.synthesis
    assert not convene(personas, {"valuation": 50, "growth": 50}).suspect_agreement


def test_a_member_without_the_data_it_cares_about_abstains():
    committee = convene(SHIPPED, {"momentum": 70, "stability": 60})
    assert [member.persona for member in committee.members if member.view] == ["momentum", "risk"]
    assert "Abstaining, for lack of the data that they weigh most: value, growth, quality." in committee.synthesis


@given(st.dictionaries(st.sampled_from(list(BANDS)), st.integers(0, 100)))
def test_every_score_reproduces_from_shown_weights_which_shift_only_within_bounds(scores):
    for member, persona in zip(convene(SHIPPED, scores).members, SHIPPED, strict=True):
        for view in filter(None, (member.opening, member.closing)):
            assert sum(view.weights.values()) == pytest.approx(100, abs=0.3)
            assert view.score == pytest.approx(
                sum(scores[name] * w for name, w in view.weights.items()) / 100, abs=0.501
            )
            moved = (abs(w - member.opening.weights.get(name, 0)) for name, w in view.weights.items())
            assert max(moved) <= persona.concedes + 0.2


def test_a_workspaces_own_personas_replace_the_shipped_ones(tmp_path):
    text = (
        "\ufeffDeep Value:\r\n  Weights: {Valuation: 75 %, quality: 25}\r\n\r\nchartist: {weights: {momentum: .5}}\r\n"
    )
    (tmp_path / "personas.yaml").write_bytes(text.encode())
    assert load_personas([tmp_path, BUNDLED / "knowledge"]) == (
        Persona("deep value", "", {"valuation": 75, "quality": 25}, 10),
        Persona("chartist", "", {"momentum": 0.5}, 10),
    )


@pytest.mark.parametrize(
    ("second", "said"),
    [
        ("b: {weights: {valuaton: 1}}", "Did you mean 'valuation'?"),
        ("b: {weights: {growth: -5}}", "The weight that b gives growth is '-5'"),
        ("b: {weights: {growth: .nan}}", "from 0 to 100"),
        ("b: {weights: {growth: 0}}", "weighs nothing"),
        ("b: {weights: {growth: 1}, concedes: 40}", "from 0 to 15"),
        ("b: [growth]", "Names with values"),
        ("A: {weights: {growth: 1}}", "given twice"),
    ],
)
def test_a_faulty_persona_is_refused_with_its_line(second, said):
    with pytest.raises(InputError) as refusal:
        parse_personas(f"a: {{weights: {{growth: 1}}}}\n{second}\n")
    assert said in str(refusal.value)
    assert refusal.value.line == 2


def test_a_sixth_persona_is_refused():
    with pytest.raises(InputError, match="2 to 5 personas, and this has 6"):
        parse_personas("".join(f"{name}: {{weights: {{growth: 1}}}}\n" for name in "abcdef"))
