"""An operation's arguments, as the API and forms may give them."""

import inspect
import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError, create_model, field_validator

from tickerbrief.domain.errors import InputError
from tickerbrief.operations.registry import Operation
from tickerbrief.web.errors import faults_in_words

_NOT_TEXT = re.compile(r"[\0\ud800-\udfff]")  # JSON can spell these, but no file or database takes them


class _Arguments(BaseModel):
    # The book reads amounts as text, to keep them exact, but clients send numbers.
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False)

    @field_validator("*")
    @classmethod
    def _is_text(cls, value: object) -> object:
        if any(
            isinstance(one, str) and _NOT_TEXT.search(one) for one in (value if isinstance(value, list) else [value])
        ):
            raise ValueError("it holds a character that is not text")
        return value


@cache
def arguments_model(operation: Operation[Any, Any]) -> type[BaseModel]:
    """Return a model of the operation's arguments, less those that only the command line may give."""
    fields: dict[str, Any] = {
        one.name: (one.annotation, ... if one.default is one.empty else one.default)
        for one in list(inspect.signature(operation.function, eval_str=True).parameters.values())[1:]
        if one.name not in operation.local_arguments
    }
    return create_model(f"{operation.name}_arguments", __base__=_Arguments, **fields)


def form_arguments(operation: Operation[Any, Any], form: Mapping[str, str], given: Mapping[str, Any]) -> dict[str, Any]:
    """Return `given`, and the form's fields that are named as arguments and are not blank. Raises InputError."""
    model = arguments_model(operation)
    typed = {name: text for name, text in form.items() if name in model.model_fields and text.strip()}
    try:
        checked = model.model_validate(typed | {name: given[name] for name in given.keys() & model.model_fields})
    except ValidationError as error:
        raise InputError(faults_in_words(error.errors()).replace("Field required", "this is needed")) from None
    return dict(checked) | dict(given)
