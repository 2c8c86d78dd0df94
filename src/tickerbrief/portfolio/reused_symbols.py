"""Accepting that a symbol now stands for another company."""

from datetime import date

from tickerbrief.analysis.ledger import Holding, holdings_from, plain
from tickerbrief.domain.errors import InputError
from tickerbrief.domain.market import Issuer
from tickerbrief.services.bundle import Services
from tickerbrief.store.issuers import forget_issuer, load_issuers
from tickerbrief.store.ledger import load_entries, load_listings
from tickerbrief.workspace.symbols import read_symbol


def accept_new_company(services: Services, symbol: str, *, keep_shares: bool = False) -> Issuer:
    """Follow the symbol's new company from now on, and return the old one with its `successor`.

    Raises InputError if the symbol has not changed company, or the book holds it and `keep_shares` is false.
    """
    db, symbol = services.workspace.db, read_symbol(symbol)
    known = {one.name: load_issuers(db, one.name, [symbol]).get(symbol) for one in services.market.sources.prices}
    if not (issuer := next((one for one in known.values() if one and one.successor), None)):
        raise InputError(f"{symbol} is not known to have passed to another company.", "There is nothing to accept.")
    held = holdings_from(load_entries(db), load_listings(db), date.max).get(symbol, Holding()).quantity
    if held and not keep_shares:
        raise InputError(
            f"The book holds {plain(held)} {symbol}, which would be priced as shares of the new company.",
            "Record what became of them with `book sell`, or add --keep-shares if they are the new company's.",
        )
    for source in known:
        forget_issuer(db, source, symbol)
    return issuer
