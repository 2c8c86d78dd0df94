"""Moves private pages out of a report folder that has become public, and lists those that await a public rebuild."""

import shutil
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from tickerbrief.files import make_private_folder, write_atomically

_TO_REBUILD = ".to-rebuild"
# Files that carry no stamp, by their path from a top folder. Each is as public as the page of the same stem.
_DIGEST_FILES = [f"{stem}.{suffix}" for stem in ("????-??-??", "preview") for suffix in ("md", "json", "csv")]
_DISCOVERY_FILES = ("*/decision.md", "*/trending_companies.json", "*/research_report.json")
_DRAFTS = "**/.????????.tmp"  # left by a write that was killed


def withdraw(folder: Path, stamps: Mapping[Path, Mapping[str, str]], private: Path) -> None:
    """Move each of our pages that is not stamped public, and the files beside it, to the same path under `private`."""
    public = {page for page, stamp in stamps.items() if stamp.get("public")}
    pages = sorted(stamps.keys() - public)
    rebuilt = [page for page in pages if stamps[page].get("kind") in ("digest", "preview", "feature")]
    set_pending(private, {*pending(private), *(page.relative_to(folder).as_posix() for page in rebuilt)})
    tops = {folder / page.relative_to(folder).parts[0] for page in stamps if page.parent != folder}
    # The pages go last: while one is left, the next command finishes the move.
    for file in (*(file for top in tops for file in _unstamped(top, public)), *pages):
        _move(file, private / file.relative_to(folder))
    for emptied in sorted({parent for page in pages for parent in page.parents if folder in parent.parents})[::-1]:
        with suppress(OSError):  # it is not empty
            emptied.rmdir()


def pending(private: Path) -> list[str]:
    """Return the paths of the moved pages that have not been rebuilt yet."""
    file = private / _TO_REBUILD
    return file.read_text(encoding="utf-8").splitlines() if file.is_file() else []


def set_pending(private: Path, paths: Collection[str]) -> None:
    if paths:
        write_atomically(private / _TO_REBUILD, "\n".join(sorted(paths)), owner_only=True)
    else:
        (private / _TO_REBUILD).unlink(missing_ok=True)


def _unstamped(top: Path, public: Collection[Path]) -> list[Path]:
    def found(patterns: Iterable[str]) -> list[Path]:
        return [file for pattern in patterns for file in top.glob(pattern)]

    return [
        *(file for file in found(_DIGEST_FILES) if file.with_suffix(".html") not in public),
        *(file for file in found(_DISCOVERY_FILES) if file.with_name("decision.html") not in public),
        *top.glob(_DRAFTS),
    ]


def _move(file: Path, target: Path) -> None:
    if target.is_file() and target.stat().st_mtime > file.stat().st_mtime:
        file.unlink()  # an older version of a page that is already there
        return
    make_private_folder(target.parent)
    shutil.move(file, target)
    target.chmod(0o600)
