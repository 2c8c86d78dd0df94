"""The event rests, and not its kind."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.headlines import ACME, headline, stories
from tickerbrief.news.developments import differ_in_size
from tickerbrief.scanner.news_signals import event_key
from tickerbrief.text.company_names import names_of


def is_new_and_raised(earlier, later):
    keys = [event_key("event", stories(earlier)[0], [], names_of(ACME, ()))]
    [story] = stories(headline(later, "One"), headline(later, "Two"), told=[earlier])
    return story.new, event_key("event", story, keys, names_of(ACME, ())) not in keys


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("Acme recalls 2,000 kettles over loose lids", "Acme recalls 1.2 million kettles after fires"),
        ("Acme recalls kettles over loose lids", "Acme recalls heaters after three deaths"),
        ("Acme recalls welding arms", "Acme expands recall of welding arms"),
        ("Acme raises full-year guidance", "Acme cuts full-year guidance"),
        ("Acme raises full-year guidance", "Acme issues profit warning"),
        ("Acme plans to cut 8,000 jobs", "Acme announces 8,000 job cuts"),
        ("Acme to lay off 10% of staff in May, sources say", "Acme tells staff it will cut 10% of jobs"),
        ("Acme in talks to buy Bolt for $4 billion", "Acme agrees to buy Bolt for $4 billion"),
        ("EU fines Acme over repair rules", "SEC charges Acme with misleading investors"),
    ],
)
def test_a_further_event_is_news(earlier, later):
    assert is_new_and_raised(earlier, later) == (True, True)


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("Acme recalls 2,000 kettles over loose lids", "Acme kettle recall: what owners need to know"),
        ("Acme recalls 1.2 million heaters after fires", "Acme recalls over 1 million heaters on fire risk"),
        ("Acme recalls heaters after fires", "Acme shares fall again after heater recall"),
        ("Acme cuts full-year guidance", "Acme lowers annual outlook as demand slows"),
        ("Acme CEO Ruiz to step down", "Acme names Dana Voss CEO"),
        ("Acme announces 8,000 job cuts", "Acme plans to cut 8,000 jobs"),
        ("Acme plans to cut 8,000 jobs", "Acme to cut 8,000 jobs in May, Harbour Wire reports"),
        ("Acme plans to cut 8,000 jobs", "Acme layoffs: 8,000 jobs on the line"),
    ],
)
def test_another_account_of_one_event_rests(earlier, later):
    assert is_new_and_raised(earlier, later) == (False, False)


@given(st.integers(2_100, 900_000), st.integers(2, 50))
def test_a_count_differs_from_its_multiple_and_not_from_its_rounding(count, times):
    first = f"@ recalls {count:,} kettles"
    assert differ_in_size(first, f"@ recalls {count * times:,} kettles")
    assert not differ_in_size(first, f"@ recalls {round(count / 1e6, 3)} million kettles")
