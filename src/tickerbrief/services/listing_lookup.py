"""Finding the listing that a file's row means, from its symbol, ISIN, venue and name, by its currency and price."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from tickerbrief.domain.errors import InputError, SourceError, quoted
from tickerbrief.domain.figures import MAJOR_UNITS, day, listed, major_currency
from tickerbrief.domain.market import Instrument
from tickerbrief.services.book_listings import FAR_FROM_CLOSE, close_on
from tickerbrief.sources.interfaces import QUOTES_PER_REQUEST
from tickerbrief.sources.market import Market
from tickerbrief.text import listing_names as names
from tickerbrief.workspace.importers.currencies import MARKETS_OF
from tickerbrief.workspace.importers.rows import Security
from tickerbrief.workspace.symbols import read_symbol

# The market of a company, by the country that begins its ISIN. Ireland and Luxembourg are mostly the homes of funds.
_HOME = {
    "US": "", "GB": "L", "DE": "DE", "FR": "PA", "NL": "AS", "IT": "MI", "ES": "MC", "BE": "BR", "FI": "HE", "AT": "VI",
    "PT": "LS", "CH": "SW", "SE": "ST", "DK": "CO", "NO": "OL", "PL": "WA", "CA": "TO", "AU": "AX", "JP": "T",
    "HK": "HK", "IN": "NS",
}  # fmt: skip
_NEAR_CLOSE = Decimal("1.06")  # near enough to tell two listings apart


@dataclass(frozen=True, slots=True)
class Found:
    symbol: str = ""  # empty if no listing fits
    reason: str = ""  # why none does, or what is in doubt about the one that was taken


def read_choices(typed: Iterable[str]) -> dict[str, str]:
    """Return the reader's own answers, typed as MRK=MRK.DE, by the symbol, ISIN or name in capitals."""
    pairs = [text.rpartition("=") for text in typed]
    if wrong := [right for left, _, right in pairs if not left.strip()]:
        raise InputError(f"{quoted(wrong[0])} names only one side.", "Write --symbol MRK=MRK.DE, or ISIN=SYMBOL.")
    return {left.strip().upper(): read_symbol(right) for left, _, right in pairs}


def find_listings(
    market: Market, today: date, securities: Iterable[Security], chosen: Mapping[str, str], held: Collection[str] = ()
) -> dict[Security, Found]:
    """Return each security's listing. A source is asked only where the row leaves a doubt; `held` breaks a tie."""
    finder, wanted = _Finder(market, today, held), list(dict.fromkeys(securities))
    found = {one: Found(symbol) for one in wanted if (symbol := _chosen(one, chosen) or _as_written(one))}
    doubtful = [one for one in wanted if one not in found]
    finder.fetch(symbol for one in doubtful for symbol in finder.spellings(one))
    return found | {one: finder.find(one) for one in doubtful}


def _chosen(security: Security, chosen: Mapping[str, str]) -> str:
    keys = (security.isin, security.symbol, security.name.upper())
    return next((chosen[key] for key in keys if key in chosen), "")


def _as_written(security: Security) -> str:
    """Return the symbol, if the row names its market or nothing in the row points away from America."""
    if security.market is not None:
        return security.symbol
    if security.currency in ("", "USD") and security.isin.startswith("US"):
        return security.symbol
    is_american = security.currency == "USD" and not names.may_be_foreign_company(security.name)
    return security.symbol if not security.isin and (is_american or not (security.currency or security.name)) else ""


def _suffix(symbol: str) -> str:
    return symbol.partition(".")[2]


