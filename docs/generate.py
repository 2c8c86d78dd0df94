"""Writes the references that come from the code. Run `make docs`; a test fails when they are out of date."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

import typer.main

from tickerbrief.analysis.catalogue import CATALOGUE
from tickerbrief.cli.main import app
from tickerbrief.domain.settings import Section, Settings

DOCS = Path(__file__).parent
MARKER = "<!-- What follows is written by `make docs`. -->\n"


def commands() -> Iterator[str]:
    """An option that several commands share is described under the first."""
    described = {("--json", "Print JSON.")}
    for name, command in _named(typer.main.get_command(app), "tickerbrief"):
        context = command.context_class(command, info_name=name)
        records = [(each, *record) for each in command.params if (record := each.get_help_record(context))]
        options = [(each, flag, text) for each, flag, text in records if flag.startswith("-")]
        arguments = [re.sub("[{}]", "", piece) for piece in command.collect_usage_pieces(context)[1:]]
        flags = [flag if each.required else f"[{flag}]" for each, flag, _ in options]
        usage = [name, *flags, *arguments] if name == "tickerbrief" else [name.partition(" ")[2], *arguments, *flags]
        yield f"\n`{' '.join(usage)}`\\\n{' '.join(command.help.split())}"
        for each, flag, text in options:
            if (flag, text) not in described:
                yield f"- `{each.opts[0]}`: {' '.join(text.removesuffix('[required]').split())}"
            described.add((flag, text))


def _named(command: Any, name: str) -> Iterator[tuple[str, Any]]:
    children = getattr(command, "commands", {})
    if not children or name == "tickerbrief":
        yield name, command
    for child, subcommand in children.items():
        yield from _named(subcommand, f"{name} {child}")


def settings() -> Iterator[str]:
    yield from ("", "| Key | Default | Meaning |", "|---|---|---|")
    for name, section in Settings():
        for key, field in type(section).model_fields.items() if isinstance(section, Section) else ():
            choices = ", ".join(f"`{choice}`" for choice in get_args(field.annotation))
            default = str(field.default).lower() if isinstance(field.default, bool) else field.default
            meaning = f"{field.description} One of {choices}." if choices else str(field.description)
            yield _row(f"`[{name}] {key}`", f"`{default}`" if default != "" else "", meaning)


def metrics() -> Iterator[str]:
    for title, has_history in (("From prices", True), ("From the source", False)):
        yield from ("", f"### {title}", "", "| Id | Unit | Formula |", "|---|---|---|")
        for metric in CATALOGUE.values():
            if (metric.origin == "bars") == has_history:
                yield _row(f"`{metric.id}`", metric.unit, metric.formula)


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
