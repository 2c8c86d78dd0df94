"""How often `explain` has the right entry in its top three, and nothing for a question on another subject.

Usage: python benchmarks/glossary.py RECORDINGS [EMBEDDING_MODEL]     With no model named, it searches by words alone.
"""

import json
import logging
import sys
import tempfile
from pathlib import Path

from tickerbrief.language.search import explain
from tickerbrief.workspace.home import open_workspace

OWN_QUESTIONS = Path(__file__).parents[1] / "tests/language/questions.jsonl"


def score(workspace, questions):
    """Whether each on-topic question was answered, and whether each off-topic one was left alone."""
    answered, left_alone = [], []
    for row in map(json.loads, questions.read_text(encoding="utf-8").splitlines()):
        terms = [entry.term.lower() for entry in explain(workspace, row["query"])]
        right = any(word in term for word in row["keywords"] for term in terms) if row["keywords"] else not terms
        (answered if row["keywords"] else left_alone).append(right)
        if not right:
            print(f"  wrong: {row['query']} -> {terms}")
    return answered, left_alone


def main(recordings, model=""):
    logging.basicConfig(format="%(message)s")
    logging.getLogger("tickerbrief").setLevel(logging.INFO)
    with tempfile.TemporaryDirectory() as home:
        Path(home, "config.ini").write_text(f"[rag]\nembedding_model = {model}" if model else "[agent]\nprovider = off")
        with open_workspace(home) as workspace:
            for questions in (Path(recordings, "labels/glossary-dev.jsonl"), OWN_QUESTIONS):
                found, quiet = score(workspace, questions)
                print(f"{questions.name}: {sum(found)} of {len(found)} found, {sum(quiet)} of {len(quiet)} left alone")


if __name__ == "__main__":
    main(*sys.argv[1:])
