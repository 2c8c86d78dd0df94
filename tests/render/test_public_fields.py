import importlib
import pkgutil
from dataclasses import dataclass, fields, is_dataclass, make_dataclass
from typing import get_args

import tickerbrief
from tests.histories import SESSION
from tests.render.digests import signal
from tickerbrief.domain.digest import SignalKind, TimelineEvent
from tickerbrief.domain.scoreboard import Outcome, Scoreboard
from tickerbrief.render.privacy import is_public, public_copy, public_events, public_scoreboard, public_signals
from tickerbrief.render.public_fields import PUBLIC_FIELDS, PUBLIC_KINDS, PUBLIC_TYPES, PUBLIC_WORDING


def test_a_new_field_is_private_at_any_depth():
    gap = make_dataclass("Gap", ["symbol", "source", "reason", "required", ("optional", str, "")])
    value = {"gaps": (gap("ACME", "news", "down", "secret", "secret"),)}
    assert public_copy(value) == {"gaps": (gap("ACME", "news", "down", "", ""),)}
    assert not is_public(value)


def test_a_new_type_is_private_whole():
    @dataclass
    class Novel:
        words: str
        level: float

    assert public_copy([Novel("secret", 93.75)]) == [Novel("", None)]


def test_a_new_kind_is_private():
    assert public_signals([signal("secret", "novel")]) == ()
    assert public_events([TimelineEvent("ACME", SESSION, "novel", "secret")]) == []


def test_every_kind_of_signal_has_been_decided():
    assert set(get_args(SignalKind)) - PUBLIC_KINDS == set(PUBLIC_WORDING)


def test_jevs_single_outcomes_are_private():
    live, simulated = (Outcome("ACME", SESSION, source, "", "Buy", 0.7, -3.0, None) for source in ("live", "simulated"))
    assert public_scoreboard(Scoreboard(latest=(live, simulated))).latest == (simulated,)


def test_every_declared_name_is_a_type_or_a_field():
    types = {}
    for found in pkgutil.walk_packages(tickerbrief.__path__, "tickerbrief."):
        if found.name.split(".")[1] in ("domain", "scanner", "research", "portfolio"):
            for kind in vars(importlib.import_module(found.name)).values():
                if isinstance(kind, type) and is_dataclass(kind):
                    types.setdefault(kind.__name__, []).append({field.name for field in fields(kind)})
    assert PUBLIC_TYPES - set(types) == set()
    assert [name for name, own in PUBLIC_FIELDS.items() if not any(set(own.split()) <= x for x in types[name])] == []
