"""A sector, an industry or a theme, as the reader typed it."""

import hashlib
import re
import unicodedata

from tickerbrief.domain.errors import InputError
from tickerbrief.research.industries import INDUSTRIES
from tickerbrief.research.questions import printable

MAX_CHARACTERS = 80

SECTORS = (
    "technology", "communication-services", "consumer-cyclical", "consumer-defensive", "healthcare",
    "financial-services", "industrials", "energy", "basic-materials", "utilities", "real-estate",
)  # fmt: skip
# Everyday and GICS names, as Yahoo's keys.
SYNONYMS = {
    "tech": "technology",
    "information-technology": "technology",
    "health": "healthcare",
    "health-care": "healthcare",
    "finance": "financial-services",
    "financial": "financial-services",
    "financials": "financial-services",
    "consumer-discretionary": "consumer-cyclical",
    "consumer-staples": "consumer-defensive",
    "staples": "consumer-defensive",
    "communication": "communication-services",
    "communications": "communication-services",
    "materials": "basic-materials",
    "industrial": "industrials",
    "utility": "utilities",
    "property": "real-estate",
    "semiconductor": "semiconductors",
    "semis": "semiconductors",
    "chips": "semiconductors",
    "banks": "banks-diversified",
    "banking": "banks-diversified",
    "biotech": "biotechnology",
    "pharma": "drug-manufacturers-general",
    "pharmaceuticals": "drug-manufacturers-general",
    "software": "software-application",
    "autos": "auto-manufacturers",
    "vehicles": "auto-manufacturers",
    "drugs": "drug-manufacturers-general",
    "cars": "auto-manufacturers",
    "aerospace": "aerospace-defense",
    "defense": "aerospace-defense",
    "defence": "aerospace-defense",
    "oil": "oil-gas-integrated",
    "oil-gas": "oil-gas-integrated",
    "payments": "credit-services",
    "telecom": "telecom-services",
}
FILLER = {"and", "the", "of", "in", "for", "sector", "industry", "stocks", "companies"}
# What headlines write for short: "cloud computing" is "cloud" to them.
_SHORTER = {
    r"artificial intelligence": "AI",
    r"electric (?:vehicle|car)s?": "EV",
    r"virtual reality": "VR",
    r"(?<=\w) (?:computing|technolog(?:y|ies)|tech|services|makers)": "",
}
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def read_topic(text: str) -> str:
    topic = " ".join(printable(text).split())
    if len(topic) > MAX_CHARACTERS or not any(letter.isalpha() for letter in topic):
        raise InputError(
            f"{topic[:MAX_CHARACTERS]!r} is not the name of a sector, an industry or a theme.",
            f'Give a few words, {MAX_CHARACTERS} characters at most: technology, semiconductors or "AI chips".',
        )
    return topic


def as_in_headlines(topic: str) -> str:
    for words, short in _SHORTER.items():
        topic = re.sub(rf"\b{words}\b", short, topic, flags=re.IGNORECASE)
    return topic


def is_a_group(words: str) -> bool:
    """Return whether the words, all of them, name a sector or an industry."""
    key = "-".join(words.lower().split())
    return key in SYNONYMS or key in SECTORS or key in INDUSTRIES


def topic_key(topic: str) -> str:
    """Return Yahoo's key, if the topic is a sector or an industry. It is always a safe name for one folder."""
    plain = "".join(letter for letter in unicodedata.normalize("NFKD", topic) if not unicodedata.combining(letter))
    words = re.findall(r"[a-z0-9]+", re.sub(r"(?<=\w)&(?=\w)", "-", plain.lower()))
    key = "-".join(word for word in words if word not in FILLER)[:MAX_CHARACTERS].strip("-")
    if not key or _WINDOWS_DEVICES.fullmatch(key) or any(c.isalpha() and not c.isascii() for c in plain):
        return f"{key or 'theme'}-{hashlib.sha256(topic.casefold().encode()).hexdigest()[:8]}"
    return SYNONYMS.get(key, key)
