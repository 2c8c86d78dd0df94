"""Scores the claim checker against the recorded market.

    python benchmarks/claims.py RECORDINGS [SENTENCES.jsonl ...] [--reports] [--misses]

RECORDINGS holds standin/, labels/claims-dev.jsonl and data/llm-prose/. A row of SENTENCES is about the close of
2026-02-26. It has a symbol, a text, a truth (true, false or unknown), and may have the `paragraph` that holds the text.
--reports counts the verdicts on other tools' reports, each checked as of its own session.
"""

import argparse
import json
import pickle
import subprocess
import sys
import tempfile
from collections import Counter
from datetime import date, timedelta
from pathlib import Path

from tickerbrief.verify.claims.checking import worst

RIGHT = {"true": {"verified"}, "false": {"contradicted"}, "unknown": {"unverifiable", "no_claim"}}
# Runs under the stand-in.
_CHECK = """
import pickle, sys
from pathlib import Path
from tickerbrief.operations.check import check_claims
from tickerbrief.services.bundle import Services
from tickerbrief.workspace.home import open_workspace
Path(sys.argv[1], "config.ini").write_text("[edgar]\\nuser_agent = Benchmark benchmark@example.com\\n")
with open_workspace(sys.argv[1]) as workspace:
    services = Services(workspace)
    pickle.dump([check_claims(services, *ask).sentences for ask in pickle.load(sys.stdin.buffer)], sys.stdout.buffer)
"""


def rows(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def checked(recordings, asks):
    """The checked sentences of each text, symbol and date."""
    with tempfile.TemporaryDirectory() as home:
        command = [recordings / "standin/run", "--", sys.executable, "-c", _CHECK, home]
        return pickle.loads(subprocess.check_output(command, input=pickle.dumps(asks)))


def score(recordings, labelled, *, show_misses=False):
    """How many rows have each pair of a truth and a verdict."""
    counts = Counter()
    asks = [(row.get("paragraph", row["text"]), row["symbol"]) for row in labelled]
    for row, found in zip(labelled, checked(recordings, asks), strict=True):
        sentences = [one for one in found if "paragraph" not in row or one.text == row["text"]]
        verdict = worst(sentence.verdict for sentence in sentences)
        counts[row["truth"], verdict] += 1
        if show_misses and verdict not in RIGHT[row["truth"]]:
            notes = [f"{c.text}: {c.note}" for one in sentences for c in one.claims if c.verdict == verdict]
            print(f"  {row['truth']} but {verdict}: {row['symbol']} {row['text']}\n      {' | '.join(notes)}")
    return counts


def reports_in(path):
    """The text, symbol and session of each report of a run. One tool wrote after the close, one before the open."""
    run = json.loads(path.read_bytes())
    session = date.fromisoformat(run["date"][:10]) - timedelta("reports" not in run)
    return [(report["llm_text"], run["symbol"], session) for report in run.get("reports", [run])]


def count_reports(recordings, folder, *, show_misses=False):
    """How many sentences with a claim have each verdict, and how many claims."""
    priced = {path.stem for path in recordings.glob("data/prices/daily/*.csv")}
    asks = [ask for path in sorted(folder.glob("*.json")) for ask in reports_in(path) if ask[1] in priced]
    sentences, claims = Counter(), Counter()
    for (_, symbol, session), found in zip(asks, checked(recordings, asks), strict=True):
        for one in (one for one in found if one.claims):
            sentences[one.verdict] += 1
            claims.update(claim.verdict for claim in one.claims if claim.verdict != "unverifiable")
            if show_misses and one.verdict == "contradicted":
                notes = [f"{c.text}: {c.note}" for c in one.claims if c.verdict == one.verdict]
                print(f"  {symbol} {session} {one.text}\n      {' | '.join(notes)}")
    return f"{len(asks)} reports; sentences {dict(sentences)}; claims {dict(claims)}"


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
    parser.add_argument("--reports", action="store_true")
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    recordings, show = options.recordings, options.misses
    if options.reports:
        for folder in sorted(recordings.glob("data/llm-prose/*/")):
            print(f"{folder.name}: {count_reports(recordings, folder, show_misses=show)}")
        return
    for path in options.sentences or [recordings / "labels/claims-dev.jsonl"]:
        print(f"{path.name}: {summary(score(recordings, rows(path), show_misses=show))}")


if __name__ == "__main__":
    main()
