"""The reader's corrections of method."""

from datetime import date

from tickerbrief.domain.research import Note
from tickerbrief.store.database import Database, transaction


def save_note(db: Database, text: str, symbol: str, sector: str, added: date) -> Note:
    """Store the note and return it. Saving the same note again returns the first one."""
    with transaction(db):
        for note in list_notes(db):
            if (note.text, note.symbol, note.sector) == (text, symbol, sector):
                return note
        db.conn.execute("insert into notes values (null, ?, ?, ?, ?)", [text, symbol, sector, added.isoformat()])
        return list_notes(db)[-1]


def list_notes(db: Database) -> list[Note]:
    """Return the notes, oldest first."""
    rows = db.execute("select id, text, symbol, sector, added from notes order by id")
    return [Note(number, text, symbol, sector, date.fromisoformat(day)) for number, text, symbol, sector, day in rows]


def delete_note(db: Database, note: Note) -> None:
    db.execute("delete from notes where id = ?", [note.id])
