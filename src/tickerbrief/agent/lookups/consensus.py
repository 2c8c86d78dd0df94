"""What analysts say of a stock. It is a fact about analysts, and is shown as theirs."""

from dataclasses import dataclass
from typing import Literal

from tickerbrief.agent.tools import Ticker
from tickerbrief.domain.company import Consensus
from tickerbrief.domain.document import Document
from tickerbrief.domain.errors import SourceError, TickerbriefError
from tickerbrief.research.background import consensus_text
from tickerbrief.services.bundle import Services
from tickerbrief.services.company import company_facts
from tickerbrief.services.tickers import fetch_listing


@dataclass(frozen=True, slots=True)
class AnalystView:
    symbol: str
    name: str
    consensus: Consensus | None  # None if the source has none
    text: str  # with its source and date
    kind: Literal["consensus"] = "consensus"


def get_analyst_consensus(services: Services, ticker: Ticker) -> AnalystView:
    """Analysts' average rating and price targets for a stock. They are the analysts' opinions."""
    listing, snapshot = fetch_listing(services, ticker)
    try:
        company = company_facts(services, listing)
    except SourceError as error:
        raise TickerbriefError(f"Analysts' views are unavailable: {str(error).rstrip('.')}.") from error
    text = consensus_text(company, snapshot) or "No analysts' rating or price target is known."
    return AnalystView(listing.symbol, listing.name, company.consensus, text)


def consensus_document(view: AnalystView) -> Document:
    return Document(lead=f"{view.name} ({view.symbol}): {view.text}")
