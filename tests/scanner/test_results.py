"""A company that has reported needs a look, once."""

import pytest

NAME = "Acme Robotics Inc."
STATED = "Acme Robotics beats quarterly profit estimates as sales rise 12%"


def new_kinds(ticker):
    return [signal["kind"] for signal in ticker["signals"] if signal["new"]]


def lines(ticker):
    return [line["text"] for line in ticker["results"]]


def test_the_card_has_the_figures_the_guidance_the_reaction_and_the_estimate_once(reader, stock, yahoo):
    stock("ACME", 100.5, 100.2, name=NAME)
    yahoo.report("ACME", "2026-02-26T07:00:00-05:00", quarter_end="2026-01-31", actual=1.62, estimate=1.54)
    yahoo.headline("ACME", STATED, published="2026-02-26T07:05:00-05:00")
    for publisher in ("Reuters", "Two"):
        title = "Acme Robotics raises full-year guidance"
        yahoo.headline("ACME", title, publisher=publisher, published="2026-02-26T07:10:00-05:00")
    reader.follow("ACME")
    digest = reader.scan()
    assert digest["subject"] == "1 of 1 needs a look: ACME reported results"
    assert digest["ACME"]["signals"][0]["text"] == "Reported results on Thu 26 Feb, before the open."
    assert lines(digest["ACME"]) == [
        f"“{STATED}” (Example Wire)",
        "“Acme Robotics raises full-year guidance” (Reuters)",
        "The price moved +0.5% on Thu 26 Feb.",
        "Earnings were $1.62 a share, against an estimate of $1.54.",
    ]
    assert "event" not in new_kinds(digest["ACME"])
    assert reader.scan(on="2026-02-28")["attention"] == []


def test_the_calendar_is_enough_and_last_quarters_earnings_are_not_given(reader, stock, yahoo):
    stock("ACME", 100.5, name=NAME)
    yahoo.report("ACME", "2025-11-20T16:05:00-05:00", quarter_end="2025-10-31", actual=1.1, estimate=1.0)
    yahoo.report("ACME", "2026-02-26T16:05:00-05:00")
    reader.follow("ACME")
    acme = reader.scan()["ACME"]
    assert acme["signals"][0]["text"] == "Reported results on Thu 26 Feb, after the close."
    assert lines(acme) == ["No session has closed since the report."]


@pytest.mark.parametrize(
    ("reported", "said"),
    [("2026-02-26T08:00:00-05:00", "(reported results)"), ("2026-03-02T07:00:00-05:00", "(also: reported results)")],
)
def test_a_subject_does_not_pass_a_later_report_off_as_the_reason_for_a_move(reader, stock, yahoo, reported, said):
    stock("ACME", 110, 110.1, 110.2, name=NAME)
    yahoo.report("ACME", reported)
    reader.follow("ACME")
    reader.scan(on="2026-02-26")
    assert reader.scan(on="2026-03-03")["subject"].endswith(f"ACME +10.0% on Thu 26 Feb {said}")


def test_a_move_that_may_have_come_before_the_report_says_so(reader, stock, yahoo):
    stock("ACME", 100.5, name=NAME)
    yahoo.headline("ACME", STATED, published="2026-02-26T18:00:00-05:00")
    reader.follow("ACME")
    moved = "The price moved +0.5% on Thu 26 Feb, which may have been before the report."
    assert lines(reader.scan()["ACME"])[1:] == [moved]


def test_headlines_before_the_calendars_date_are_not_its_report(reader, stock, yahoo):
    stock("ACME", 100.5, name=NAME)
    yahoo.report("ACME", "2026-03-12T16:05:00-05:00")
    yahoo.headline("ACME", STATED)
    reader.follow("ACME")
    assert reader.scan()["attention"] == []


def test_a_report_that_a_later_source_dates_otherwise_is_not_told_again(reader, stock, yahoo):
    stock("ACME", 100.5, 100.2, name=NAME)
    yahoo.headline("ACME", STATED)
    reader.follow("ACME")
    assert reader.scan()["attention"] == ["ACME"]
    yahoo.report("ACME", "2026-02-26T16:05:00-05:00")
    second = reader.scan(on="2026-02-28")
    assert second["attention"] == []
    assert [signal["day"] for signal in second["ACME"]["signals"] if signal["kind"] == "results"] == ["2026-02-26"]


def test_a_slide_is_told_once(reader, stock):
    stock("ACME", 98.2, 96.4, 94.7, 93, 91.3, 89.7, name=NAME)
    reader.follow("ACME")
    subjects = [reader.scan(on=f"2026-03-{day}")["subject"] for day in ("04", "05", "06")]
    assert subjects[1:] == ["1 of 1 needs a look: ACME −8.7% in five sessions", "Nothing needs a look"]
    assert "five sessions" not in subjects[0]


@pytest.mark.parametrize("hour", [15, 21])  # the later is the next day in UTC
def test_a_slide_gets_the_dated_reason_of_its_largest_day(reader, stock, yahoo, hour):
    stock("ACME", 98, 95.8, 94.4, 93, 91, name=NAME)
    title = "Acme Robotics stock falls after a jury finds it liable"
    yahoo.headline("ACME", title, published=f"2026-02-27T{hour}:00:00-05:00")
    for number in range(40):
        yahoo.headline("ACME", f"Markets wrap, part {number}", published="2026-03-02T09:00:00-05:00")
    reader.follow("ACME")
    found = reader.scan(on="2026-03-05")["ACME"]
    assert ("sustained_move" in new_kinds(found), found["five_day_why"]["title"], found["why"]) == (True, title, None)
    assert f"“{title}” (Example Wire, Fri 27 Feb)" in reader.push.messages[0]["message"]


def test_one_days_plunge_is_not_told_again_as_a_slide(reader, stock):
    stock("ACME", 85, 85.2, name=NAME)
    reader.follow("ACME")
    assert "sustained_move" not in new_kinds(reader.scan()["ACME"]) + new_kinds(reader.scan(on="2026-02-28")["ACME"])


@pytest.mark.parametrize("public", [False, True])
def test_a_subject_names_the_rule_but_not_in_public(reader, stock, public):
    stock("ACME", 98.9)
    reader.configure(f"[report]\npublic = {public}\n")
    reader.follow("ACME", rules=["close < 99.25"])
    assert ("ACME close < 99.25" in reader.scan()["subject"]) != public
    assert ("99.25" in reader.report("2026-02-26.html")) != public
    assert "ACME close < 99.25" in reader.titles[0]
