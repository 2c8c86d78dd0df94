import asyncio
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from langchain_core.callbacks import BaseCallbackHandler

import tickerbrief
from tickerbrief.domain.errors import InputError

RELEASED = Path(__file__).parents[1] / "store/released/0.1.0.zip"


@pytest.fixture
def old_file(home):
    """The threads.db of release 0.1.0, whose thread "chips" asked how ZORB is doing."""
    with zipfile.ZipFile(RELEASED) as released:
        return Path(released.extract("data/threads.db", home))


def say(agent, question, config=None):
    return agent.invoke({"messages": [("user", question)]}, config)


def test_a_thread_is_shared_by_ask_and_every_agent_of_its_name(home):
    agent = tickerbrief.build_agent(thread="chips")
    say(agent, "How is ZORB doing?")
    tickerbrief.ask("What is its P/E?", thread="chips")
    messages = say(agent, "What about ACME?")["messages"]
    assert [each.text for each in messages[::2]] == ["How is ZORB doing?", "What is its P/E?", "What about ACME?"]
    assert "P/E: 44.0" in messages[3].text
    assert "P/E: " in messages[5].text
    assert [file.name for file in home.glob("data/*.db")] == ["tickerbrief.db"]


def test_a_conversation_with_no_name_is_not_stored(workspace):
    say(tickerbrief.build_agent(), "How is ZORB doing?")
    assert workspace.db["threads"].count == 0
    assert len(say(tickerbrief.build_agent(), "What is RSI?")["messages"]) == 2


def test_langgraphs_thread_id_keeps_conversations_apart():
    agent, one = tickerbrief.build_agent(), {"configurable": {"thread_id": "one"}}
    say(agent, "How is ZORB doing?", one)
    assert "ZORB" not in say(agent, "And its P/E?")["answer"].answer
    assert "P/E: 44.0" in say(agent.with_config(one), "And its P/E?")["answer"].answer


def test_messages_that_a_caller_sends_back_are_kept_once():
    agent = tickerbrief.build_agent(thread="chips")
    messages = say(agent, "How is ZORB doing?")["messages"]
    assert len(agent.invoke({"messages": [*messages, ("user", "And its P/E?")]})["messages"]) == 4


def test_a_refused_question_leaves_the_thread_as_it_was():
    agent = tickerbrief.build_agent(thread="chips")
    say(agent, "How is ZORB doing?")
    with pytest.raises(InputError):
        say(agent, "why " * 999)
    assert len(say(agent, "And its P/E?")["messages"]) == 4


def test_streaming_gives_each_step_and_only_the_new_reply(ollama):
    ollama.say("You should buy it.")
    agent = tickerbrief.build_agent()
    steps = [name for update in agent.stream({"messages": ["How is ZORB doing?"]}) for name in update]
    assert steps == ["start", "tools", "model", "finish"]
    ((reply, _),) = agent.stream({"messages": ["And its P/E?"]}, stream_mode="messages")
    assert "P/E: 44.0" in reply.text
    assert "should buy" not in reply.text


def test_a_callers_own_callbacks_are_called():
    names = []

    class Handler(BaseCallbackHandler):
        def on_chain_start(self, *_, name, **__):
            names.append(name)

    say(tickerbrief.build_agent(), "What is RSI?", {"callbacks": [Handler()]})
    assert names == ["tickerbrief", "start", "tools", "finish"]


def test_the_agent_says_that_it_has_no_asynchronous_form():
    with pytest.raises(NotImplementedError, match="Use invoke or stream"):
        asyncio.run(tickerbrief.build_agent().ainvoke({"messages": ["What is RSI?"]}))


def test_the_threads_of_the_old_file_move_into_the_database(old_file):
    with closing(sqlite3.connect(old_file)) as old, old:
        old.execute("insert into checkpoints select 'more', '', 'z', null, type, checkpoint, '' from checkpoints")
        old.execute("insert into checkpoints values ('more', '', 'a', null, 'msgpack', 'an earlier one', '')")
    for name in ("chips", "more"):
        first, reply, _, last = say(tickerbrief.build_agent(thread=name), "And its P/E?")["messages"]
        assert (first.type, first.text, reply.type) == ("human", "How is ZORB doing?", "ai")
        assert "closed at $231.55" in reply.text
        assert "P/E: 44.0" in last.text
        assert not list(old_file.parent.glob("threads.db*"))


def test_an_old_file_that_was_never_written_to_is_removed(old_file):
    old_file.write_bytes(b"")
    assert tickerbrief.ask("What is RSI?", thread="chips").glossary
    assert not old_file.exists()


def test_a_damaged_old_file_is_named_and_kept(old_file, cli):
    old_file.write_text("not a database, but long enough to be taken for one")
    outcome = cli("ask", "What is RSI?", "--thread", "chips")
    assert (outcome.status, old_file.exists()) == (1, True)
    assert "threads.db" in outcome.err
    assert "Delete it" in outcome.err
