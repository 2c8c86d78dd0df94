"""Which tickers are worth a request. Scanning a session again makes the same choices, and so finds them cached."""

from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime, timedelta
from itertools import islice
from math import ceil

from tickerbrief.analysis.catalogue import CATALOGUE, Inputs
from tickerbrief.analysis.dividends import LARGE_DIVIDEND
from tickerbrief.analysis.rules import metrics_in, parse_rule, price_levels
from tickerbrief.analysis.signals import UNUSUAL_VOLUME_RATIO, has_signal_of_a_fall
from tickerbrief.domain.digest import MAX_CARDS
from tickerbrief.domain.market import Instrument, Snapshot
from tickerbrief.domain.settings import ScanSettings
from tickerbrief.domain.watchlist import SHORT_LIST, Watchlist
from tickerbrief.scanner.movers import movers
from tickerbrief.scanner.record import ScanRecord
from tickerbrief.scanner.select import SHORTLIST, Selection
from tickerbrief.sources.market import awaits_results, needs_profile

_FIRST_PROFILES, _DAILY_PROFILES = 40, 5
_HOLDINGS_CHARTED, _FALLS_CHARTED, _VOLUMES_CHARTED = 50, 10, 10
_NEAR_MISS = 0.8 * UNUSUAL_VOLUME_RATIO
BEYOND_CLOSES = frozenset(("volume", "average_volume", "volume_ratio", "high_52w", "low_52w", "atr_14"))
_OTHER_STANCES = 30
_NEVER = datetime.min.replace(tzinfo=UTC)


def for_closes(watchlist: Watchlist, held: Sequence[str], *, public: bool) -> set[str]:
    """Return the tickers that can wait for their first chart: not the benchmark, a holding, or one whose rule needs it.

    In a public folder none can, since the facts that a ticker has would show that it is one of those.
    """

    def needs_chart(rule: str) -> bool:  # a level must be told of a split
        return bool(price_levels(parse_rule(rule)) or BEYOND_CLOSES.intersection(metrics_in(parse_rule(rule))))

    waiting = {entry.symbol for entry in watchlist.tickers if not any(map(needs_chart, watchlist.rules_for(entry)))}
    return set() if public else waiting - {watchlist.benchmark, *held}


