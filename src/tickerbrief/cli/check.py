"""`check`: hold any report against the data."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tickerbrief.cli.common import AsJson, say, say_json, workspace_of

if TYPE_CHECKING:
    from tickerbrief.agent.checking import Check

app = typer.Typer()

_MARKS = {"verified": "✓", "contradicted": "✗", "unverifiable": "?", "no_claim": " "}


@app.command()
def check(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Plain text or Markdown, from any tool or person.")],
    symbol: Annotated[str, typer.Option(metavar="S", help="The stock or ETF that the text is about.")],
    as_json: AsJson = False,
) -> None:
    """Check a report's figures and comparisons against the last completed session.

    Each sentence is verified, contradicted, unverifiable or makes no claim. The exit status is 0 whatever the verdicts.
    """
    from tickerbrief.agent.checking import check_claims
    from tickerbrief.research.evidence import Desk
    from tickerbrief.workspace.files import read_text

    text = read_text(file)
    with workspace_of(context) as workspace:
        result = check_claims(Desk(workspace), text, symbol)
    if as_json:
        say_json(result)
    else:
        _show(result)


def _show(result: "Check") -> None:
    from tickerbrief.domain import figures

    for sentence in result.sentences:
        say(f"{sentence.line:>4} {_MARKS[sentence.verdict]} {sentence.text}")
        # A wrong claim explains the verdict; doubts beside it would bury the right value.
        notes = {claim.note: claim for claim in reversed(sentence.claims) if claim.verdict == sentence.verdict}
        for claim in reversed(notes.values()) if sentence.verdict != "verified" else ():
            say(f"         └ “{' '.join(claim.text.split())}”: {claim.note}")
    counts = Counter(sentence.verdict for sentence in result.sentences)
    session = f" at the close of {figures.day(result.session, year=True)}"
    say(
        f"\n{result.symbol}{session}: ✓ {counts['verified']} verified, ✗ {counts['contradicted']} contradicted, "
        f"? {counts['unverifiable']} unverifiable, {counts['no_claim']} with no claim."
    )
