"""Whether the company is a main subject of a masked headline."""

import re
from enum import IntEnum

from tickerbrief.text.company_names import COMPANY, Names
from tickerbrief.text.patterns import lower_pattern


class Role(IntEnum):
    """The part that a company has in a headline."""

    ABSENT = 0  # not named, or named only in passing
    PARTY = 1  # takes part
    SUBJECT = 2  # opens a clause


_OPENS_A_CLAUSE = lower_pattern(r"""(^|(?<=[:;?!|.-] )|^\w+-)['"]?((why|how|is|can|will|does|has|should) )?@$""")

# It only describes someone else: "ex-Acme engineer", "Acme-backed start-up", "Acme rival".
_DESCRIBES_BEFORE = lower_pattern(r"(ex-|former |fmr\.? |anti-|non-)@$")
_DESCRIBES_AFTER = lower_pattern(r"""
    @-(backed|linked|affiliated|powered|style|like|based|funded|founded|beating|sized|heavy|related|exposed|focused)
    @('s)? ((biggest|top|key|new|china|chinese|ai|chip|ev) ){0,2}(rivals?|suppliers?|competitors?|challengers?|killers?)
    @(,| and)( (?!its )\w+){1,2} (peer|rival|supplier|veteran)|@ peers?
    @ (just )?deliver\w+ ~2 news (to|for) (this|these)
    @ (backed|alum\w*|veterans?|alternatives?|heir\w*|billionaire|co-?founder|moment|of)
    @ partner (?!(to|on|for|in|with) )\w+|@( [\w.&+-]+){0,7} etf
""")
# It is the yardstick for someone else: "forget Acme", "bigger than Acme", "the next Acme".
_YARDSTICK = (
    r"(forget( about)?|not( just| even)?|isn't|than|(?<!to )like|unlike|next|beyond|besides|instead of|except|without"
    r"|move over,?|tak(es?|ing) on|to (rival|counter|steal|catch)|rivals?|challeng\w+|compet\w+ (with|against)"
    r"|outperform\w*|outpac\w+|overtak\w+|surpass\w*|dethron\w+|beats?|beating|crush\w+|including|such as|skip"
    r"|trails?|lags|aim at|alternative to|answer to|reliance on)"
)
_FOIL = lower_pattern(rf"{_YARDSTICK} (\w+(,| and| or|, and) ){{0,2}}@$")
_JOINS_A_CLUB = lower_pattern(r"joins? ~4 @ .*(club|race)")
# It is the backdrop to someone else's story: "Bolt stock falls after Acme earnings".
_BACKDROP = lower_pattern(r"""
    (stocks?|shares) .*(after|amid|despite|following|ahead of|before|on) ~1 @ ~2 (earnings|results|news|threat|fears)
""")
_ANOTHER_TICKER = re.compile(r"\((?:\w+: ?)?(?!AI|EV|IPO|CEO)[A-Z][A-Z\d]{0,5}(?:\.[A-Z]+)?\)")
_IN_PASSING = lower_pattern(r"(after|amid|despite|following|post) ~3 @")
_DEALING = lower_pattern(r"""
    partner\w*|deals?|agreement|contract|collaborat\w+|teams? up|alliance|acqui\w+|merge\w*|buyout|joint|invests?
    sue[sd]?|suing|lawsuit|settle\w*|liable|fine[sd]|probes?|ruling|warns|tariff|say|announce|added|commit|sign
    to (build|buy|launch|join|pay|anchor)
""")
_INDEX = r"(dow(?! jones( \w+)? (giant|stock)| jones')|s&p ?500|nasdaq|ftse|dax|nikkei|stocks|futures|equit(y|ies))"
_MARKET_WRAP = lower_pattern(rf"""
    ^([\w' ,.&]{{0,30}}: )?(the |us |u\.s\. )?({_INDEX}|stock (market|futures)(?! today)|markets?(?! chatter| is))
    ^sector update|^wall st(reet|\.)? (ends|closes|opens|rises|falls|slips|gains|rallies)|\(live coverage\)
""")
_ROUNDUP = lower_pattern(r"""
    stocks (to watch|making|that|in focus)|movers|(and|&) (more(?= stocks| winners|$)|others|\d+ (other |more )?stocks)
    analyst blog|(analyst|stock|research) reports for|featured? highlights|(analyst|research) calls|market talk
    trending (stocks|tickers)|week ahead|what to watch (next|this|in)|company news for
    are part of|outlook highlights|roundup|final trades
""")
_OWN_ITEM = lower_pattern(r"@ ((up|down)graded|initiated|earnings (beat|top|miss|crush)\w*)")
_ITEM = r"[A-Z@][\w.&'-]*(?: [A-Z@][\w.&'-]*){0,2}"
_LIST = re.compile(rf"(?<![\w.&'@-])[\w.&'@-]+(?:, {_ITEM}){{1,12}}(?:,|,? [Aa]nd| &| or) [A-Z@][\w.&'-]*")