class _Finder:
    def __init__(self, market: Market, today: date, held: Collection[str]) -> None:
        self._market, self._today, self._held = market, today, held
        self._listings: dict[str, Instrument | None] = {}
        self._searches: dict[str, list[str]] = {}
        self._failure = ""  # after one, the source is asked no more

    def find(self, security: Security) -> Found:
        if security.isin and not security.name and (certain := self._search(security.isin)):
            security = replace(security, name=certain[0].name)
        same_code = [one for one in self.fetch(self.spellings(security)) if self._is_named(security, one)]
        if found := self._best(security, same_code):
            return found
        certain = self._search(security.isin)
        known_as = certain[0].name if certain else security.name
        named = self._by_name(security, known_as)
        return (
            self._best(security, [*certain, *named])
            or self._in_other_currency(security, certain, [*same_code, *named])
            or self._unconfirmed(security, [*same_code, *certain, *named])
        )

    def spellings(self, security: Security) -> list[str]:
        """Return the row's symbol on each market that it could be of."""
        held = [symbol for symbol in self._held if symbol.partition(".")[0] == security.symbol]
        suffixes = (*self._markets(security), "") if security.symbol else ()
        return [*held, *(read_symbol(f"{security.symbol}.{suffix}".rstrip(".")) for suffix in suffixes)]

    def fetch(self, symbols: Iterable[str]) -> list[Instrument]:
        """Return the listings among the symbols, with their currencies."""
        wanted = list(dict.fromkeys(symbols))
        new = [symbol for symbol in wanted if symbol not in self._listings]
        for start in range(0, len(new), QUOTES_PER_REQUEST):
            batch = new[start : start + QUOTES_PER_REQUEST]
            try:
                quotes = {} if self._failure else self._market.quotes(batch)
            except SourceError as error:
                quotes, self._failure = {}, str(error)
            self._listings |= {symbol: quotes[symbol].instrument if symbol in quotes else None for symbol in batch}
        return [listing for symbol in wanted if (listing := self._listings[symbol])]

    def _search(self, text: str) -> list[Instrument]:
        if text and text not in self._searches and not self._failure:
            try:
                self._searches[text] = [one.symbol for one in self._market.search(text) if one.kind != "other"]
            except SourceError as error:
                self._failure = str(error)
        return self.fetch(self._searches.get(text, ()))

    def _by_name(self, security: Security, name: str) -> list[Instrument]:
        """Return the listings of that name. A name alone cannot tell which of a company's kinds of share is meant."""
        found = [one for one in self._search(names.search_text(name)) if names.is_same_name(name, one.name)]
        if names.names_other_share(security.name):
            return [one for one in found if one.symbol.partition(".")[0] == security.symbol]
        return found

    def _markets(self, security: Security) -> list[str]:
        """Return the suffixes that the row points to, the likeliest first."""
        usual = MARKETS_OF.get(major_currency(security.currency), ())
        said = (security.market, "" if security.currency == "USD" else None, _HOME.get(security.isin[:2]))
        return [suffix for suffix in dict.fromkeys((*said, *usual)) if suffix is not None]

    def _is_named(self, security: Security, listing: Instrument) -> bool:
        if not security.name or security.name.upper() == security.symbol or listing.name == listing.symbol:
            return True
        return names.could_be(security.name, listing.name)

    def _best(self, security: Security, candidates: Sequence[Instrument]) -> Found | None:
        """Return the one candidate in the row's currency and near its price, or that there are several, or None."""
        order, currency = self._markets(security), major_currency(security.currency)
        ranked = sorted(
            (one for one in dict.fromkeys(candidates) if currency in ("", major_currency(one.currency))),
            key=lambda one: (one.symbol not in self._held, [*order, _suffix(one.symbol)].index(_suffix(one.symbol))),
        )
        distinct: list[Instrument] = []
        for one in ranked:
            if not any(_is_listed_twice(one, other) for other in distinct):
                distinct.append(one)
        distances = {one.symbol: self._distance(security, one) for one in distinct}
        fitting = [symbol for symbol, distance in distances.items() if (distance or 1) < FAR_FROM_CLOSE]
        near = [symbol for symbol in fitting if (distances[symbol] or FAR_FROM_CLOSE) < _NEAR_CLOSE]
        at_home = [symbol for symbol in fitting if _suffix(symbol) == _HOME.get(security.isin[:2])]
        for narrowed in (fitting, near, at_home, [symbol for symbol in fitting if symbol in self._held]):
            if len(narrowed) == 1:
                return Found(narrowed[0])
        return Found(reason=f"it could be any of {listed(fitting)}") if fitting else None

    def _distance(self, security: Security, listing: Instrument) -> Decimal | None:
        """Return the factor between the row's price and that day's close, if both are known."""
        if not (security.priced and security.priced[1]) or security.priced[0] > self._today:
            return None
        when, price = security.priced
        if not (close := close_on(self._market, listing.symbol, when, self._today)):
            return None
        ratios = [price / close, price * 100 / close] if listing.currency in MAJOR_UNITS else [price / close]
        if security.currency in MAJOR_UNITS and listing.currency not in MAJOR_UNITS:
            ratios = [price / 100 / close]
        return min(max(ratio, 1 / ratio) for ratio in ratios)

    def _in_other_currency(
        self, security: Security, certain: Sequence[Instrument], named: Sequence[Instrument]
    ) -> Found | None:
        """Return a listing that is surely of the same shares, which were bought in a currency that it is not in."""
        home = _HOME.get(security.isin[:2], "?") if security.isin else None

        def is_surely(listing: Instrument) -> bool:
            if home is None:
                both = names.is_american_company(security.name) and names.is_american_company(listing.name)
                return both and listing.symbol == security.symbol
            return _suffix(listing.symbol) == home

        currency = major_currency(security.currency)
        sure = [*certain[:1], *filter(is_surely, named)]
        others = list(dict.fromkeys(one.symbol for one in sure if currency not in ("", major_currency(one.currency))))
        return Found(others[0]) if len(others) == 1 or (others and certain) else None

    def _unconfirmed(self, security: Security, rejected: Sequence[Instrument]) -> Found:
        """Return the symbol on the market that the row itself points to, if no listing there contradicts the row."""
        home, currency = _HOME.get(security.isin[:2]), major_currency(security.currency)
        is_foreign = names.may_be_foreign_company(security.name)
        suffix = home if home in MARKETS_OF.get(currency, ()) else None
        if security.currency == "GBp" and not rejected:
            suffix = "L"
        elif self._failure and (currency or security.isin):
            suffix = None  # a later look-up could find another symbol, under which the shares would count again
        elif currency == "USD" or not (currency or security.isin):
            suffix = ""
        if security.symbol and suffix is not None:
            symbol = read_symbol(f"{security.symbol}.{suffix}".rstrip("."))
            if not (listing := self._listings.get(symbol)):
                return Found(symbol, f"not confirmed: {self._failure}" if self._failure else "")
            if not (security.isin or currency or is_foreign):
                return Found(symbol, f"it is {listing.name}, and the file calls it {quoted(security.name)}")
        if self._failure:
            return Found(reason=f"its listing could not be looked up: {self._failure}")
        said = [
            quoted(security.name) if security.symbol and security.name else "",
            security.isin,
            f"in {security.currency}" if currency else "",
            f"at {security.priced[1]} on {day(security.priced[0], year=True)}" if security.priced and rejected else "",
        ]
        namesake = self._listings.get(security.symbol)
        other = f"; {namesake.symbol} is {namesake.name}, in {namesake.currency}" if namesake else ""
        return Found(reason=f"no listing fits {' '.join(filter(None, said))}{other}")


def _is_listed_twice(one: Instrument, other: Instrument) -> bool:
    """Return whether they are one security on two markets. Two of one name on one market are kinds of share."""
    return _suffix(one.symbol) != _suffix(other.symbol) and names.is_same_name(one.name, other.name)
