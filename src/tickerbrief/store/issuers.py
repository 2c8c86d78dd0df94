"""The company that each symbol is known to stand for."""

import json
from collections.abc import Iterable, Mapping

from tickerbrief.codec import decode, encode
from tickerbrief.domain.market import Issuer
from tickerbrief.store.database import Database, transaction


def load_issuers(db: Database, source: str, symbols: Iterable[str]) -> dict[str, Issuer]:
    rows = db.execute(
        "select symbol, body from issuers where source = ? and symbol in (select value from json_each(?))",
        [source, json.dumps(list(symbols))],
    )
    return {symbol: decode(Issuer, body) for symbol, body in rows}


def save_issuers(db: Database, source: str, issuers: Mapping[str, Issuer]) -> None:
    if rows := [(source, symbol, encode(issuer)) for symbol, issuer in issuers.items()]:
        with transaction(db):
            db.conn.executemany("insert or replace into issuers values (?, ?, ?)", rows)


def forget_issuer(db: Database, source: str, symbol: str) -> None:
    """Forget the company, and the prices, profile and news that are cached under its symbol."""
    with transaction(db):
        db.conn.execute("delete from issuers where source = ? and symbol = ?", [source, symbol])
        db.conn.execute("delete from answers where key = ?", [symbol])
