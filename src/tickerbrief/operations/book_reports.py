"""How the book has done, and what it holds through funds."""

from tickerbrief.operations.book import DIVIDEND
from tickerbrief.operations.registry import Operation
from tickerbrief.portfolio.book_performance import add_dividends, book_performance
from tickerbrief.portfolio.exposure import book_exposure
from tickerbrief.portfolio.pages import write_exposure_page, write_performance_page
from tickerbrief.portfolio.report_documents import exposure_document, performance_document

PERFORMANCE = Operation(
    "book_performance", book_performance, performance_document, publish=write_performance_page, tool="reads"
)
EXPOSURE = Operation("book_exposure", book_exposure, exposure_document, publish=write_exposure_page, tool="reads")
ADD_DIVIDENDS = Operation(
    "book_add_dividends", add_dividends, DIVIDEND.document, publish=DIVIDEND.publish, tool="writes"
)
