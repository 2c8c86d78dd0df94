"""Frozen types to JSON and back. A field added to a stored type needs a default, so that old rows still load."""

import json
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field, GetPydanticSchema, TypeAdapter
from pydantic.json_schema import SkipJsonSchema

T = TypeVar("T")

NotInJson = Annotated[T, GetPydanticSchema(lambda _, schema_of: schema_of(Any)), SkipJsonSchema(), Field(exclude=True)]
"""A field that only a result's document or page needs. It is left out of JSON and of schemas, so give it a default."""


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


def json_text(value: object, style: Literal["spaced", "compact", "indented"] = "spaced") -> str:
    """Return a value as JSON for people and programs to read. Unless it is indented, it is one line."""
    text = encode(value).decode()
    if style != "compact":
        text = json.dumps(json.loads(text), ensure_ascii=False, indent=2 if style == "indented" else None)
    # Some readers of lines also break at these, which JSON allows unescaped.
    return text.replace("\u2028", r"\u2028").replace("\u2029", r"\u2029").replace("\x85", r"\u0085")
