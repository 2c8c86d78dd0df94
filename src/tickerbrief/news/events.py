"""Serious events: the few kinds of news that make a ticker need a look, held to a high bar of evidence."""

from collections.abc import Mapping, Sequence

from tickerbrief.domain.news import Filing, Story
from tickerbrief.news.kinds import BEATS, CLAUSE, FALLS, IS_BOUGHT, MISSES, NAMES, RISES, up_to_event
from tickerbrief.text.patterns import lower_pattern

EVENT_NAMES: Mapping[str, str] = NAMES

# Each serious kind, with the 8-K items that back it.
SERIOUS = {
    "ceo_change": {"5.02"},
    "takeover": {"1.01", "2.01", "5.01"},
    "guidance": {"2.02", "7.01"},
    "regulator": {"8.01"},
}
# The same event as a serious 8-K item, so shown with it; without the filing, these are ordinary stories.
_ECHOES = {"distress": {"1.03", "2.04", "3.01", "4.02"}, "breach": {"1.05"}}
_FILED_WITHIN = range(-3, 7)  # days after the story: a weekend before it, to four business days after

_HEARSAY = lower_pattern(r"""
    rumou?r\w*|reportedly|said to|sources? says?|chatter|reports? says?|speculat\w+|den(y|ies|ied)
    (?<=[:,-] )(report|(\w+ ){0,2}reports)$
""")
# These count only in or before the clause with the event: "@ cuts outlook, may close plants" is firm.
_DOUBT = lower_pattern(rf"""
    (?<=\?)|(?<!in )(?<!on )may(?! \d)|might|could|would|should|if
    mulls?|weighs?|consider\w*|explor\w+|eyes|eyeing|talks?|nears?|nearing|possible|potential|probably
    likely|expected to|poised|prepar\w+|urge[sd]?|calls? (for|on)|asks?|pressured?|threatens?|impl(y|ies|ying)
    demands?(?= @)|not|no plans?|won't|isn't|rules? out|dismiss\w+|last (year|month|week)|ago|years? after|legacy
    {CLAUSE}(who|why|how|what)|means for|reshapes?|reframes?
""")
_ROLLING = lower_pattern(r"live|stocks today|stock market today|midday stories")
_REPORTED = lower_pattern(rf"{BEATS}|{MISSES}|{RISES}|{FALLS}|report(s|ed)|post(s|ed)|after|despite|post-earnings")
_IS_BOUGHT = lower_pattern(IS_BOUGHT)
_LARGE = lower_pattern(r"billion|[\d.]+ ?bn?|merge[rs]?|takeover|buyout|hostile")
_LESSER = {
    "ceo_change": lower_pattern(r"(^|@'s |under |with )(new|next|incoming|outgoing|interim|acting) (@ )?ceo \w+"),
    "takeover": lower_pattern(r"million|\d+ ?mn?|clos(es|ed|ing)|complet\w+|finaliz\w+"),
    "regulator": lower_pattern(r"""
        ends?|drops?|clos(es|ed)|clears?|scraps?|wins?|overturn\w*|appeals?|avoids?|approv\w+
        (?<=[$€£])(\d(\.\d+)? ?(million|mn?)|\d+,\d{3}(?!,))
    """),
}


def is_firm(text: str, kind: str) -> bool:
    """Return whether masked, lower-case text states a serious event, or results, as a fact."""
    if (kind not in SERIOUS and kind != "results") or is_live_page(text) or is_unconfirmed(text, kind):
        return False
    if kind == "results":
        return bool(_REPORTED.search(text))
    return not is_lesser(text, kind)


def is_unconfirmed(text: str, kind: str) -> bool:
    """Return whether the text gives this kind of event as a rumour, a possibility or a question."""
    return bool(_HEARSAY.search(text) or _DOUBT.search(up_to_event(text, kind)))


def is_live_page(text: str) -> bool:
    """Return whether it is the title of a page that keeps its first date while its title changes."""
    return bool(_ROLLING.search(text))


def is_lesser(text: str, kind: str) -> bool:
    """Return whether it is small or over: a purchase for millions, a petty fine, a closed probe, a new CEO at work."""
    # A company that is itself bought may be small.
    return kind in _LESSER and bool(_LESSER[kind].search(text)) and not (kind == "takeover" and _IS_BOUGHT.search(text))


def is_of_unknown_size(text: str, kind: str) -> bool:
    """Return whether it is a purchase that may be of a start-up. A large company makes several of those a year."""
    return kind == "takeover" and not (_LARGE.search(text) or _IS_BOUGHT.search(text))


def serious_events(stories: Sequence[Story], filings: Sequence[Filing]) -> list[tuple[Story | None, Filing | None]]:
    """Return each serious event once, new or not, with its story, its 8-K or both. `filings` must be described."""
    events: list[tuple[Story | None, Filing | None]] = []
    unclaimed = list(filings)
    for story in stories:
        filing = next((filing for filing in unclaimed if backs(filing, story)), None)
        reports = story.sources - story.hearsay if story.kind in SERIOUS else 0
        if reports >= 2 or (filing and (reports or filing.weight == "serious")):
            events.append((story, filing))
            unclaimed = [other for other in unclaimed if other is not filing]
    return events + [(None, filing) for filing in unclaimed if filing.weight == "serious"]


def backs(filing: Filing, story: Story) -> bool:
    """Return whether the filing reports the story's kind of event, within days of it."""
    items = SERIOUS.get(story.kind) or _ECHOES.get(story.kind, set())
    return bool(items & set(filing.items)) and (filing.filed - story.published.date()).days in _FILED_WITHIN
