"""A headline's words, reduced so that two wordings of one event share them."""

import re
from functools import lru_cache

from tickerbrief.analysis.news.lexicon import words

_EMPTY = words("""
    a about after again against ahead all also amid an and another any are as at back be because been before behind being
    between big but by can could did do does down during even ever every finally for from get gets getting got has have
    he her here his how i if in inc into is it its just last latest less like look looks made major make makes making
    many may me might more most much my near nearly new next no not now of off on one only or other our out over own per
    quietly really report reportedly reports s said say says see sees set sets she should so some soon still stock stocks
    t take takes than that the their them there these they this those through to today too two under until up update us
    very via vs was way we were what when where which while who why will with without would yet you your exclusive chatter
    market investor investors wall street company shares monday tuesday wednesday thursday friday week year years
""")

# Words that headlines use for one another. The first stands for the rest.
_SYNONYMS = """
    acquire acquisition buy bought purchase takeover buyout scoop merger merge
    launch unveil introduce debut release rollout roll reveal enter
    lawsuit sue suing suit litigation
    verdict jury liable ruling
    settle settlement
    probe investigation investigate inquiry scrutiny
    fine fined penalty
    approve approval nod clearance greenlight
    cut slash reduce reduction lower trim drop
    raise hike boost increase lift sweeten
    rise jump surge soar climb gain rally higher pop
    fall fell slide slip tumble plunge sink decline slump crater
    limit curb restriction restrict ban control
    partner partnership deal pact alliance collaboration collaborate agreement tie team
    invest investment
    expand expansion extend
    plant factory facility fab
    job layoff workforce staff worker employee headcount
    debt bond borrow
    fee commission
    delivery shipping deliver
    fast speed faster
    sell sale divest divestment offload
    support back backing
    delay postpone
    end halt stop shut scrap cancel discontinue
    chip semiconductor processor silicon
    car vehicle auto
    child children kid teen minor
    ceo chief
    guidance outlook forecast guide
    buyback repurchase
    breach hack cyberattack
    drug pill treatment therapy medicine
    trial study
    win won victory success
    china chinese
    europe european eu
    italy italian
    germany german
    japan japanese
    india indian
    france french
    canada canadian
    korea korean
    uk britain british
"""

# Words that turn up in unrelated stories about one company, so that sharing them proves little.
_COMMON = """
    acquire launch lawsuit approve cut raise rise fall partner invest expand sell support end chip car ceo guidance drug
    win trial plant ai add aim analyst announce artificial intelligence bet billion million trillion bold boom build
    business buy call center change cloud consumer cost customer data day demand drive earnings estimate expect face first
    focus future giant global grow growth help high hit hold key lead long low model move offer open plan platform power
    price product profit push quarter race rating record result return revenue risk run service share shift show sign
    signal start story strategy strong system target tech technology test time tool top trade turn use user valuation
    value want warn weak work world bull bullish upside momentum narrative reshape surprise shopper store retail payment
    bank oil energy ev memory infrastructure agent software app digital member keep maintain reiterate pt outperform
    overweight neutral upgrade downgrade q1 q2 q3 q4 2025 2026 2027 2028 exec executive head seek weigh eye boss u.s
"""

_SCALES = {
    "k": 1e3,
    "m": 1e6,
    "mn": 1e6,
    "million": 1e6,
    "b": 1e9,
    "bn": 1e9,
    "billion": 1e9,
    "tn": 1e12,
    "trillion": 1e12,
}
_TOKEN = re.compile(rf"(\d[\d,]*(?:\.\d+)?)(?:[ -]?({'|'.join(_SCALES)}))?\b|\w[\w&]*")


def _stem(word: str) -> str:
    word = re.sub(r"(?<=\w{3})(?:ies|ied)$", "y", word)
    word = re.sub(r"(?<=\w{3})(?:ing|ed|(?<![su])s)$", "", word)
    return re.sub(r"(?<=\w{3})e$|(?<=([bdglmnprt]))\1$", "", word)


_CANONICAL = {_stem(word): _stem(line.split()[0]) for line in _SYNONYMS.splitlines() for word in line.split()}


@lru_cache(maxsize=8192)
def _term(word: str) -> str:
    stem = _stem(word)
    return _CANONICAL.get(stem, stem)


COMMON_TERMS = frozenset(map(_term, _COMMON.split()))


def terms_of(text: str) -> tuple[str, ...]:
    """Of lower-case text, in order. "$1bn" and "$1 billion" are one term."""
    return tuple(
        f"{float(match[1].replace(',', '')) * _SCALES.get(match[2], 1):.12g}" if match[1] else _term(match[0])
        for match in _TOKEN.finditer(text.replace("u.s.", "us"))
        if match[0] not in _EMPTY
    )
