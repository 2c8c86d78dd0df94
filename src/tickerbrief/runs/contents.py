"""Finding and replacing the values of one type, at any depth of a record or a result."""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

T = TypeVar("T")


def replace_each(value: Any, kind: type[T], change: Callable[[T], T]) -> Any:
    """Return a copy of `value` in which each instance of `kind` has been through `change`."""
    if isinstance(value, kind):
        return change(value)
    if is_dataclass(value) and not isinstance(value, type):
        return replace(value, **{f.name: replace_each(getattr(value, f.name), kind, change) for f in fields(value)})
    if isinstance(value, Mapping):
        return {key: replace_each(item, kind, change) for key, item in value.items()}
    if type(value) in (tuple, list):
        return type(value)(replace_each(item, kind, change) for item in value)
    return value


def find_each(value: object, kind: type[T]) -> list[T]:
    """Return each instance of `kind` in `value`, in the order of its fields."""
    found: list[T] = []

    def note(instance: T) -> T:
        found.append(instance)
        return instance

    replace_each(value, kind, note)
    return found
