from datetime import datetime


def news_in(ticker):
    return [each.get("kind") for each in (*ticker["signals"], *ticker["stories"]) if each["new"]]


def test_a_story_is_new_once(reader, stock, yahoo):
    stock("ACME", 90, 90.2, name="Acme Robotics Inc.")
    yahoo.headline("ACME", "Acme Robotics recalls its warehouse robots")
    reader.follow("ACME")
    assert {"unusual_move", "recall"} <= set(news_in(reader.scan()["ACME"]))
    second = reader.scan(on="2026-02-28")
    assert (news_in(second["ACME"]), second["attention"], second["also_new"]) == ([], [], [])
    assert len(reader.push.messages[1]["message"].splitlines()) == 2


def test_a_plunge_on_a_missed_day_still_shows(reader, stock):
    stock("ACME", 100.5, 85, 85.3, 85.1)
    reader.follow("ACME")
    reader.scan()
    digest = reader.scan(on="2026-03-04")
    assert digest["subject"] == "1 of 1 needs a look: ACME −15.4% on Fri 27 Feb"
    assert [line["text"][:40] for line in digest["review"]] == [
        "3 sessions since the close of Thu 26 Feb",
        "Fell most: ACME −15.3%.",
    ]


def test_after_a_long_absence_this_week_leads_and_only_the_largest_moves_are_told(reader, stock):
    stock("OLD", 100.5, 90, 100, 85, 95, 80, *[80.2, 80] * 4)
    stock("FRESH", *[100.5, 100] * 6, 100.5, 92)
    reader.follow({"symbol": "OLD", "rules": ["close < 86"]}, "FRESH")
    reader.scan()
    digest = reader.scan(on="2026-03-18")
    assert digest["attention"] == ["FRESH", "OLD"]
    moves = [signal["text"][:10] for signal in digest["OLD"]["signals"] if signal["kind"] == "unusual_move"]
    assert moves == ["Fell 15.8%", "Fell 15.0%", "Rose 11.8%"]


def test_a_rule_fires_when_it_becomes_true_and_not_on_a_wobble(reader, stock):
    closes = {"02-27": 98.9, "02-28": 99.3, "03-03": 98.8, "03-04": 100.6, "03-05": 102, "03-06": 98.5}
    stock("ACME", *closes.values())
    reader.follow("ACME", rules=["close < 99"])
    fired = ["rule" in news_in(reader.scan(on=f"2026-{day}")["ACME"]) for day in closes]
    assert fired == [True, False, False, False, False, True]


def test_a_new_rule_is_not_tested_on_days_before_it_was_written(reader, stock):
    stock("ACME", 100.5, 98.5, 100.4)
    reader.follow("ACME")
    reader.scan()
    reader.follow("ACME", rules=["close < 99"])
    assert "rule" not in news_in(reader.scan(on="2026-03-03")["ACME"])


def test_after_a_split_a_price_rule_needs_a_look_in_place_of_firing(reader, stock):
    stock("ACME", 100.5, 25.1, 25.2, splits={"2026-02-27": 4})
    reader.follow("ACME", rules=["close < 80"])
    reader.scan()
    after = reader.scan(on="2026-02-28")["ACME"]
    assert news_in(after) == ["rule_check", "split"]
    assert "$80.00 then is $20.00 now" in after["signals"][0]["text"]
    assert reader.scan(on="2026-03-03")["attention"] == []


def test_a_rule_rewritten_for_a_split_is_not_queried_again(reader, stock):
    stock("ACME", 100.5, 25.1, splits={"2026-02-27": 4})
    reader.follow("ACME", rules=["close < 80"])
    reader.scan()
    reader.scan(on="2026-02-28")
    reader.follow("ACME", rules=["close < 20"])
    assert not any("close < 20" in signal["text"] for signal in reader.scan()["ACME"]["signals"])
    assert len(reader.titles) == 2


