"""Whether a company's name, where a headline has it, stands for something else."""

import re

from tickerbrief.text.patterns import any_of, lower_pattern
from tickerbrief.text.words import words

# After a name, these always make another company's: no division is called so.
_OTHER_COMPANY = words("""
    bancorp bancshares bdc biosciences consolidated europacific femsa healthcare hospitality industries realty reit
    therapeutics
""")
# These do too, except in Title Case, where they may be the next word of the sentence.
_OTHER_TRADE = words("""
    bottlers bottling foundation materials metals minerals mining petroleum pharmaceuticals properties steel
""")
# After a name, these make a division's or a listed relative's: Amazon India, and Nestle India.
_DIVISION_OR_RELATIVE = _OTHER_TRADE | words("""
    africa america americas arabia argentina asia australia bangladesh brasil brazil canada chile china egypt europe
    france germany india indonesia italia italy japan kenya korea malaysia mexico nigeria pakistan philippines
    singapore spain taiwan thailand turkey uk usa vietnam
    bank capital chemical electric energy finance financial foods fund gold health insurance power resources trust
""")
# A division has no shares, dividend or guidance of its own.
_ACTS_AS_AN_ISSUER = lower_pattern(r"""
    (inc|corp|ltd|limited|plc|berhad|bhd|tbk)|(shares|stock)(?! of)|(files?|filed) for (bankruptcy|chapter 11|(an )?ipo)
    (?!sales|beats|tops|misses)\w+(s|ed) ~3 (dividend|guidance|outlook|forecasts?|buyback|(stock|share) split)
    (reports|posts|announces) ~3 (results|earnings|profit|loss)|(q[1-4]|quarterly) (results|earnings|(net )?profit)
""")
# Whatever its longer name, a company with a dividend, guidance or bankruptcy of its own is another.
_LONGER_NAME = re.compile(
    r"(?P<name>(?: (?:[A-Z][A-Za-z]+|&)){1,4}?) (?P<act>(?i:files for (?:bankruptcy|chapter 11)"
    r"|(?:cuts|lowers|slashes|suspends|raises|lifts|declares)(?: \S+){0,2} (?:dividend|guidance)))\b"
)
_SPEAKS_FOR_IT = words(
    "board boss ceo cfo chair chairman chief co company corp corporation founder group inc president"
)
_A_PART = lower_pattern(r"unit|division|arm|business|segment")
_QUALIFIER = re.compile(r"(?: (?:Holdings?|Group|Company|Co\.?|de|of))* \(?([A-Z][A-Za-z]+)\)?(?![\w-])")
_ANOTHER_LISTING = re.compile(r"(?: [A-Z][\w.&-]*){1,2} \((?:\w+: ?)?(?!AI|EV|IPO|CEO)([A-Z]{2,5})\)")

# Names that are also a thing or a place, with words that go with that sense.
_OTHER_SENSES = {
    name: lower_pattern(f"({any_of(cues.split())})(e?s)?")
    for name, cues in {
        "alphabet": "soup letter",
        "amazon": "basin deforestation forest indigenous jungle rainforest region river tribe wildfire",
        "apple": "blossom cider crop farm farmer festival grower harvest juice orchard picker picking pie sauce tree",
        "caterpillar": "infestation moth outbreak species",
        "delta": "river variant",
        "meta": "analysis analyses",
        "micron": "particle",
        "oracle": "bone card",
        "shell": "casing corporation firm game shock",
        "target": "practice shooting",
        "visa": "denial fraud immigrant interview lottery overstay renewal seeker sponsorship student tourist",
    }.items()
}

# Where people post, and what they post there.
_PLATFORMS = words("facebook instagram linkedin pinterest reddit snapchat threads tiktok twitch whatsapp youtube")
_POSTED = lower_pattern(r"""
    (post|video|clip|comment|livestream|stream|message|chat|group|page|photo|rant|story|reel|influencer|star)s?
""")
_VENUE = lower_pattern(r"(on|via|over|through)$")
# "A ban on Instagram" is about Instagram.
_ABOUT_THE_PLATFORM = lower_pattern(r"""
    (ban|fine|tax|curb|limit|restriction|crackdown|ruling|rule|probe|lawsuit|verdict|pressure|ad|feature|outage)s?
    advertis\w+|addict\w+|regulat\w+|revenue|spending|sue[sd]|users|subscri\w+|stock|shares|(bull|bear)ish|rating
""")


def is_namesake(name: str, before: str, after: str, *, listed: str, ticker: str) -> bool:
    """Return whether a name between these texts is another company, an everyday word, or where someone posted."""
    word, before = name.lower(), before.lower().rstrip()
    return (
        _is_another_company(after, listed.lower(), ticker)
        or _has_another_sense(word, before, after.lower())
        or (word in _PLATFORMS and _is_a_venue(before, after.lower()))
    )


def _is_another_company(after: str, listed: str, ticker: str) -> bool:
    # "Acme Health (ACMH)" is, and "Acme Buys Bolt (BOLT)" and Acme's own listing abroad are not.
    if (listing := _ANOTHER_LISTING.match(after)) and (first := after.split()[0].lower()) not in listed:
        if listing[1] == ticker:
            return False
        if listing[1][0] == listed[:1].upper() and not first.endswith("s"):
            return True
    if _has_a_longer_name(after, f"{listed} {ticker.lower()}"):
        return True
    if not (qualifier := _QUALIFIER.match(after)) or (word := qualifier[1].lower()) in listed:
        return False
    rest = after[qualifier.end() :].lower().lstrip(" ,").removeprefix("'s ")
    if _A_PART.match(rest):
        return False
    if word in _OTHER_COMPANY or (word in _OTHER_TRADE and re.search(r"\b[a-z]{5,}", after)):
        return True
    return word in _DIVISION_OR_RELATIVE and bool(_ACTS_AS_AN_ISSUER.match(rest))


def _has_a_longer_name(after: str, own_words: str) -> bool:
    if not (found := _LONGER_NAME.match(after)):
        return False
    more = [word for word in found["name"].lower().split() if word not in own_words]
    # In Title Case, capitals do not show where a name ends.
    is_a_name = found["act"][0].islower() or not _DIVISION_OR_RELATIVE.isdisjoint(more[-1:])
    return bool(more) and is_a_name and _SPEAKS_FOR_IT.isdisjoint(more)


def _has_another_sense(word: str, before: str, after: str) -> bool:
    if not (cue := _OTHER_SENSES.get(word)):
        return False
    # "The Amazon" takes its cue from anywhere in the title, and a bare name only from the next word.
    return bool(cue.match(after.lstrip(" -")) or (before.split()[-1:] == ["the"] and cue.search(before + after)))


def _is_a_venue(before: str, after: str) -> bool:
    posted_there = _VENUE.search(before) or (before and _POSTED.match(after.lstrip()))
    return bool(posted_there) and not _ABOUT_THE_PLATFORM.search(before + after)
