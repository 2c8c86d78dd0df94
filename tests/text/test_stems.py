from concurrent.futures import ThreadPoolExecutor

import pytest

from tickerbrief.text.stems import stem
from tickerbrief.text.words import FALL_VERBS, RISE_VERBS, inflections


@pytest.mark.parametrize(
    "forms",
    [
        "raise Raises raised raising",
        "buy buys bought buying",
        "sue sues sued suing",
        "approve approved approval",
        "finalize finalised finalizing finalisation",
        "experience experiences experienced experiencing",
        "utility utilities",
        "centre centers",
        "GPU GPUs",
    ],
)
def test_the_forms_of_a_word_share_a_stem(forms):
    assert len(set(map(stem, forms.split()))) == 1


@pytest.mark.parametrize(
    "pair", ["positive position", "success succession", "custom customers", "plan plane", "car care", "final finalize"]
)
def test_words_that_only_look_related_have_different_stems(pair):
    assert len(set(map(stem, pair.split()))) == 2


@pytest.mark.parametrize("verb", [*RISE_VERBS, *FALL_VERBS])
def test_every_form_of_a_verb_for_a_move_has_that_verbs_stem(verb):
    assert set(map(stem, inflections(verb))) == {stem(verb)}


@pytest.mark.parametrize(
    "forms",
    [
        "rise rises rising rose risen",
        "rally rallies rallying rallied",
        "drop drops dropping dropped",
        "crash crashes crashing crashed",
        "leap leaps leaping leaped leapt",
        "slump slumps slumping slumped",
    ],
)
def test_a_verb_is_inflected_as_it_is_spelt(forms):
    verb, *others = forms.split()
    assert inflections(verb) == others


def test_threads_do_not_disturb_each_others_stems():
    roots = [f"{first}{second}aunch" for first in "bcdfghjklmnp" for second in "lrwtkpmn"] * 20
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(stem.__wrapped__, (f"{root}ing" for root in roots))) == roots
