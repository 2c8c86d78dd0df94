import json
import socket
import threading
from contextlib import contextmanager, suppress
from dataclasses import replace

import pytest

from tests.fakes.ollama import tool_call
from tickerbrief.domain.clock import Deadline
from tickerbrief.domain.judgement import Prompt
from tickerbrief.models.chat import open_model
from tickerbrief.models.prompts import estimate_tokens, fit_lines, render_prompt
from tickerbrief.models.servers import is_remote, server_url
from tickerbrief.workspace.home import open_workspace

PROMPT = Prompt("Be brief.", "What happened?", max_tokens=40)
ANOTHER = replace(PROMPT, user="And then?")


@contextmanager
def model_with(home, settings="", **options):
    (home / "config.ini").write_text(f"[agent]\n{settings}\n")
    with open_workspace(home) as workspace:
        yield open_model(workspace, **options)


def test_a_call_is_seeded_cold_and_bounded(home, ollama):
    ollama.say("Nothing much.")
    with model_with(home) as model:
        exchange = model.ask(PROMPT)
    assert (exchange.reply, exchange.failure, exchange.model) == ("Nothing much.", "", "llama3.1")
    assert ollama.chats[0]["options"] == {"temperature": 0, "seed": 7, "num_ctx": 4096, "num_predict": 40}


def test_replies_are_cached_by_content_unless_asked_afresh(home, ollama):
    ollama.say("First.", "Second.", "Third.")
    with model_with(home) as model:
        assert [model.ask(it).reply for it in (PROMPT, PROMPT, ANOTHER)] == ["First.", "First.", "Second."]
    with model_with(home, use_cache=False) as model:
        assert model.ask(PROMPT).reply == "Third."
    with model_with(home) as model:
        again = model.ask(PROMPT)
    assert (again.reply, again.cache_hit, len(ollama.chats)) == ("First.", True, 3)


def test_a_schema_reaches_the_server(home, ollama):
    with model_with(home) as model:
        model.ask(replace(PROMPT, schema='{"type": "object"}'))
    assert ollama.chats[0]["format"] == {"type": "object"}


def test_the_chat_model_calls_tools(home, ollama):
    ollama.say(tool_call("look_up", ticker="ACME"))
    with model_with(home) as model:
        assert model.ask_with_tools(PROMPT, []).tool_calls[0]["args"] == {"ticker": "ACME"}


@pytest.mark.parametrize(
    ("settings", "says"),
    [
        ("", "Ollama is not running"),
        ("provider = off", "provider is off"),
        ("provider = openai", "needs [agent] base_url"),
        ("base_url = localhost:port", "address"),
        ("base_url = http://me:hunter2@127.0.0.1:9", "not running"),
    ],
)
def test_no_model_is_one_line_and_no_error(home, settings, says):
    with model_with(home, settings) as model:
        assert says in model.problem()
        assert says in model.ask(PROMPT).failure
        assert "hunter2" not in model.problem()


def test_a_missing_model_says_how_to_get_it(home, ollama):
    with model_with(home, "ollama_model = absent") as model:
        assert "ollama pull absent" in model.problem()
    assert not ollama.chats


def test_a_model_that_hangs_costs_one_timeout(home, ollama):
    ollama.fault = "hang"
    with model_with(home, "timeout_seconds = 0.5") as model:
        failures = {model.ask(prompt).failure for prompt in (PROMPT, ANOTHER, PROMPT)}
        assert "no reply" in model.problem()
    assert failures == {"llama3.1 gave no reply within 0.5 s"}
    assert len(ollama.chats) <= 1


def test_a_model_that_trickles_is_cut_off(home):
    done = threading.Event()
    piece = json.dumps({"model": "m", "message": {"role": "assistant", "content": "a"}, "done": False}) + "\n"

    def trickle(listener):
        with suppress(OSError):
            while True:
                with listener.accept()[0] as connection:
                    request = b""
                    while not request.endswith(b"}"):
                        request += connection.recv(65536)
                    connection.sendall(b"HTTP/1.0 200 OK\r\n\r\n")
                    while b"/api/chat" in request and not done.wait(0.05):
                        connection.sendall(piece.encode())

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=trickle, args=(listener,), daemon=True).start()
        with model_with(home, f"base_url = 127.0.0.1:{listener.getsockname()[1]}\ntimeout_seconds = 0.5") as model:
            model.problem()
            exchange = model.ask(PROMPT)
        done.set()
    assert (exchange.reply, exchange.failure) == ("", "llama3.1 gave no reply within 0.5 s")


def test_a_failed_call_is_not_cached_and_does_not_stop_the_next(home, ollama):
    ollama.fault = 500
    with model_with(home) as model:
        assert "HTTP 500" in model.ask(PROMPT).failure
        ollama.fault = None
        assert model.ask(PROMPT).reply


def test_nothing_is_asked_after_the_deadline(home, ollama):
    with model_with(home, deadline=Deadline.after(0)) as model:
        assert "deadline" in model.ask(PROMPT).failure
    assert not ollama.requests


