"""Against a real Ollama that holds smol and minilm."""

from datetime import UTC, datetime

import pytest

from benchmarks.glossary import OWN, answers, read, score
from tickerbrief.domain.market import Instrument
from tickerbrief.domain.news import Story
from tickerbrief.models.chat import open_model
from tickerbrief.models.entailment import Entailment
from tickerbrief.scanner.summaries import shown_titles, summary_prompt
from tickerbrief.verify.guard import guard_summary
from tickerbrief.workspace.home import open_workspace

pytestmark = pytest.mark.model


@pytest.mark.small_models
def test_a_real_summary_passes_the_guard_and_repeats_exactly(home, real_entailment):
    (home / "config.ini").write_text("[agent]\nollama_model = smol\ntimeout_seconds = 300\n")
    acme = Instrument("ACME", "Acme, Inc.", "stock", "USD")
    title = "Acme Stock Falls 7% After Acme Recalls 12,000 Home Robots Over Battery Fault"
    stories = [Story(title, "", "Wire", datetime(2026, 2, 26, tzinfo=UTC), True, "recall")]
    with open_workspace(home) as workspace:
        model = open_model(workspace, use_cache=False)
        first, second = (model.ask(summary_prompt(workspace, acme, stories)) for _ in range(2))
        entailment = Entailment(workspace)
        guarded = guard_summary(
            first.reply, acme, shown_titles(acme, stories), lambda *pair: entailment.scores([pair])[0]
        )
    assert (first.failure, first.reply) == ("", second.reply)
    assert "robots" in guarded.text


def test_a_real_server_says_that_a_model_is_missing(workspace):
    assert "ollama pull llama3.1" in open_model(workspace).problem()


def test_beginners_questions_find_their_entries_by_meaning(home, caplog):
    caplog.set_level("INFO", "tickerbrief")
    questions = read(OWN / "questions.jsonl")[::2]
    config = "[rag]\nembedding_model = minilm\n[agent]\ntimeout_seconds = 300\n"
    found, left_alone = score(questions, answers(home, config, questions))
    assert "words alone" not in caplog.text
    assert sum(found) >= 0.9 * len(found)
    assert sum(left_alone) >= 0.9 * len(left_alone)
