"""Adding, listing and removing notes on method."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from tickerbrief.agent.tools import Ticker
from tickerbrief.codec import json_text
from tickerbrief.domain.document import Document, Table, message
from tickerbrief.domain.errors import InputError, SourceError, quoted
from tickerbrief.domain.research import Note
from tickerbrief.operations.registry import Operation
from tickerbrief.research.evidence import companies_of
from tickerbrief.research.notes import applicable, keep_note
from tickerbrief.research.topics import SECTORS, SYNONYMS, read_topic, topic_key
from tickerbrief.services.bundle import Services
from tickerbrief.services.tickers import fetch_listing
from tickerbrief.store import notes as stored
from tickerbrief.workspace.files import suggest
from tickerbrief.workspace.symbols import read_symbol


def teach_note(services: Services, text: str, ticker: Ticker = "", sector: str = "") -> Note:
    """Keeps a correction of method for later research. A note that holds a price, amount or score is refused."""
    key = sector and topic_key(read_topic(sector))
    # A note for a mistyped sector would never apply. If the source is down, the reader is trusted.
    with suppress(SourceError):
        if key and key not in {*SECTORS, *SYNONYMS.values()} and not companies_of(services, key):
            raise InputError(f"{quoted(sector)} is not a sector or an industry.", suggest(key, SECTORS))
    return keep_note(services.workspace, text, ticker, key)


def list_notes(services: Services) -> Sequence[Note]:
    return stored.list_notes(services.workspace.db)


def applicable_notes(services: Services, ticker: str) -> Sequence[Note]:
    """Return the notes that research on a ticker would be given. Its sector is looked up only if a note needs it."""
    notes = list_notes(services)
    profile = fetch_listing(services, ticker)[1].profile if any(note.sector for note in notes) else None
    return applicable(notes, read_symbol(ticker), profile)


def remove_note(services: Services, number: int) -> Note:
    """Return the note that was removed. Raises InputError if there is none of that number."""
    for note in list_notes(services):
        if note.id == number:
            stored.delete_note(services.workspace.db, note)
            return note
    raise InputError(f"There is no note {number}.", "See their numbers with: tickerbrief notes list")


def _scope(note: Note) -> str:
    return note.symbol or note.sector or "every ticker"


def _table(if_none: str, notes: Sequence[Note]) -> Document:
    rows = [(str(note.id), _scope(note), str(note.added), note.text) for note in notes]
    return Document(blocks=[Table(("Id", "For", "Added", "Note"), rows)]) if rows else message(if_none)


def _json(notes: Sequence[Note]) -> str:
    return json_text({"notes": notes})


_NO_NOTES = 'There are no notes. Add one with: tickerbrief notes add "..."'

ADD = Operation("teach_note", teach_note, lambda it: message(f"Kept as note {it.id}, for {_scope(it)}."), tool="writes")
LIST = Operation("list_notes", list_notes, partial(_table, _NO_NOTES), _json)
APPLICABLE = Operation("applicable_notes", applicable_notes, partial(_table, "No note applies."), _json)
REMOVE = Operation("remove_note", remove_note, lambda note: message(f"Removed note {note.id}: {note.text}"))
