"""Trying a tripwire on the news that is stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from itertools import islice

from tickerbrief.domain import figures
from tickerbrief.domain.document import Document, Item, Table
from tickerbrief.domain.errors import InputError
from tickerbrief.domain.watchlist import Watchlist
from tickerbrief.news.stories import NewsSubject, sift
from tickerbrief.news.tripwires import Case, judge
from tickerbrief.operations.registry import Operation
from tickerbrief.services.bundle import Services
from tickerbrief.store.headlines import headlines_of
from tickerbrief.workspace.home import Workspace
from tickerbrief.workspace.symbols import read_symbol
from tickerbrief.workspace.watchlists import each_watchlist

_LONGEST_PHRASE = 2_000  # as in a watchlist
_MOST_TICKERS, _MOST_SHOWN = 10, 5
_EVER = datetime(1970, 1, 1, tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class Caught:
    day: date
    title: str
    url: str
    judged_by: str


@dataclass(frozen=True, slots=True)
class TriedPhrase:
    phrase: str
    symbol: str
    stories: int  # how many it was held against
    since: date  # the day of the oldest stored headline
    hits: tuple[Caught, ...]  # newest first
    notices: tuple[str, ...]


def try_phrase(services: Services, phrase: str, symbol: str) -> TriedPhrase:
    """Return the stored stories that would have set off a tripwire. Raises InputError if the symbol has no news."""
    workspace, phrase = services.workspace, " ".join(phrase.split())
    if not 0 < len(phrase) <= _LONGEST_PHRASE:
        raise InputError(f"A phrase must have from 1 to {_LONGEST_PHRASE:,} characters.")
    symbol = read_symbol(symbol)
    if not (headlines := headlines_of(workspace.db, symbol, _EVER)):
        raise InputError(f"No news of {symbol} is stored.", "Put it on a watchlist, and run: tickerbrief scan")
    snapshot = services.market.snapshots([symbol])[symbol]
    if not (listing := snapshot.instrument):
        raise InputError(f"The name of {symbol} is not known: {snapshot.reason}.")
    aliases = (*_own_aliases(workspace, symbol), *services.aliases.get(symbol, ()))
    subject, now = (
        NewsSubject(listing, aliases, snapshot.profile.holdings if snapshot.profile else ()),
        workspace.clock(),
    )
    stories = sift(subject, headlines, since=_EVER, now=now).stories
    case = Case(listing, [phrase], stories, aliases=aliases)
    verdicts = judge(workspace, services.entailment, [case], services.deadline).verdicts[symbol]
    days = {each.title: each.published.astimezone(now.tzinfo).date() for each in headlines if each.published}
    hits = [Caught(days[hit.title], hit.title, hit.url, hit.judged_by) for hit in verdicts.hits]
    notices = [f"The {gap.reason}." for gap in verdicts.gaps]
    notices += [f"It fell back to word match: {verdicts.words_only}."] * bool(verdicts.words_only)
    hits.sort(key=lambda hit: hit.day, reverse=True)
    return TriedPhrase(phrase, symbol, len(stories), min(days.values()), tuple(hits), tuple(notices))


def try_on_list(services: Services, phrase: str, symbols: Sequence[str]) -> list[TriedPhrase]:
    """Return the trial on each of the first symbols that have stored news. Raises InputError if none has."""
    db = services.workspace.db
    with_news = islice((symbol for symbol in symbols if headlines_of(db, symbol, _EVER)), _MOST_TICKERS)
    if tried := [try_phrase(services, phrase, symbol) for symbol in with_news]:
        return tried
    raise InputError("No news is stored yet, so this cannot be tried until the next scan.")


def _own_aliases(workspace: Workspace, symbol: str) -> list[str]:
    lists = (each for _, each in each_watchlist(workspace) if isinstance(each, Watchlist))
    return [alias for each in lists for entry in each.tickers if entry.symbol == symbol for alias in entry.aliases]


def _document(tried: TriedPhrase) -> Document:
    among = f"{figures.count(tried.stories, 'story', 'stories')} on {tried.symbol} since {figures.day(tried.since)}"
    rows = [(figures.day(hit.day), hit.title, hit.judged_by) for hit in tried.hits]
    return Document(
        lead=f"“{tried.phrase}” would have caught {len(rows) or 'none'} of {among}.",
        blocks=[Table(("Day", "Headline", "Judged by"), rows)] if rows else [],
        warnings=tried.notices,
    )


def _list_document(trials: list[TriedPhrase]) -> Document:
    hits = sorted(((hit, one.symbol) for one in trials for hit in one.hits), key=lambda pair: pair[0].day, reverse=True)
    stories = figures.count(sum(one.stories for one in trials), "story", "stories")
    among = f"{stories} on {figures.listed([one.symbol for one in trials], 3)}"
    since = figures.day(min(one.since for one in trials))
    return Document(
        lead=f"“{trials[0].phrase}” would have caught {len(hits) or 'none'} of {among} since {since}.",
        blocks=[Item(f"{symbol}: {hit.title}", figures.day(hit.day), hit.url) for hit, symbol in hits[:_MOST_SHOWN]],
        warnings=list(dict.fromkeys(notice for one in trials for notice in one.notices)),
    )


TRY = Operation("watchlist_try", try_phrase, _document)
TRY_ON_LIST = Operation("watchlist_try_on_list", try_on_list, _list_document)
