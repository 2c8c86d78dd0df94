import pytest

from tickerbrief.sources.sample.companies import NOW


@pytest.fixture(autouse=True)
def sample_market(home, monkeypatch):
    monkeypatch.setenv("TICKERBRIEF_NOW", NOW.isoformat())
    (home / "config.ini").write_text("[scan]\nsource = sample\n")
    (home / "watchlists" / "mine.yaml").write_text("benchmark: WHOLE\ntickers: [ACME, BOLT, ZORB]\n")
