"""Charts as plain SVG. Lines stretch to the page's width, and labels keep their size on a phone."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup, escape
from numpy.typing import ArrayLike

from tickerbrief.domain import figures
from tickerbrief.domain.bars import Days, Floats

_WIDTH, _HEIGHT, _VOLUME_HEIGHT, _AXIS_HEIGHT = 1000, 240, 56, 22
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
        return round(float(self.y(np.array(value))), 1)


def line_chart(
    days: Days,
    series: Mapping[str, Floats],
    *,
    label: str = "",
    unit: str = "",
    marks: Sequence[Mark] = (),
    detail: PriceDetail | None = None,
) -> Markup:
    """Return an SVG chart of up to four series. NaN leaves a break, and `unit` follows the axis' figures."""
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
        *(_mark(mark, _across(mark.index, len(days)), scale.at(first[mark.index])) for mark in marks),
    ]
    key = '<span><svg width="22" height="8"><path class="line s{}" d="M0 4H22"/></svg> {}</span>'
    legend = "".join(key.format(n % 4, escape(name)) for n, name in enumerate(series))
    if volume is not None:
        legend += (
            '<span><svg width="12" height="10"><path class="volume" d="M2 10V4M6 10V0M10 10V6"/></svg> Volume</span>'
        )
    return Markup(
        f'<figure class="chart"><svg role="img" aria-label="{escape(label or ", ".join(series))}" width="100%"'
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


def _mark(mark: Mark, x: str, y: float) -> str:
    return (
        f'<g class="mark"><title>{escape(mark.text)}</title><line x1="{x}" x2="{x}" y1="{y}" y2="{y - 12:.1f}"/>'
        f'<circle cx="{x}" cy="{y - 19:.1f}" r="8"/><text x="{x}" y="{y - 15.5:.1f}">{escape(mark.label)}</text></g>'
    )


def _across(index: int, total: int) -> str:
    return f"{index / max(1, total - 1):.1%}"
