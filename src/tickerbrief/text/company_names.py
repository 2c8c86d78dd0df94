"""What headlines call a company, derived from its listing, and where a headline does so."""

import html
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from tickerbrief.domain.market import Instrument
from tickerbrief.text import company_words
from tickerbrief.text.namesakes import is_namesake

COMPANY = "@"  # stands for the company in a masked headline, so that one pattern serves every company
_LONGEST_TITLE = 300

_LEGAL = (
    r"inc|incorporated|corp|corporation|co|company|companies|ltd|limited|plc|p\.l\.c|llc|l\.?p|n\.?v|s\.?a|se|ag|ab|asa"
    r"|a/s|oyj|s\.?p\.?a|s\.a\.b|de c\.v|kgaa|tbk|bhd|berhad|aktiengesellschaft|societe \w+|holdings?|group"
)
_SHARE_CLASS = re.compile(
    r"\s*\(.*?\)|\s+(?:class [a-c]|ord|adr|common stock|series \d)\b.*|^(?:the|pt) |\.com\b", re.I
)
_LEGAL_TAIL = re.compile(rf"(?:,?\s+(?:(?:&|and) )?(?:{_LEGAL})\.?)+$", re.I)
_TRAILER = re.compile(
    rf"(?:\.com)?(?:(?:,| &)? (?:{_LEGAL})(?![\w-])\.?)*(?:'s?(?= \())?(?: \([\w.: -]{{1,20}}\))?", re.I
)
_GENERIC_ENDING = re.compile(r"^\w{3,}(?:tion|ing|ive|ical|ium|ment|ity|ies)$")
_PUNCTUATION = str.maketrans("‘’“”‑‐–—Øø@", "''\"\"----Oo ")

_AS_A_COMPANY_BEFORE = re.compile(
    r"(?:^|[:;,.?!|-] |['\"]|\b(?:at|with|from|by|against|and|vs\.?|is|why|how|can|will|does|has|should|as|after|buy"
    r"|sues?|fines?|upgrades?|downgrades?|acquire|says|retailer|about|in|than|buying|are) )$",
    re.I,
)
_AS_A_COMPANY_AFTER = re.compile(
    r"'s\b| \([\w.: ]{1,15}\)|-(?-i:[A-Z])|,? (?:stock|shares|inc|corp|ceo|cfo|earnings|q[1-4]|investors|vs)\b", re.I
)
_AS_A_WORD_AFTER = re.compile(
    r"[ -](?:price|date|rate|range|audience|fees? for|applica\w+|holders?|rules?|programs?|waivers?|free|bans?|curbs"
    r"|restrictions|between|labs?|up|down|compan(?:y|ies)|trades?|elections?|race|jones|futures)\b",
    re.I,
)


@dataclass(frozen=True, slots=True, eq=False)
class Names:
    """What headlines call one company."""

    pattern: re.Pattern[str]
    brands: frozenset[str]  # its aliases, as `_squeezed`
    ticker: str
    listed: str  # the listing's name


def short_name(instrument: Instrument) -> str:
    """Return the listing's name without its legal form: "The Home Depot, Inc." is "Home Depot"."""
    name = " ".join((instrument.name or instrument.short_name).split())
    return _LEGAL_TAIL.sub("", _SHARE_CLASS.sub("", name)).strip(" ,") or name or instrument.symbol


