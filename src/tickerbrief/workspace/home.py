"""The workspace: one folder, its settings, its clock and its database."""

import io
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from dotenv import dotenv_values

from tickerbrief.bundled import BUNDLED
from tickerbrief.domain.clock import Clock, Deadline
from tickerbrief.domain.errors import InputError
from tickerbrief.sources.sample.companies import NOW as SAMPLE_NOW
from tickerbrief.workspace.config import read_settings
from tickerbrief.workspace.files import read_text
from tickerbrief.workspace.settings import Settings

if TYPE_CHECKING:
    from tickerbrief.store.database import Database


@dataclass(frozen=True)
class Workspace:
    home: Path
    settings: Settings
    clock: Clock
    env: Mapping[str, str] = field(default_factory=dict, repr=False)  # the process's, over .env

    @property
    def watchlists(self) -> Path:
        return self.home / "watchlists"

    @property
    def reports(self) -> Path:
        return (self.home / Path(self.settings.report.folder).expanduser()).resolve()

    @property
    def data(self) -> Path:
        return self.home / "data"

    @cached_property
    def db(self) -> "Database":
        from tickerbrief.store.database import open_database  # it brings in pandas

        return open_database(self.data / "tickerbrief.db")

    def path(self, setting: str) -> Path | None:
        """A path from config.ini, which counts from the workspace; None when it is not set."""
        return self.home / Path(setting).expanduser() if setting else None

    def folders(self, name: str) -> list[Path]:
        """Where to look for `templates` or `knowledge`: the workspace's own copy, then the shipped one."""
        return [path for path in dict.fromkeys((self.home / name, BUNDLED / name)) if path.is_dir()]

    def deadline(self) -> Deadline:
        return Deadline.after(self.settings.scan.deadline_minutes * 60)

    def close(self) -> None:
        if db := self.__dict__.pop("db", None):
            db.close()


@contextmanager
def open_workspace(home: Path | str | None = None, clock: Clock | None = None) -> Iterator[Workspace]:
    folder = find_home(home)
    saved = dotenv_values(stream=io.StringIO(read_text(folder / ".env"))) if (folder / ".env").is_file() else {}
    env = {name: value for name, value in saved.items() if value is not None} | dict(os.environ)
    settings = read_settings(folder / "config.ini")
    if settings.scan.source == "sample":
        env["TICKERBRIEF_NOW"] = SAMPLE_NOW.isoformat()
    workspace = Workspace(folder, settings, clock or _clock(env), env)
    try:
        yield workspace
    finally:
        workspace.close()


def find_home(home: Path | str | None) -> Path:
    return Path(home or os.environ.get("TICKERBRIEF_HOME") or ".").expanduser().resolve()


def _clock(env: Mapping[str, str]) -> Clock:
    text = env.get("TICKERBRIEF_NOW")
    if not text:
        return lambda: datetime.now().astimezone().replace(microsecond=0)
    problem = InputError(
        f"TICKERBRIEF_NOW is {text!r}, which is not a time with an offset.", "Write it as 2026-02-27T07:00:00-05:00."
    )
    try:
        fixed = datetime.fromisoformat(text)
    except ValueError:
        raise problem from None
    if fixed.tzinfo is None:
        raise problem
    return lambda: fixed
