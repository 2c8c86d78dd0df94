"""Reads when a 52-week high or low is said to have been set: "its high of $125, reached in January"."""

from functools import partial

from tickerbrief.verify.claims.fiscal_periods import month_named
from tickerbrief.verify.claims.judging import ClaimResult, Evidence, decide
from tickerbrief.verify.claims.parse import GLUE, Parse

_BETWEEN = GLUE | {"figure", "','", "'which'", "'last'", "'back in'"}


def read_extreme_dates(parse: Parse) -> None:
    """Add a claim for each month that follows a 52-week high or low."""
    for index in parse.unused("time"):
        level = parse.walk(index, -1, _BETWEEN)
        month = month_named(parse[index].text.split()[-1])
        if month and parse[level].role == "metric" and parse[level].meaning in ("high_52w", "low_52w"):
            year = (
                int(parse[index + 1].text) if parse[index + 1].role == "time" and parse[index + 1].text.isdigit() else 0
            )
            said = {index, index + bool(year), *(at for at in parse.find("time") if level < at < index)}
            parse.add({level, *said}, "", partial(_judge, metric=parse[level].meaning, month=month, year=year))


def _judge(data: Evidence, metric: str, month: int, year: int) -> ClaimResult:
    value, bars = data[metric], data.inputs.bars
    if bars.closes_only:  # the level is the quote's, which does not date it
        return decide(False, False, data.says(metric))
    start = int(bars.days.searchsorted(data.inputs.year_ago[-1]))
    day = bars.day(start + int(abs((bars.high if metric == "high_52w" else bars.low)[start:] - value).argmin()))
    # The highest close may have come in another month.
    closes = bars.close[start:]
    by_close = bars.day(start + int(closes.argmax() if metric == "high_52w" else closes.argmin()))
    right, by_closes = (one.month == month and year in (0, one.year) for one in (day, by_close))
    return decide(right, not by_closes, f"{data.says(metric)}, of {day.day} {day:%b %Y}")
