import sqlite3
from contextlib import closing

import pytest

from tickerbrief.domain.errors import StoreError
from tickerbrief.store import database
from tickerbrief.store.database import open_database


def tables(path):
    with closing(sqlite3.connect(path)) as db:
        return {name for (name,) in db.execute("select name from sqlite_master")}


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    def add_migration(sql):
        (tmp_path / "999_next.sql").write_text(sql)
        monkeypatch.setattr(database, "_SCHEMA", [*database._SCHEMA, tmp_path / "999_next.sql"])

    return add_migration


def test_a_migration_is_preceded_by_a_backup(tmp_path, next_release):
    open_database(tmp_path / "x.db").close()
    next_release("create table added (id);")
    open_database(tmp_path / "x.db").close()
    [backup] = tmp_path.glob("*.backup")
    assert tables(tmp_path / "x.db") - tables(backup) == {"added"}


def test_a_failed_migration_changes_nothing(tmp_path, next_release):
    open_database(tmp_path / "x.db").close()
    next_release("create table added (id); nonsense;")
    with pytest.raises(StoreError):
        open_database(tmp_path / "x.db")
    assert "added" not in tables(tmp_path / "x.db")


def test_a_newer_database_is_refused(tmp_path, next_release, monkeypatch):
    released = database._SCHEMA
    next_release("create table added (id);")
    open_database(tmp_path / "x.db").close()
    monkeypatch.setattr(database, "_SCHEMA", released)
    with pytest.raises(StoreError, match="newer tickerbrief"):
        open_database(tmp_path / "x.db")


def test_a_file_that_is_no_database_is_named(home, cli):
    (home / "data").mkdir()
    (home / "data/tickerbrief.db").write_text("not a database" * 100)
    outcome = cli("runs", "list")
    assert (outcome.status, "tickerbrief.db" in outcome.err) == (1, True)
