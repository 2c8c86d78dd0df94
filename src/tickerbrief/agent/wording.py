"""What a question asks for, as far as its words alone tell."""

import re

from tickerbrief.research.questions import asks_for_advice, metrics_asked, metrics_named


def any_of(words: str) -> re.Pattern[str]:
    """Patterns are parted by spaces, so `_` stands for a space within one."""
    return re.compile(rf"\b(?:{'|'.join(words.split()).replace('_', ' ')})\b", re.IGNORECASE)


MEANING = any_of(
    r"means? meaning defin\w+ stands?_for what(?:_is|_are|'s)_an? how_(?:does|do)_.+_work how_.+_calculated"
)
WHAT_IS = any_of(r"what(?:_is|_are|'s)(?!_the_(?!difference)) explain\w*")
HEADLINES = any_of(r"news headlines? happen\w* going_on announce\w* stor(?:y|ies) latest_on (?:what's|anything)_new")
WHAT_HAPPENS = any_of("what_happens")  # in general, and not of late
WHY = any_of("why behind caused? or_the_market")
STANCE = any_of(r"stance bullish bearish rating outlook jev assess\w* analy[sz](?:e|is) classif\w+")
DIGESTS = any_of(
    r"digests? briefs? watchlists? my_(?:lists?|stocks|tickers) flagged alerts? did_i_miss"
    r" (?:told|tell)_me_(?:last|before|yesterday|earlier) did_you_(?:say|tell|report) needs?_a_look last_scan"
)
BOOK = any_of(r"my_(?:portfolio|holdings?|book|positions?) do_i_(?:own|hold|have)")
SCREEN = any_of(r"(?:which|what)_(?:\w+_)?(?:stocks|companies|etfs|funds) top_(?:gainers|losers|movers) trending")
FILINGS = any_of(r"fil(?:ed|ings?) insiders? sec 10-[kq] 8-k peers competitors")
NEXT_REPORT = any_of(r"when(?=_.*\b(?:report|earnings|results)) (?:next|upcoming)_(?:earnings|report) earnings_date")
HOLDINGS = any_of(
    r"holdings constituents (?:does|do)(?=(?:_\S+){1,3}_(?:hold|own|contain)\b) what(?:_is|'s)_in(?:side)?"
)
COMPARES = any_of(r"compar(?:e[ds]?|ison) versus vs against than")
REFERS_BACK = any_of("it its they their them both (?:this|that|the)_(?:stock|company|fund|one)")
NOT_COVERED = any_of(
    r"bitcoins? btc ethereum ether eth crypto\w* dogecoin solana xrp forex futures exchange_rates? \w+-usd \w+=[xf]"
)
_ELLIPSIS = re.compile(r"(?:and|(?:and |so )?(?:what|how) about|same for)\b", re.IGNORECASE)
_OF_THE_DAY = ("change_1d", "change_5d", "volume_ratio")
_PRICE = any_of(r"price quote closed? trading_at")
_VAGUE = any_of(r"doing done (?:beat|miss)\w*_(?:earnings|estimates|expectations)")


def figures_wanted(question: str) -> list[str]:
    """Empty for an open question, such as how a stock is doing or why it fell."""
    named = metrics_named(question)
    if named or NEXT_REPORT.search(question) or WHY.search(question):
        return named
    pointed_to = ("change_1y" if one == "change" else one for one in metrics_asked(_VAGUE.sub("", question)))
    return [one for one in pointed_to if one not in _OF_THE_DAY]


def is_narrow(question: str) -> bool:
    """Whether a figure, a date or a fund's holdings answers it."""
    wanted = figures_wanted(question) or NEXT_REPORT.search(question) or HOLDINGS.search(question)
    wanted = wanted or _PRICE.search(question)
    return bool(wanted) and not (asks_for_advice(question) or WHY.search(question))


def asks_meaning(question: str) -> bool:
    return bool(MEANING.search(question) or WHAT_IS.search(question)) or len(question.split()) <= 3


def wants_stance(question: str) -> bool:
    """Given in reply to "Should I buy?", a label of Buy or Sell would be advice, however it were headed."""
    return bool(STANCE.search(question)) and not asks_for_advice(question)


def asks_something(question: str) -> bool:
    """Whether it says what it wants to know, and not only of whom."""
    kinds = (MEANING, HEADLINES, WHY, STANCE, DIGESTS, FILINGS, NEXT_REPORT, HOLDINGS, COMPARES, _PRICE)
    return any(kind.search(question) for kind in kinds) or bool(metrics_asked(question)) or asks_for_advice(question)


def only_changes_subject(question: str) -> bool:
    """As "And Apple?" does, which asks the last question again."""
    return bool(_ELLIPSIS.match(question)) and not asks_something(question)
