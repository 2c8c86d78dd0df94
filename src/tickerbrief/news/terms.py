"""A headline's words, reduced so that two wordings of one event share them."""

import re
from itertools import pairwise

from tickerbrief.text.patterns import any_of
from tickerbrief.text.stems import stem
from tickerbrief.text.words import AMBIGUOUS_MOVE_VERBS, FALL_VERBS, RISE_VERBS, SCALES, STOP_WORDS, words

_EMPTY = STOP_WORDS | words("""
    against ahead amid another back because before behind between big bloomberg chatter cnbc company down during even
    ever every exclusive finally friday get gets getting got he inc information investor investors last latest less like
    look looks made major make makes making many market monday more most near nearly new next off only other over own
    per quietly really report reportedly reports reuters s said say says see sees set sets shares she soon still stock
    stocks street t take takes through thursday today tuesday two until update updated us via vs wall way wednesday week
    while without year years yet
""")

# Words that headlines use for one another. The first stands for the rest.
# A rebound or a spike is seldom the rise that another headline tells of.
_SYNONYMS = f"""
    {" ".join(verb for verb in RISE_VERBS if verb not in ("rebound", "spike"))} higher
    {" ".join(verb for verb in FALL_VERBS if verb not in AMBIGUOUS_MOVE_VERBS)}
    acquire acquisition buy purchase takeover buyout scoop merger merge
    launch unveil introduce debut release rollout roll reveal enter
    lawsuit sue suit litigation
    verdict jury liable ruling
    settle settlement
    probe investigation investigate inquiry scrutiny
    fine penalty
    reject rejection
    approve approval nod clearance greenlight
    cut slash reduce reduction lower trim drop suspend suspension
    raise bump hike boost increase lift sweeten
    limit curb restriction restrict ban control
    partner partnership deal pact alliance collaboration collaborate agreement contract tie team
    invest investment
    expand expansion extend
    plant factory facility fab site
    job layoff lay workforce staff worker employee headcount
    debt bond borrow
    fee commission
    delivery shipping deliver
    fast speed faster
    sell sale divest divestment offload
    support back backing defend endorse
    delay postpone
    close closure
    end halt stop shut shutdown shutter scrap cancel discontinue
    chip chipmaking semiconductor processor silicon
    car vehicle auto
    ev evs
    ad ads advertising
    child children kid teen minor
    ceo chief
    offer bid
    guidance outlook forecast guide
    buyback repurchase
    breach hack cyberattack
    drug pill treatment therapy medicine
    trial study
    win victory success
    china chinese
    europe european eu
    italy italian
    germany german
    japan japanese
    india indian
    france french
    canada canadian
    korea korean
    australia australian
    brazil brazilian
    mexico mexican
    spain spanish
    taiwan taiwanese
    uk britain british
"""

# Words that turn up in unrelated stories about one company, so that sharing them proves little.
_COMMON = """
    2025 2026 2027 2028 acquire add agent ai aim analyst announce app approve artificial bank bet better billion
    billionaire bold boom boss bring build bull bullish business buy buyback call car center ceo change chip cloud
    come consumer continue cost customer cut data datacenter day debt demand digital dividend downgrade drive drug
    earnings end energy estimate ev exec executive expand expect eye face fall fine first focus future giant give
    global go good great grow growth guidance head help high highlight hit hold huge impact industry infrastructure
    intelligence invest job keep key launch lawsuit lead long low maintain massive member membership memory million
    model moment momentum move narrative need neutral offer oil open opportunity outperform overweight partner pay
    payment plan plant platform point position power price probe problem product profit pt push put q1 q2 q3 q4
    quarter question race raise rating reach real reason recall record reiterate remain reshape result retail return
    revenue right rise risk run seek sell service settle share shift shopper show sign signal software spark spend
    stake start store story strategy strength strong support surprise system talk target tech technology test think
    time tool top trade trial trillion turn upgrade upside use user valuation value verdict want warn weak weigh win
    work world
"""

# Names that are in the news every day: more telling than a common word, less so than a rare one.
_FAMILIAR = """
    ackman amazon amd anthropic apple barclays berkshire bernstein bitcoin bofa broadcom buffett burry california
    cancer china citi costco cramer credit crypto delivery device europe fargo fed fee gas goldman google india intel
    iran japan jefferies jpmorgan limit mastercard meta microsoft mideast musk nvidia openai oracle robot robotaxi
    samsung social spacex stablecoin stanley tariff tesla texas trump tsmc ubs uk walmart war wedbush wood xai
"""
_PLACES = "australia brazil canada china france germany india italy japan korea mexico spain taiwan uk"
# Two words that are one name.
_PAIRS = re.compile(
    r"\b(?:elon|jim|cathie|warren|michael|morgan|wells|jensen|jamie|sam|gary|dan|artificial|private|magnificent) "
    r"(?=musk|cramer|wood|buffett|burry|stanley|fargo|huang|dimon|altman|black|ives|intel|credit|seven|7)"
    r"|(?<=social) media|(?<=goldman) sachs|(?<=berkshire) hathaway"
)
_RESPELT = {
    "u.s.": "us",
    "u.k.": "uk",
    "middle east": "mideast",
    "bank of america": "bofa",
    "centre": "center",
    "data center": "datacenter",
    "price target": "pt",
    "joint venture": "jv",
}

_TOKEN = re.compile(rf"(\d[\d,]*(?:\.\d+)?)(?:[ -]?({any_of(SCALES)}))?\b|\w[\w&]*")


_CANONICAL = {stem(word): stem(line.split()[0]) for line in _SYNONYMS.splitlines() for word in line.split()}


def _term(word: str) -> str:
    return _CANONICAL.get(stem(word), stem(word))


PLACES = frozenset(map(_term, _PLACES.split()))
COMMON_TERMS = frozenset(map(_term, _COMMON.split())) | frozenset(map(str, range(21)))
FAMILIAR_TERMS = frozenset(map(_term, _FAMILIAR.split())) - COMMON_TERMS


def terms_of(text: str) -> tuple[str, ...]:
    """Return the stems of lower-case text in order, with synonyms as one term, and "$1bn" as "$1 billion"."""
    for spelling, usual in _RESPELT.items():
        text = text.replace(spelling, usual)
    return tuple(
        f"{float(match[1].replace(',', '')) * SCALES.get(match[2], 1):.15g}" if match[1] else _term(match[0])
        for match in _TOKEN.finditer(_PAIRS.sub("", text))
        if match[0] not in _EMPTY
    )


def contractions_in(text: str) -> frozenset[str]:
    """Return the terms that neighbouring words make if written as one, or as initials: "note holders", "FSD"."""
    parts = re.findall(r"[\w@]+", text)
    joined = (first + _term(second) for first, second in pairwise(parts))
    initials = ("".join(part[0] for part in parts[start : start + 3]) for start in range(len(parts) - 2))
    return frozenset((*joined, *(each for each in initials if not re.search(r"^.[aeiou]", each))))
