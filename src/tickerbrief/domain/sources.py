"""What the reader calls each source of data, and whose data may not be published."""

_TITLES = {
    "yahoo": "Yahoo Finance",
    "alpaca": "Alpaca",
    "finnhub": "Finnhub",
    "duckduckgo": "DuckDuckGo",
    "yahoo-search": "Yahoo Search",
    "bing": "Bing",
    "edgar": "SEC EDGAR",
    "csv": "your CSV file",
    "sample": "the fictional sample market",
}
_PERSONAL = {"finnhub"}


def source_name(name: str) -> str:
    """Return the title of the source with this name, or the name itself if it has none."""
    return _TITLES.get(name, name)


def is_personal(source: str) -> bool:
    """Return whether the source's terms forbid sharing its data."""
    return source in _PERSONAL
