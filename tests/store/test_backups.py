import zipfile
from datetime import UTC, datetime
from pathlib import Path

import pytest

from tests.store.damage import LOSSES, damage_table, execute
from tickerbrief.store import database
from tickerbrief.store.backups import ENTERED
from tickerbrief.workspace.home import open_workspace


@pytest.fixture
def db(home, cli):
    """The database of a workspace with a book, a decision, notes, findings and a thread, and one backup."""
    with zipfile.ZipFile(Path(__file__).parent / "released/0.1.0.zip") as kept:
        kept.extractall(home)
    assert cli("notes", "add", "Check the margins.").status == 0
    assert cli("ask", "What is its RSI?", "--thread", "chips").status == 0
    return home / "data/tickerbrief.db"


def entries(home):
    with open_workspace(home) as workspace:
        tables = set(ENTERED) & set(workspace.db.table_names())
        return {table: workspace.db.execute(f"select * from {table}").fetchall() for table in tables}


def backups(home):
    return {file.name: file.read_bytes() for file in (home / "data/backups").iterdir()}


def trials_added(home):
    return [body for _, _, body in entries(home)["trials"]].count("{}")


def add_trial(home, day):
    with open_workspace(home, lambda: datetime(2030, 1, day, tzinfo=UTC)) as workspace:
        workspace.db.execute("insert into trials values (null, 'ACME', '{}')")


@pytest.mark.parametrize("loss", LOSSES)
def test_a_lost_database_is_refused_and_restore_brings_back_every_entry(db, home, cli, loss):
    add_trial(home, 1)
    before, saved = entries(home), backups(home)
    assert all(before[table] for table in ("ledger", "listings", "decisions", "notes", "trials", "findings", "threads"))
    LOSSES[loss](db)
    damaged = db.read_bytes() if db.exists() else None

    refused = cli("book", "show")
    assert (refused.status, "tickerbrief restore" in refused.err) == (1, True)
    assert backups(home) == saved

    assert cli("restore").status == 0
    assert entries(home) == before
    assert [file.read_bytes() for file in home.glob("data/set-aside-*/tickerbrief.db")] == [damaged] * (
        loss != "missing"
    )
    assert cli("book", "show").status == 0


def test_a_restored_ledger_is_still_append_only_and_a_notes_id_is_not_reused(db, home, cli):
    execute(db, "insert into notes values (50, 'Gone.', '', '', '2026-01-01'); delete from notes where id = 50")
    add_trial(home, 1)
    db.write_bytes(b"")
    cli("restore")
    cli("notes", "add", "A new one.")
    assert entries(home)["notes"][-1][0] == 51
    with pytest.raises(Exception, match="append-only"):
        execute(db, "delete from ledger")


def test_damage_elsewhere_costs_no_entry_even_with_no_backup(db, home, cli):
    before = entries(home)
    for file in (home / "data/backups").iterdir():
        file.unlink()
    damage_table(db, "runs")
    assert cli("restore").status == 0
    assert entries(home) == before


def test_seven_days_are_kept_and_a_clock_put_back_refreshes_the_newest(db, home, cli):
    for day in (*range(1, 11), 2):
        add_trial(home, day)
    assert sorted(backups(home)) == [f"2030-01-{day:02}.db" for day in range(4, 11)]
    db.unlink()
    cli("restore")
    assert trials_added(home) == 11


@pytest.mark.parametrize(
    "script",
    ["drop trigger ledger_is_never_deleted; delete from ledger", "delete from notes; delete from sqlite_sequence"],
)
def test_an_emptied_database_displaces_no_backup(db, home, cli, caplog, script):
    before, saved = entries(home), backups(home)
    execute(db, script)
    for day in range(1, 10):
        add_trial(home, day)
    assert (backups(home), "tickerbrief restore" in caplog.text) == (saved, True)
    assert cli("restore").status == 0
    assert entries(home) == before


def test_a_damaged_backup_is_passed_over_and_kept(db, home, cli):
    add_trial(home, 1)
    add_trial(home, 2)
    (home / "data/backups/2030-01-02.db").write_bytes(b"")
    db.write_bytes(b"")
    assert "2030-01-01" in cli("restore").out
    assert len(list(home.glob("data/set-aside-*/2030-01-02.db"))) == 1


def test_a_sound_database_is_replaced_only_by_a_named_backup_and_that_can_be_undone(db, home, cli, caplog):
    add_trial(home, 1)
    add_trial(home, 2)
    assert "untouched" in cli("restore").err
    assert "2030-01-01" in cli("restore", "yesterday").err
    assert cli("restore", home / "config.ini").status == 2
    assert cli("restore", "2030-01-01").status == 0
    assert trials_added(home) == 1
    (old,) = home.glob("data/set-aside-*/tickerbrief.db")
    assert cli("restore", old).status == 0
    assert (trials_added(home), bool(cli("runs", "list", "--json").json["runs"])) == (2, True)
    assert "No backup" not in caplog.text


def test_with_no_backup_restore_changes_nothing_and_says_how_to_start_again(home, cli):
    (home / "data").mkdir()
    for name, content in (("tickerbrief.db", b""), ("tickerbrief.db-wal", b"the last commits")):
        (home / "data" / name).write_bytes(content)
    assert "is empty" in cli("notes", "list").err
    assert "To start with an empty book" in cli("restore").err
    assert (home / "data/tickerbrief.db-wal").read_bytes() == b"the last commits"


def test_a_first_start_that_is_cut_short_leaves_nothing_to_refuse(home, cli, monkeypatch):
    def no_power(path):
        raise OSError("The power went.")

    with monkeypatch.context() as patch:
        patch.setattr(database, "_connect", no_power)
        assert cli("notes", "list").status == 1
    assert (home / "data/tickerbrief.db").read_bytes() == b""
    assert cli("notes", "list").status == 0
