"""What makes a report a further event, and not one more account of an earlier one. Texts are masked, in lower case."""

import re
from collections.abc import Sequence

from tickerbrief.news.events import is_unconfirmed
from tickerbrief.news.kinds import up_to_event
from tickerbrief.text.patterns import any_of, lower_pattern
from tickerbrief.text.words import SCALES

# Kinds that can befall a company twice in a week.
RECURRING = frozenset({"recall", "layoffs", "regulator", "lawsuit", "breach", "guidance"})

_SIZE = re.compile(rf"(?<![\w.,-])([$€£¥]?)(\d[\d,]*(?:\.\d+)?)(?:[ -]?({any_of(SCALES)}))?(?![\w%])")
_YEAR = re.compile(r"(19|20)\d\d")
_LEAST_SIZE = 1000  # a smaller number is as likely a model, a date or a price
# Publishers round one count differently, and quote one verdict with and without its punitive part.
_OTHER_COUNT, _OTHER_SUM = 1.5, 2.5
_ONCE_MORE = lower_pattern(r"""
    (second|third|fourth)(?!_(quarter|half|largest|biggest|party))|another|again|(expands|widens|extends) ~2 recall
""")
_INTENDED = lower_pattern(r"plan(s|ned|ning)?|targets|aims|intends|(set|looks|looking|ready) to|exclusive")
_REFERS_BACK = lower_pattern(r"(after|amid|despite|following|since|behind|about|@'s|its) ~2 \S+$")
_AS_A_TOPIC = lower_pattern(r"^@ \S+(?=: )")


def differ_in_size(a: str, b: str) -> bool:
    """Return whether both give a count, or a sum in one currency, and none of the one is near any of the other."""
    ratios = [
        max(x, y) / min(x, y) / (_OTHER_SUM if unit else _OTHER_COUNT)
        for unit, x in _sizes(a)
        for other_unit, y in _sizes(b)
        if unit == other_unit
    ]
    return min(ratios, default=0) >= 1


def goes_further(text: str, kind: str, earlier: Sequence[str]) -> bool:
    """Return whether a report of this kind adds an event to the earlier ones: a plan carried out, or a further one."""
    if not earlier or text in earlier or is_unconfirmed(text, kind) or refers_back(text, kind):
        return False
    if not _is_a_plan(text, kind) and all(_is_a_plan(before, kind) for before in earlier):
        return True
    once_more = bool(_ONCE_MORE.search(text)) and not any(map(_ONCE_MORE.search, earlier))
    return kind in RECURRING and (once_more or differ_in_size(text, " ; ".join(earlier)))


def refers_back(text: str, kind: str) -> bool:
    """Return whether the text takes its event as known: "@ falls after recall", "@ recall: what to do"."""
    return bool(_AS_A_TOPIC.search(text) or _REFERS_BACK.search(up_to_event(text, kind, whole_clause=False)))


def _is_a_plan(text: str, kind: str) -> bool:
    return is_unconfirmed(text, kind) or bool(_INTENDED.search(up_to_event(text, kind, whole_clause=False)))


def _sizes(text: str) -> list[tuple[str, float]]:
    sizes = (
        (unit, float(digits.replace(",", "")) * SCALES.get(scale, 1))
        for unit, digits, scale in _SIZE.findall(text)
        if unit or scale or not _YEAR.fullmatch(digits)
    )
    return [(unit, size) for unit, size in sizes if size >= _LEAST_SIZE]