def plain(text: str) -> str:
    """Return the text with one spelling for quotes, dashes, accents and spaces."""
    text = html.unescape(text[:_LONGEST_TITLE]).replace("—", " - ").translate(_PUNCTUATION)
    if not text.isascii():
        text = "".join(letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
    return " ".join(text.replace(COMPANY, " ").split())


def names_of(instrument: Instrument, aliases: Sequence[str] = ()) -> Names:
    """Return what headlines call a listing. An alias "not Acme Health" names a lookalike, which never matches."""
    return _names(instrument, tuple(aliases))


@lru_cache(maxsize=256)
def _names(instrument: Instrument, aliases: tuple[str, ...]) -> Names:
    name, ticker = plain(short_name(instrument)), re.split(r"[.-]", instrument.symbol)[0]
    given = [plain(alias) for alias in aliases]
    lookalikes = [alias[4:] for alias in given if alias.startswith("not ")]
    brands = [alias for alias in given if not alias.startswith("not ")]
    own = [name] if instrument.kind == "etf" else _shortenings(name)
    symbol = re.escape(ticker)
    marked = rf"\((?:\w+: ?)?{symbol}(?:[.-]\w{{1,2}})?\)|(?:\$|[A-Z]{{3,}}: ?){symbol}"
    telling = len(ticker) > 2 or ticker == "".join(re.findall(r"\b[A-Z]", name)[:2]) != name[:1]
    stands_alone = telling and ticker.isalpha() and ticker.lower() not in company_words.WORD_TICKERS
    bare = symbol if stands_alone else f"{symbol}(?= (?i:stock|shares)\\b)"
    named = f"(?P<lookalike>{_any_of(lookalikes)})|(?P<name>{_any_of(own + brands)})"
    pattern = re.compile(rf"(?<![\w&])(?:{named}|(?P<marked>{marked})|{bare})(?![\w&])")
    squeezed = frozenset(map(_squeezed, brands)) - set(map(_squeezed, own))
    return Names(pattern, squeezed, ticker, plain(instrument.name))


def _shortenings(name: str) -> list[str]:
    words = name.split()
    forms = [name]
    if len(words) == 3 and words[1] in ("&", "and"):
        return [name, f"{words[0][0]}&{words[2][0]}"]
    while len(words) > 1 and words[-1].lower() in company_words.DESCRIPTORS:
        words.pop()
        if len(words) > 1:
            forms.append(" ".join(words))
    if len(words) > 1 and words[0].lower() in company_words.LEADING_WORDS:
        forms.append(" ".join(words[1:]))
    elif words and _is_distinctive(words[0]):
        forms.append(words[0])
        # Mercedes-Benz is "Mercedes".
        forms += filter(_is_distinctive, re.findall(r"^\w{6,}(?=-)", words[0]))
    elif len(words) > 2 and words[1].lower() not in ("of", "&", "and", "bank", *company_words.SHARED_FIRST_WORDS):
        forms.append(" ".join(words[:2]))
    return [form for form in forms if not form.endswith((" &", " and", " of"))]


def _is_distinctive(word: str) -> bool:
    """Whether a company could be known by this first word alone. An ordinary name is checked where it is used."""
    generic = word.lower() in company_words.SHARED_FIRST_WORDS or _GENERIC_ENDING.search(word.lower())
    return len(word) > 1 and (word.lower() in company_words.ORDINARY_NAMES or not generic)


def _any_of(names: Sequence[str]) -> str:
    """Longest first. Spaces and punctuation are optional, and case is free."""

    def spelt(name: str) -> str:
        parts = (re.escape(part).replace("'", "'?") for part in re.split(r"[ .!-]+", name) if part)
        return r"[.!]?[ -]?".join("(?:&|and)" if part in (r"\&", "and") else part for part in parts)

    spellings = (spelt(name) for name in sorted(set(names), key=lambda name: (-len(name), name)) if _squeezed(name))
    return f"(?i:{'|'.join(spellings) or '(?!)'})"


def _squeezed(name: str) -> str:
    return re.sub(r"\W", "", name.lower())


def masked(title: str, names: Names, *, brands: bool = True) -> str:
    """Return the title in plain spelling, with each mention of the company, "Acme Inc. (ACME)" whole, as COMPANY."""
    text, mentions = _mentions(title, names)
    for start, end, is_brand in reversed(mentions):
        if brands or not is_brand:
            text = text[:start] + COMPANY + text[end:]
    return text


@lru_cache(maxsize=8)
def _mentions(title: str, names: Names) -> tuple[str, list[tuple[int, int, bool]]]:
    text, done, mentions = plain(title), 0, []
    for match in names.pattern.finditer(text):
        if match.start() >= done and _is_the_company(match, names):
            trailer = _TRAILER.match(text, match.end())
            done = trailer.end() if trailer else match.end()
            mentions.append((match.start(), done, _squeezed(match[0]) in names.brands))
    return text, mentions


def _is_the_company(match: re.Match[str], names: Names) -> bool:
    word, before, after = match[0], match.string[: match.start()], match.string[match.end() :]
    if match["lookalike"]:
        return False
    if match["marked"]:
        # In "Artificial Intelligence (AI)" the brackets hold an abbreviation.
        initials = "".join(word[0] for word in before.split()[-len(names.ticker) :])
        return len(initials) < 2 or word != f"({initials.upper()})"
    if not match["name"]:
        return not match.string.isupper()
    if is_namesake(word, before, after, listed=names.listed, ticker=names.ticker):
        return False
    if word.islower() and word not in names.listed:
        return False
    # "Nio" is NIO, but "Sap" may be a verb.
    ordinary = word.lower() in company_words.ORDINARY_NAMES or (len(word) < 4 and word not in names.listed)
    return not ordinary or (word.isupper() and len(word) < 4) or _reads_as_a_name(before, after)


def _reads_as_a_name(before: str, after: str) -> bool:
    """For a name that is also a word: Target the retailer, not a price target."""
    if _AS_A_WORD_AFTER.match(after):
        return False
    if _AS_A_COMPANY_BEFORE.search(before) or _AS_A_COMPANY_AFTER.match(after):
        return True
    # Outside Title Case, the capital letter settles it.
    return bool(re.search(r"\b[a-z]{5,}", before + after))
