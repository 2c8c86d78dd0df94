"""`check`: hold any report against the data."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tickerbrief.cli.common import say, say_json, workspace_of
from tickerbrief.cli.perform import AsJson

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

    from tickerbrief.operations.check import Check
    from tickerbrief.verify.claims.checking import CheckedSentence

app = typer.Typer()

_MARKS = {"verified": "✓", "contradicted": "✗", "unverifiable": "?", "no_claim": " "}
_STYLES = {"verified": "green", "unverifiable": "yellow", "contradicted": "bold red"}  # the last wins an overlap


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
    from rich.text import Text

    from tickerbrief.operations.check import check_claims
    from tickerbrief.services.bundle import Services
    from tickerbrief.workspace.files import read_text

    text = Text.from_ansi(read_text(file)).plain  # a report saved from a terminal keeps its colour codes
    with workspace_of(context) as workspace:
        result = check_claims(Services(workspace), text, symbol)
    if as_json:
        say_json(result)
    else:
        _show(result)


def _show(result: "Check") -> None:
    from rich.console import Console

    from tickerbrief.domain import figures

    console = Console(highlight=False)
    for sentence in result.sentences:
        _print(console, f"{sentence.line:>4} {_MARKS[sentence.verdict]} ", _marked(sentence))
        for note in _notes(sentence):
            _print(console, "       └ ", note)
    counts = Counter(sentence.verdict for sentence in result.sentences)
    say(
        f"\n{result.symbol} at the close of {figures.day(result.session, year=True)}: ✓ {counts['verified']} verified, "
        f"✗ {counts['contradicted']} contradicted, ? {counts['unverifiable']} unverifiable, "
        f"{counts['no_claim']} with no claim."
    )


def _marked(sentence: "CheckedSentence") -> "Text":
    from rich.text import Text

    text = Text(_plain(sentence.text), style="" if sentence.claims else "dim")
    for verdict, style in _STYLES.items():
        for quote in (_plain(claim.text) for claim in sentence.claims if claim.verdict == verdict):
            # In a table, a claim's words begin with its row and column names.
            shown = quote if quote in text.plain else quote.rpartition(": ")[2]
            text.highlight_regex(rf"(?<!\w){re.escape(shown)}(?!\w)", style)
    return text


def _notes(sentence: "CheckedSentence") -> Iterator["Text"]:
    """Only those that explain the verdict: doubts beside a wrong figure would bury the right one."""
    from rich.text import Text

    quotes: dict[str, list[str]] = {}
    for claim in sentence.claims:
        if claim.verdict == sentence.verdict != "verified":
            quotes.setdefault(claim.note, []).append(_plain(claim.text))
    for note, said in quotes.items():
        widest = [one for one in dict.fromkeys(said) if not any(one != other and one in other for other in said)]
        yield Text(f"{', '.join(f'“{one}”' for one in widest)}: {_plain(note)}", style=_STYLES[sentence.verdict])


def _plain(text: str) -> str:
    return " ".join("".join(char for char in text.replace("**", "") if char.isprintable() or char.isspace()).split())


def _print(console: "Console", margin: str, text: "Text") -> None:
    """Wraps under the margin on a terminal, and never in a pipe."""
    from rich.text import Text

    lines = text.wrap(console, max(console.width - len(margin), 20)) if console.is_terminal else [text]
    for index, line in enumerate(lines):
        console.print(Text(" " * len(margin) if index else margin) + line, soft_wrap=True)
