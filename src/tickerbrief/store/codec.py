"""Frozen types to JSON and back. A field added to a stored type needs a default, so that old rows still load."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

T = TypeVar("T")


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def encode(value: object, refer_to_bars: Callable[..., object] | None = None) -> bytes:
    kind: Any = type(value)
    return _adapter(kind).dump_json(value, context=refer_to_bars)


def decode(kind: type[T], data: bytes | str, load_bars: Callable[..., object] | None = None) -> T:
    hashable: Any = kind
    value: T = _adapter(hashable).validate_json(data, context=load_bars)
    return value
