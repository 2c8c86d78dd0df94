"""Where and how a workspace's pages and messages are written. It is all that rendering knows of a workspace."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Output:
    reports: Path
    watchlists: Path  # so that the front page can tell which lists are gone
    private: Path  # for the pages that a public folder may not hold
    public: bool
    base_url: str  # where `reports` is served, if it is
    templates: tuple[Path, Path]  # the reader's folder, which may not exist, then the shipped one
    knowledge: tuple[Path, ...]  # the reader's folder, if there is one, then the shipped one
    template_cache: Path


@dataclass(frozen=True, slots=True)
class Message:
    title: str
    body: str
    html: bool = False
