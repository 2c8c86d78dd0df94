"""What a question asks for, as far as its words alone tell."""

import re

from tickerbrief.research.questions import asks_for_advice, metrics_asked, metrics_named
from tickerbrief.text.patterns import pattern

MEANING = pattern(r"""
    means?|meaning|defin\w+|stands? for|what( is| are|'s) an?|how (does|do) .+ work|how .+ calculated
""")
WHAT_IS = pattern(r"what( is| are|'s)(?! the (?!difference))|explain\w*")
HEADLINES = pattern(r"news|headlines?|happen\w*|going on|announce\w*|stor(y|ies)|latest on|(what's|anything) new")
WHAT_HAPPENS = pattern("what happens")  # in general, and not of late
WHY = pattern(r"why|behind|caused?|or the market")
STANCE = pattern(r"stance|bullish|bearish|rating|outlook|jev|assess\w*|analy[sz](e|is)|classif\w+")
DIGESTS = pattern(r"""
    digests?|briefs?|watchlists?|my (lists?|stocks|tickers)|flagged|alerts?|did i miss
    (told|tell) me (last|before|yesterday|earlier)|did you (say|tell|report)|needs? a look|last scan
""")
BOOK = pattern(r"my (portfolio|holdings?|book|positions?)|do i (own|hold|have)")
SCREEN = pattern(r"(which|what) (\w+ )?(stocks|companies|etfs|funds)|top (gainers|losers|movers)|trending")
FILINGS = pattern(r"fil(ed|ings?)|insiders?|sec|10-[kq]|8-k|peers|competitors")
NEXT_REPORT = pattern(r"when(?= .*\b(report|earnings|results))|(next|upcoming) (earnings|report)|earnings date")
HOLDINGS = pattern(r"holdings|constituents|(does|do)(?=( \S+){1,3} (hold|own|contain)\b)|what( is|'s) in(side)?")
COMPARES = pattern(r"compar(e[ds]?|ison)|versus|vs|against|than")
REFERS_BACK = pattern(r"it|its|they|their|them|both|(this|that|the) (stock|company|fund|one)")
NOT_COVERED = pattern(r"""
    bitcoins?|btc|ethereum|ether|eth|crypto\w*|dogecoin|solana|xrp|forex|futures|exchange rates?|\w+-usd|\w+=[xf]
""")
_ELLIPSIS = re.compile(r"(?:and|(?:and |so )?(?:what|how) about|same for)\b", re.IGNORECASE)
_OF_THE_DAY = ("change_1d", "change_5d", "volume_ratio")
_PRICE = pattern(r"price|quote|closed?|trading at")
_VAGUE = pattern(r"doing|done|(beat|miss)\w* (earnings|estimates|expectations)")


def figures_wanted(question: str) -> list[str]:
    """Return the metrics that it asks for; none for an open question, such as why a stock fell."""
    named = metrics_named(question)
    if named or NEXT_REPORT.search(question) or WHY.search(question):
        return named
    pointed_to = ("change_1y" if one == "change" else one for one in metrics_asked(_VAGUE.sub("", question)))
    return [one for one in pointed_to if one not in _OF_THE_DAY]


def is_narrow(question: str) -> bool:
    """Return whether a figure, a date or a fund's holdings answers it."""
    wanted = figures_wanted(question) or NEXT_REPORT.search(question) or HOLDINGS.search(question)
    wanted = wanted or _PRICE.search(question)
    return bool(wanted) and not (asks_for_advice(question) or WHY.search(question))


def asks_meaning(question: str) -> bool:
    """Return whether it asks for a definition."""
    return bool(MEANING.search(question) or WHAT_IS.search(question)) or len(question.split()) <= 3


def wants_stance(question: str) -> bool:
    """Return whether it asks for a stance. In reply to "Should I buy?", a label would be advice, so that does not."""
    return bool(STANCE.search(question)) and not asks_for_advice(question)


def asks_something(question: str) -> bool:
    """Return whether it says what it wants to know, and not only of whom."""
    kinds = (MEANING, HEADLINES, WHY, STANCE, DIGESTS, FILINGS, NEXT_REPORT, HOLDINGS, COMPARES, _PRICE)
    return any(kind.search(question) for kind in kinds) or bool(metrics_asked(question)) or asks_for_advice(question)


def only_changes_subject(question: str) -> bool:
    """Return whether it asks the last question again of another ticker, as "And Apple?" does."""
    return bool(_ELLIPSIS.match(question)) and not asks_something(question)
