import io
import subprocess
import sys
from pathlib import Path

import pytest

import tickerbrief
from tests.fakes.ollama import tool_call
from tickerbrief.agent.graph import MOST_ROUNDS
from tickerbrief.agent.toolbox import TOOLS

SNAPSHOT, NEWS, STANCE = "get_stock_snapshot", "scan_market_news", "assess_trading_stance"


def test_with_no_model_the_results_are_the_answer(cli):
    outcome = cli("ask", "Why did ACME fall?")
    assert outcome.status == 0
    assert "closed at $84.12 on Tue 31 Mar 2026, −7.80% on the day" in outcome.out
    assert "recalls its Mark III skates" in outcome.out
    assert "Tools: get_price_move(ACME), get_stock_snapshot(ACME)" in outcome.out
    assert "\nThe language model was not used" in outcome.out


def test_the_footer_says_which_results_came_from_the_cache(cli):
    for cached in (False, True):
        assert [use["cache_hit"] for use in cli("ask", "How is ACME doing?", "--json").json["tools"]] == [cached] * 2


def test_a_request_for_advice_gets_a_refusal_and_the_evidence_but_no_stance_even_if_the_model_wants_one(ollama):
    ollama.say(tool_call(STANCE, ticker="ACME"), "")
    answer = tickerbrief.ask("Should I buy ACME?")
    assert answer.answer.startswith("tickerbrief does not advise")
    assert "$84.12" in answer.answer
    assert not any("buy" in prompt for prompt in ollama.prompts)
    assert (answer.stances, [use.name for use in answer.tools]) == ({}, [SNAPSHOT, NEWS])


def test_a_stance_is_labelled_with_its_source():
    answer = tickerbrief.ask("What is the stance on ACME?")
    assert f"(simulated): {answer.stances['ACME'].label}. A classification, not advice." in answer.answer


def test_a_question_about_one_figure_gets_that_figure():
    assert tickerbrief.ask("What is ACME's P/E?").answer.splitlines()[1:] == ["  P/E: 31.0"]
    assert tickerbrief.ask("When does ZORB report earnings?").answer.splitlines()[1].startswith("  Next earnings: ")


def test_tickers_are_compared_side_by_side():
    rows = [line.split() for line in tickerbrief.ask("Compare the P/E of ACME and ZORB").answer.splitlines()]
    assert (rows[1], rows[-1]) == (["ACME", "ZORB"], ["P/E", "31.0", "44.0"])


@pytest.mark.parametrize("question", ["What is the price of bitcoin?", "Should I buy BTC-USD?", "How is EURUSD=X?"])
def test_crypto_and_currencies_are_refused_without_asking_the_model(ollama, question):
    assert "Only stocks and ETFs are covered" in tickerbrief.ask(question).answer
    assert not ollama.chats


def test_a_follow_up_that_only_names_a_ticker_asks_the_same_again():
    tickerbrief.ask("What is ACME's P/E?", thread="t")
    assert tickerbrief.ask("What about ZORB?", thread="t").answer.splitlines()[1:] == ["  P/E: 44.0"]
    tickerbrief.ask("Should I sell it?", thread="t")
    assert tickerbrief.ask("And BOLT?", thread="t").answer.startswith("tickerbrief does not advise")


def test_a_term_is_answered_from_the_glossary_which_is_named(ollama):
    answer = tickerbrief.ask("What is RSI?")
    assert answer.glossary[0].startswith("RSI")
    assert answer.answer.startswith(answer.glossary[0])
    assert not ollama.chats


def test_it_reads_the_readers_own_digests(cli):
    assert "no digest yet" in tickerbrief.ask("What was in my digest?").answer
    cli("scan")
    answer = tickerbrief.ask("What did my digest say about ACME?").answer
    assert "Your mine digest for Tue 31 Mar" in answer
    assert "Fell 7.8%" in answer
    assert "ZORB" not in answer


def test_the_model_can_call_tools_and_its_true_prose_leads_the_answer(ollama):
    ollama.say(tool_call(SNAPSHOT, ticker="ACME"), "Acme closed at $84.12.")
    answer = tickerbrief.ask("How is the coyote's supplier doing?")
    assert answer.answer.startswith("Acme closed at $84.12.\n  (Written by llama3.1")
    assert [(use.name, use.chosen_by) for use in answer.tools] == [
        ("search_stories", "code"),
        (NEWS, "code"),
        (SNAPSHOT, "model"),
    ]
    assert [tool["function"]["name"] for tool in ollama.chats[0]["tools"]] == list(TOOLS)
    assert "$84.12" in ollama.prompts[1]


def test_a_call_that_comes_wrapped_in_itself_is_still_made(ollama):
    ollama.say(tool_call(SNAPSHOT, type=SNAPSHOT, arguments={"ticker": "ZORB"}), "")
    assert [use.symbol for use in tickerbrief.ask("What is ACME's P/E?").tools] == ["ACME", "ZORB"]


def test_lies_are_withheld_counted_and_kept_with_the_run(cli, ollama):
    ollama.say("Its P/E is 31. Acme closed at $987.65. It has filed for bankruptcy. You should buy it now.")
    outcome = cli("ask", "How is ACME doing?", "--json")
    assert outcome.json["answer"].startswith("Its P/E is 31.\n")
    assert outcome.json["withheld"] == 3
    assert not any(lie in outcome.out for lie in ("987", "bankruptcy", "buy it"))
    rejected = "Rejected for ACME (is contradicted: “closed at $987.65”: Close is $84.12)"
    assert rejected in cli("runs", "show", "last").out


