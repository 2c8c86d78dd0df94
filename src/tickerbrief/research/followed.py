"""The companies that the reader already follows, which are no discovery."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from tickerbrief.analysis.ledger import holdings_from
from tickerbrief.domain.market import Gap, Instrument
from tickerbrief.domain.watchlist import Watchlist
from tickerbrief.services.book_listings import current_listings
from tickerbrief.services.bundle import Services
from tickerbrief.store.issuers import load_issuers
from tickerbrief.store.ledger import load_entries
from tickerbrief.text.company_names import short_name
from tickerbrief.workspace.watchlists import each_watchlist


@dataclass(frozen=True, slots=True)
class Followed:
    symbols: tuple[str, ...] = ()
    where: str = ""  # such as "on your lists"
    gaps: tuple[Gap, ...] = ()
    with_holdings: bool = False


def followed_among(services: Services, companies: Sequence[Instrument]) -> Followed:
    """Return those on a watchlist or in the book, under any share class whose name is stored.

    With a public report folder the book is not read, since a company's absence would show that it is held.
    """
    workspace = services.workspace
    read = [one for _, one in each_watchlist(workspace)]
    lists = [one for one in read if isinstance(one, Watchlist)]
    own, where = {symbol for one in lists for symbol in one.symbols}, "on your lists"
    if not workspace.settings.report.public:
        where += " or in your book"
        if entries := load_entries(workspace.db):
            held = holdings_from(entries, current_listings(workspace, services.market, entries), date.max)
            own |= {symbol for symbol, holding in held.items() if holding.quantity}
    issuers = load_issuers(workspace.db, services.market.price_source, own)
    names = {short_name(Instrument(symbol, issuer.name, "stock", "")) for symbol, issuer in issuers.items()}
    unread = Gap("", "watchlists", "a list could not be read, so its companies may be here; `doctor` names the fault")
    return Followed(
        tuple(one.symbol for one in companies if one.symbol in own or short_name(one) in names),
        where,
        (unread,) if len(lists) < len(read) else (),
        not workspace.settings.report.public,
    )