_BROKER = lower_pattern(r"""
    banks?|banco|jpmorgan|goldman|morgan stanley|citigroup|wells fargo|ubs|barclays|hsbc|jefferies|mizuho|nomura|bnp
    evercore|stifel|piper sandler|raymond james|oppenheimer|truist|keycorp|macquarie|morningstar|moody's|blackrock
""")
_COMMENTS = lower_pattern(r"""
    @ ~1 (analysts?|strategists?|economists?|says?(?! it )|said|sees?|warns?|flags?|predicts?|expects?|thinks?|likes?)
    @ ~1 (recommends?|picks?|(up|down)grades?|initiates?|reiterates?|maintains?|resets?|revamps?|reinstates?|calls?)
    @ ~2 (keeps?|stays?|turns?|remains?|urges?|favou?rs?|(bull|bear)ish|disagrees|warning|take on|message|verdict on)
    @.* (target|pt|rating|coverage|s&p 500|(over|under)weight|stocks?|upside)|(according to|says|per) @$|(?<=[:,-] )@$
    (target|rating|upgrade|downgrade)\w* .*(by|at|from) ~3 @|at @ ~4 (conference|summit)
""")
_OWN_AFFAIRS = lower_pattern(r"""
    @('s)? (ceo|cfo|chief|stock|shares|earnings|q[1-4]|profit|revenue|price target|pt|vs)|its (?!price|target)\w+|own
    (on|for|of|buy|is|(up|down)grades|raises|lifts|cuts|lowers|trims) @|@.*@
""")


def role_of(text: str, names: Names) -> Role:
    """Return the best role among the company's mentions in `text`, which is masked."""
    if COMPANY not in text:
        return Role.ABSENT
    lower = text.lower()
    if _OWN_ITEM.search(lower) and not _ANOTHER_TICKER.search(text):
        return Role.SUBJECT if lower.startswith(COMPANY) else Role.PARTY
    if _ROUNDUP.search(lower) or _MARKET_WRAP.search(lower) or _JOINS_A_CLUB.search(lower):
        return Role.ABSENT
    dealing = bool(_DEALING.search(lower))
    if _BROKER.search(names.listed.lower()) and _only_comments(text, dealing):
        return Role.ABSENT
    lists = [] if dealing else [match.span() for match in _LIST.finditer(text)]
    places = (place for place, letter in enumerate(text) if letter == COMPANY)
    alone = (place for place in places if not any(start <= place < end for start, end in lists))
    return max((_role_at(text, place, dealing) for place in alone), default=Role.ABSENT)


def _only_comments(text: str, dealing: bool) -> bool:
    """A bank's view of another stock, or of the market, is not news about the bank."""
    comments = _COMMENTS.search(text.lower()) or (_ANOTHER_TICKER.search(text) and not dealing)
    return bool(comments) and not _OWN_AFFAIRS.search(text.lower())


def _role_at(text: str, place: int, dealing: bool) -> Role:
    up_to, onward = text[: place + 1].lower(), text[place:].lower()
    if _DESCRIBES_BEFORE.search(up_to) or _DESCRIBES_AFTER.match(onward) or _FOIL.search(up_to):
        return Role.ABSENT
    if _OPENS_A_CLAUSE.search(up_to):
        return Role.SUBJECT
    if _ANOTHER_TICKER.search(text, 0, place) and (not dealing or _IN_PASSING.search(up_to)):
        return Role.ABSENT
    return Role.ABSENT if _BACKDROP.search(text.lower()) and text.count(COMPANY) == 1 else Role.PARTY
