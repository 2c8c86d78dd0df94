"""What a scan is compared with: for each symbol in turn, yfinance's history and info, and a news search.

benchmarks.scan runs this against the fakes.
"""

import os
import sys
from contextlib import suppress

import yfinance
from ddgs import DDGS
from ddgs.exceptions import DDGSException

from tests.fakes.duckduckgo import routed_to

if __name__ == "__main__":
    yfinance.set_tz_cache_location(os.environ["PLAIN_LOOP_CACHE"])
    with routed_to(os.environ["FAKE_DUCKDUCKGO_URL"]):
        for symbol in sys.argv[1:]:
            listing = yfinance.Ticker(symbol)
            print(symbol, len(listing.history(period="2y")), len(listing.info))
            with suppress(DDGSException):  # which is how it says that it found nothing
                DDGS().news(f"{symbol} stock", backend="duckduckgo")
