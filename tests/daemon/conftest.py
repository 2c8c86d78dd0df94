import pytest

from tests.sources.markets import BRISK


@pytest.fixture(autouse=True)
def retries_do_not_wait(monkeypatch):
    monkeypatch.setattr("tickerbrief.sources.yahoo.endpoints.Timeouts", lambda: BRISK)
