"""`runs`: the record."""

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tickerbrief.cli.common import AsJson, say, say_json, say_table, workspace_of

if TYPE_CHECKING:
    from tickerbrief.domain.runs import RunKind
    from tickerbrief.scanner.compare import Difference
    from tickerbrief.workspace.home import Workspace

app = typer.Typer()
runs = typer.Typer(no_args_is_help=True, help="List, show, replay and compare recorded runs.")
app.add_typer(runs, name="runs")

Run = Annotated[str, typer.Argument(metavar="RUN", help="A run's id, a part of it, or 'last'.")]

_MOST_DIFFERENCES = 25


@runs.command("list")
def list_(
    context: typer.Context,
    limit: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many to show.")] = 20,
    as_json: AsJson = False,
) -> None:
    """List runs, newest first."""
    from tickerbrief.store.runs import list_runs

    with workspace_of(context) as workspace:
        found = list_runs(workspace.db, limit=limit)
    if as_json:
        say_json({"runs": found})
    elif not found:
        say("There are no runs yet. Make one with: tickerbrief scan")
    else:
        rows = (
            (run.id, run.kind + " (preview)" * (not run.issued), run.subject, str(run.session or ""), run.version)
            for run in found
        )
        say_table(("Run", "Kind", "Of", "Session", "Version"), rows)


@runs.command()
def show(context: typer.Context, run: Run, as_json: AsJson = False) -> None:
    """Show a run's gaps, prompts and replies, and the model text that was rejected. JSON has its whole record."""
    from tickerbrief.scanner.compare import objects_with
    from tickerbrief.store.runs import find_run, stored_json

    with workspace_of(context) as workspace:
        info = find_run(workspace.db, run)
        record, result = map(json.loads, stored_json(workspace.db, info.id))
    if as_json:
        say_json({"run": info, "record": record, "result": result})
        return
    say(f"Run {info.id}: {info.kind} of {info.subject}{'' if info.issued else ' (preview)'}")
    say(f"Started {info.started_at:%Y-%m-%d %H:%M %z} with tickerbrief {info.version}")
    if info.kind == "scan":
        say(f"{result['subject']}\n{result['trust']}")
    for gap in objects_with(result, "symbol", "source", "reason"):
        say(f"Gap: {gap['symbol']} ({gap['source']}): {gap['reason']}")
    for call in objects_with(record, "prompt", "reply"):
        parameters = ", ".join(f"{name} {value:g}" for name, value in call["parameters"])
        say(f"\nAsked {call['model']} ({parameters}{', cached' * call['cache_hit']}):")
        say(_indented(call["prompt"]["user"]))
        say(f"No reply: {call['failure']}" if call["failure"] else f"Its reply, unchecked:\n{_indented(call['reply'])}")
    for rejection in objects_with(record, "symbol", "text", "reason"):
        say(f"\nRejected for {rejection['symbol']} ({rejection['reason']}):\n{_indented(rejection['text'])}")


@runs.command()
def replay(
    context: typer.Context,
    run: Run,
    as_json: AsJson = False,
    fresh_model: Annotated[
        bool, typer.Option("--fresh-model", help="Ask the model again, and keep that as a new run to compare.")
    ] = False,
) -> None:
    """Rebuild a run from its record, with no network or model. Nothing is sent and no report is changed."""
    from tickerbrief.scanner.replay import replay as rebuild
    from tickerbrief.store.runs import find_run
    from tickerbrief.version import __version__

    with workspace_of(context) as workspace:
        info = find_run(workspace.db, run)
        kind = _kind(workspace, info.kind, info.id, as_json)
        again = rebuild(workspace, info, kind, fresh_model=fresh_model)
        if as_json and info.kind != "scan":
            say_json(again.result)
        else:
            typer.echo(kind.as_text(again.result).removesuffix("\n"))
    if fresh_model:
        say(f"Kept as run {again.run}. Compare with: tickerbrief runs compare {info.id} {again.run}", err=True)
    if again.differences:
        _say_differences(
            f"The run (version {info.version}) and this replay ({__version__}) differ", again.differences, err=True
        )
    else:
        say("The replay is identical to the run.", err=True)


@runs.command()
def compare(
    context: typer.Context,
    a: Annotated[str, typer.Argument(metavar="A", help="The first run.")],
    b: Annotated[str, typer.Argument(metavar="B", help="The second run.")],
    as_json: AsJson = False,
) -> None:
    """Show what differs between two runs in inputs, facts and text."""
    from tickerbrief.scanner.compare import compare as compare_runs
    from tickerbrief.store.runs import find_run

    with workspace_of(context) as workspace:
        found = compare_runs(workspace.db, find_run(workspace.db, a), find_run(workspace.db, b))
    if as_json:
        say_json(found)
        return
    for title, differences in (("Inputs", found.inputs), ("Facts", found.facts), ("Text", found.text)):
        _say_differences(title, differences)
    if found.changed_replies:
        say(f"Equal prompts that got different replies: {found.changed_replies}")
    say(f"nondeterminism_detected: {json.dumps(found.nondeterminism_detected)}")


def _kind(workspace: "Workspace", name: str, run: str, as_json: bool) -> "RunKind[Any, Any]":
    if name == "scan":
        from tickerbrief.scanner.history import scan_kind

        return scan_kind(workspace, run, as_json=as_json)
    from tickerbrief.agent.ask import ASK
    from tickerbrief.research.api import DISCOVER, RESEARCH

    kinds: dict[str, RunKind[Any, Any]] = {"ask": ASK, "discover": DISCOVER, "research": RESEARCH}
    return kinds[name]


def _say_differences(title: str, differences: "Sequence[Difference]", *, err: bool = False) -> None:
    from tickerbrief.report.escaping import clip

    say(f"{title}: {f'{len(differences):,} places' if differences else 'the same'}", err=err)
    for each in differences[:_MOST_DIFFERENCES]:
        a, b = (clip(json.dumps(value, ensure_ascii=False), 90) for value in (each.a, each.b))
        say(f"  {each.path}: {a} → {b}", err=err)
    if len(differences) > _MOST_DIFFERENCES:
        say(f"  and {len(differences) - _MOST_DIFFERENCES:,} more", err=err)


def _indented(text: str) -> str:
    return "\n".join(f"    {line}" for line in text.splitlines())
