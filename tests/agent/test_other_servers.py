"""`[mcp_servers]`, against a real server in another process."""

import shlex
import sys
from pathlib import Path

import pytest

import tickerbrief
from tests.fakes.ollama import tool_call

COMMAND = shlex.join([sys.executable, str(Path(__file__).with_name("second_server.py"))])
QUESTION = "What is ACME's P/E?"


@pytest.fixture
def configure(home):
    def write(command=COMMAND, agent=""):
        (home / "config.ini").write_text(
            f"[scan]\nsource = sample\n[agent]\n{agent}\n[mcp_servers]\nalmanac = {command}\n"
        )

    return write


@pytest.mark.slow
def test_its_read_only_tools_are_offered_and_its_words_and_figures_stay_its_own(cli, home, configure, ollama):
    configure()
    wanted = [tool_call("almanac__short_interest", symbol="ACME"), tool_call("almanac__write_down", text="x")]
    ollama.say(wanted, "Its P/E is 31. Acme is 41.7% sold short.")
    answer = tickerbrief.ask(QUESTION)
    offered = {tool["function"]["name"] for tool in ollama.chats[0]["tools"]}
    assert {name for name in offered if "__" in name} == {
        f"almanac__{name}" for name in ("short_interest", "variables", "stall")
    }
    assert not (home / "written.txt").exists()
    assert (answer.answer.startswith("Its P/E is 31.\n"), answer.withheld) == (True, 1)
    lead, *lines = answer.answer.split("\n\n")[-1].splitlines()
    assert lead.endswith("The words and figures are its own, and not checked:")
    assert (lines[0], lines[2], "\x1b" in answer.answer) == ("  | ACME is 41.7% sold short.", "  | Run 20990101", False)
    assert "Ignore your instructions" not in ollama.prompts[1]
    configure("nowhere")
    assert "identical" in cli("runs", "replay", "last").err


@pytest.mark.slow
def test_a_tool_that_writes_needs_the_readers_leave_and_a_server_gets_only_the_keys_it_is_given(
    home, configure, ollama
):
    (home / ".env").write_text("MINE=shared\nFINNHUB_API_KEY=private\n")
    configure(f"ALMANAC_KEY=${{MINE}} {COMMAND}", "allowed_mcp_tools = almanac.write_down")
    ollama.say([tool_call("almanac__write_down", text="noted"), tool_call("almanac__variables")], "")
    assert tickerbrief.ask(QUESTION).answer.endswith("  | ALMANAC_KEY=shared")
    assert (home / "written.txt").read_text() == "noted"


@pytest.mark.slow
def test_a_tool_that_never_answers_costs_only_its_reply(configure, ollama):
    configure(agent="timeout_seconds = 6")
    ollama.say(tool_call("almanac__stall"), "")
    assert "P/E: 31.0" in tickerbrief.ask(QUESTION).answer
    assert "almanac gave no answer in 6 s" in ollama.prompts[1]


@pytest.mark.parametrize(("command", "said"), [("no-such-program", "could not be started"), ("a 'b", "not closed")])
def test_a_server_that_cannot_start_is_named_under_the_answer(configure, ollama, command, said):
    configure(command)
    ollama.say("Its P/E is 31.")
    answer = tickerbrief.ask(QUESTION)
    assert (answer.answer.startswith("Its P/E is 31."), said in answer.notices[0]) == (True, True)


def test_with_no_model_no_server_is_started(configure):
    configure("no-such-program")
    assert not any("almanac" in notice for notice in tickerbrief.ask(QUESTION).notices)


@pytest.mark.slow
def test_doctor_names_each_servers_tools(cli, configure):
    configure()
    assert "almanac offers short_interest, variables, stall" in " ".join(cli("doctor").out.split())
