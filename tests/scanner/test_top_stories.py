"""Which stories a message carries, and that none counts as told until one has."""

from tests.scanner.test_why import CAUSE, NAME, THURSDAY, pushed

CUTS = "Acme Robotics to cut 8,000 jobs"
PLANT = "Bolt to build a $4 billion battery plant"


def wires(yahoo, symbol, title, count=2, **options):
    for publisher in ("Reuters", "Bloomberg", "Financial Times")[:count]:
        yahoo.headline(symbol, title, publisher=publisher, **options)


def carried(reader, title):
    return sum(title in message["message"] for message in reader.push.messages)


def test_a_weighty_story_is_pushed_once_when_nothing_needs_a_look(reader, stock, yahoo):
    stock("ACME", 100.5, 100, name=NAME)
    wires(yahoo, "ACME", CUTS)
    reader.follow("ACME")
    assert reader.scan()["subject"] == "Nothing needs a look; news on ACME"
    assert reader.scan(on="2026-02-28")["subject"] == "Nothing needs a look"
    assert carried(reader, CUTS) == 1
    assert "told on Fri 27 Feb" in reader.report("runs/2026-02-27.html")


def test_the_terminal_gives_reasons_and_top_stories_as_a_push_does(reader, stock, yahoo):
    stock("ACME", 92, name=NAME)
    stock("BOLT", 100.5, name="Bolt Inc.")
    yahoo.headline("ACME", CAUSE, published=THURSDAY)
    wires(yahoo, "BOLT", PLANT)
    reader.follow("ACME", "BOLT")
    printed = reader.cli("scan").out
    assert f"    ↳ “{CAUSE}” (Example Wire)\n" in printed
    assert f"\nBOLT “{PLANT}”" in printed


def test_light_news_leaves_a_quiet_day_at_three_lines(reader, stock, yahoo):
    stock("ACME", 100.5, name=NAME)
    yahoo.headline("ACME", "Acme Robotics fans love its new energy drink")
    yahoo.headline("ACME", "Ten welders to watch")
    reader.follow("ACME")
    reader.scan()
    assert len(pushed(reader).splitlines()) == 2  # under the title
    page = reader.report("runs/2026-02-26.html")
    assert ("1 too light" in page, "1 off topic" in page) == (True, True)


def test_a_holdings_story_outranks_the_same_story_of_another(reader, stock, yahoo, cli):
    for symbol in ("ACME", "BOLT"):
        stock(symbol, 100.5)
        wires(yahoo, symbol, f"{symbol.title()} to cut 8,000 jobs")
    reader.follow("ACME", "BOLT")
    assert cli("book", "buy", "BOLT", 5, "--price", 100, "--date", "2026-02-02").status == 0
    assert [line["symbol"] for line in reader.scan()["top_stories"]] == ["BOLT", "ACME"]


def test_a_story_that_a_rescan_finds_is_sent_and_not_lost(reader, stock, yahoo):
    stock("ACME", 100.5, 100, name=NAME)
    wires(yahoo, "ACME", CUTS, published="2026-02-27T05:00:00-05:00")
    reader.follow("ACME")
    reader.wake("2026-02-26", "18:00")
    reader.scan()
    for day in ("2026-02-27", "2026-02-27", "2026-02-28"):
        reader.scan(on=day)
    assert reader.titles == ["Nothing needs a look", "Update: news on ACME", "Nothing needs a look"]
    assert carried(reader, CUTS) == 1


def test_a_story_that_a_short_push_has_no_room_for_stays_owed(reader, stock, yahoo, monkeypatch):
    monkeypatch.setattr("tickerbrief.delivery.targets._LONGEST_PUSH", 160)
    stock("ACME", 100.5, 100, name=NAME)
    stock("BOLT", 100.5, 100)
    wires(yahoo, "ACME", CUTS, 3)
    wires(yahoo, "BOLT", PLANT)
    reader.follow("ACME", "BOLT")
    assert len(reader.scan()["top_stories"]) == 2
    assert (carried(reader, CUTS), carried(reader, PLANT)) == (1, 0)
    reader.scan(on="2026-02-28")
    assert (carried(reader, CUTS), carried(reader, PLANT)) == (1, 1)


def test_technical_signals_stay_on_the_page_and_leave_the_push(reader, stock, yahoo):
    stock("ACME", 92, name=NAME)
    stock("BOLT", 100.5, volumes=[9e7])
    reader.follow("ACME", "BOLT")
    assert "unusual_volume" in [signal["kind"] for signal in reader.scan()["BOLT"]["signals"]]
    assert "BOLT" not in pushed(reader)
    assert "BOLT" in reader.report("2026-02-26.md").partition("## Also new")[2].partition("## ")[0]


def test_a_date_that_comes_into_view_is_pushed_on_a_quiet_day(reader, stock, yahoo):
    stock("ACME", 100.5, name=NAME)
    yahoo.report("ACME", "2026-03-04T16:00:00-05:00")
    reader.follow("ACME")
    reader.scan()
    assert "Wed 4 Mar" in pushed(reader)
    assert len(pushed(reader).splitlines()) == 2


def test_a_tickers_timeline_holds_what_the_push_showed(reader, stock, yahoo):
    stock("ACME", 100.5, *[100, 100.5] * 4, name=NAME)
    wires(yahoo, "ACME", CUTS)
    reader.follow("ACME")
    reader.scan()
    reader.scan(on="2026-03-05")
    assert reader.scan(on="2026-03-10")["ACME"]["stories"] == []
    assert CUTS in reader.report("tickers/ACME.html")
