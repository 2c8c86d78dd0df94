"""The companies that a discovery chooses among: a sector's or an industry's, or those in a theme's news."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta

from tickerbrief.domain.errors import SourceError, TickerbriefError
from tickerbrief.domain.judgement import Exchange
from tickerbrief.domain.market import Gap, Instrument
from tickerbrief.domain.news import Headline, Story
from tickerbrief.research.discovery import NEWS_DAYS, stories_of
from tickerbrief.research.evidence import companies_of
from tickerbrief.research.theme_companies import companies_in
from tickerbrief.research.topics import FILLER, SECTORS, SYNONYMS, as_in_headlines, topic_key
from tickerbrief.services.bundle import Services
from tickerbrief.sources.interfaces import QUOTES_PER_REQUEST
from tickerbrief.text.company_names import short_name

_HEADLINES = 50
_LARGEST_OF_AN_INDUSTRY = 12


@dataclass(frozen=True, slots=True)
class Pool:
    companies: Sequence[Instrument]
    headlines: tuple[Headline, ...]  # from the search for the topic
    gaps: tuple[Gap, ...] = ()
    theme: tuple[str, ...] = ()  # its words; none for a sector
    # For a word that names an industry, its members: any of a chip maker's news is about "chips".
    members: Mapping[str, frozenset[str]] = field(default_factory=dict)
    exchange: Exchange | None = None

    def on_topic(self, company: Instrument, own: Sequence[Headline] = ()) -> tuple[Headline, ...]:
        """Return the headlines that hold a theme's words: all of two, or all but one of more."""
        wanted = {word for word in self.theme if company.symbol not in self.members.get(word, ())}
        spared = len(self.theme) > 2 and len(wanted) > 1
        return tuple(one for one in (*own, *self.headlines) if len(wanted - _held(self.theme, one.title)) <= spared)

    def stories(self, services: Services, company: Instrument, own: Sequence[Headline] = ()) -> tuple[Story, ...]:
        return stories_of(company, self.on_topic(company, own), services.aliases.get(company.symbol, ()), services.now)


def pool_of(services: Services, topic: str) -> Pool:
    key, short = topic_key(topic), as_in_headlines(topic)
    words = _words(short if short in topic else topic)  # initials are matched by `_held`
    theme = tuple(word for word in words if word not in _words(" ".join(FILLER))) or words
    try:
        listed = companies_of(services, key)
        keys = {} if listed else {word: found for word in theme if (found := _industry_named(word))}
        industries = {word: companies_of(services, industry) for word, industry in keys.items()}
    except SourceError as error:
        raise TickerbriefError(f"Nothing can be discovered now: {str(error).rstrip('.')}.") from error
    if key in SECTORS and not listed:
        raise TickerbriefError(f"Nothing can be discovered now: the source lists no company in {topic}.")
    news = services.news.search(f"{topic} stocks" if listed else short, _HEADLINES)
    gaps = (Gap("", "news", f"the search for its news failed ({news.failure.rstrip('.')})"),) if news.failure else ()
    if listed:
        return Pool(_one_class_each(listed)[:QUOTES_PER_REQUEST], news.headlines, gaps)

    # A search answers even nonsense with the day's headlines.
    since = services.now - timedelta(days=NEWS_DAYS)
    recent = (one for one in news.headlines if one.published and one.published >= since)
    headlines = tuple(one for one in recent if _held(theme, one.title))
    named, exchange, more = (
        companies_in(services, topic, [one.title for one in headlines]) if headlines else ([], None, [])
    )
    members = {word: frozenset(one.symbol for one in companies) for word, companies in industries.items()}
    largest = [one for companies in industries.values() for one in companies[:_LARGEST_OF_AN_INDUSTRY]]
    pool = Pool((), headlines, (*gaps, *more), theme, members, exchange)
    return replace(pool, companies=_one_class_each([*(one for one in named if pool.stories(services, one)), *largest]))


def _words(text: str) -> tuple[str, ...]:
    """Return the words in the singular."""
    return tuple(word.removesuffix("s") or word for word in re.findall(r"\w+", text.lower()))


def _held(theme: Sequence[str], title: str) -> set[str]:
    """Return the theme's words that a title holds. Initials, such as EV or AI, stand for two or three in a row."""
    held, capitals = set(theme) & set(_words(title)), re.findall(r"\b([A-Z]{2,3})s?\b", title)
    runs = (theme[start : start + size] for size in (2, 3) for start in range(len(theme) - size + 1))
    return held.union(*(run for run in runs if "".join(word[0] for word in run).upper() in capitals))


def _industry_named(word: str) -> str | None:
    return SYNONYMS.get(word) or SYNONYMS.get(f"{word}s")


def _one_class_each(companies: Iterable[Instrument]) -> list[Instrument]:
    first: dict[str, Instrument] = {}
    for company in companies:
        first.setdefault(short_name(company), company)
    return list({company.symbol: company for company in first.values()}.values())
