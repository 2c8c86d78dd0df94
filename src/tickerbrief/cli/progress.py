"""Progress on standard error: a bar on a terminal, plain lines under cron."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from tickerbrief.cli.perform import remark
from tickerbrief.domain.clock import Progress

_LINE_EVERY = 250


@contextmanager
def shown_progress() -> Iterator[Progress]:
    """Yield a callback that shows progress. A command that reports none shows nothing."""
    with ExitStack() as stack:
        bar = cache(lambda: stack.enter_context(_bar()))
        yield (lambda stage, done, total: bar()(stage, done, total)) if sys.stderr.isatty() else _plain_line


@contextmanager
def _bar() -> Iterator[Progress]:
    from rich import progress
    from rich.console import Console

    columns = progress.TextColumn("{task.description}"), progress.BarColumn(), progress.MofNCompleteColumn()
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Starting", total=None)
        yield lambda stage, done, total: bar.update(task, description=stage, completed=done, total=total)


def _plain_line(stage: str, done: int, total: int) -> None:
    if done and (done == total or done % _LINE_EVERY == 0):
        remark(f"{stage}: {done:,} of {total:,}")
