import subprocess
import sys
from datetime import date, datetime

import pytest

from tests.sources.markets import snapshot
from tickerbrief.sources.calendars import is_session, last_session, outlook, sessions_between

NEW_YORK, SHANGHAI = ("NMS", "America/New_York"), ("SHH", "Asia/Shanghai")
at = datetime.fromisoformat


@pytest.mark.parametrize(
    ("place", "now", "session"),
    [
        (NEW_YORK, "2026-02-27T15:59-05:00", "2026-02-26"),
        (NEW_YORK, "2026-02-27T16:00-05:00", "2026-02-27"),
        (NEW_YORK, "2026-04-03T18:00-04:00", "2026-04-02"),  # Good Friday
        (NEW_YORK, "2026-11-27T13:30-05:00", "2026-11-27"),  # a half day
        (NEW_YORK, "2026-02-28T09:00+09:00", "2026-02-27"),
        (NEW_YORK, "2031-07-05T07:00-04:00", "2031-07-03"),  # far beyond the library's default span
        (SHANGHAI, "2026-02-27T15:10+08:00", "2026-02-26"),  # its prices are delayed
        (SHANGHAI, "2026-02-27T15:20+08:00", "2026-02-27"),
        (("???", "Africa/Cairo"), "2026-03-02T12:00+02:00", "2026-02-27"),
    ],
)
def test_the_last_session_is_the_last_whose_close_is_out(place, now, session):
    assert last_session(*place, at(now)) == date.fromisoformat(session)


def test_sessions_leave_out_holidays():
    assert [day.day for day in sessions_between("NYQ", date(2026, 2, 13), date(2026, 2, 17))] == [13, 17]
    assert not is_session("NYQ", date(2026, 2, 16))


def test_the_outlook_counts_today_until_the_close_and_names_closures():
    morning, evening = (outlook(*NEW_YORK, at(f"2026-03-31T{hour}:00-04:00")) for hour in ("07", "17"))
    assert [day.day for day in morning.sessions] == [31, 1, 2, 6, 7]
    assert (evening.sessions[0].day, evening.closures, evening.guessed) == (1, (date(2026, 4, 3),), False)


def test_past_a_calendars_last_year_weekdays_count_and_it_says_so():
    found = outlook(*SHANGHAI, at("2060-01-01T07:00+08:00"))
    assert (found.guessed, [day.day for day in found.sessions]) == (True, [1, 2, 5, 6, 7])


def test_the_day_after_a_holiday_that_no_calendar_knows_is_not_suspect(home, yahoo):
    del yahoo.stock("ACME.XX", [10, 11, 12], exchange="???").closes[date(2026, 2, 25)]
    yahoo.fail("quote", 500)
    found = snapshot(home, "ACME.XX")
    assert (found.status, found.missing_sessions) == ("ok", ())


@pytest.mark.slow
def test_a_later_process_takes_calendars_from_the_store(home, yahoo):
    yahoo.stock("ACME")
    snapshot(home, "ACME")
    script = (
        "import sys, pathlib; from tests.sources.markets import snapshot;"
        "print(snapshot(pathlib.Path(sys.argv[1]), 'ACME').status, 'exchange_calendars' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script, home], text=True).split() == ["ok", "False"]


def test_past_a_calendars_end_an_exchange_closes_at_its_usual_hour():
    after_the_close = datetime.fromisoformat("2040-01-10T16:00:00+08:00")
    assert last_session("SHH", "Asia/Shanghai", after_the_close) == date(2040, 1, 10)
