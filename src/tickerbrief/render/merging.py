"""What one message tells: digests that were never delivered folded into the latest, or only an update."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from tickerbrief.domain import figures
from tickerbrief.domain.digest import Digest, DigestSection, Line, TickerReport

T = TypeVar("T")


def to_tell(digests: Sequence[Digest], update: Sequence[str] = ()) -> Digest:
    """Return one list's digests, given oldest first, as one. `update` names the symbols of a short update."""
    digest = _merged(digests) if len(digests) > 1 else digests[0]
    if not update:
        return digest
    digest = _only(digest, update, digest.sections())
    subject = "Update: " + (_reasons(digest.needing_a_look) or f"news on {figures.listed(list(update), 3)}")
    return replace(digest, subject=subject, market="", market_why=None, holdings=None)


def one_per_session(owed: Sequence[tuple[Digest, tuple[str, ...]]]) -> tuple[list[Digest], tuple[str, ...]]:
    """Return one digest for each session, and the symbols to keep to if updates are all that is owed."""
    # A session scanned again keeps its digest whole, so its latest has all that the earlier ones had.
    latest = {digest.session: _with_owed_lines(digest, [each for each, _ in owed]) for digest, _ in owed}
    whole = {digest.session for digest, symbols in owed if not symbols}
    updated = tuple(dict.fromkeys(symbol for _, symbols in owed for symbol in symbols))
    if not whole:
        return list(latest.values()), updated
    digests = []
    for session, digest in latest.items():
        # The rest of an updated digest has been delivered. Sections that are never folded in stay current.
        told = {name: section for name, section in digest.sections().items() if section.merge != "latest"}
        digests.append(digest if session in whole else _only(digest, updated, told))
    return digests, ()


def _with_owed_lines(digest: Digest, owed: Sequence[Digest]) -> Digest:
    """Return the digest with each line new that was new in an undelivered digest of its session."""
    sections: dict[str, Any] = {}
    for name in digest.sections():
        new = {line for each in owed if each.session == digest.session for line in getattr(each, name) if line.new}
        sections[name] = tuple(
            again if (again := replace(line, new=True)) in new else line for line in getattr(digest, name)
        )
    return replace(digest, **sections)


def _only(digest: Digest, symbols: Sequence[str], sections: Mapping[str, DigestSection]) -> Digest:
    """Return the digest with its attention, and these sections, cut down to an update on the symbols."""
    kept: dict[str, Any] = {
        name: tuple(line for line in getattr(digest, name) if section.in_update and line.new and line.symbol in symbols)
        for name, section in sections.items()
    }
    return replace(
        digest, attention=tuple(symbol for symbol in digest.attention if symbol in symbols), with_the_market=(), **kept
    )


def _merged(digests: Sequence[Digest]) -> Digest:
    latest, *earlier = newest_first = digests[::-1]
    tickers = {ticker.symbol: ticker for ticker in latest.tickers}
    for digest in earlier:
        for ticker in digest.tickers:
            if ticker.symbol in tickers or ticker.symbol in digest.attention:
                tickers[ticker.symbol] = _with_earlier(tickers.get(ticker.symbol, ticker), ticker, digest)
    attention = tuple(dict.fromkeys(symbol for digest in newest_first for symbol in digest.attention))
    sections: dict[str, Any] = {
        name: _merged_lines(name, section, newest_first, attention) for name, section in latest.sections().items()
    }
    merged = replace(
        latest,
        tickers=tuple(tickers.values()),
        attention=attention,
        with_the_market=tuple(
            symbol for symbol in latest.with_the_market if all(symbol not in each.attention for each in earlier)
        ),
        trust=f"{latest.trust.rstrip('.')}. Includes {figures.count(len(earlier), 'earlier digest')} not delivered.",
        **sections,
    )
    if merged.attention == latest.attention:
        return merged
    total = len(merged.attention)
    opening = f"{total:,} {'needs' if total == 1 else 'need'} a look since {figures.day(digests[0].session)}"
    return replace(merged, subject=f"{opening}: {_reasons(merged.needing_a_look)}")


def _with_earlier(now: TickerReport, then: TickerReport, digest: Digest) -> TickerReport:
    """Return today's report, with whatever was new in the earlier one still new."""
    when = figures.day(digest.session)
    signals = _still_new(now.signals, then.signals, lambda signal: (signal.key, signal.day), lambda signal: signal.new)
    pressing = any(signal.new and signal.needs_a_look for signal in now.signals) and now is not then
    stories = _still_new(now.stories, then.stories, lambda story: story.title, lambda story: story.new)
    dated = then.headline if " on " in then.headline else f"{then.headline} on {when}"
    # The stories of the day that needed the look come first.
    that_day = [story.title for story in then.stories if story.new and then.headline and not pressing]
    return replace(
        now,
        signals=tuple(sorted(signals, key=lambda signal: not signal.needs_a_look)),
        stories=tuple(sorted(stories, key=lambda story: [*that_day, story.title].index(story.title))),
        filings=_still_new(now.filings, then.filings, lambda filing: filing.accession, lambda filing: filing.new),
        headline=now.headline if pressing or not then.headline else dated,
        move=now.move if pressing else then.move,
        summary=now.summary or then.summary,
        why=now.why if pressing or not then.headline else then.why,
        five_day_why=now.five_day_why if pressing or not then.headline else then.five_day_why,
        why_quote=now.why_quote if pressing or not then.headline else then.why_quote,
        results=now.results or then.results,
    )


def _still_new(
    now: Iterable[T], then: Iterable[T], identity: Callable[[T], Hashable], is_new: Callable[[T], bool]
) -> tuple[T, ...]:
    items = {identity(item): item for item in now}
    return tuple((items | {identity(item): item for item in then if is_new(item)}).values())


def _merged_lines(
    name: str, section: DigestSection, newest_first: Sequence[Digest], flagged: Sequence[str]
) -> tuple[Line, ...]:
    lines = list(getattr(newest_first[0], name))
    for digest in () if section.merge == "latest" else newest_first[1:]:
        lines += [replace(line, text=f"{figures.day(digest.session)}: {line.text}") for line in getattr(digest, name)]
    return tuple(line for line in lines if section.merge != "dated_unless_flagged" or line.symbol not in flagged)


def _reasons(tickers: Sequence[TickerReport]) -> str:
    return figures.listed([f"{ticker.symbol} {ticker.headline}".strip() for ticker in tickers], 3)
