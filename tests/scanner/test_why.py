"""The reason that a digest gives for a move."""

from tests.histories import calm

NAME = "Acme Robotics Inc."
THURSDAY = "2026-02-26T14:00:00-05:00"
CAUSE = "Acme Robotics stock falls after a jury finds it liable"
WRAP = "Stocks sink as oil jumps on fears of a wider war"


def pushed(reader):
    return reader.push.messages[-1]["message"].replace("\u200b", "")


def test_a_move_is_pushed_with_its_reason_its_publisher_and_a_link(reader, stock, yahoo):
    stock("ACME", 92, name=NAME)
    yahoo.headline("ACME", "Acme Robotics launches a smaller welding arm", published=THURSDAY)
    yahoo.headline("ACME", CAUSE, published=THURSDAY, url="https://news.example/jury", summary="It plans to appeal.")
    reader.follow("ACME")
    why = reader.scan()["ACME"]["why"]
    assert why == {
        "scope": "company",
        "title": CAUSE,
        "url": "https://news.example/jury",
        "publisher": "Example Wire",
        "published": why["published"],
    }
    assert f"↳ “{CAUSE}” (Example Wire) https://news.example/jury" in pushed(reader)
    assert "It plans to appeal." in reader.report("2026-02-26.md")


def test_a_reason_is_given_although_its_story_was_told_the_day_before(reader, stock, yahoo):
    stock("ACME", 100.5, 92, name=NAME)
    verdict = "Jury finds Acme Robotics liable in $2 billion safety trial"
    for publisher in ("Reuters", "Bloomberg"):
        yahoo.headline("ACME", verdict, publisher=publisher, published="2026-02-26T18:00:00-05:00")
    reader.follow("ACME")
    reader.scan()
    assert verdict in pushed(reader)
    assert reader.scan(on="2026-02-28")["ACME"]["why"]["title"] == verdict
    assert verdict in pushed(reader)
    assert "seen before" in reader.report("2026-02-27.md")


def test_a_move_that_nothing_explains_says_so_and_has_no_filler(reader, stock, yahoo):
    stock("ACME", 92, name=NAME)
    for title in ("Acme Robotics stock jumps after a broker's upgrade", "Is Acme Robotics a buy?"):
        yahoo.headline("ACME", title, published=THURSDAY)
    yahoo.headline("ACME", CAUSE, published="2026-02-24T14:00:00-05:00")
    reader.follow("ACME")
    assert reader.scan()["ACME"]["why"] is None
    assert "No reported reason." in pushed(reader)
    assert "↳" not in pushed(reader)


def test_a_title_that_only_teases_is_explained_by_its_publishers_summary(reader, stock, yahoo):
    stock("ACME", 92, name=NAME)
    reason = "Shares of Acme Robotics fell in the afternoon after a key customer cancelled its order."
    yahoo.headline("ACME", "Why Acme Robotics stock fell today", published=THURSDAY, summary=f"{reason} Read on.")
    reader.follow("ACME")
    assert reader.scan()["ACME"]["why"]["title"] == "Why Acme Robotics stock fell today"
    assert f"↳ “{reason}”" in pushed(reader)


def test_a_lesser_move_gets_a_line_only_with_a_reason_and_needs_no_look(reader, stock, yahoo):
    stock("ACME", 97.9, name=NAME)
    stock("BOLT", 97.9)
    yahoo.headline("ACME", CAUSE, published=THURSDAY)
    reader.follow("ACME", "BOLT")
    assert reader.scan()["attention"] == []
    assert f"ACME −2.1%: “{CAUSE}” (Example Wire)" in pushed(reader)
    assert "BOLT" not in pushed(reader)


def test_a_market_wide_day_gets_one_line_on_why_and_no_cards(reader, yahoo):
    closes = [*calm(), 95]
    yahoo.etf("SPY", closes)
    for symbol in ("ACME", "BOLT", "COG"):
        yahoo.stock(symbol, closes)
    yahoo.headline("ACME", "Acme shows a new colour of arm", published=THURSDAY)
    yahoo.headline("SPY", WRAP, published="2026-02-26T16:10:00-05:00")
    reader.follow("ACME", "BOLT", "COG")
    digest = reader.scan()
    assert [(each["why"]["scope"], each["why"]["title"]) for each in digest["tickers"]] == [("market", WRAP)] * 3
    assert pushed(reader).count(WRAP) == 1
    assert "With the market: ACME −5.0%, BOLT −5.0%, COG −5.0%." in pushed(reader)
    assert "colour" not in pushed(reader)


def test_the_markets_reason_is_not_lent_to_a_move_of_the_companys_own(reader, stock, yahoo):
    stock("ACME", 88, name=NAME)
    yahoo.headline("SPY", WRAP, published="2026-02-26T16:10:00-05:00")
    reader.follow("ACME")
    assert reader.scan()["ACME"]["why"] is None


def test_a_reason_that_comes_later_is_sent_as_an_update_once(reader, stock, yahoo):
    stock("ACME", 92, name=NAME)
    yahoo.headline("ACME", CAUSE, published="2026-02-26T19:00:00-05:00")
    yahoo.headline("ACME", "Is Acme Robotics a buy?", published=THURSDAY)
    reader.configure("[cache]\nfreshness_hours = 1\n")
    reader.follow("ACME")
    reader.wake("2026-02-26", "17:00")
    reader.scan()
    assert "No reported reason." in pushed(reader)
    reader.scan(on="2026-02-27")
    assert CAUSE in pushed(reader)
    reader.scan()
    assert len(reader.titles) == 2
