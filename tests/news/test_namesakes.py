import pytest

from tests.headlines import listing, stories

ALIASES = ["Facebook"]


@pytest.mark.parametrize(
    "title",
    [
        "Acme Japan cuts full-year forecast",
        "Acme Holdings Japan lowers its annual guidance",
        "Acme (India) Q3 profit drops",
        "Acme BDC names a new chief executive",
        "Acme Materials opens a plant",
        "Acme Direct Lending Fund Cuts Dividend",
        "Acme Solutions files for bankruptcy",
        "Acme Foundation names new president",
        "Police appeal on Facebook for witnesses",
        "Man arrested over Facebook post",
    ],
)
def test_a_namesake_a_listed_relative_and_a_venue_are_dropped(title):
    assert stories(title, aliases=ALIASES) == ()


@pytest.mark.parametrize(
    "title",
    [
        "Acme India cuts 500 jobs",
        "Acme China sales fall 11%",
        "Acme Cloud posts quarterly profit",
        "Acme Healthcare unit launches a scribe",
        "Acme CEO Ruiz cuts guidance",
        "Acme Robotics cuts its dividend",
        "Acme Quietly Raises Dividend",
        "Judge upholds ban on Facebook",
    ],
)
def test_divisions_brands_and_officers_stay(title):
    assert len(stories(title, aliases=ALIASES)) == 1


def test_the_everyday_sense_of_a_name_is_dropped():
    titles = ("Apple growers sue over a pipeline", "Apple recalls a keyboard")
    assert [story.title for story in stories(*titles, of=listing("AAPL", "Apple Inc."))] == [titles[1]]