def test_deleting_a_rule_that_fired_leaves_its_card_and_restoring_a_ticker_sends_nothing(reader, stock):
    stock("ACME", 100.5)
    stock("BOLT", 90)
    reader.follow({"symbol": "ACME", "rules": ["close > 50"]}, "BOLT")
    reader.scan()
    reader.follow("ACME")
    assert reader.scan()["attention"] == ["ACME"]
    reader.follow("ACME", "BOLT")
    assert (reader.scan()["attention"], len(reader.titles)) == (["ACME", "BOLT"], 1)


def test_a_new_rule_fires_once_though_its_exchange_gains_a_session_before_the_lists(reader, stock, yahoo):
    yahoo.stock("7000.T", exchange="JPX", currency="JPY", last="2026-02-27")
    reader.follow(
        *(stock(name, 100.5).symbol for name in ("ACME", "BOLT")), {"symbol": "7000.T", "rules": ["close > 1"]}
    )
    reader.wake("2026-02-26", "18:00")
    first, second = reader.scan(), reader.scan(on="2026-02-27")
    assert (first["7000.T"]["session"], second["7000.T"]["session"]) == ("2026-02-26", "2026-02-27")
    assert (news_in(second["7000.T"]).count("rule"), len(reader.titles)) == (1, 1)


def test_a_rule_that_cannot_be_checked_and_a_preview_both_say_so(reader, stock):
    stock("ACME", 100.5)
    reader.follow("ACME", rules=["pe < 30"])
    assert "A rule could not be checked for ACME: pe is not known." in reader.scan("--no-send")["notices"]
    assert "A preview" in reader.report("2026-02-26.html")
    reader.scan()
    assert "A preview" not in reader.report("2026-02-26.html")


def test_quiet_skip_tells_of_a_lost_ticker_once_and_of_every_news_outage(reader, stock, yahoo):
    stock("ACME", 100.5, 100, 100.5, 100)
    stock("GONE", 100.5)
    reader.follow("ACME", "GONE", quiet="skip")
    sent = []
    for day, status in (("02-27", 0), ("02-28", 3), ("03-03", 3), ("03-04", 3)):
        if day == "03-04":
            yahoo.fail("news", 500)
        reader.scan(on=f"2026-{day}", status=status)
        sent.append(len(reader.titles))
    assert sent == [0, 1, 1, 2]


def test_a_split_in_a_session_still_open_does_not_fire_a_price_rule(reader, stock):
    stock("ACME", 100.5, 25.1, 25.2, splits={"2026-02-27": 4})
    reader.follow("ACME", rules=["close < 80"])
    reader.wake("2026-02-27", "11:00")
    for _ in range(2):
        assert [kind for kind in news_in(reader.scan()["ACME"]) if "rule" in kind] == ["rule_check"]
    assert news_in(reader.scan(on="2026-02-28")["ACME"]) == ["split"]


def test_scanning_again_keeps_the_digest_whole_and_sends_nothing(reader, stock, yahoo):
    acme = stock("ACME", 90, name="Acme Robotics Inc.", trailingPE=20)
    yahoo.headline("ACME", "Acme Robotics recalls its warehouse robots")
    reader.follow("ACME")
    first = reader.scan()
    acme.news.clear()
    reader.wake("2026-02-27", "12:00")
    rolled_on = reader.scan()
    yahoo.fail("all", 503)
    offline = reader.scan()
    for again in (rolled_on, offline):
        assert (again["attention"], again["ACME"]["stories"]) == (["ACME"], first["ACME"]["stories"])
        assert "pe" in again["ACME"]["facts"]
    assert len(reader.titles) == 1


def test_scanning_again_sends_a_short_update_for_what_now_needs_a_look(reader, stock, yahoo):
    stock("ACME", 90)
    stock("BOLT", 100.5)
    yahoo.headline("ACME", "Acme Inc. recalls its robots")
    reader.follow("ACME", "BOLT")
    reader.scan()
    reader.follow("ACME", {"symbol": "BOLT", "rules": ["close > 50"]})
    assert reader.scan()["attention"] == ["BOLT", "ACME"]
    reader.scan()
    _, update = reader.push.messages
    assert "BOLT" in update["title"]
    assert "ACME" not in update["title"] + update["message"]


