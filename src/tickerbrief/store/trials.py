"""The log of strategy searches."""

from collections.abc import Iterable

from tickerbrief.codec import decode, encode
from tickerbrief.domain.ledger import Trial
from tickerbrief.store.database import Database, transaction


def save_trials(db: Database, symbol: str, trials: Iterable[Trial]) -> None:
    with transaction(db):
        db.conn.executemany("insert into trials values (null, ?, ?)", [(symbol, encode(trial)) for trial in trials])


def load_trials(db: Database, symbol: str) -> list[Trial]:
    """Return the trials, oldest first."""
    rows = db.execute("select body from trials where symbol = ? order by id", [symbol])
    return [decode(Trial, body) for (body,) in rows]