def test_a_reply_to_a_prompt_that_overflowed_is_not_used(home, ollama):
    with model_with(home, "context_tokens = 1024") as model:
        exchange = model.ask(replace(PROMPT, user="word " * 2000))
    assert not exchange.reply
    assert "did not fit" in exchange.failure


@pytest.mark.parametrize("provider", ["ollama", pytest.param("openai", marks=pytest.mark.slow)])
def test_a_loopback_server_is_reached_past_a_proxy(home, ollama, monkeypatch, provider):
    for name in ("HTTP_PROXY", "ALL_PROXY"):
        monkeypatch.setenv(name, "http://127.0.0.1:9")
    ollama.say("Reached.")
    with model_with(home, f"provider = {provider}\nbase_url = {ollama.url}{'/v1' * (provider == 'openai')}") as model:
        assert model.ask(PROMPT).reply == "Reached."


@pytest.mark.parametrize(
    ("address", "url", "remote"),
    [
        ("", "http://127.0.0.1:11434", False),
        ("0.0.0.0", "http://127.0.0.1:11434", False),
        (":8080", "http://127.0.0.1:8080", False),
        ("[::1]:8080", "http://[::1]:8080", False),
        ("localhost", "http://localhost:11434", False),
        (" box.example:1234/ ", "http://box.example:1234", True),
        ("https://me:pw@box.example/ollama/", "https://me:pw@box.example/ollama", True),
    ],
)
def test_an_address_is_read_as_ollama_reads_it(address, url, remote):
    assert (server_url(address), is_remote(url)) == (url, remote)


def test_lines_are_fitted_to_the_context_window(workspace):
    lines = [f"headline {number} " * 20 for number in range(500)]
    fitting = fit_lines(workspace, lines, beside="x" * 1000, reply_tokens=200)
    assert fitting == lines[: len(fitting)]
    assert 3500 < estimate_tokens("\n".join(fitting) + "x" * 1000) + 200 <= 4096


def test_a_workspaces_own_prompt_is_used_and_a_broken_one_gives_way(home, workspace):
    own = home / "templates/prompts/summary.txt"
    own.parent.mkdir(parents=True)
    own.write_text("Mine: {{ name }}")
    assert render_prompt(workspace, "summary", name="{{ 7 * 7 }}") == "Mine: {{ 7 * 7 }}"
    own.write_text("\n{% if %}")
    assert render_prompt(workspace, "summary", name="Acme", titles=["Acme wins"]).startswith("- Acme wins")


@pytest.mark.slow
def test_loading_has_a_limit_of_its_own_and_the_context_size_of_the_chat(home, ollama):
    ollama.load_seconds = 3
    with model_with(home, "timeout_seconds = 2\ncontext_tokens = 2048") as model:
        model.start_loading()
        assert model.ask(PROMPT).failure == ""
    assert {body["options"]["num_ctx"] for body in (*ollama.loads, *ollama.chats)} == {2048}


def test_a_model_that_never_loads_is_named_and_not_asked(home, ollama):
    ollama.load_seconds = 60
    with model_with(home, "timeout_seconds = 0.1") as model:
        assert [model.ask(it).failure for it in (PROMPT, ANOTHER)] == ["llama3.1 did not load within 0.5 s"] * 2
    assert ollama.chats == []


@pytest.mark.parametrize("empty", ["", " \n", "<think>Hmm.</think>\n", "<think>Hmm"])
def test_empty_text_is_a_named_failure_and_is_not_cached(home, ollama, empty):
    ollama.say(empty, "Now it works.")
    with model_with(home) as model:
        assert model.ask(PROMPT).failure == "llama3.1 gave an empty reply"
        assert model.ask(PROMPT).reply == "Now it works."


@pytest.mark.parametrize("reply", ["<think>Up 9%?</think>\n\nNothing much.", "Up 9%?</think>Nothing much."])
def test_thoughts_in_the_text_are_left_out(home, ollama, reply):
    ollama.say(reply)
    with model_with(home) as model:
        assert model.ask(PROMPT).reply == "Nothing much."


def test_a_model_that_cannot_stop_thinking_is_given_room_from_then_on(home, ollama):
    ollama.thinks = 300
    ollama.say("Nothing much.")
    with model_with(home) as model:
        assert [model.ask(it).reply for it in (PROMPT, ANOTHER)] == ["Nothing much."] * 2
        assert model.ask_with_tools(PROMPT, []).text == "Nothing much."
    assert [chat["options"]["num_predict"] > 300 for chat in ollama.chats] == [False, True, True, True]


def test_a_model_that_thinks_without_end_is_named_and_not_asked_again(home, ollama):
    ollama.thinks = 100_000
    with model_with(home) as model:
        assert all("spent its whole reply on thinking" in model.ask(it).failure for it in (PROMPT, ANOTHER))
    assert len(ollama.chats) == 2
