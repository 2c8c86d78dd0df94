"""A company's description, analysts' consensus and results against estimates."""

from datetime import timedelta

from tickerbrief.domain.company import CompanyFacts
from tickerbrief.domain.market import Instrument
from tickerbrief.services.bundle import Services
from tickerbrief.sources.freshness import fresh_answers
from tickerbrief.store import answers


def company_facts(services: Services, instrument: Instrument) -> CompanyFacts:
    """Return a stock's facts, which are reused for as long as news is. Raises SourceError."""
    db, kind, symbol = services.workspace.db, f"{services.market.lookup_source} company", instrument.symbol
    lifetime = timedelta(hours=services.workspace.settings.cache.freshness_hours)
    kept = fresh_answers(db, kind, [symbol], CompanyFacts, services.now, lifetime)
    if symbol not in kept:
        kept[symbol] = services.market.company(instrument)
        answers.put(db, kind, kept, services.now)
    return kept[symbol]
