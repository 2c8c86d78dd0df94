"""Charts as plain SVG. Lines stretch to the page's width, and labels keep their size on a phone."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from markupsafe import Markup, escape
from numpy.typing import ArrayLike

from tickerbrief.domain import figures
from tickerbrief.domain.bars import Days, Floats

_WIDTH, _HEIGHT, _VOLUME_HEIGHT, _AXIS_HEIGHT = 1000, 240, 56, 22
_RANGES = {"1 month": 21, "3 months": 63, "1 year": 252}  # in sessions
_PHONE_WIDTH, _MARK_SIZE = 270, 17  # pixels
_MARK_OFFSETS = (-19, 19, -37, 37)  # from the line, in order of preference
_UNKNOWN_POINT = re.compile(r"[\d.]+ nan ")


@dataclass(frozen=True, slots=True)
class Mark:
    """An event, shown on the first series."""

    index: int
    label: str  # a character or two
    text: str


@dataclass(frozen=True, slots=True)
class PriceDetail:
    levels: Mapping[str, float]  # horizontal lines, by their labels
    volume: Floats


@dataclass(frozen=True, slots=True)
class _Scale:
    low: float
    high: float
    height: int

    @classmethod
    def around(cls, values: Floats, height: int) -> "_Scale":
        known = values[np.isfinite(values)]
        low, high = (float(known.min()), float(known.max())) if len(known) else (0.0, 1.0)
        margin = (high - low) * 0.07 or abs(high) * 0.05 or 1.0
        return cls(low - margin, high + margin, height)

    def y(self, values: Floats) -> Floats:
        return (self.high - values) / (self.high - self.low) * self.height

    def at(self, value: float) -> float:
        return round(float(self.high - value) / (self.high - self.low) * self.height, 1)


def line_chart(
    days: Days,
    series: Mapping[str, Floats],
    *,
    label: str = "",
    unit: str = "",
    marks: Sequence[Mark] = (),
    detail: PriceDetail | None = None,
) -> Markup:
    """Return an SVG chart of up to four series, with a choice of range that needs no script.

    NaN leaves a break, and `unit` follows the axis' figures.
    """
    starts = {name: len(days) - 1 - sessions for name, sessions in _RANGES.items() if len(days) > 1.2 * sessions}
    starts["1 year" if abs(len(days) - _RANGES["1 year"]) <= 5 else "All"] = 0
    charts = {
        name: _chart(
            days[start:],
            {key: values[start:] for key, values in series.items()},
            label or ", ".join(series),
            unit,
            [replace(mark, index=mark.index - start) for mark in marks if mark.index >= start],
            detail and replace(detail, volume=detail.volume[start:]),
        )
        for name, start in starts.items()
    }
    if len(charts) == 1:
        return Markup(charts["All"])
    # The form keeps one chart's choice apart from another's.
    choices = (
        f'<label><input type="radio" name="range"{"" if starts[name] else " checked"}>{name}</label>{chart}'
        for name, chart in charts.items()
    )
    return Markup(f'<form class="ranges" aria-label="Range">{"".join(choices)}</form>')


def _chart(
    days: Days, series: Mapping[str, Floats], label: str, unit: str, marks: Sequence[Mark], detail: PriceDetail | None
) -> str:
    levels, volume = (detail.levels, detail.volume) if detail else ({}, None)
    scale = _Scale.around(np.concatenate([*series.values(), list(levels.values())]), _HEIGHT)
    floor = _HEIGHT + (_VOLUME_HEIGHT if volume is not None else 0)
    lines = [f'<path class="line s{n % 4}" d="{_path(scale.y(values))}"/>' for n, values in enumerate(series.values())]
    first = next(iter(series.values()))
    parts = [
        *_value_axis(scale, unit),
        *_date_axis(days, floor),
        f'<svg height="{floor}" viewBox="0 0 {_WIDTH} {floor}" preserveAspectRatio="none" overflow="visible">',
        _volume_bars(volume, floor) if volume is not None else "",
        *reversed(lines),
        "</svg>",
        *(_level(scale.at(value), name) for name, value in levels.items()),
        *_marks(marks, first, scale),
    ]
    key = '<span><svg width="22" height="8"><path class="line s{}" d="M0 4H22"/></svg> {}</span>'
    legend = "".join(key.format(n % 4, escape(name)) for n, name in enumerate(series))
    if volume is not None:
        legend += (
            '<span><svg width="12" height="10"><path class="volume" d="M2 10V4M6 10V0M10 10V6"/></svg> Volume</span>'
        )
    return (
        f'<figure class="chart"><svg role="img" aria-label="{escape(label)}" width="100%"'
        f' height="{floor + _AXIS_HEIGHT}">{"".join(parts)}</svg><figcaption>{legend}</figcaption></figure>'
    )


def sparkline(values: Floats) -> Markup:
    if len(values) < 2:
        return Markup()
    path = _points("%d %d ", np.arange(len(values)), _Scale.around(values, 40).y(values).round())
    frame = f'viewBox="0 0 {len(values) - 1} 40" preserveAspectRatio="none"'
    return Markup(f'<svg class="spark" {frame} aria-hidden="true"><path d="M{path}"/></svg>')


def _path(heights: Floats) -> str:
    """Return an SVG path, with a break wherever a value is not known."""
    points = _points("%.1f %.1f ", np.linspace(0, _WIDTH, len(heights)), heights)
    return "".join(f"M{run}" for run in _UNKNOWN_POINT.split(points) if run) if "nan" in points else f"M{points}"


def _volume_bars(volume: Floats, floor: int) -> str:
    known = np.nan_to_num(volume)
    heights = np.ceil(known / (known.max() or 1) * (_VOLUME_HEIGHT - 8))
    bars = _points(f"M%d {floor}v-%d", np.linspace(0, _WIDTH, len(volume)), heights)
    return f'<path class="volume" d="{bars}"/>'


def _points(form: str, across: ArrayLike, down: Floats) -> str:
    # One format call for a whole line: a scan draws about 100,000 points.
    return form * len(down) % tuple(np.column_stack([across, down]).ravel().tolist())


def _value_axis(scale: _Scale, unit: str) -> Iterable[str]:
    rough = (scale.high - scale.low) / 7
    power = math.floor(math.log10(rough))
    step = next(size * 10.0**power for size in (1, 2, 5, 10) if size * 10.0**power >= rough)
    for multiple in range(math.ceil(scale.low / step), math.floor(scale.high / step) + 1):
        value, y = multiple * step, scale.at(multiple * step)
        text = figures.number(value, max(0, -math.floor(math.log10(step))))
        yield f'<line class="grid" x2="100%" y1="{y}" y2="{y}"/>'
        yield f'<text x="100%" dx="8" y="{y}" dy="4">{text}{escape(unit)}</text>'


def _date_axis(days: Days, floor: int) -> Iterable[str]:
    span = (days[-1] - days[0]).item().days if len(days) else 0
    period, form = ("Y", "%Y") if span > 1100 else ("M", "%b %Y") if span > 70 else ("D", "%d %b")
    starts = np.flatnonzero(np.diff(days.astype(f"datetime64[{period}]")).astype(int)) + 1
    starts = starts[starts > len(days) * 0.06]  # any nearer the edge, and its label would be cut
    for index in starts[:: math.ceil(len(starts) / 4) or 1].tolist():
        x, text = _across(index, len(days)), days[index].item().strftime(form).lstrip("0")
        yield f'<line class="grid" x1="{x}" x2="{x}" y2="{floor + 4}"/>'
        yield f'<text x="{x}" y="{floor + 17}" text-anchor="middle">{text}</text>'


def _level(y: float, name: str) -> str:
    line = f'<line class="level" x2="100%" y1="{y}" y2="{y}"/>'
    return f'{line}<text class="level-name" x="2" y="{y}" dy="-5">{escape(name)}</text>'


def _marks(marks: Sequence[Mark], values: Floats, scale: _Scale) -> Iterable[str]:
    """Yield the marks, placed so that none covers another on a phone. Where there is no room, the earlier is a dot."""
    taken: list[tuple[float, float]] = []
    for mark in sorted(marks, key=lambda mark: -mark.index):
        x, y = _across(mark.index, len(values)), scale.at(values[mark.index])
        left = mark.index / max(1, len(values) - 1) * _PHONE_WIDTH
        near = [down for across, down in taken if abs(across - left) < _MARK_SIZE]
        places = (y + offset for offset in _MARK_OFFSETS if -12 < y + offset < _HEIGHT + 12)
        at = next((place for place in places if all(abs(place - down) >= _MARK_SIZE for down in near)), None)
        if at is None:
            shape = f'<circle cx="{x}" cy="{y}" r="2.5"/>'
        else:
            taken.append((left, at))
            shape = (
                f'<line x1="{x}" x2="{x}" y1="{y}" y2="{at:.1f}"/><circle cx="{x}" cy="{at:.1f}" r="8"/>'
                f'<text x="{x}" y="{at + 3.5:.1f}">{escape(mark.label)}</text>'
            )
        yield f'<g class="mark"><title>{escape(mark.text)}</title>{shape}</g>'


def _across(index: int, total: int) -> str:
    return f"{index / max(1, total - 1):.1%}"
