"""What a screen says."""

from collections.abc import Sequence

from tickerbrief.agent.lookups.screen import CHANGE, Screen, ScreenRow, label_of, sort_value
from tickerbrief.analysis.catalogue import CATALOGUE, show
from tickerbrief.domain import figures
from tickerbrief.domain.document import Document, Table
from tickerbrief.research.planner import LEVELS

_IN_THE_LEAD = 3


def screen_document(screen: Screen) -> Document:
    metrics = list(dict.fromkeys(metric for row in screen.rows for metric in row.facts))
    header = ("Symbol", *(CATALOGUE[metric].label for metric in metrics), "Change", "Name")
    rows = [(row.symbol, *(_shown(row, metric) for metric in (*metrics, CHANGE)), row.name) for row in screen.rows]
    start, end = (
        figures.day(screen.start, year=screen.start.year != screen.end.year),
        figures.day(screen.end, year=True),
    )
    notes = [f"Change is from the close of {start} to that of {end}: {screen.rose} of {screen.screened} rose."]
    notes += [f"{len(rows)} of {screen.matched} are shown."] * (len(rows) < screen.matched)
    unknown = f"Left out, with no current price or no such figure: {figures.listed(screen.unknown, 12)}."
    return Document(
        lead=_lead(screen, f"at the close of {end}" if not screen.over_the_period else f"from {start} to {end}"),
        blocks=[Table(header, rows, range(1, len(header) - 1), inset=True)],
        warnings=[*filter(None, [screen.note]), *[unknown] * bool(screen.unknown)],
        notes=[" ".join(notes)],
    )


def _lead(screen: Screen, when: str) -> str:
    def named(rows: Sequence[ScreenRow]) -> str:
        if screen.sort in LEVELS:
            return ", ".join(f"{row.symbol} {figures.percent(sort_value(row, screen.sort))}" for row in rows)
        return ", ".join(f"{row.symbol} {_shown(row, screen.sort)}" for row in rows)

    among = f"the {figures.count(screen.screened, 'ticker')} {screen.scope}"
    among += " that could be screened" * bool(screen.unknown)
    label = "close against the " * (screen.sort in LEVELS) + label_of(screen.sort)
    side = screen.order.replace("both", "highest")
    if screen.screened == 1 and not (screen.condition or screen.unknown):
        return f"The {label} {when}: {named(screen.rows)}."
    if screen.nearest:
        none = f"T{among[1:]} did not have" if screen.screened == 1 else f"None of {among} had"
        return f"{none} {screen.condition}, {when}. The {side} {label}: {named([screen.nearest])}."
    if screen.condition:
        symbols = figures.listed([row.symbol for row in screen.rows], len(screen.rows))
        more = f" and {screen.matched - len(screen.rows)} more" * (screen.matched > len(screen.rows))
        return f"{screen.matched} of {among} had {screen.condition}, {when}: {symbols}{more}."
    if screen.order != "both" or len(screen.rows) < 2:
        return f"{side.capitalize()} {label} of {among}, {when}: {named(screen.rows[:_IN_THE_LEAD])}."
    each_end = min(_IN_THE_LEAD, len(screen.rows) // 2)
    highest, lowest = named(screen.rows[:each_end]), named(screen.rows[::-1][:each_end])
    return f"Highest {label} of {among}, {when}: {highest}. Lowest: {lowest}."


def _shown(row: ScreenRow, metric: str) -> str:
    if metric == CHANGE:
        return figures.percent(row.change, 2)
    return show(metric, row.facts[metric]) if metric in row.facts else "not known"
