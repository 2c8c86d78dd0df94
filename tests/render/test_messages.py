from dataclasses import replace
from datetime import date

import pytest
from bs4 import BeautifulSoup
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.render.digests import SESSION, busy, digest, mover, signal, story, ticker, why
from tickerbrief.domain.digest import Line, Move
from tickerbrief.domain.judgement import Stance
from tickerbrief.domain.market import Gap
from tickerbrief.render.messages import email, push
from tickerbrief.workspace.home import open_workspace

BUSY = busy()
GAP = Gap("LOST", "yahoo", "no such symbol")


@pytest.fixture
def served(home):
    (home / "config.ini").write_text("[report]\nbase_url = https://me.example/briefs/\n")
    with open_workspace(home) as workspace:
        yield workspace


def test_a_quiet_days_push_is_three_lines(workspace):
    quiet = digest(ticker("COG"), also_new=BUSY.also_new, upcoming=BUSY.upcoming, holdings=BUSY.holdings)
    message = push(workspace.output, [quiet], 1024)
    assert [message.title, *message.body.splitlines()] == [
        "Nothing needs a look",
        "Core · Thu 26 Feb: 1 covered.",
        "SPY fell 0.6%. Coming up: BOLT goes ex-dividend on Mon 2 Mar",
    ]
    assert (
        push(workspace.output, [replace(quiet, gaps=(GAP,))], 1024).body
        == message.body + "\nGaps: LOST (no such symbol)"
    )


def test_a_push_links_to_the_site_and_a_quiet_one_grows_no_longer(served):
    link = "https://me.example/briefs/core/2026-02-26.html"
    assert push(served.output, [BUSY], 1024).body.splitlines()[-1] == link
    assert push(served.output, [digest(ticker("COG"))], 1024).body.splitlines()[1:] == [f"SPY fell 0.6%. {link}"]
    assert f'href="{link}"' in email(served.output, [BUSY]).body


def test_a_push_shows_no_position_size_or_stance(workspace):
    body = push(workspace.output, [BUSY], 4000).body
    assert "Your holdings fell 2.1%." in body
    for private in ("43,517", "472", "Strong Sell", "Buy"):
        assert private not in body


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(limit=st.integers(40, 1500), words=st.text(max_size=300), gaps=st.integers(0, 9))
def test_a_push_fits_its_limit_by_dropping_whole_lines_and_keeps_the_gaps(served, limit, words, gaps):
    issued = replace(
        BUSY,
        subject=f"ACME {words}",
        also_new=(Line("COG", words),) * 5,
        gaps=tuple(Gap(f"G{n}", "yahoo", f"{n} {words}") for n in range(gaps)),
    )
    message, whole = push(served.output, [issued], limit), push(served.output, [issued], 10_000)

    def droppable(body):
        lines = body.replace(f" {BUSY.tickers[0].why.url}", "").splitlines()  # a story has its link if there is room
        return [line for line in lines if not line.startswith(("Gaps: ", "https://"))]

    assert message.body
    assert len(f"{message.title}\r\n{message.body}") <= limit
    assert len(message.title.splitlines()) <= 1
    assert sum(line.startswith("Gaps: ") for line in message.body.splitlines()) == bool(gaps)
    if message.title:
        assert droppable(message.body) == droppable(whole.body)[: len(droppable(message.body))]


def test_a_push_that_is_short_of_room_names_every_ticker_before_any_headline(workspace):
    movers = [mover(f"T{n}", why=why(f"News {n}" + ", at length" * 10)) for n in range(5)]

    def openings(limit):
        return [line.split()[0] for line in push(workspace.output, [digest(*movers)], limit).body.splitlines()[1:]]

    assert openings(2000) == ["T0", "↳", "T1", "↳", "T2", "↳", "T3", "↳", "T4", "↳", "SPY"]
    assert openings(560) == ["T0", "↳", "T1", "T2", "T3", "T4"]


def test_a_push_quotes_a_shared_reason_once(workspace):
    body = push(workspace.output, [digest(*(mover(each, why=why("Oil falls")) for each in ("OIL", "GAS")))], 2000).body
    assert (body.count("Oil falls"), body.count("↳ As for OIL.")) == (1, 1)


def test_a_subject_is_one_line(workspace):
    issued = replace(BUSY, subject="Look\r\nBcc: someone")
    assert email(workspace.output, [issued]).title == push(workspace.output, [issued], 500).title == "Look Bcc: someone"


def test_an_email_is_inlined_and_runs_nothing(workspace):
    soup = BeautifulSoup(email(workspace.output, [BUSY]).body, "lxml")
    assert not soup.select("script, link, img, button")
    assert "font" in soup.h1["style"]


