import random
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from tickerbrief.domain.runs import RunInfo
from tickerbrief.store.runs import list_runs, load_record, prune_runs, save_run

START = datetime(2026, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class Page:
    text: str


def page_of(day):
    """Mostly what the day before had, and none of it compressible on its own."""
    return Page("".join(random.Random(line).randbytes(200).hex() for line in range(day, day + 50)))


def save_days(db, days):
    for day in days:
        save_run(
            db, RunInfo(f"run-{day}", "scan", "core", START + timedelta(day), "1", None, True), page_of(day), Page("")
        )


def test_a_run_does_not_copy_what_the_run_before_it_holds(workspace):
    save_days(workspace.db, range(20))
    sizes = [size for (size,) in workspace.db.execute("select length(body) from runs order by number")]
    assert [day for day, size in enumerate(sizes) if size > sizes[0] / 10] == [0, 8, 16]
    assert all(load_record(workspace.db, f"run-{day}", Page) == page_of(day) for day in range(20))


def test_pruning_leaves_every_kept_run_whole(workspace):
    for today in range(20):
        save_days(workspace.db, [today])
        prune_runs(workspace.db, START + timedelta(today - 4))
        kept = range(today, max(-1, today - 5), -1)
        assert [run.id for run in list_runs(workspace.db)] == [f"run-{day}" for day in kept]
        assert all(load_record(workspace.db, f"run-{day}", Page) == page_of(day) for day in kept)
