"""What `show` and `ask` look up after some mornings of digests."""

import pytest

import tickerbrief
from tests.fakes.edgar import USER_AGENT
from tests.fakes.ollama import tool_call
from tests.fakes.small_models import write_tiny_embeddings
from tests.histories import calm

RECALL = "Acme Robotics stock plunges after it recalls its welding robots"
TAKEOVER = "Boltworks agrees to buy Globalbeam for $11 billion"
NEW_CEO = "Jane Roe to step down as Corelith CEO as John Poe is named successor"


@pytest.fixture(autouse=True)
def mornings(reader, stock, yahoo):
    """The closes are those of Thu 26 Feb to Wed 4 Mar, and it is Thu 5 Mar."""
    stock("ACME", 100, 90, 90.5, 91, 99, name="Acme Robotics Inc.", trailingPE=15.0)
    stock("BOLT", 100, 101, 102, 103, 104, name="Boltworks Corp.", trailingPE=40.0, industry="solar")
    stock("CORE", 100, 99, 98, 97, 96, name="Corelith Inc.")
    yahoo.etf("FUND", [*calm(), *[100] * 5], last="2026-03-04", holdings={"ACME": 10})
    yahoo.headline("ACME", RECALL, published="2026-02-27T11:00:00-05:00")
    yahoo.headline("BOLT", TAKEOVER, published="2026-03-02T09:00:00-05:00")
    yahoo.headline("CORE", NEW_CEO, published="2026-03-02T17:00:00-05:00")
    reader.follow("ACME", "BOLT", "CORE")
    for day in ("2026-03-02", "2026-03-03"):
        reader.scan(on=day)
    reader.wake("2026-03-05")


def answer(question, **options):
    return tickerbrief.ask(question, **options).answer


def test_a_move_on_a_past_day_has_that_days_figures_and_reason(cli):
    first, second, *_ = answer("Why did Acme fall on February 27?").splitlines()
    assert first.startswith("Acme Robotics Inc. (ACME) fell 10.00% on Fri 27 Feb 2026, from $100.00 to $90.00.")
    assert RECALL in second
    found = cli("show", "move", "acme", "--period", "2026-02-27", "--json").json
    assert (found["change"], found["days"][0]["why"]["title"]) == (-10, RECALL)
    assert "identical" in cli("runs", "replay", "last").err


def test_a_span_names_its_two_closes_and_a_weekend_says_which_session_stands_for_it():
    assert "rose 10.00% from the close of Fri 27 Feb to that of Wed 4 Mar 2026" in answer(
        "How has ACME done since Feb 27?"
    )
    assert "There is no close on Sun 1 Mar 2026, so this is the last session before." in answer(
        "How did ACME do on March 1?"
    )


def test_asked_why_it_fell_on_a_day_when_it_rose_it_gives_the_recent_fall():
    text = answer("Why did ACME fall?")
    assert text.startswith("Acme Robotics Inc. (ACME) fell 10.00% on Fri 27 Feb 2026")
    assert "It moved +8.8% on Wed 4 Mar." in text


def test_a_screen_ranks_over_the_period_and_names_those_it_could_not_screen(cli):
    ranked = cli("show", "screen", "--period", "this week", "--order", "lowest", "--json").json
    assert [(row["symbol"], round(row["change"], 2)) for row in ranked["rows"]] == [
        ("CORE", -3.03),
        ("BOLT", 2.97),
        ("ACME", 10),
    ]
    cheap = cli("show", "screen", "pe < 20", "--json").json
    assert ([row["symbol"] for row in cheap["rows"]], cheap["unknown"]) == (["ACME"], ["CORE"])
    assert [row["symbol"] for row in cli("show", "screen", "--sector", "solar", "--json").json["rows"]] == ["BOLT"]
    assert "None of the 3 tickers on your lists had RSI below 5" in cli("show", "screen", "rsi_14 < 5").out
    assert " did not have RSI below 5" in cli("show", "screen", "rsi_14 < 5", "--sector", "solar").out


@pytest.mark.parametrize(
    ("arguments", "said"),
    [(("rsi < < 3",), "rule"), (("--sort", "pee"), "Did you mean pe?"), (("--period", "soon"), "not a day or a span")],
)
def test_a_bad_screen_is_refused_with_its_cause(cli, arguments, said):
    refused = cli("show", "screen", *arguments)
    assert (refused.status, said in refused.err) == (2, True)


def test_the_news_of_a_span_is_that_spans_and_says_what_was_not_scanned():
    text = answer("What did I miss this week?")
    assert (TAKEOVER in text, NEW_CEO in text, RECALL in text) == (True, True, False)
    assert "Only your digests were read, and they cover the market from Fri 27 Feb to Mon 2 Mar 2026." in text