@pytest.mark.parametrize(
    "padding", ["", pytest.param("<&> " * 400, marks=pytest.mark.slow)], ids=["plain", "long texts"]
)
def test_an_email_stays_small_at_any_size(workspace, padding):
    url = "https://news.example/?" + "a&" * (len(padding) // 2)
    signals = tuple(signal(f"Fell {n}. {padding}", url=f"{url}{n}") for n in range(4))
    one = mover("X", signals=signals, stories=(story(padding, url=url),) * 2, stance=Stance("live", 0.5, 2, "Hold", 1))
    tickers = [replace(one, symbol=f"T{n}", previous_stance="Buy" if n == 1999 else None) for n in range(2000)]
    lines = tuple(Line(t.symbol, f"Reports. {padding}", url) for t in tickers)
    gaps = tuple(Gap(t.symbol, "yahoo", f"{t.symbol} {padding}") for t in tickers)
    body = email(workspace.output, [digest(*tickers, upcoming=lines, also_new=lines, gaps=gaps)]).body
    assert len(body.encode()) < 90_000
    assert "T4" in body
    assert "Gaps" in body
    assert padding or ("T1999" in body and "Hold, was Buy" in body)


def test_undelivered_digests_are_merged_so_that_no_news_is_lost(workspace):
    day = date(2026, 2, 25)
    plunged = mover(
        "ACME",
        signals=(signal("Fell 9%.", day=day),),
        stories=(story("Acme recalls anvils"),),
        why=why("Acme recalls anvils"),
        headline="−9%",
    )
    gone = mover("GONE", signals=(signal("Rose 8%.", day=day),), headline="+8%")
    before = digest(plunged, gone, session=day, also_new=(Line("COG", "Cog wins a contract"),))
    latest = digest(ticker("ACME", 91.0, stories=(story("Acme recalls anvils", new=False),)))
    for message in (push(workspace.output, [before, latest], 2000), email(workspace.output, [before, latest])):
        assert message.title.startswith("2 need a look since Wed 25 Feb: ACME −9%")
        for news in ("Wed 25 Feb: Fell 9%.", "Rose 8%.", "Acme recalls anvils", "Wed 25 Feb: Cog wins", "$91.00"):
            assert news in message.body
        assert "seen before" not in message.body


def test_a_merged_card_has_the_verdict_and_the_story_of_the_day_that_moved(workspace):
    day = date(2026, 2, 25)
    move = Move(day, -9, -1, None, -8, "own", "Mostly its own move: market −1.0%, own −8.0%.")
    before = digest(mover("ACME", signals=(signal("Fell 9%.", day=day),), move=move, why=why("Recall")), session=day)
    latest = digest(ticker("ACME", 91.0, stories=(story("Upgrade"),)), also_new=(Line("ACME", "Upgrade"),))
    body = push(workspace.output, [before, latest], 2000).body
    assert "Wed 25 Feb: Fell 9%. Mostly its own move.\n↳ “Recall”" in body
    assert "Upgrade" not in body


def test_a_long_line_of_a_push_ends_on_a_sentence(workspace):
    signals = tuple(signal(f"Your rule number {number} of several was met today.", "rule") for number in range(9))
    assert (
        push(workspace.output, [digest(mover("ACME", signals=signals))], 2000)
        .body.splitlines()[1]
        .endswith("was met today.")
    )


def test_a_merge_keeps_both_days_of_one_ticker(workspace):
    day = date(2026, 2, 25)
    before = digest(mover("ACME", signals=(signal("Fell 9%.", day=day),)), session=day)
    latest = digest(mover("ACME", signals=(signal("Rose 8%.", day=SESSION),)))
    message = push(workspace.output, [before, latest], 2000)
    assert message.title == latest.subject
    assert "Rose 8%. Wed 25 Feb: Fell 9%." in message.body


def test_an_update_tells_only_what_it_is_about(workspace):
    bolt = mover("BOLT", signals=(signal("Change of CEO.", "event"),), headline="change of CEO")
    issued = replace(BUSY, tickers=(BUSY.tickers[0], bolt), attention=("ACME", "BOLT"))
    for message in (
        push(workspace.output, [issued], 2000, update=["BOLT"]),
        email(workspace.output, [issued], update=["BOLT"]),
    ):
        assert message.title == "Update: BOLT change of CEO"
        assert "Change of CEO." in message.body
        assert "no such symbol" in message.body
        assert "ACME" not in message.body
        assert "COG" not in message.body
