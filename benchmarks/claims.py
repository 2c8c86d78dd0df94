"""Scores the claim checker on labelled sentences, against the recorded market at the close of 2026-02-26.

    python benchmarks/claims.py RECORDINGS [SENTENCES.jsonl ...] [--misses]

RECORDINGS holds standin/ and labels/claims-dev.jsonl. A row has a symbol, a text and a truth:
true, false or unknown.
"""

import argparse
import json
import pickle
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from tickerbrief.analysis.catalogue import Inputs
from tickerbrief.verify.claims.checking import check_text, worst

RIGHT = {"true": {"verified"}, "false": {"contradicted"}, "unknown": {"unverifiable", "no_claim"}}
# Runs under the stand-in, and fetches what `check` would.
_FETCH = """
import pickle, sys
from tickerbrief.services.tickers import fetch_priced_ticker
from tickerbrief.research.evidence import Services
from tickerbrief.workspace.home import open_workspace
with open_workspace(sys.argv[1]) as workspace:
    fetched = {symbol: fetch_priced_ticker(Services(workspace), symbol) for symbol in sys.argv[2:]}
pickle.dump({symbol: (one.snapshot, one.benchmark) for symbol, one in fetched.items()}, sys.stdout.buffer)
"""


def rows(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def recorded_market(recordings, symbols, now="2026-02-27T07:00:00-05:00"):
    with tempfile.TemporaryDirectory() as home:
        command = [recordings / "standin/run", "--now", now, "--", sys.executable, "-c", _FETCH, home, *symbols]
        return {symbol: Inputs(*parts) for symbol, parts in pickle.loads(subprocess.check_output(command)).items()}


def score(labelled, market, *, show_misses=False):
    """How many rows have each pair of a truth and a verdict."""
    counts = Counter()
    for row in labelled:
        sentences = check_text(row["text"], market[row["symbol"]])
        verdict = worst(sentence.verdict for sentence in sentences)
        counts[row["truth"], verdict] += 1
        if show_misses and verdict not in RIGHT[row["truth"]]:
            notes = [f"{c.text}: {c.note}" for one in sentences for c in one.claims if c.verdict == verdict]
            print(f"  {row['truth']} but {verdict}: {row['symbol']} {row['text']}\n      {' | '.join(notes)}")
    return counts


def total(counts, truth):
    return sum(count for (label, _), count in counts.items() if label == truth)


def summary(counts):
    return "; ".join(
        f"{total(counts, truth)} {truth}: {counts[truth, 'verified']} verified, "
        f"{counts[truth, 'contradicted']} contradicted"
        for truth in RIGHT
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recordings", type=Path)
    parser.add_argument("sentences", type=Path, nargs="*")
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    sets = {path: rows(path) for path in options.sentences or [options.recordings / "labels/claims-dev.jsonl"]}
    market = recorded_market(options.recordings, {row["symbol"] for labelled in sets.values() for row in labelled})
    for path, labelled in sets.items():
        print(f"{path.name}: {summary(score(labelled, market, show_misses=options.misses))}")


if __name__ == "__main__":
    main()
