from datetime import timedelta

import pytest

from tests.headlines import ACME, NOW
from tickerbrief.domain.clock import Deadline
from tickerbrief.services.news import NewsService
from tickerbrief.sources.duckduckgo import DuckDuckGo
from tickerbrief.sources.yahoo.endpoints import Yahoo
from tickerbrief.store.headlines import headlines_of, prune_headlines

DAY = timedelta(days=1)


@pytest.fixture
def check(workspace, yahoo, duckduckgo, monkeypatch):
    """Returns ACME's feed on a day counted from NOW, for a window of so many days."""
    yahoo.stock("ACME")

    def feed(day, window=3):
        now, deadline = NOW + day * DAY, Deadline.after(60)
        monkeypatch.setenv("TICKERBRIEF_NOW", now.isoformat())
        sources = [Yahoo(lambda: now, deadline, workspace.data / "yfinance", 0), DuckDuckGo(deadline)]
        news = NewsService(workspace.db, sources, lambda: now, 4, None)
        return news.feeds([ACME], since={"ACME": now - window * DAY})["ACME"]

    return feed


def publish(yahoo, day, count):
    """Spreads them over the 24 hours before that day's check, and returns their titles."""
    titles = [f"Acme story {number} of day {day}" for number in range(count)]
    for number, title in enumerate(titles):
        yahoo.headline("ACME", title, published=NOW + (day - (number + 0.5) / count) * DAY)
    return set(titles)


def titles(headlines):
    return {each.title for each in headlines}


def test_a_check_reads_back_to_the_last_in_one_request_sized_by_the_usual_rate(check, yahoo):
    published = set().union(*(publish(yahoo, day, 32) for day in (-2, -1, 0, 1)))
    check(0)
    assert titles(check(1, window=4).headlines) == published
    assert yahoo.news_counts == [200, 74]


def test_a_flood_takes_a_second_request_and_loses_nothing(check, yahoo):
    check(0)
    published = publish(yahoo, 1, 90)
    feed = check(1)
    assert (titles(feed.headlines), feed.unread, yahoo.news_counts[1:]) == (published, None, [30, 200])


def test_what_the_source_no_longer_lists_is_kept_and_what_it_never_gave_is_named(check, yahoo):
    seen = publish(yahoo, 0, 5)
    check(0)
    publish(yahoo, 1, 400)
    feed = check(1)
    assert seen < titles(feed.headlines)
    assert feed.unread[0] == NOW
    assert abs(feed.unread[1] - (NOW + DAY / 2)) < timedelta(minutes=5)
    assert check(1.1).unread == feed.unread
    assert check(5).unread is None


def test_a_longer_window_is_read_although_a_shorter_one_is_fresh(check, yahoo):
    published = set().union(*(publish(yahoo, day, 10) for day in range(-6, 1)))
    check(0)
    assert titles(check(0, window=7).headlines) == published
    check(0)
    assert yahoo.count("news") == 2


def test_a_search_that_stood_in_leaves_the_day_to_be_read_again(check, yahoo, duckduckgo):
    check(0)
    missed = publish(yahoo, 1, 40)
    yahoo.fail("news", 401)
    duckduckgo.add("Acme is found", published=(NOW + DAY / 2).isoformat())
    assert titles(check(1).headlines) == {"Acme is found"}
    yahoo.faults.clear()
    later = publish(yahoo, 2, 29)
    assert titles(check(2).headlines) == {*missed, *later, "Acme is found"}


def test_a_failure_is_named_beside_what_was_fetched_before(check, yahoo):
    seen = publish(yahoo, 0, 2)
    check(0)
    yahoo.fail("news", 401)
    feed = check(1)
    assert (bool(feed.failure), titles(feed.headlines)) == (True, seen)


def test_a_feed_has_a_few_older_headlines_and_the_store_a_months(check, yahoo, workspace):
    oldest, older = publish(yahoo, 0, 40), publish(yahoo, 20, 40)
    for day in (0, 20):
        check(day)
    assert titles(headlines_of(workspace.db, "ACME", NOW - DAY)) == oldest | older
    recent = publish(yahoo, 35, 40)
    found = titles(check(35).headlines)
    assert (found - older, len(found & older)) == (recent, 10)
    assert titles(headlines_of(workspace.db, "ACME", NOW - DAY)) == older | recent
    assert titles(headlines_of(workspace.db, "ACME", NOW + 30 * DAY)) == recent
    prune_headlines(workspace.db, NOW + 36 * DAY)
    assert headlines_of(workspace.db, "ACME", NOW) == ()
