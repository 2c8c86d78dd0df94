"""What the reader calls each source of data."""

_TITLES = {
    "yahoo": "Yahoo Finance",
    "duckduckgo": "DuckDuckGo",
    "edgar": "SEC EDGAR",
    "csv": "your CSV file",
    "sample": "the fictional sample market",
}


def source_name(name: str) -> str:
    """Return the title of the source with this name, or the name itself if it has none."""
    return _TITLES.get(name, name)