def test_stories_are_found_by_their_words_and_by_synonyms(cli):
    assert NEW_CEO in answer("Who is replacing Jane Roe?").splitlines()[1]
    assert TAKEOVER in answer("What did Boltworks acquire?").splitlines()[1]
    assert cli("show", "stories", 'zzz" OR * NEAR(', "--json").json["stories"] == []


def test_stories_are_found_by_meaning_with_the_small_model(cli, tmp_path, monkeypatch):
    assert cli("show", "stories", "androids", "--json").json["stories"] == []
    write_tiny_embeddings(tmp_path / "vectors", ["androids robots"])
    monkeypatch.setenv("TICKERBRIEF_EMBEDDINGS_MODEL", str(tmp_path / "vectors"))
    assert [one["title"] for one in cli("show", "stories", "androids", "--json").json["stories"]] == [RECALL]


def test_the_book_is_read_directly_through_funds_and_over_a_period(cli):
    cli("book", "buy", "ACME", "10", "--price", "100", "--date", "2026-02-26")
    cli("book", "buy", "FUND", "20", "--price", "100", "--date", "2026-02-26")
    assert "$990.00 directly, $200.00 through FUND" in answer("How much Acme do I own including through FUND?")
    assert answer("How did my portfolio do this week?").startswith(
        "Your book returned +3.10% from Fri 27 Feb 2026 to Wed 4 Mar 2026, or +90.00 USD."
    )
    assert answer("How many shares of Boltworks do I have?").startswith("Your book holds no BOLT directly.")


def test_a_model_can_read_the_book_and_has_no_way_to_change_it(cli, ollama):
    cli("book", "buy", "ACME", "10", "--price", "100", "--date", "2026-02-26")
    before = cli("book", "export").out
    ollama.say([tool_call("book_trade", side="sell", symbol="ACME", quantity=10), tool_call("read_book")], "")
    assert "Largest positions: ACME" in answer("How is ACME doing?")
    assert cli("book", "export").out == before


def test_results_are_dated_and_set_against_the_estimate(cli, yahoo):
    yahoo.report("ACME", "2026-03-03T16:05:00-05:00", quarter_end="2026-01-31", actual=1.62, estimate=1.54)
    text = answer("How were Acme's earnings?")
    assert text.startswith("Acme Robotics Inc. (ACME) reported results on Tue 3 Mar, after the close.")
    assert all(figure in text for figure in ("$1.62", "$1.54", "+8.8%"))
    assert [one["symbol"] for one in cli("show", "calendar", "--period", "this week", "--json").json["reports"]] == [
        "ACME"
    ]


def test_the_consensus_is_given_as_the_analysts_and_never_in_reply_to_a_request_for_advice(yahoo):
    yahoo.listings["ACME"].modules["financialData"] |= {"targetMeanPrice": 108.9, "recommendationKey": "buy"}
    text = answer("What is the analyst price target for Acme?")
    assert "The mean price target of analysts is $108.90, 10.0% above the last close" in text
    assert "That is their opinion" in text
    assert "108.9" not in answer("Should I buy Acme?")


def test_insiders_sales_are_added_up_without_grants_amendments_or_a_trusts_copies(reader, edgar):
    reader.configure(f"[edgar]\nuser_agent = {USER_AGENT}\n")
    edgar.trade("ACME", "2026-03-02", "Roe Jane", [("S", 1000, 90), ("M", 5000, 1)], title="CFO", planned=True)
    edgar.trade("ACME", "2026-03-02", "Roe Jane", [("S", 1000, 90)], form="4/A")
    for person in ("Acme Ann", "Acme Bob"):
        edgar.trade("ACME", "2026-02-27", person, [("S", 4000, 100)], indirect=True)
    edgar.trade("ACME", "2026-02-20", "Poe <b>John</b>", [("P", 10, 100)])
    edgar.file("ACME", "4", "2026-02-19")  # its document is missing
    text = answer("Have insiders been selling Acme?")
    assert text.startswith(
        "Insiders of ACME sold 5,000 shares for $490.00K and bought 10 shares for $1.00K, by 4 of the 5"
    )
    assert "Roe Jane (CFO) sold 1,000 shares for $90.00K, under a plan set in advance, last on Mon 2 Mar." in text
    asked = len(edgar.requests)
    assert (answer("Have insiders been selling Acme?"), len(edgar.requests)) == (text, asked + 1)


def test_unread_insider_reports_give_no_direction(reader, edgar):
    reader.configure(f"[edgar]\nuser_agent = {USER_AGENT}\n")
    edgar.file("ACME", "4", "2026-02-19")
    assert "Whether they bought or sold is not known" in answer("Have insiders been selling Acme?")
