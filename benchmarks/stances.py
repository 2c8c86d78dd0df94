"""Fits the simulated stance's probability on early years, scores it on later ones, and counts label changes.

Usage: python -m benchmarks.stances FOLDER

The folder has a SYMBOL.csv for each ticker, with Date and Close columns. An index, _NAME.csv, is skipped.
"""

import csv
import sys
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise
from pathlib import Path
from statistics import fmean

import numpy as np

from tests.histories import snapshot_of
from tickerbrief.analysis.catalogue import Inputs
from tickerbrief.domain.market import Fact
from tickerbrief.domain.scoreboard import HORIZON
from tickerbrief.stance.simulator import CALIBRATED, simulate, trend_readings

LATER = date(2024, 1, 1)  # nothing from this day on is used to fit
BY_TREND = replace(CALIBRATED, intercept=0.5, slope=0.3)  # to compare with
METRICS = ("close", "change_1m", "sma_50", "sma_200", "rsi_14")


@dataclass(frozen=True)
class Morning:
    day: date
    settled: date
    facts: dict[str, Fact]
    rose: bool


def read_mornings(file):
    """Return each session that has all four trend readings and an outcome."""
    with file.open(encoding="utf-8-sig") as text:
        rows = [(date.fromisoformat(row["Date"]), float(row["Close"])) for row in csv.DictReader(text)]
    days, closes = zip(*rows, strict=True)
    inputs = Inputs(snapshot_of(closes))
    # A month is a calendar month, so the bars need their real dates.
    inputs = Inputs(replace(inputs.snapshot, bars=replace(inputs.bars, days=np.array(days, dtype="datetime64[D]"))))
    values = np.column_stack([inputs.series(metric) for metric in METRICS])
    return [
        Morning(
            day,
            days[index + HORIZON],
            {metric: Fact(float(value), "", "csv", day) for metric, value in zip(METRICS, values[index], strict=True)},
            closes[index + HORIZON] > closes[index],
        )
        for index, day in enumerate(days[:-HORIZON])
        if np.isfinite(values[index]).all()
    ]


def split(folder):
    """Return each ticker's mornings that were settled before LATER, and those from LATER on."""
    tickers = [read_mornings(file) for file in sorted(folder.glob("[!_]*.csv"))]
    early = [[each for each in mornings if each.settled < LATER] for mornings in tickers]
    return early, [[each for each in mornings if each.day >= LATER] for mornings in tickers]


def pooled(tickers):
    return [each for mornings in tickers for each in mornings]


def fit(mornings):
    """Return the line with the lowest Brier score, of those on which a stronger trend never lowers momentum."""
    trends, rose = [fmean(trend_readings(each.facts)) for each in mornings], [each.rose for each in mornings]
    slope = max(0, np.polyfit(trends, rose, 1)[0])
    intercept = fmean(rose) - slope * fmean(trends)
    return replace(CALIBRATED, intercept=round(float(intercept), 2), slope=round(float(slope), 2))


def brier(mornings, parameters):
    return fmean((simulate(each.facts, None, parameters).momentum - each.rose) ** 2 for each in mornings)


def base_brier(mornings):
    rate = fmean(each.rose for each in mornings)
    return rate * (1 - rate)


def label_changes(tickers, parameters):
    """Return the mean number of changes for 25 tickers in 30 mornings, and the share undone within five sessions."""
    changes = undone = steps = 0
    for mornings in tickers:
        labels = []
        for each in mornings:
            labels.append(simulate(each.facts, labels[-1] if labels else None, parameters).label)
        for index, (before, after) in enumerate(pairwise(labels)):
            steps += 1
            changes += before != after
            undone += before != after and before in labels[index + 2 : index + 7]
    return changes / steps * 25 * 29, undone / max(changes, 1)


def main(folder):
    early, later = split(folder)
    fitted = fit(pooled(early))
    print(f"{len(early)} tickers\nFitted:  {fitted}\nShipped: {CALIBRATED}")
    periods = {"early": pooled(early), "later": pooled(later)}
    for year in sorted({each.day.year for each in periods["later"]}):
        periods[str(year)] = [each for each in periods["later"] if each.day.year == year]
    print("period  stances   rose  base rate's  shipped  0.5 + 0.3 × trend")
    for name, mornings in periods.items():
        days = sorted(each.day for each in mornings)
        print(
            f"{name:6} {len(mornings):8,} {fmean(each.rose for each in mornings):6.3f} {base_brier(mornings):12.4f}",
            f"{brier(mornings, CALIBRATED):8.4f} {brier(mornings, BY_TREND):18.4f}  {days[0]} to {days[-1]}",
        )
    print("Label changes for 25 tickers in 30 mornings, and the share undone within five sessions: early, later")
    for margin in (0, 0.05, 0.1, 0.15, 0.2):
        results = (label_changes(tickers, replace(CALIBRATED, margin=margin)) for tickers in (early, later))
        print(f"  margin {margin:.2f}", *(f"{count:8.0f} {undone:4.0%}" for count, undone in results))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
