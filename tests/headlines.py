"""Fictional companies and their headlines, for the tests of news."""

from datetime import UTC, datetime, timedelta

from tickerbrief.domain.market import Instrument
from tickerbrief.domain.news import Filing, Headline
from tickerbrief.news.stories import NewsSubject, sift

NOW = datetime(2026, 2, 27, 12, tzinfo=UTC)


def listing(symbol, name, kind="stock"):
    return Instrument(symbol, name, kind, "USD")


ACME = listing("ACME", "Acme Robotics, Inc.")


def headline(title, publisher=None, hours_ago=2):
    """With no publisher given, each title has its own."""
    published = None if hours_ago is None else NOW - timedelta(hours=hours_ago)
    return Headline(title, f"https://news.example/{len(title)}", publisher or f"Desk of {title}", published)


def sifted(*items, of=ACME, aliases=(), told=(), **options):
    headlines = [headline(item) if isinstance(item, str) else item for item in items]
    return sift(NewsSubject(of, aliases, **options), headlines, since=NOW - timedelta(days=3), now=NOW, told=told)


def stories(*items, **options):
    return sifted(*items, **options).stories


def filing(form="8-K", items="", days_ago=0, accession=None):
    accession = accession or f"{form}-{items}-{days_ago}"
    filed = NOW.date() - timedelta(days_ago)
    return Filing(form, tuple(items.split()), f"https://filings.example/{accession}", accession, filed)