def test_a_preview_marks_nothing_and_overwrites_no_issued_digest(reader, stock):
    stock("ACME", 90)
    reader.follow("ACME")
    reader.scan("--no-send")
    assert reader.titles == []
    assert reader.scan()["attention"] == ["ACME"]
    issued = reader.report("2026-02-26.json")
    reader.scan("--no-send")
    assert (reader.report("2026-02-26.json"), len(reader.titles)) == (issued, 1)


def test_each_list_has_its_own_memory(reader, stock):
    stock("ACME", 100.5, 100)
    reader.follow("ACME", rules=["close > 50"])
    reader.scan()
    reader.follow("ACME", list_id="other", rules=["close > 50"])
    assert reader.scan("other", on="2026-02-28")["attention"] == ["ACME"]
    assert reader.scan("core")["attention"] == []


def test_quiet_skip_is_silent_when_calm_but_not_when_blind(reader, stock, yahoo):
    stock("ACME", 100.5, 100)
    reader.follow("ACME", quiet="skip")
    reader.scan()
    assert reader.titles == []
    yahoo.fail("all", 503)
    reader.scan(on="2026-02-28", status=3)
    assert reader.titles == ["No current prices: 0 of 1 covered"]


def test_follow_ups_do_not_raise_an_event_again(reader, stock, yahoo):
    stock("ACME", 100.5, 100, name="Acme Robotics Inc.")
    reader.follow("ACME", watch_for=["a change of CEO"])
    attention = []
    for day, title in (
        ("2026-02-27", "Acme Robotics names Jo Doe as CEO"),
        ("2026-02-28", "Acme Robotics CEO to retire in May"),
    ):
        reader.wake(day)
        for publisher in ("One", "Two"):
            yahoo.headline("ACME", title, publisher=publisher)
        attention.append(reader.scan()["attention"])
    assert attention == [["ACME"], []]


def test_a_weekly_edition_reviews_the_week(reader, stock):
    stock("ACME", 100.5, 100, 90, 90.5, 90, 90.5, 91)
    reader.follow("ACME", edition="weekly")
    digest = reader.scan(on="2026-03-07")
    assert digest["subject"] == "Week in review. 1 of 1 needs a look: ACME −10.0% on Mon 2 Mar"
    assert digest["review"][1]["text"] == "Fell most: ACME −9.0%."


def test_a_push_tells_of_a_date_ahead_when_it_comes_into_view_and_when_it_is_at_hand(reader, stock):
    noon = int(datetime.fromisoformat("2026-03-04T12:00:00-05:00").timestamp())
    stock("ACME", 90, 81, 73, 65, earningsTimestampStart=noon)
    reader.follow("ACME")
    for day in ("2026-02-27", "2026-03-02", "2026-03-03", "2026-03-04"):
        assert len(reader.scan(on=day)["upcoming"]) == 1
    assert ["Coming up: ACME" in sent["message"] for sent in reader.push.messages] == [True, False, False, True]


def test_a_second_recall_sets_off_the_tripwire_again_and_its_follow_up_does_not(reader, stock, yahoo):
    stock("ACME", 100.5, 100, 100.3, name="Acme Robotics Inc.")
    reader.follow("ACME", watch_for=["a recall"])
    attention = []
    for day, title in (
        ("2026-02-27", "Acme Robotics recalls 2,000 kettles over loose lids"),
        ("2026-02-28", "Acme Robotics recalls 1.2 million heaters after fires"),
        ("2026-03-03", "Acme Robotics recalls over 1 million heaters on fire risk"),
    ):
        reader.wake(day)
        yahoo.headline("ACME", title)
        attention.append(reader.scan()["attention"])
    assert attention == [["ACME"], ["ACME"], []]
