"""Which headline is taken for the cause of a move. The titles are invented."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from tests.headlines import ACME, listing
from tests.histories import FETCHED
from tickerbrief.domain.market import Profile
from tickerbrief.domain.news import Headline
from tickerbrief.news.causes import MoveToExplain, company_cause, fund_cause, market_cause, sector_cause
from tickerbrief.text.company_names import names_of

CLOSE = datetime(2026, 2, 26, 21, tzinfo=UTC)  # a Thursday
FALL = MoveToExplain(-1, CLOSE - timedelta(days=1), CLOSE - timedelta(hours=6.5), CLOSE, size=3)
NEW_YORK = "America/New_York"
RISE = replace(FALL, direction=1)


def at(title, hours_from_close=-1):
    return Headline(title, "", "Example Wire", CLOSE + timedelta(hours=hours_from_close))


def cause(move, *headlines, own=True):
    found = company_cause(move, headlines, names_of(ACME, ()), own=own)
    return found and found.title


@pytest.mark.parametrize(
    ("move", "title"),
    [
        (FALL, "Acme Robotics shares slide as a rival cuts prices"),
        (FALL, "Acme Robotics stock falls despite an earnings beat"),
        (FALL, "New steel tariffs drag Acme Robotics shares"),
        (FALL, "Acme Robotics recalls 40,000 welding arms"),
        (RISE, "Acme Robotics jumps on a supply deal with the navy"),
        (RISE, "Acme Robotics wins approval for its surgical arm"),
    ],
)
def test_a_reason_must_agree_with_the_direction(move, title):
    assert cause(move, at(title)) == title
    assert cause(replace(move, direction=-move.direction), at(title)) is None


@pytest.mark.parametrize(
    "title",
    [
        "Acme Robotics stock falls 5%",
        "Why Acme Robotics stock fell today",
        "Acme Robotics stock could fall as rivals catch up",
        "Acme Robotics stock has fallen 30% this year as rivals catch up",
        "Acme Robotics stock slides Tuesday after a lawsuit loss",
        "Bolt shares slide after it loses a contract",
        "Is Acme Robotics a buy before earnings?",
        "Acme Robotics orders fall as factories wait",
        "Acme Robotics rival sinks after a profit warning",
        "Acme Robotics drops a feature after customers complain",
        "Acme Robotics stock fell in January as orders slowed",
    ],
)
def test_a_title_that_gives_no_reason_for_this_move_is_no_cause(title):
    assert cause(FALL, at(title)) is None


@pytest.mark.parametrize(("hours", "counts"), [(-30, False), (-3, True), (2, True), (15, False)])
def test_a_reason_is_from_around_the_session(hours, counts):
    assert bool(cause(FALL, at("Acme Robotics shares slide as a rival cuts prices", hours))) == counts


def test_an_event_explains_only_a_move_of_the_companys_own_and_only_if_it_came_first():
    recall = "Acme Robotics recalls 40,000 welding arms"
    assert cause(FALL, at(recall), own=False) is None
    assert cause(FALL, at(recall, 2)) is None


def test_a_stated_reason_outranks_an_event_that_merely_fits():
    stated = "Acme Robotics shares slide as a rival cuts prices"
    assert cause(FALL, at("Acme Robotics recalls 40,000 welding arms"), at(stated)) == stated


def test_the_markets_reason_is_that_of_its_close():
    close = at("Stocks sink as oil jumps on fears of war", 0.2)
    others = [
        at("Stock futures fall as traders await jobs data", 3),
        at("Stocks rise on hopes of a truce", -5),
        at("Stocks fall"),
    ]
    assert market_cause(FALL, [*others, close], NEW_YORK) == close
    assert market_cause(FALL, others, NEW_YORK) is None


def test_a_sector_or_a_fund_takes_only_reports_of_its_own_group():
    chips, gold = at("Chip stocks slide on new export curbs"), at("Gold falls as yields climb")
    maker = Profile(FETCHED, sector="technology", industry="semiconductors")
    assert sector_cause(FALL, [chips, gold], maker) == chips
    assert sector_cause(FALL, [chips, gold], Profile(FETCHED, sector="healthcare")) is None
    assert fund_cause(FALL, [chips, gold], listing("GOLD", "Gold Trust", "etf")) == gold


def test_a_report_of_a_far_larger_move_is_of_another_span():
    title = "Acme Robotics stock falls 40% as a rival cuts prices"
    assert cause(replace(FALL, percent=4), at(title)) is None
    assert cause(replace(FALL, percent=38), at(title)) == title


def test_good_news_that_is_undone_explains_a_fall_and_not_a_rise():
    title = "Acme Robotics suspends its share buyback"
    assert (cause(RISE, at(title)), cause(FALL, at(title))) == (None, title)


def test_a_markets_reason_comes_from_its_own_country():
    tokyo, new_york = at("Nikkei falls as oil jumps", 0), at("Wall Street falls as oil jumps", 0)
    assert market_cause(FALL, [tokyo], NEW_YORK) is market_cause(FALL, [new_york], "Asia/Tokyo") is None
    assert market_cause(FALL, [tokyo, new_york], "Asia/Tokyo") == tokyo
