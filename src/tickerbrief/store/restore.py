"""Putting a backup in the database's place. Whatever it displaces is kept."""

import tempfile
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from tickerbrief.domain.errors import InputError, StoreError
from tickerbrief.store.backups import back_up, count_entries, is_whole, latest_backup, open_backup
from tickerbrief.store.database import (
    backup_folder,
    daily_backups,
    files_of,
    migration_lock,
    open_database,
    save_copy,
)
from tickerbrief.store.failures import DamagedError, store_errors
from tickerbrief.store.health import check_database, check_values


@dataclass(frozen=True, slots=True)
class Restored:
    backup: Path
    entries: dict[str, int]  # rows, by table
    set_aside: Path | None  # the folder that holds what was displaced


def restore(path: Path, today: date, backup: str | None = None) -> Restored:
    """Replace the database at `path` with a backup, named by day or by path, or else the latest that is whole.

    Unless a backup is named, a sound database is refused. Nothing is changed when an error is raised for that reason,
    or because there is no usable backup.
    """
    chosen = _named(path, backup) if backup else _latest(path, today)
    # Later backups go too: they hold entries that the restored database lacks, which would stop new backups.
    later = [file for file in daily_backups(path) if chosen.parent != file.parent or file > chosen]
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch, path.name)
        with closing(open_backup(chosen)) as source:
            save_copy(source, draft)
        with closing(open_database(draft)) as db:  # migrates it, or refuses one from a newer release
            db.enable_wal()
            entries = count_entries(db.conn)
        with migration_lock(path):
            set_aside = _set_aside([*files_of(path), *later], path.parent, today)
            draft.replace(path)
    with closing(open_database(path)) as db:
        back_up(db.conn, path, today)
    return Restored(chosen, entries, set_aside)


def _named(path: Path, name: str) -> Path:
    days = {file.stem: file for file in daily_backups(path)}
    file = days.get(name, Path(name).expanduser().absolute())
    if not file.is_file():
        hint = f"Use one of: {', '.join(days)}." if days else f"There is none in {backup_folder(path)}."
        raise InputError(f"There is no backup {name!r}.", hint)
    if not is_whole(file):
        raise InputError("This is damaged, or is not a database of tickerbrief's.", "Try another backup.", file=file)
    return file


def _latest(path: Path, today: date) -> Path:
    if not path.exists() and not daily_backups(path):
        raise StoreError(f"There is no database and no backup in {path.parent}.")
    with suppress(DamagedError), store_errors(path), closing(open_database(path)) as db:
        back_up(db.conn, path, today)  # damage elsewhere in the file need not cost a single entry
        check_database(db, path)
        check_values(db, path)
        raise StoreError(
            f"{path} passes its check and has all that the latest backup has, so it is untouched. "
            f"To replace it anyway, name a backup: tickerbrief restore {daily_backups(path)[0].stem}"
        )
    if latest := latest_backup(path):
        return latest
    raise StoreError(
        f"There is no whole backup in {backup_folder(path)}, so nothing was changed. If you have a copy of the "
        f"database, run: tickerbrief restore FILE. To start with an empty book, move {path.parent} away."
    )


def _set_aside(files: list[Path], parent: Path, today: date) -> Path | None:
    if not (present := [file for file in files if file.exists()]):
        return None
    folder = Path(tempfile.mkdtemp(prefix=f"set-aside-{today}-", dir=parent))
    for file in present:
        file.rename(folder / file.name)
    return folder
