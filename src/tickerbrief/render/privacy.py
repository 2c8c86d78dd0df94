"""Builds the public form of a value from what `public_fields` declares."""

from collections.abc import Mapping, Sequence
from dataclasses import MISSING, fields, is_dataclass, replace
from typing import Any, TypeVar, cast

from tickerbrief.domain.digest import Digest, Signal, TimelineEvent
from tickerbrief.domain.scoreboard import Scoreboard
from tickerbrief.render.public_fields import PUBLIC_FIELDS, PUBLIC_KINDS, PUBLIC_TYPES, PUBLIC_WORDING

T = TypeVar("T")

_FIELDS = {name: frozenset(names.split()) for name, names in PUBLIC_FIELDS.items()}


def public_copy(value: T) -> T:
    """Return a copy in which, at every depth, each field that is not declared public is at its default or empty."""
    if isinstance(value, Mapping):
        return cast(T, {key: public_copy(item) for key, item in value.items()})
    if isinstance(value, tuple | list):
        return cast(T, type(value)(map(public_copy, value)))
    if not is_dataclass(value) or isinstance(value, type) or type(value).__name__ in PUBLIC_TYPES:
        return value
    declared, kept = _FIELDS.get(type(value).__name__, frozenset()), {}
    if isinstance(value, Digest):
        declared |= {name for name, section in value.sections().items() if section.public}
    for field in fields(value):
        if field.name in declared:
            kept[field.name] = public_copy(getattr(value, field.name))
        elif field.default is MISSING and field.default_factory is MISSING:
            kept[field.name] = _empty(getattr(value, field.name))
    return cast(T, type(value)(**kept))


def is_public(value: object) -> bool:
    """Return whether a value holds nothing but what is declared public."""
    return public_copy(value) == value


def for_the_public(digest: Digest) -> Digest:
    """Return a digest's public fields. Its subject and order are public only if `scanner.public` composed it."""
    tickers = tuple(replace(ticker, signals=public_signals(ticker.signals)) for ticker in digest.tickers)
    return public_copy(replace(digest, tickers=tickers))


def public_signals(signals: Sequence[Signal]) -> tuple[Signal, ...]:
    """Return the signals of public kinds, and one fixed sentence for each kind of the reader's own that went off."""
    beside_event = any(signal.kind == "event" and signal.new for signal in signals)
    shown: dict[object, Signal] = {}
    for signal in signals:
        if signal.kind in PUBLIC_KINDS:
            shown[signal] = signal
        # Beside an event, a tripwire would name what the reader watches for.
        elif signal.kind in PUBLIC_WORDING and signal.new and not (signal.kind == "watch_for" and beside_event):
            shown.setdefault(signal.kind, Signal(signal.kind, PUBLIC_WORDING[signal.kind], signal.day, signal.kind))
    return tuple(shown.values())


def public_events(events: Sequence[TimelineEvent]) -> list[TimelineEvent]:
    return [public_copy(event) for event in events if event.kind in PUBLIC_KINDS and not event.private]


def public_scoreboard(scoreboard: Scoreboard) -> Scoreboard:
    """Return it without single outcomes from Jev, which is asked daily about holdings and in turn about the rest."""
    simulated = tuple(outcome for outcome in scoreboard.latest if outcome.source == "simulated")
    return public_copy(replace(scoreboard, latest=simulated))


def _empty(value: object) -> Any:
    return type(value)() if isinstance(value, str | tuple | list | dict) else None
