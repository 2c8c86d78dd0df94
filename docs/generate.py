"""Writes the references that come from the code. Run `make docs`; a test fails when they are out of date."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

import typer.main

from tickerbrief.analysis.catalogue import CATALOGUE
from tickerbrief.cli.main import app
from tickerbrief.domain.settings import Section, Settings

DOCS = Path(__file__).parent
MARKER = "<!-- What follows is written by `make docs`. -->\n"


def commands(command: Any = None, name: str = "tickerbrief") -> Iterator[str]:
    command = command or typer.main.get_command(app)
    context = command.context_class(command, info_name=name)
    children = getattr(command, "commands", {})
    if not children or name == "tickerbrief":
        yield f"\n## `{' '.join([name, *command.collect_usage_pieces(context)])}`\n"
        yield "\n\n".join(" ".join(part.split()) for part in command.help.split("\n\n"))
        if records := [record for parameter in command.params if (record := parameter.get_help_record(context))]:
            yield from ("", "| | |", "|---|---|")
            yield from (_row(f"`{flag}`", " ".join(text.split())) for flag, text in records)
    for child, subcommand in children.items():
        yield from commands(subcommand, f"{name} {child}")


def settings() -> Iterator[str]:
    yield from ("", "| Section | Key | Default | Meaning |", "|---|---|---|---|")
    for name, section in Settings():
        for key, field in type(section).model_fields.items() if isinstance(section, Section) else ():
            choices = ", ".join(f"`{choice}`" for choice in get_args(field.annotation))
            default = str(field.default).lower() if isinstance(field.default, bool) else field.default
            meaning = f"{field.description} One of {choices}." if choices else str(field.description)
            yield _row(f"`[{name}]`", f"`{key}`", f"`{default}`" if default != "" else "", meaning)


def metrics() -> Iterator[str]:
    yield from ("", "| Id | Name | Unit | Formula | Has a history |", "|---|---|---|---|---|")
    for metric in CATALOGUE.values():
        yield _row(f"`{metric.id}`", metric.label, metric.unit, metric.formula, "yes" * (metric.origin == "bars"))


def _row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def pages() -> dict[Path, str]:
    """Each page keeps what is written above its marker."""
    references = {DOCS / "commands.md": commands, DOCS / "settings.md": settings, DOCS / "metrics.md": metrics}
    return {
        path: path.read_text(encoding="utf-8").partition(MARKER)[0] + MARKER + "\n".join(lines()) + "\n"
        for path, lines in references.items()
    }


if __name__ == "__main__":
    for page, text in pages().items():
        page.write_text(text, encoding="utf-8")
