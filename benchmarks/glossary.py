"""How often `explain` has the right entry in its top three, and nothing for a question on another subject.

Usage: python benchmarks/glossary.py RECORDINGS [EMBEDDING_MODEL]
With none named, it uses the small embeddings model, or words alone if TICKERBRIEF_EMBEDDINGS_MODEL is off. With one of
Ollama's, it also counts the answers on which the backends differ.
"""

import json
import logging
import sys
import tempfile
from pathlib import Path

from tickerbrief.services.glossary_search import explain
from tickerbrief.workspace.home import open_workspace

OWN = Path(__file__).parents[1] / "tests/services"


def read(file):
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]


def answers(home, config, questions):
    Path(home, "config.ini").write_text(config)
    with open_workspace(home) as workspace:
        return [[entry.term.lower() for entry in explain(workspace, row["query"])] for row in questions]


def score(questions, given):
    """Whether each on-topic question was answered, and whether each off-topic one was left alone."""
    answered, left_alone = [], []
    for row, terms in zip(questions, given, strict=True):
        right = any(word in term for word in row["keywords"] for term in terms) if row["keywords"] else not terms
        (answered if row["keywords"] else left_alone).append(right)
        if not right:
            print(f"  wrong: {row['query']} -> {terms}")
    return answered, left_alone


def main(recordings, model=""):
    logging.basicConfig(format="%(message)s")
    logging.getLogger("tickerbrief").setLevel(logging.INFO)
    config = (
        f"[agent]\ntimeout_seconds = 300\n[rag]\nembedding_model = {model}\n" if model else "[agent]\nprovider = off"
    )
    files = (Path(recordings, "labels/glossary-dev.jsonl"), OWN / "questions.jsonl", OWN / "held-out-questions.jsonl")
    with tempfile.TemporaryDirectory() as home:
        for file in files:
            given = answers(home, config, questions := read(file))
            found, quiet = score(questions, given)
            print(f"{file.name}: {sum(found)} of {len(found)} found, {sum(quiet)} of {len(quiet)} left alone")
            if model and len(questions) < 100:  # Chroma is slow to open
                by_chroma = answers(home, config + "backend = chroma", questions)
                print(f"  chroma differs on {sum(a != b for a, b in zip(given, by_chroma, strict=True))}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
