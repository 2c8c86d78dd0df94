"""What a model client needs of the workspace that it runs in."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from tickerbrief.domain.clock import Clock, Deadline
from tickerbrief.domain.settings import Settings

if TYPE_CHECKING:
    from tickerbrief.store.database import Database


class ModelHost(Protocol):
    """Settings, keys, prompt templates and the cache. A `Workspace` is one."""

    @property
    def home(self) -> Path: ...
    @property
    def data(self) -> Path: ...
    @property
    def settings(self) -> Settings: ...
    @property
    def env(self) -> Mapping[str, str]: ...
    @property
    def clock(self) -> Clock: ...
    @property
    def db(self) -> "Database": ...
    def folders(self, name: str) -> list[Path]: ...
    def deadline(self) -> Deadline: ...
