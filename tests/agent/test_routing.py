"""From a question to the calls that answer it, with no model. No question here is one of the examples."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import tickerbrief
from tickerbrief.agent.routing import route
from tickerbrief.agent.toolbox import TOOLS
from tickerbrief.research.questions import read_question
from tickerbrief.services.bundle import Services
from tickerbrief.store.threads import Thread

SNAPSHOT, NEWS, STANCE, TERM = "get_stock_snapshot", "scan_market_news", "assess_trading_stance", "explain_market_term"
MOVE, SCREEN, SEARCH, BOOK = "get_price_move", "screen_lists", "search_stories", "read_book"
ABOUT_BOLT = Thread([], ["BOLT"], "How is BOLT doing?")


def calls(workspace, question):
    return route(Services(workspace), question, ABOUT_BOLT).calls


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Why did ACME fall?", [(MOVE, "acme"), (SNAPSHOT, "acme"), (NEWS, "acme")]),
        ("WHY DID ACME FALL", [(MOVE, "acme"), (SNAPSHOT, "acme"), (NEWS, "acme")]),
        ("what is $zorb's P/E", [(SNAPSHOT, "zorb")]),
        ("how is quuxworks doing", [(SNAPSHOT, "quux"), (NEWS, "quux")]),
        ("Compare the RSI of Zorblax Semiconductor and ACME", [(SNAPSHOT, "zorb"), (SNAPSHOT, "acme")]),
        ("Should I sell ACME?", [(SNAPSHOT, "acme"), (NEWS, "acme")]),
        ("What is the stance on ACME?", [(SNAPSHOT, "acme"), (NEWS, "acme"), (STANCE, "acme")]),
        ("What does ACME's beta mean?", [(SNAPSHOT, "acme"), (TERM, "beta")]),
        ("Compare ACME with zorb", [(SNAPSHOT, "acme"), (SNAPSHOT, "zorb")]),
        ("What is an ETF?", [(TERM, "what is an etf?")]),
        ("What is RSI and how does it work?", [(TERM, "what is rsi and how does it work?")]),
        ("What happens in a stock split?", [(TERM, "what happens in a stock split?")]),
        ("What did my digest say about ACME?", [("read_past_digests", "acme")]),
        ("And its dividend yield?", [(SNAPSHOT, "bolt")]),
        ("RSI?", [(SNAPSHOT, "bolt")]),
        ("Any news?", [(SNAPSHOT, "bolt"), (NEWS, "bolt")]),
        ("How does that compare with ACME?", [(SNAPSHOT, "bolt"), (SNAPSHOT, "acme")]),
        ("Is ACME higher than its 200-day average?", [(SNAPSHOT, "acme")]),
        ("What is a ZZZ?", [(TERM, "what is a zzz?")]),
        ("thanks", [(TERM, "thanks")]),
        ("Should I buy bitcoin?", []),
        ("What should I buy?", []),
        ("Why did Acme sink on March 26?", [(MOVE, "march 26 acme")]),
        ("How has Zorblax fared since March 18?", [(MOVE, "since march 18 zorb")]),
        ("And last week?", [(MOVE, "last week bolt")]),
        ("How did the market do this week?", [("get_market_day", "this week")]),
        ("Why are stocks falling?", [("get_market_day", "")]),
        ("What have I missed since Monday?", [("get_top_news", "since monday")]),
        ("Any news about export limits?", [(SEARCH, "export limits")]),
        ("What did Acme announce with Zorblax?", [(SEARCH, "acme zorblax")]),
        ("What was the Hyperloop news?", [(SEARCH, "hyperloop")]),
        ("Did ACME beat its estimates?", [("get_latest_results", "acme")]),
        ("How did Acme's last quarter go?", [("get_latest_results", "acme")]),
        ("Who has earnings next week?", [("get_earnings_calendar", "next week")]),
        ("Are insiders dumping Acme?", [("list_filings", "4 acme")]),
        ("Show me Acme's recent 8-Ks", [("list_filings", "8-k acme")]),
        ("What's the analysts' price target on ZORB?", [("get_analyst_consensus", "zorb")]),
        ("How did my portfolio do in March?", [(BOOK, "march performance")]),
        ("How much Acme do I own, counting my ETFs?", [(BOOK, "exposure acme")]),
        ("How many shares of Zorblax do I have?", [(BOOK, "positions zorb")]),
    ],
)
def test_code_picks_the_tools_that_a_question_needs(workspace, question, expected):
    assert [call.key for call in calls(workspace, question)] == expected


@pytest.mark.parametrize(
    ("question", "arguments"),
    [
        ("Are any of my stocks oversold?", {"rule": "rsi_14 < 30", "sort": "rsi_14", "order": "lowest"}),
        ("Which names have a P/E under 20?", {"rule": "pe < 20"}),
        ("Which of mine trade below their 200-day average?", {"rule": "close < sma_200"}),
        ("What was my biggest loser over the past month?", {"order": "lowest", "period": "the past month"}),
        ("Show my top 3 performers year to date", {"order": "highest", "count": 3, "period": "year to date"}),
        ("Which of my tickers fell more than 3% yesterday?", {"max_change": -3, "period": "yesterday"}),
        ("Which of my holdings pay the highest dividends?", {"sort": "dividend_yield", "watchlist": "book"}),
        ("How are my chip stocks doing this month?", {"sector": "chips", "period": "this month"}),
    ],
)
def test_a_screen_is_read_from_the_words(workspace, question, arguments):
    (call,) = calls(workspace, question)
    assert (call.tool, {name: call.arguments.get(name) for name in arguments}) == (SCREEN, arguments)


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("Which of my European stocks are up today?", "Not understood, so not used: European."),
        ("Which of my stocks are 10% above their 200-day average?", "That condition could not be read."),
        ("What was the consensus on ACME in January?", "the dates in the question were not used"),
        ("Is silver up this week?", "No stock or ETF was recognised"),
        ("Why did ACME fall on May 4 2027?", "Tue 4 May 2027 has not come yet."),
        ("Add QUUX to my watchlist", "A question changes nothing."),
        ("What's the weather like in Paris?", "You can ask why a stock moved"),
    ],
)
def test_what_was_not_answered_is_said(question, said):
    assert said in tickerbrief.ask(question).answer


def test_a_workspace_can_teach_it_a_question_and_a_bad_file_names_itself(cli, home, workspace):
    (home / "knowledge").mkdir()
    (home / "knowledge/questions.yaml").write_text("consensus:\n  - What do the soothsayers reckon for TICKER?\n")
    assert calls(workspace, "What do the soothsayers reckon for ACME?")[0].tool == "get_analyst_consensus"
    (home / "knowledge/questions.yaml").write_text("consenses: [Anything]\n")
    refused = cli("ask", "How is ACME doing?")
    assert (refused.status, "questions.yaml" in refused.err, "consensus" in refused.err) == (2, True, True)


PIECES = [
    "$",
    "'s",
    "?",
    "A",
    "it",
    "P/E",
    "ZORB",
    "(",
    "é",
    ".",
    " ",
    " ",
    " which ",
    " under ",
    "3%",
    " since ",
    "May 4",
]


@given(st.lists(st.sampled_from(PIECES), max_size=9))
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_any_words_are_routed_to_tools_that_exist(workspace, pieces):
    assert {call.tool for call in calls(workspace, read_question("".join(pieces)))} <= set(TOOLS)
