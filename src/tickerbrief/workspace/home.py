"""The workspace: one folder, its settings, its clock and its database."""

import logging
import os
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from tickerbrief.bundled import BUNDLED
from tickerbrief.domain.clock import SAMPLE_NOW, Clock, Deadline
from tickerbrief.domain.errors import InputError, StoreError
from tickerbrief.domain.output import Output
from tickerbrief.domain.settings import Settings
from tickerbrief.files import make_private_folder, tighten, tighten_contents
from tickerbrief.store.failures import store_errors
from tickerbrief.workspace.config import read_settings, salvage_targets
from tickerbrief.workspace.environment import read_environment
from tickerbrief.workspace.files import read_text, salvage_text

if TYPE_CHECKING:
    from tickerbrief.store.database import Database

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Workspace:
    home: Path
    settings: Settings
    clock: Clock
    env: Mapping[str, str] = field(default_factory=dict, repr=False)  # the process's, over .env
    env_as_typed: Mapping[str, tuple[str, ...]] = field(default_factory=dict, repr=False)  # see `read_environment`
    lists_by_path: bool = True  # whether a watchlist may be named by a path, as well as by its id

    @property
    def watchlists(self) -> Path:
        return self.home / "watchlists"

    @property
    def reports(self) -> Path:
        return (self.home / Path(self.settings.report.folder).expanduser()).resolve()

    @property
    def data(self) -> Path:
        """Return data/, having made sure that it exists and that only its owner can enter it."""
        folder = self.database_file.parent
        make_private_folder(folder)
        tighten(folder)
        return folder

    @property
    def output(self) -> Output:
        report = self.settings.report
        return Output(
            reports=self.reports,
            watchlists=self.watchlists,
            private=self.data / "private",
            public=report.public,
            base_url=report.base_url,
            templates=(self.home / "templates", BUNDLED / "templates"),
            knowledge=tuple(self.folders("knowledge")),
            template_cache=self.data / "templates",
        )

    @property
    def database_file(self) -> Path:
        return self.home / "data" / "tickerbrief.db"

    @cached_property
    def db(self) -> "Database":
        from tickerbrief.store.database import open_database  # it brings in pandas

        with store_errors(self.database_file):
            return open_database(self.data / self.database_file.name)

    def check_database(self, *, thorough: bool = False) -> None:
        """Raise StoreError if the database cannot be written to or has a damaged page or, if `thorough`, value."""
        from tickerbrief.store.health import check_database, check_values

        check_database(self.db, self.database_file)
        if thorough:
            check_values(self.db, self.database_file)

    def path(self, setting: str) -> Path | None:
        """Return a path from config.ini, which counts from the workspace, or None if it is not set."""
        return self.home / Path(setting).expanduser() if setting else None

    def folders(self, name: str) -> list[Path]:
        """Return where to look for `templates` or `knowledge`: the workspace's own copy, then the shipped one."""
        return [path for path in dict.fromkeys((self.home / name, BUNDLED / name)) if path.is_dir()]

    def deadline(self) -> Deadline:
        return Deadline.after(self.settings.scan.deadline_minutes * 60)

    def close(self) -> None:
        """Back up what may have changed, close the database, and tighten what libraries have left in data/."""
        if db := self.__dict__.pop("db", None):
            with closing(db):
                self._back_up(db)
        tighten(self.database_file.parent)
        tighten_contents(self.database_file.parent)

    def _back_up(self, db: "Database") -> None:
        from tickerbrief.store.backups import back_up
        from tickerbrief.store.database import daily_backups

        try:
            with store_errors(self.database_file):
                if db.conn.total_changes or not daily_backups(self.database_file):
                    back_up(db.conn, self.database_file, self.clock().date())
        except (StoreError, OSError, sqlite3.Error) as error:  # the command's own work is done
            log.warning("No backup was made: %s", error)


@contextmanager
def open_workspace(home: Path | str | None = None, clock: Clock | None = None) -> Iterator[Workspace]:
    """Yield the workspace. Raises InputError for bad settings, and StoreError for trouble with the database."""
    folder = find_home(home)
    env, as_typed = read_environment(read_text(folder / ".env") if (folder / ".env").is_file() else "")
    settings = read_settings(folder / "config.ini")
    if settings.scan.source == "sample":
        env["TICKERBRIEF_NOW"] = SAMPLE_NOW.isoformat()
    workspace = Workspace(folder, settings, clock or _clock(env), env, as_typed)
    with closing(workspace), store_errors(workspace.database_file):
        yield workspace


@contextmanager
def open_despite_settings(home: Path | str | None) -> Iterator[Workspace]:
    """Yield the workspace, or what `salvage_workspace` returns if its settings have a fault."""
    with ExitStack() as stack:
        try:
            workspace = stack.enter_context(open_workspace(home))
        except InputError:
            workspace = stack.enter_context(closing(salvage_workspace(find_home(home))))
            stack.enter_context(store_errors(workspace.database_file))
        yield workspace


def salvage_workspace(folder: Path) -> Workspace:
    """Return a workspace with default settings and whatever targets can be made out in files that have a fault."""
    settings = Settings(notify=salvage_targets(salvage_text(folder / "config.ini")))
    return Workspace(folder, settings, _clock({}), *read_environment(salvage_text(folder / ".env")))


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
