"""The symbols of the listings that a file names."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tickerbrief.domain.figures import listed
from tickerbrief.services.bundle import Services
from tickerbrief.services.listing_lookup import find_listings, read_choices
from tickerbrief.text.escaping import clip
from tickerbrief.workspace.importers.layouts import GENERAL, load_layouts
from tickerbrief.workspace.importers.rows import Skipped
from tickerbrief.workspace.importers.symbol_list import read_securities


@dataclass(frozen=True, slots=True)
class FileSymbols:
    symbols: tuple[str, ...]
    skipped: tuple[Skipped, ...]
    notes: tuple[str, ...]  # the layout that was recognised, the listings that were looked up, and any doubt


def symbols_in_file(services: Services, path: Path, choices: Sequence[str] = ()) -> FileSymbols:
    """Return each stock and ETF in the file, once. `choices` are the reader's own answers, such as MRK=MRK.DE."""
    file = read_securities(path, load_layouts(services.workspace.folders("knowledge")))
    found = find_listings(services.market, services.now.date(), file.lines, read_choices(choices))
    matched = {one: found[one] for one in file.lines if found[one].symbol}
    keys = {key for one in matched for key in (one.isin, one.symbol)}
    # A dividend's row says less than a trade's, and needs no listing of its own.
    unmatched = [
        Skipped(line, one.label, found[one].reason)
        for one, line in file.lines.items()
        if one not in matched and not (one.isin and one.isin in keys)
    ]
    read_as = [f"{clip(one.label, 30)} is {to.symbol}" for one, to in matched.items() if to.symbol != one.label]
    notes = [f"Layout: {', '.join(file.layouts)}."] if set(file.layouts) - {GENERAL} else []
    notes += [f"Listings: {listed(list(dict.fromkeys(read_as)), 30)}."] if read_as else []
    if doubts := [f"{to.symbol} ({to.reason})" for to in matched.values() if to.reason]:
        notes.append(f"Check: {listed(list(dict.fromkeys(doubts)), 5)}.")
    return FileSymbols(
        tuple(dict.fromkeys(to.symbol for to in matched.values())),
        tuple(sorted((*file.skipped, *unmatched), key=lambda row: row.line)),
        tuple(notes),
    )
