"""Whether the company is a main subject of a masked headline."""

import re
from enum import IntEnum

from tickerbrief.analysis.news.names import COMPANY, Names


class Role(IntEnum):
    ABSENT = 0  # not named, or named only in passing
    PARTY = 1  # takes part
    SUBJECT = 2  # opens a clause


_CLAUSE_START = re.compile(r"(?:^|[:;?!|] |\. | - |^\w+-)['\"]?(?:(?:why|how|is|can|will|does|has|should) )?$")

# It only describes someone else: "ex-Acme engineer", "Acme-backed start-up", "Acme rival".
_DESCRIBES_BEFORE = re.compile(r"\b(?:ex-|former |anti-|non-)$")
_DESCRIBES_AFTER = re.compile(
    r"[ -](?:backed|linked|powered|style|like|based|funded|founded|beating|sized|heavy|related|exposed|focused)\b"
    r"|(?:'s)? (?:(?:biggest|top|key|new|chinese|ai|chip|ev) )?(?:rivals?|suppliers?|competitors?|challengers?|killers?"
    r"|alum\w*|veterans?|alternatives?|heir\w*|billionaire|co-?founder|moment|of)\b"
    r"| partner (?!(?:to|on|for|in|with)\b)"
    r"|(?: [\w.&+-]+){0,7} etfs?\b"
)
# It is the yardstick for someone else: "forget Acme", "bigger than Acme", "the next Acme".
_FOIL_BEFORE = re.compile(
    r"\b(?:forget(?: about)?|not|not just|not even|isn't|than|like|unlike|next|beyond|besides|instead of|except|without"
    r"|move over,?|takes? on|taking on|to (?:rival|challenge|counter|steal|beat|catch)|rivals?|challenges?|challenging"
    r"|compet\w+ (?:with|against)|outperform\w*|outpac\w+|overtak\w+|surpass\w*|dethron\w+|beats?|beating|crush\w+"
    r"|including|such as|ditch\w*|skip|joins?|joining|trails?|aim at|alternative to|answer to|reliance on) $"
)
# It is the backdrop to someone else's story: "Bolt jumps after Acme deal".
_BACKDROP_BEFORE = re.compile(r"\b(?:after|amid|despite|following|ahead of|before|thanks to|on) (?:[\w$.-]+ ){0,2}$")
_BACKDROP_AFTER = re.compile(
    r"(?:'s)?(?: [\w-]+){0,2}? (?:deal|investment|partnership|tie-up|news|earnings|results|report|threat|fears|boost"
    r"|backing|stake|pact|collaboration|contract|order|competition|pressure|ties|link)s?\b"
)
_ANOTHER_TICKER = re.compile(r"\((?:\w+: ?)?(?!AI|EV|IPO|CEO)[A-Z]{1,5}(?:\.[A-Z]+)?\)")
_DEALING = re.compile(
    r"\b(?:partner\w*|deals?|agreement|contract|collaborat\w+|teams? up|alliance|acqui\w+|merge\w*|buyout|sue[sd]?|suing"
    r"|lawsuit|settle\w*|liable|fine[sd]|probe|warns|invests?|to (?:build|buy|launch|join|pay)|tariff|joint|back)\b"
)
_MARKET_WRAP = re.compile(
    r"^(?:[\w' ,.&]{0,30}: )?(?:the |us |u\.s\. )?(?:dow|s&p 500|nasdaq|stocks|stock (?:market|futures)(?! today)|futures"
    r"|equit(?:y|ies)|markets?(?! chatter)|wall st(?:reet|\.)? (?:ends|closes|opens|rises|falls|slips|gains|rall)|ftse|dax"
    r"|nikkei|sector update)\b"
)
_ROUNDUP = re.compile(
    r"\b(?:stocks (?:to watch|making|that|in focus)|movers|(?:and|&) (?:more|others|\d+ (?:other |more )?stocks)|analyst blog"
    r"|(?:analyst|stock|research) reports for|featured highlights|analyst calls|trending (?:stocks|tickers)|week ahead"
    r"|what to watch|in focus this week|company news for|market talk|roundup)\b"
)
_ITEM = r"(?:[A-Z@][\w.&'-]*)(?: [A-Z@][\w.&'-]*){0,2}"
_LIST = re.compile(rf"[\w.&'@-]+(?:, {_ITEM})+(?:,| and| And| &| or|, and|, And) [A-Z@][\w.&'-]*")

