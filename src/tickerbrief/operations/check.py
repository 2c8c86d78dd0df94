"""Checking a text against one listing's latest session, for `check` and the MCP server."""

from dataclasses import dataclass
from datetime import date

from tickerbrief.agent.tools import Ticker
from tickerbrief.domain.errors import InputError
from tickerbrief.operations.registry import Operation
from tickerbrief.services.bundle import Services
from tickerbrief.services.tickers import fetch_priced_ticker
from tickerbrief.verify.claims.checking import CheckedSentence, check_text

LONGEST_TEXT = 200_000


@dataclass(frozen=True, slots=True)
class Check:
    """A text's sentences, checked against one listing's session."""

    symbol: str
    session: date
    sentences: tuple[CheckedSentence, ...]


def check_claims(services: Services, text: str, ticker: Ticker) -> Check:
    """Marks each sentence on one ticker as verified, contradicted, unverifiable or no_claim, with the right values."""
    if len(text) > LONGEST_TEXT:
        raise InputError(f"The text is over the limit of {LONGEST_TEXT:,} characters.", "Check it in parts.")
    if not text.strip():
        raise InputError("There is no text to check.", "Give a report as plain text or Markdown.")
    inputs = fetch_priced_ticker(services, ticker)
    return Check(inputs.snapshot.symbol, inputs.bars.day(-1), check_text(text, inputs))


CHECK_CLAIMS = Operation("check_claims", check_claims, tool="reads")
