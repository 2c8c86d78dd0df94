from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tickerbrief.domain.errors import InputError
from tickerbrief.workspace.cron import check_cron, next_time

NEW_YORK = "America/New_York"


def times(line, after, count, zone=NEW_YORK):
    found = [datetime.fromisoformat(after)]
    for _ in range(count):
        found.append(next_time(line, zone, found[-1]))
    return found[1:]


@pytest.mark.parametrize(
    ("field", "days"),
    [
        ("1-5", "Mon Tue Wed Thu Fri"),
        ("MON-FRI", "Mon Tue Wed Thu Fri"),
        ("0", "Sun"),
        ("7", "Sun"),
        ("0-7", "Sun Mon Tue Wed Thu Fri Sat"),
        ("sun-thu", "Sun Mon Tue Wed Thu"),
        ("5-7", "Sun Fri Sat"),
        ("fri-mon", "Sun Mon Fri Sat"),
        ("*/2", "Sun Tue Thu Sat"),
        ("1-5/2,6", "Mon Wed Fri Sat"),
    ],
)
def test_weekdays_mean_what_they_mean_in_cron(field, days):
    week = times(f"30 7 * * {field}", "2026-03-01T00:00-05:00", 7)
    assert " ".join(f"{time:%a}" for time in week if time.day <= 7 and time.month == 3) == days


def test_a_day_of_the_month_and_a_weekday_mean_either():
    assert [time.day for time in times("0 8 4 * mon", "2026-03-01T00:00-05:00", 3)] == [2, 4, 9]


def test_the_hour_stays_when_the_clocks_change():
    found = times("30 7 * * *", "2026-03-07T00:00-05:00", 2)
    assert [time.isoformat() for time in found] == ["2026-03-07T07:30:00-05:00", "2026-03-08T07:30:00-04:00"]


def test_a_skipped_time_comes_an_hour_late():
    assert times("30 2 * * *", "2026-03-08T00:00-05:00", 1)[0].isoformat() == "2026-03-08T03:30:00-04:00"


@pytest.mark.parametrize("after", ["2026-11-01T01:30-04:00", "2026-11-01T01:10-05:00"])
def test_a_repeated_time_comes_once(after):
    assert times("30 1 * * *", after, 1)[0].isoformat() == "2026-11-02T01:30:00-05:00"


@given(
    st.datetimes(datetime(2026, 1, 1), datetime(2028, 1, 1), timezones=st.just(UTC)),  # noqa: DTZ001
    st.sampled_from([NEW_YORK, "Europe/London", "Australia/Lord_Howe", "Asia/Kolkata"]),
    st.integers(0, 23),
)
def test_a_daily_line_comes_round_within_a_day(after, zone, hour):
    assert timedelta() < next_time(f"15 {hour} * * *", zone, after) - after <= timedelta(hours=25)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("7:30", "five fields"),
        ("0 30 7 * * *", "five fields"),
        ("7 30 * * *", "higher than the maximum"),
        ("30 7 * * 8", "not a weekday"),
        ("*/0 7 * * *", "not a cron line"),
        ("0 0 30 2 *", "never comes round"),
    ],
)
def test_a_bad_line_is_refused(line, cause):
    with pytest.raises(InputError, match=cause):
        check_cron(line)
