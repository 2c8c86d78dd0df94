import pytest

from tickerbrief.domain.clock import SAMPLE_NOW


@pytest.fixture(autouse=True)
def sample_market(home, monkeypatch):
    monkeypatch.setenv("TICKERBRIEF_NOW", SAMPLE_NOW.isoformat())
    (home / "config.ini").write_text("[scan]\nsource = sample\n")
    (home / "watchlists" / "mine.yaml").write_text("benchmark: WHOLE\ntickers: [ACME, BOLT, ZORB]\n")
