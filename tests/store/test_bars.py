from dataclasses import replace
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tickerbrief.domain.bars import COLUMNS, Bars
from tickerbrief.domain.errors import StoreError
from tickerbrief.store.bars import load_span, prune_bars, save_bars

NOW = datetime(2026, 2, 27, tzinfo=UTC)
CLOSES = np.random.default_rng(1).uniform(90, 110, 700).round(2)


def series(closes, offsets=None):
    close, zeros = np.array(closes, float), np.zeros(len(closes))
    days = np.datetime64("2024-01-01") + np.array(offsets or range(len(closes)))
    return Bars(days, close, close, close, close, close, zeros + np.nan, zeros, zeros, zeros > 0)


def reloaded(db, bars):
    return load_span(db, bars.version, bars.day(0), bars.day(-1))


def size(db):
    return db.execute("select sum(length(rows)) from bar_versions").fetchone()[0]


def test_every_version_stays_exactly_as_it_was_handed_out(workspace):
    rows = st.dictionaries(st.integers(0, 9), st.sampled_from([(10, 1), (10, 0.9), (11.5, 1)]), min_size=1)

    @given(st.lists(rows, min_size=1, max_size=5))
    def check(fetches):
        handed_out = []
        for fetch in fetches:
            closes, adjustments = zip(*(fetch[day] for day in sorted(fetch)), strict=True)
            bars = replace(series(closes, sorted(fetch)), adj_close=np.multiply(closes, adjustments))
            handed_out.append(saved := save_bars(workspace.db, "ACME", bars, NOW))
            assert (saved.days.tolist(), saved.close.tolist()) == (bars.days.tolist(), list(closes))
            assert saved.adj_close == pytest.approx(bars.adj_close)
        for saved in handed_out:
            again = reloaded(workspace.db, saved)
            assert all(getattr(again, name).tobytes() == getattr(saved, name).tobytes() for name in ("days", *COLUMNS))

    check()


def test_a_new_bar_with_a_dividend_costs_one_small_row(workspace):
    save_bars(workspace.db, "ACME", series(CLOSES[:500]), NOW)
    before, later = size(workspace.db), series(CLOSES[:501])
    later = replace(later, adj_close=later.close * np.append([0.99] * 500, 1))
    assert save_bars(workspace.db, "ACME", later.between(later.day(1), None), NOW).adj_close[0] == CLOSES[1] * 0.99
    assert size(workspace.db) - before < 150


def test_jitter_in_the_adjusted_close_writes_nothing(workspace):
    bars = replace(series(CLOSES), adj_close=CLOSES * np.repeat([0.98, 1], 350))
    jittered = replace(bars, adj_close=bars.adj_close * np.random.default_rng(2).uniform(1 - 1e-6, 1 + 1e-6, 700))
    assert save_bars(workspace.db, "ACME", bars, NOW).version == save_bars(workspace.db, "ACME", jittered, NOW).version


def test_pruning_spares_what_is_in_use_or_recent(workspace):
    db = workspace.db
    used, unused = (save_bars(db, name, series(CLOSES[:9]), NOW) for name in ("USED", "UNUSED"))
    used = save_bars(db, "USED", series(CLOSES[:10]), NOW)
    recent = save_bars(db, "RECENT", series(CLOSES[:9]), NOW + timedelta(days=9))
    prune_bars(db, {used.version}, NOW + timedelta(days=1))
    assert (len(reloaded(db, used)), len(reloaded(db, recent))) == (10, 9)
    with pytest.raises(StoreError):
        reloaded(db, unused)


def test_a_series_that_keeps_growing_sheds_its_old_versions(workspace):
    days = range(10, 150)
    saved = [save_bars(workspace.db, "ACME", series(CLOSES[:day]), NOW + timedelta(days=day)) for day in days]
    prune_bars(workspace.db, set(), NOW + timedelta(days=145))
    assert workspace.db.execute("select count(*) from bar_versions").fetchone()[0] < 20
    assert reloaded(workspace.db, saved[-1]).close.tolist() == CLOSES[:149].tolist()
