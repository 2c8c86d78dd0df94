"""Layouts: how a broker writes its files, as described in knowledge/layouts.yaml."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Literal, get_args

import yaml
from pydantic import BeforeValidator, ConfigDict, TypeAdapter, ValidationError, with_config

from tickerbrief.domain.errors import InputError, located
from tickerbrief.workspace.files import read_text
from tickerbrief.workspace.importers.rows import DateOrder
from tickerbrief.workspace.yaml_nodes import compose, line_of

GENERAL = "general"

Role = Literal[
    "symbol", "isin", "name", "exchange", "asset", "action", "type", "status", "detail", "quantity", "price", "paid",
    "last_price", "cost", "unclear_cost", "value", "gain", "amount", "fee", "rate", "currency", "amount_currency",
    "account_currency", "trade_price", "trade_date", "as_of", "date",
]  # fmt: skip
Meaning = Literal[
    "buy", "sell", "dividend", "deposit", "withdraw", "fee", "interest", "transfer", "transfer_in", "transfer_out",
    "split", "skip",
]  # fmt: skip


def heading_key(heading: str) -> str:
    """Return a heading without its case, spaces and punctuation."""
    return re.sub(r"[^\w%]|_", "", heading[:80].casefold())


def _headings(text: object) -> tuple[str, ...]:
    if not isinstance(text, str):
        raise ValueError("write the headings as text, with | between them")
    return tuple(filter(None, map(heading_key, text.split("|"))))


def _pattern(text: object) -> re.Pattern[str]:
    try:
        pattern = re.compile(str(text), re.IGNORECASE)
    except re.error as error:
        raise ValueError(f"it is not a regular expression ({error})") from None
    if unknown := pattern.groupindex.keys() - set(get_args(Role)):
        raise ValueError(f"the group {min(unknown)} is not named after a column's role")
    return pattern


Headings = Annotated[tuple[str, ...], BeforeValidator(_headings)]  # any one of them, best first
Pattern = Annotated[re.Pattern[str], BeforeValidator(_pattern)]


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True, slots=True)
class SkipRule:
    column: Headings
    why: str
    when: Pattern | None = None
    unless: Pattern | None = None

    def applies_to(self, cell: str) -> bool:
        return bool((self.when and self.when.search(cell)) or (self.unless and not self.unless.search(cell)))


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True, slots=True, eq=False)
class Layout:
    """One kind of table. knowledge/layouts.yaml describes each field."""

    name: str
    header: tuple[Headings, ...] = ()
    account: str = ""
    holds: Literal["positions", "trades", "cash", "names"] | None = None
    columns: dict[Role, Headings] = field(default_factory=dict)
    within: dict[Headings, Pattern] = field(default_factory=dict)
    defaults: dict[Role, str] = field(default_factory=dict)
    actions: dict[Meaning, Pattern] = field(default_factory=dict)
    skip: tuple[SkipRule, ...] = ()
    details: tuple[Pattern, ...] = ()
    titles: tuple[Pattern, ...] = ()
    suffixes: dict[str, str] = field(default_factory=dict)
    dates: DateOrder | None = None
    converts: bool = False
    in_pounds: bool = False


@dataclass(frozen=True, slots=True)
class Layouts:
    known: tuple[Layout, ...]  # the reader's own first, each completed from the general one
    general: Layout

    def meaning(self, layout: Layout, action: str) -> Meaning | None:
        """Return what an action's words mean in a layout. Only the opening words count: a name may follow them."""
        opening = " ".join(action.replace("_", " ").split()[:4])
        tried = ((layout, action), (self.general, opening))
        return next((key for one, text in tried for key, words in one.actions.items() if words.search(text)), None)


def load_layouts(folders: Sequence[Path]) -> Layouts:
    """Return the layouts in each folder's layouts.yaml. One in an earlier folder replaces a later one of its name."""
    found: dict[str, Layout] = {}
    for path in (folder / "layouts.yaml" for folder in folders):
        if path.is_file():
            with located(path):
                found |= {layout.name: layout for layout in _read(read_text(path)) if layout.name not in found}
    general = found.pop(GENERAL)
    return Layouts(tuple(_completed(layout, general) for layout in found.values()), general)


def _completed(layout: Layout, general: Layout) -> Layout:
    """A heading that the layout gives one role has no other."""
    taken = {heading for headings in layout.columns.values() for heading in headings}
    inherited = {role: tuple(one for one in names if one not in taken) for role, names in general.columns.items()}
    return replace(
        layout,
        columns=inherited | layout.columns,
        titles=layout.titles + general.titles,
        suffixes=general.suffixes | layout.suffixes,
    )


def _read(text: str) -> list[Layout]:
    root, hint = compose(text), "See docs/importing.md for an example."
    if root is None:
        return []
    if not isinstance(root, yaml.MappingNode):
        raise InputError("It must give each layout under its name.", hint)
    layouts, adapter = [], TypeAdapter(Layout)
    for key, node in root.value:
        try:
            fields = yaml.constructor.BaseConstructor().construct_document(node)
            layouts.append(adapter.validate_python({**fields, "name": key.value}))
        except (TypeError, yaml.YAMLError):
            raise InputError("A layout needs fields such as header and columns.", hint, line=line_of(key)) from None
        except ValidationError as error:
            first = error.errors()[0]
            place = ".".join(str(part) for part in first["loc"] if part != "[key]")
            said = (
                "there is no such field" if "keyword" in first["type"] else first["msg"].removeprefix("Value error, ")
            )
            raise InputError(f"In {key.value}, at {place}: {said}.", hint, line=line_of(key)) from None
        if key.value != GENERAL and not (layouts[-1].header and all(layouts[-1].header)):
            raise InputError(f"{key.value} has no header to be recognised by.", hint, line=line_of(key))
    return layouts