def test_prose_that_uses_no_result_is_not_shown(ollama):
    ollama.say("The moon is a cheese.")
    ollama.models.remove("nomic-embed-text:latest")  # the fake's vectors know no meanings
    answer = tickerbrief.ask("What is the moon made of?")
    assert (answer.answer.startswith("Nothing was found"), answer.withheld) == (True, 1)


def test_a_models_bad_calls_and_their_arguments_never_reach_the_reader(cli, ollama):
    bad = [tool_call("zzlie"), tool_call(SNAPSHOT, ticker="ZZLIE"), tool_call(SNAPSHOT), tool_call(NEWS, query="zzlie")]
    ollama.say(bad, "")
    outcome = cli("ask", "What is ACME's P/E?")
    assert "P/E: 31.0" in outcome.out
    assert "zzlie" not in outcome.out.lower()
    assert "There is no listing ZZLIE" in ollama.prompts[1]


def test_a_model_that_calls_tools_for_ever_is_stopped_and_made_to_write(ollama):
    symbols = iter(["BOLT", "ZORB", "QUUX", "WOMBT"])
    ollama.say(lambda body: tool_call(SNAPSHOT, ticker=next(symbols)) if body.get("tools") else "BOLT's P/E is 19.")
    assert tickerbrief.ask("What is ACME's P/E?").answer.startswith("BOLT's P/E is 19.")
    assert len(ollama.chats) == MOST_ROUNDS + 1


@pytest.mark.parametrize("fault", [400, 500, "hang"])
def test_a_failing_model_costs_only_its_prose(cli, home, ollama, fault):
    (home / "config.ini").write_text("[scan]\nsource = sample\n[agent]\ntimeout_seconds = 0.3\n")
    ollama.fault = fault
    answer = tickerbrief.ask("What is ACME's P/E?")
    assert "P/E: 31.0" in answer.answer
    assert answer.notices[0].startswith("The language model was not used")
    assert cli("runs", "show", "last").out.count("\nAsked ") == len(ollama.chats)


def test_a_named_thread_outlasts_the_command_and_stays_apart_from_others(cli):
    cli("ask", "How is ZORB doing?", "--thread", "chips")
    assert "P/E: 44.0" in cli("ask", "And its P/E?", "--thread", "chips").out
    assert "ZORB" not in cli("ask", "And its P/E?", "--thread", "other").out
    assert "ZORB" not in cli("ask", "And its P/E?").out


def test_with_no_question_it_is_a_conversation_that_survives_a_bad_one(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(f"How is ZORB doing?\n\n{'why ' * 999}\nAnd its P/E?\nquit\nACME\n"))
    outcome = cli("ask")
    assert (outcome.status, outcome.out.count("\nRun ")) == (0, 2)
    assert "P/E: 44.0" in outcome.out
    assert "The limit for a question" in outcome.err


def test_an_answer_replays_without_the_model(cli, ollama):
    ollama.say("Acme fell 7.8% on the day. It rose 50%.")
    answered, asked = cli("ask", "Should I buy ACME?"), len(ollama.chats)
    replayed = cli("runs", "replay", "last")
    assert (replayed.out, len(ollama.chats)) == (answered.out, asked)
    assert "identical" in replayed.err


def test_it_says_so_when_nothing_could_be_had(cli):
    outcome = cli("ask", "price of NOPE")
    assert (outcome.status, outcome.out.startswith("There is no listing NOPE.")) == (1, True)
    assert cli("ask", " ").status == 2


def test_a_name_that_cannot_be_looked_up_is_a_failure_and_not_an_empty_answer(cli, home, yahoo):
    (home / "config.ini").unlink()
    yahoo.unplug()
    outcome = cli("ask", "What is Quuxworks' P/E?")
    assert (outcome.status, outcome.out.startswith("There are no prices for QUUXWORKS: Yahoo")) == (1, True)


def test_too_many_tickers_are_refused_and_none_is_dropped_unsaid(cli):
    outcome = cli("ask", " ".join(f"${letter}" for letter in "ABCDEFGHI"))
    assert (outcome.status, "8 tickers at most" in outcome.err) == (2, True)


def test_the_built_agent_is_a_langgraph_that_takes_and_gives_messages():
    agent = tickerbrief.build_agent()
    agent.invoke({"messages": [("user", "How is ZORB doing?")]})
    state = agent.invoke({"messages": [("user", "And its P/E?")]})
    assert len(state["messages"]) == 4
    assert state["answer"].answer in state["messages"][-1].text
    assert "P/E: 44.0" in state["answer"].answer


def test_importing_the_package_imports_nothing_else_of_it():
    code = "import sys, tickerbrief; print([name for name in sys.modules if name.startswith('tickerbrief')])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "['tickerbrief']"
    assert all(callable(getattr(tickerbrief, name)) for name in tickerbrief.__all__)


def test_the_manuals_python_example_runs(capsys):
    page = (Path(__file__).parents[2] / "docs/python.md").read_text(encoding="utf-8")
    exec(page.split("```python\n")[1].split("```")[0], {})
    assert "Zorblax Semiconductor" in capsys.readouterr().out
