from datetime import date, datetime

import pytest

from benchmarks.news_quality import FEED_DEPTH, NEW_YORK, Recordings

pytestmark = pytest.mark.recorded


@pytest.fixture
def recorded(recordings):
    return Recordings(recordings)


def test_kept_stories_are_on_topic_and_real_news_is_kept(recorded):
    on_topic, news_kept = recorded.relevance()
    assert on_topic.value >= 0.97
    assert news_kept.value >= 0.98


def test_one_events_headlines_fold_and_others_do_not(recorded):
    same, different = recorded.folding()
    assert same.value >= 0.89
    assert different.value <= 0.03


def test_serious_events_are_rare_and_apples_change_of_ceo_is_raised_once(recorded):
    events, ticker_days = recorded.replay()
    assert [(day, story.kind) for day, symbol, story in events if symbol == "AAPL"] == [
        (date(2026, 4, 20), "ceo_change")
    ]
    assert date(2026, 4, 6) not in [day for day, _, _ in events]
    assert len(events) < ticker_days / 100


@pytest.mark.parametrize(("symbol", "moment"), [("NVDA", "2026-02-27T07:00"), ("WMT", "2026-08-20T18:00")])
def test_results_lead_on_the_day_of_results_and_the_second_story_is_another(recorded, symbol, moment):
    now = datetime.fromisoformat(moment).replace(tzinfo=NEW_YORK)
    feed = [headline for headline in recorded.feeds()[symbol] if headline.published <= now][:FEED_DEPTH]
    first, second, *_ = recorded.stories(symbol, feed, now)
    assert first.kind == "results"
    assert first.sources >= 3
    assert second.kind not in ("results", "opinion")
