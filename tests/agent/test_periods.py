from datetime import date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tickerbrief.agent.periods import find_periods, past_period, read_period
from tickerbrief.domain.errors import InputError

FRIDAY = datetime.fromisoformat("2026-04-24T07:00:00-04:00")


@pytest.mark.parametrize(
    ("words", "base", "last"),
    [
        ("March 26", "03-25", "03-26"),
        ("the 26th of March", "03-25", "03-26"),
        ("3/26", "03-25", "03-26"),
        ("yesterday", "04-22", "04-23"),
        ("Monday", "04-19", "04-20"),
        ("last Friday", "04-16", "04-17"),
        ("last Thursday", "04-15", "04-16"),
        ("one-month performance", "03-23", "04-24"),
        ("since March 18", "03-18", "04-24"),
        ("since yesterday", "04-22", "04-24"),
        ("since the start of April", "03-31", "04-24"),
        ("from March 2 to March 30", "03-02", "03-30"),
        ("last week", "04-12", "04-19"),
        ("the last week", "04-16", "04-24"),
        ("this month", "03-31", "04-24"),
        ("March", "02-28", "03-31"),
        ("Q1", "2025-12-31", "03-31"),
        ("ytd", "2025-12-31", "04-24"),
        ("December", "2025-11-30", "2025-12-31"),
        ("the past 3 months", "01-23", "04-24"),
        ("the last five days", "04-16", "04-24"),
        ("the first two weeks of April", "03-31", "04-14"),
        ("the last 10 days of March", "03-21", "03-31"),
        ("the second half of March", "03-16", "03-31"),
    ],
)
def test_a_change_runs_from_the_close_of_one_day_to_that_of_another(words, base, last):
    period = past_period(words, FRIDAY)
    assert (period.base, period.last) == tuple(date.fromisoformat(f"2026-{day}"[-10:]) for day in (base, last))


def test_a_date_to_come_is_the_next_such():
    assert str(read_period("next week", FRIDAY, ahead=True)) == "from Mon 27 Apr to Sun 3 May 2026"
    assert str(read_period("March 3", FRIDAY, ahead=True)) == "on Wed 3 Mar 2027"


@pytest.mark.parametrize("words", ["soon", "February 30", "2026-13-01", "next week", "from 2026-04-10 to 2026-04-01"])
def test_what_is_no_past_period_is_refused(words):
    with pytest.raises(InputError):
        past_period(words, FRIDAY)


@pytest.mark.parametrize(
    "question", ["May I see what we own?", "Is it above its 200-day average?", "Is it near a 52 week high?", "Up 3.5%?"]
)
def test_other_words_and_numbers_are_no_dates(question):
    assert find_periods(question) == []


@given(st.integers(0, 360), st.sampled_from(["%Y-%m-%d", "%B %d", "%d %b %Y", "%A, %B %d", "%m/%d/%Y"]))
def test_any_day_of_the_last_year_is_read_back_however_it_is_spelt(days_ago, spelling):
    day = FRIDAY.date() - timedelta(days=days_ago)
    (found,) = find_periods(f"Why did it fall on {day.strftime(spelling)}?")
    period = past_period(found[0], FRIDAY)
    assert (period.first, period.last) == (day, day)