def news_budget(record: ScanRecord, settings: ScanSettings, spare_requests: int, market: int) -> tuple[int, int]:
    """Return how many tickers get news, and how many of the `market` symbols do. A budget that was set holds both."""
    budget, listed = settings.news_budget, len(_with_prices(record))
    if "news_budget" in settings.model_fields_set:
        market = min(market, max(budget - listed, budget // 10))
        return budget - market, market
    if listed <= SHORT_LIST:  # even on a first scan, whose charts use up the burst
        return listed, market
    if record.news:  # this session's issued scan made the choice
        return max(budget, len(record.news)), market
    # What is spare depends on the holdings, which a public folder must not give away.
    return max(budget, 0 if record.public else spare_requests - market), market


def for_news(
    record: ScanRecord, moved: Sequence[str], last_checked: Mapping[str, datetime], budget: int, fresh: timedelta
) -> list[Instrument]:
    """Return the first of `moved`, holdings and tripwires, the rest of `moved`, then the longest unread.

    After the cards, holdings and tripwires are sure of a quarter of the budget, and so is the rest of the list.
    """
    listings = _with_prices(record)
    ranked = [symbol for symbol in moved if symbol in listings]
    places = {symbol: place for place, symbol in enumerate(ranked)}
    watched = {entry.symbol for entry in record.watchlist.tickers if record.watchlist.tripwires_for(entry)}

    def turn(symbol: str) -> tuple[date, bool, datetime, int]:
        """Among those that have waited as long, a scan of the same session takes the ones that it took before."""
        checked = last_checked.get(symbol, _NEVER)
        due = symbol not in record.news and record.now - checked >= fresh
        waited = record.memory.of(symbol).news_until or date.min
        return waited, due, checked if due else _NEVER, -places.get(symbol, len(places))

    first = ranked[: min(SHORTLIST, budget // 2)]
    waiting = sorted((symbol for symbol in listings if symbol not in first), key=turn)
    favoured = [symbol for symbol in waiting if symbol in watched or symbol in record.book.quantities]
    others = [symbol for symbol in waiting if symbol not in watched and symbol not in record.book.quantities]
    share = ceil(budget / 4) if budget > 1 else 0
    sure = (*ranked[:MAX_CARDS], *favoured[:share], *others[:share])
    chosen = dict.fromkeys((*sure, *ranked[:SHORTLIST], *favoured, *ranked, *others))
    return [listings[symbol] for symbol in islice(chosen, budget)]


def _with_prices(record: ScanRecord) -> dict[str, Instrument]:
    return {each.symbol: each.instrument for each in record.listed if each.instrument and each.bars}


def for_dividends(record: ScanRecord, flagged: Sequence[str]) -> list[Snapshot]:
    """Return those whose last session could be misread for want of a dividend, which a bar from a quote never has.

    They are holdings, and beyond the shortlist, tickers whose fall raised a signal. The largest falls come first.
    """
    changes = {
        symbol: round(float(each.bars.close[-1] / each.bars.close[-2]) - 1, 4)
        for symbol, each in record.snapshots.items()
        if each.status == "ok" and each.bars and len(each.bars) > 1
    }
    ordered = [record.snapshots[symbol] for symbol in sorted(changes, key=changes.__getitem__)]
    held = [
        each for each in ordered if each.symbol in record.book.quantities and (changes[each.symbol] < 0 or _pays(each))
    ]
    others, beyond_shortlist = set(record.watchlist.symbols) - set(flagged[:SHORTLIST]), set(flagged[SHORTLIST:])

    def may_be_misread(snapshot: Snapshot) -> bool:
        change = changes[snapshot.symbol]
        if snapshot.symbol in beyond_shortlist:
            return change < 0 and _pays(snapshot)
        return change < (0 if _pays(snapshot) else -LARGE_DIVIDEND) and has_signal_of_a_fall(Inputs(snapshot))

    misread = (each for each in ordered if each.symbol in others and may_be_misread(each))
    return [*held[:_HOLDINGS_CHARTED], *islice(misread, _FALLS_CHARTED)]


def _pays(snapshot: Snapshot) -> bool:
    return bool((snapshot.quote and snapshot.quote.dividend_yield) or (snapshot.bars and snapshot.bars.dividend.any()))


def for_volume(record: ScanRecord, selection: Selection) -> list[Snapshot]:
    """Return a few beyond the shortlist whose volume signal only a chart can settle, the busiest first.

    A quote's volume runs up to a fifth low, and closes alone have no average to hold it against.
    """
    unsettled, spent = {}, 0
    for symbol, found in selection.measured.items():
        bars, quote = found.snapshot.bars, found.snapshot.quote
        if found.snapshot.status != "ok" or not bars or symbol in selection.shortlist:
            continue
        ratio = fact.value if (fact := found.facts.get("volume_ratio")) else 0
        hint = float(bars.volume[-1]) / quote.average_volume if quote and quote.average_volume else 0
        if not bars.provisional[-1]:
            spent += ratio >= _NEAR_MISS or hint >= _NEAR_MISS
        elif bars.closes_only and hint >= _NEAR_MISS:
            unsettled[symbol] = hint
        elif _NEAR_MISS <= ratio < UNUSUAL_VOLUME_RATIO:
            unsettled[symbol] = ratio
    busiest = sorted(unsettled, key=lambda symbol: -unsettled[symbol])
    return [record.snapshots[symbol] for symbol in busiest[: max(0, _VOLUMES_CHARTED - spent)]]


def for_profiles(record: ScanRecord) -> list[Snapshot]:
    """Return those due a profile beside the shortlist: for a rule, then a few a day: results, movers, holdings."""
    current = [each for each in record.listed if each.status == "ok"]
    ruled = {
        entry.symbol
        for entry in record.watchlist.tickers
        for rule in record.watchlist.rules_for(entry)
        if any(CATALOGUE[metric].origin == "profile" for metric in metrics_in(parse_rule(rule)))
    }

    def fetched(snapshot: Snapshot) -> datetime:
        return snapshot.profile.provenance.fetched_at if snapshot.profile else _NEVER

    moved = {symbol: rank for rank, symbol in enumerate(movers(record)) if not record.snapshots[symbol].profile}

    def place(snapshot: Snapshot) -> tuple[bool, bool, int, bool, datetime]:
        symbol, reported = snapshot.symbol, awaits_results(snapshot, record.now)
        rank = moved.get(symbol, len(current))
        return symbol not in ruled, not reported, rank, not record.ranks_as_held(symbol), fetched(snapshot)

    allowed = _DAILY_PROFILES if record.memory.tickers and not ruled else _FIRST_PROFILES
    spent = sum(
        fetched(each).date() > record.session or record.now - fetched(each) < timedelta(hours=12) for each in current
    )
    return sorted((each for each in current if needs_profile(each, record.now)), key=place)[: max(0, allowed - spent)]


def for_stances(record: ScanRecord, attention: Sequence[str]) -> list[str]:
    """Return the cards and holdings, and some of the others in rotation."""
    current = [each.symbol for each in record.listed if each.status == "ok"]
    first = {*attention[:MAX_CARDS], *record.book.symbols}
    others = [symbol for symbol in current if symbol not in first]
    start = record.session.toordinal() * _OTHER_STANCES % max(1, len(others))
    return [symbol for symbol in current if symbol in first] + (others[start:] + others[:start])[:_OTHER_STANCES]
