"""Headlines and filings as fetched, and the stories made of them."""

from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Literal

from tickerbrief.domain.market import Provenance
from tickerbrief.domain.sources import is_personal

Scope = Literal["company", "sector", "market"]
Weight = Literal["serious", "notable", "routine"]


@dataclass(frozen=True, slots=True)
class Headline:
    title: str
    url: str  # http(s), or empty
    publisher: str
    published: datetime | None
    summary: str = ""  # the publisher's own, if the source gives one
    personal: bool = False  # its source forbids sharing it, or anything made from it


@dataclass(frozen=True, slots=True)
class NewsFeed:
    """One news look-up. With a `failure`, news is unavailable, which is not the same as none."""

    headlines: tuple[Headline, ...] = ()
    provenance: Provenance | None = None
    failure: str = ""
    unread: tuple[datetime, datetime] | None = None  # a span since the last check that the source no longer lists

    def shareable(self) -> "NewsFeed":
        """Return it without what a source for personal use gave. If it alone made the check, there was none."""
        headlines = tuple(each for each in self.headlines if not each.personal)
        if not (origin := self.provenance):
            return replace(self, headlines=headlines)
        if others := [name for name in origin.source.split(", ") if not is_personal(name)]:
            return replace(self, headlines=headlines, provenance=replace(origin, source=", ".join(others)))
        return NewsFeed(headlines, failure="its source may not be published")


@dataclass(frozen=True, slots=True)
class Story:
    """One event, under its best headline."""

    title: str
    url: str
    publisher: str
    published: datetime
    new: bool
    kind: str  # the kind of event, such as "results" or "ceo_change"; "opinion" when nothing happened
    sources: int = 1  # distinct publishers
    also: tuple[str, ...] = ()  # the other titles folded into it
    tone: Literal["positive", "negative", "neutral"] | None = None
    hearsay: int = 0  # for a serious kind, how many of the sources only speculate, comment or look back
    summary: str = ""  # the publisher's own
    importance: float = 0  # by its kind, its publishers and its age; the same scale for every ticker
    first_published: datetime | None = None  # of any of its titles

    @property
    def titles(self) -> tuple[str, ...]:
        return (self.title, *self.also)


@dataclass(frozen=True, slots=True)
class Why:
    """The headline that best tells the cause of a move. It is the publisher's claim."""

    scope: Scope
    title: str
    url: str
    publisher: str
    published: datetime


@dataclass(frozen=True, slots=True)
class KeptHeadline:
    """What became of a headline that was not dropped."""

    symbol: str
    title: str
    fate: str
    into: str = ""  # the title of the story that it was folded into


@dataclass(frozen=True, slots=True)
class Dropped:
    symbol: str
    title: str
    reason: Literal["off topic", "old", "undated"]


@dataclass(frozen=True, slots=True)
class Filing:
    form: str
    items: tuple[str, ...]
    url: str
    accession: str
    filed: date
    new: bool = True
    text: str = ""  # in plain words
    weight: Weight = "routine"


@dataclass(frozen=True, slots=True)
class FilingFeed:
    filings: tuple[Filing, ...] = ()
    provenance: Provenance | None = None
    failure: str = ""
