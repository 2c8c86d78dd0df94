"""Serious events: the few kinds of news that make a ticker need a look, held to a high bar of evidence."""

import re
from collections.abc import Mapping, Sequence

from tickerbrief.analysis.news.kinds import AUTHORITY, NAMES
from tickerbrief.domain.news import Filing, Story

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
_DAYS_TO_FILE = 6  # four business days

_HEARSAY = re.compile(
    r"\?|\b(?:may|might|could|would|should|if|rumou?r\w*|reportedly|said to|sources? says?|chatter|speculat\w+|mulls?|weighs?"
    r"|consider\w*|explor\w+|eyes|eyeing|talks|nears?|nearing|possible|potential|likely|expected|poised|prepar\w+|plans? to seek"
    r"|urge[sd]?|calls? (?:for|on)|asks?|pressure|threat\w*|risks?|fears?|den(?:y|ies|ied)|not|no|won't|isn't|rules? out"
    r"|dismiss\w+|former|ex|last (?:year|month|week)|ago|since|legacy|who is|why|how|what|here's)\b|[:,-] report$|\breport says"
)
_NEAR = r"(?:'s)?,?(?: [^ ;:]+){0,%d}? "
_OWN = {
    "ceo_change": re.compile(
        r"@(?:'s)?(?: (?:new|next|longtime|interim|founder and|chairman and))? (?:ceo|chief|boss)|(?:ceo|chief executive) (?:of|at) @"
        r"|(?:^|: )@ (?:says |announces |to )?(?:nam|appoint|tap|hire|pick|promot|elevat|oust|fire|replac|announc|get)"
    ),
    "takeover": re.compile(
        r"(?:acquires?|buy|over|for|of|takes?|with) @(?!'s)|(?:^|: |, | and )@(?:,| and| to| agrees| strikes| bids| offers| makes"
        r"| rejects| accepts| receives| gets| buys| acquires| announces| is| will| goes| takeover| buyout| merger)"
    ),
    "guidance": re.compile(r"(?:^|: |, |as |after )@(?! ceo)"),
    "regulator": re.compile(rf"(?:{AUTHORITY}|fines){_NEAR % 7}@|@{_NEAR % 7}(?:{AUTHORITY}|fined|antitrust)"),
}
_NOT_THE_EVENT = {
    "ceo_change": re.compile(
        r"\b(?:unit|division|arm|subsidiary|regional|says(?! ceo)|said|pay|sells|as (?!@)\w+'s)\b"
    ),
    "takeover": re.compile(
        r"\b(?:stakes?|shares of|start-?up|million|\d+ ?mn?|clos(?:es|ed|ing)|complet\w+|finaliz\w+|chips|gpus|power|energy from"
        r"|credits|aircraft|jets|land|back|loans?|debt|financing|advis\w+|worth of)\b"
    ),
    "guidance": re.compile(r"\b(?:analysts?|price|s&p|oil|gdp|economy|market|industry|rating|credit|consensus)\b"),
    "regulator": re.compile(
        r"\b(?:ends?|drops?|clos(?:es|ed)|clears?|scraps?|wins?|overturn\w*|appeals?|avoids?|approv\w+)\b"
    ),
}


def is_own(text: str, kind: str) -> bool:
    """Whether, in masked, lower-case text, an event of a serious kind is the company's and not another's."""
    return bool(_OWN[kind].search(text))


def is_firm(text: str, kind: str) -> bool:
    """Whether the text states a serious event of the company's own as a fact."""
    return kind in SERIOUS and is_own(text, kind) and not (_HEARSAY.search(text) or _NOT_THE_EVENT[kind].search(text))


def serious_events(stories: Sequence[Story], filings: Sequence[Filing]) -> list[tuple[Story | None, Filing | None]]:
    """Each event once, with its story, its 8-K or both. `filings` have been through `describe`.

    Events that were told already are among them: see their `new`.
    """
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
    items = SERIOUS.get(story.kind) or _ECHOES.get(story.kind, set())
    return bool(items & set(filing.items)) and abs((filing.filed - story.published.date()).days) <= _DAYS_TO_FILE
