"""The companies that a discovery chooses among: a sector's or an industry's, or those in a theme's news."""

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
from tickerbrief.research.themes import Theme
from tickerbrief.research.topics import SECTORS, SYNONYMS, topic_key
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
    theme: Theme | None = None  # None for a sector
    # For a word that names an industry, its members: any of a chip maker's news is about "chips".
    members: Mapping[str, frozenset[str]] = field(default_factory=dict)
    exchange: Exchange | None = None

    def on_topic(self, services: Services, company: Instrument, own: Sequence[Headline] = ()) -> tuple[Headline, ...]:
        """Return the headlines that may be the company's news on the topic: for a sector, all of them."""
        if not self.theme:
            return (*own, *self.headlines)
        granted = [word for word, symbols in self.members.items() if company.symbol in symbols]
        # Only those about it are matched, since each costs the model some time.
        stories = stories_of(company, (*own, *self.headlines), services.aliases.get(company.symbol, ()), services.now)
        titles = self.theme.matches([title for story in stories for title in story.titles], granted)
        return tuple(one for one in (*own, *self.headlines) if one.title in titles)

    def stories(self, services: Services, company: Instrument, own: Sequence[Headline] = ()) -> tuple[Story, ...]:
        headlines = self.on_topic(services, company, own)
        return stories_of(company, headlines, services.aliases.get(company.symbol, ()), services.now)


def pool_of(services: Services, topic: str) -> Pool:
    key, theme = topic_key(topic), Theme(services, topic)
    try:
        listed = companies_of(services, key)
        keys = {} if listed else {word: found for word in theme.words if (found := _industry_named(word))}
        industries = {word: companies_of(services, industry) for word, industry in keys.items()}
        near = [] if listed else [companies_of(services, industry) for industry in theme.industries()]
    except SourceError as error:
        raise TickerbriefError(f"Nothing can be discovered now: {str(error).rstrip('.')}.") from error
    if key in SECTORS and not listed:
        raise TickerbriefError(f"Nothing can be discovered now: the source lists no company in {topic}.")
    feeds = [services.news.search(query, _HEADLINES) for query in ([f"{topic} stocks"] if listed else theme.searches)]
    failure = next((feed.failure.rstrip(".") for feed in feeds if feed.failure), "")
    gaps = (Gap("", "news", f"the search for its news failed ({failure})"),) if failure else ()
    searched = tuple(dict.fromkeys(one for feed in feeds for one in feed.headlines))
    if listed:
        return Pool(_one_class_each(listed)[:QUOTES_PER_REQUEST], searched, gaps)

    # A search answers even nonsense with the day's headlines.
    since = services.now - timedelta(days=NEWS_DAYS)
    recent = [one for one in searched if one.published and one.published >= since]
    titles = theme.touches([one.title for one in recent])
    headlines = tuple(one for one in recent if one.title in titles)
    named, exchange, more = (
        companies_in(services, topic, [one.title for one in headlines]) if headlines else ([], None, [])
    )
    members = {word: frozenset(one.symbol for one in companies) for word, companies in industries.items()}
    largest = [one for companies in (*industries.values(), *near) for one in companies[:_LARGEST_OF_AN_INDUSTRY]]
    pool = Pool((), headlines, (*gaps, *more), theme, members, exchange)
    companies = _one_class_each([*(one for one in named if pool.stories(services, one)), *largest])
    return replace(pool, companies=companies[:QUOTES_PER_REQUEST])


def _industry_named(word: str) -> str | None:
    return SYNONYMS.get(word) or SYNONYMS.get(f"{word}s")


def _one_class_each(companies: Iterable[Instrument]) -> list[Instrument]:
    first: dict[str, Instrument] = {}
    for company in companies:
        first.setdefault(short_name(company), company)
    return list({company.symbol: company for company in first.values()}.values())
