"""Progress on stderr: a bar on a terminal, plain lines under cron."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from tickerbrief.cli.common import say
from tickerbrief.domain.clock import Progress

_LINE_EVERY = 250


@contextmanager
def shown_progress() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield _plain_line
        return
    from rich import progress
    from rich.console import Console

    columns = progress.TextColumn("{task.description}"), progress.BarColumn(), progress.MofNCompleteColumn()
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Starting", total=None)
        yield lambda stage, done, total: bar.update(task, description=stage, completed=done, total=total)


def _plain_line(stage: str, done: int, total: int) -> None:
    if done and (done == total or done % _LINE_EVERY == 0):
        say(f"{stage}: {done:,} of {total:,}", err=True)