_BROKER = re.compile(
    r"\b(?:banks?|banco|jpmorgan|goldman|morgan stanley|citigroup|wells fargo|ubs|barclays|hsbc|jefferies|mizuho|nomura"
    r"|evercore|stifel|piper sandler|raymond james|oppenheimer|truist|keycorp|bnp|macquarie|morningstar|moody's|blackrock)\b"
)
_COMMENTS_AFTER = re.compile(
    r"(?:'s)?(?: \w+)?? (?:analysts?|strategists?|economists?|traders|says?|said|sees?|warns?|flags?|predicts?|expects?|thinks?"
    r"|recommends?|likes?|picks?|upgrades?|downgrades?|initiates?|reiterates?|maintains?|resets?|revamps?|reinstates?"
    r"|keeps?|stays?|turns?|remains?|calls?|urges?|favou?rs?|top picks?|(?:bull|bear)ish)\b"
    r"|.*\b(?:price (?:target|objective)|target|pt|rating|coverage|s&p 500|(?:over|under)weight|stocks|verdict on|message)\b"
)
_COMMENTS_BEFORE = re.compile(r"(?:\b(?:according to|says|per|by|at|from)|[:,-]) $")
_OWN_AFFAIRS = re.compile(r"@(?:'s)? (?:ceo|cfo|chief|stock|shares|earnings|q[1-4]|profit|revenue)\b|\b(?:its|own)\b")


def role_of(text: str, names: Names) -> Role:
    """The best role among the company's mentions in `text`, which is masked."""
    lower = text.lower()
    if COMPANY not in text or (_BROKER.search(names.listed) and _only_comments(lower)):
        return Role.ABSENT
    in_lists = [match.span() for match in _LIST.finditer(text)] if not _DEALING.search(lower) else []
    return max(
        (
            _role_at(text[:place], text[place + 1 :])
            for place, letter in enumerate(text)
            if letter == COMPANY and not any(start <= place < end for start, end in in_lists)
        ),
        default=Role.ABSENT,
    )


def _role_at(preceding: str, following: str) -> Role:
    before, after = preceding.lower(), following.lower()
    if _DESCRIBES_BEFORE.search(before) or _DESCRIBES_AFTER.match(after) or _FOIL_BEFORE.search(before):
        return Role.ABSENT
    if _ROUNDUP.search(before + COMPANY + after) or _MARKET_WRAP.match(before):
        return Role.ABSENT
    if _CLAUSE_START.search(before):
        return Role.SUBJECT
    if _BACKDROP_BEFORE.search(before) and _BACKDROP_AFTER.match(after) and _about_another(preceding):
        return Role.ABSENT
    if _ANOTHER_TICKER.search(preceding) and not _DEALING.search(before + after):
        return Role.ABSENT
    return Role.PARTY


def _about_another(preceding: str) -> bool:
    return bool(_ANOTHER_TICKER.search(preceding) or re.search(r"(?i)\b(?:stocks?|shares|valuation)\b", preceding))


def _only_comments(text: str) -> bool:
    """A bank's view of another stock, or of the market, is not news about the bank."""
    if _OWN_AFFAIRS.search(text) or text.count(COMPANY) > 1:
        return False
    before, _, after = text.partition(COMPANY)
    return bool(_COMMENTS_AFTER.match(after) or (_COMMENTS_BEFORE.search(before) and len(after.split()) < 3))
