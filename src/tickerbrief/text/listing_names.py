"""Whether a broker's name for a security is a listing's name. Brokers shorten names, and add the kind of share."""

import re
from dataclasses import dataclass

from tickerbrief.text.company_names import plain

_AMERICAN_FORMS = {"inc", "incorporated", "corp", "corporation", "co", "company", "companies"}
_FOREIGN_FORMS = {"plc", "ag", "se", "kgaa", "sa", "nv", "spa", "ab", "asa", "as", "oyj", "aktiengesellschaft"}
_ENDINGS = {"ltd", "limited", "holding", "holdings", "group", "class", "cl", "common", "ord", "registered", "ordinary"}
_SMALL_WORDS = {"the", "and", "of", "etf", "ucits", "fund", "trust"}
# A share that is not the company's main one has its own symbol, which its name alone does not give.
_OTHER_SHARE = re.compile(r"\b(?:(?:class|cl|ser\w*)\W+[b-z]|pref\w*|pfd|vz\w*|ad[rs]|gdr|warrants?|rights?)\b|\s[bc]$")
_CUT_AT = 20  # letters; a name as long as this may have been cut short


@dataclass(frozen=True, slots=True)
class _Name:
    words: tuple[str, ...]  # those before the legal form
    forms: frozenset[str]
    stem: str  # the same words as they were written

    @property
    def squeezed(self) -> str:
        return "".join(self.words)


def search_text(name: str) -> str:
    """Return the name without its legal form or kind of share: "APPLE INC. - COMMON ST" gives "apple"."""
    return _parsed(name).stem


def is_same_name(said: str, listed: str) -> bool:
    """Return whether the names alone show one security."""
    one, other = _parsed(said), _parsed(listed)
    is_cut = len(said) >= _CUT_AT and not one.forms and other.squeezed.startswith(one.squeezed)
    return bool(one.words) and (one.squeezed == other.squeezed or is_cut) and not _forms_differ(one, other)


def names_other_share(name: str) -> bool:
    """Return whether it names a second class, a preferred share or a receipt."""
    text = plain(name).lower()
    return bool(_OTHER_SHARE.search(re.sub(r" - c$", "", text)))  # "- C" is what is left of "- COMMON STOCK"


def could_be(said: str, listed: str) -> bool:
    """Return whether the names are near enough, where the symbol is the same too."""
    one, other = _parsed(said), _parsed(listed)
    shorter, longer = sorted((one.squeezed, other.squeezed), key=len)
    initials = "".join(word[0] for word in other.words)
    is_near = bool(set(one.words) & set(other.words)) or longer.startswith(shorter) or one.squeezed == initials
    return is_near and not _forms_differ(one, other)


def is_american_company(name: str) -> bool:
    forms = _parsed(name).forms
    return bool(forms & _AMERICAN_FORMS and not forms & _FOREIGN_FORMS)


def may_be_foreign_company(name: str) -> bool:
    """Return whether it is a company's formal name, and not an American one's."""
    return bool(_parsed(name).forms & {*_FOREIGN_FORMS, "group", "ltd", "limited"}) and not is_american_company(name)


def _forms_differ(one: _Name, other: _Name) -> bool:
    """Merck KGaA is not Merck & Co., Inc."""
    is_foreign = [bool(name.forms & _FOREIGN_FORMS) for name in (one, other)]
    return all(name.forms & (_AMERICAN_FORMS | _FOREIGN_FORMS) for name in (one, other)) and len(set(is_foreign)) > 1


def _parsed(name: str) -> _Name:
    written = plain(name).lower().removeprefix("the ").split()
    words = [re.sub(r"\W|\.com\b", "", word) for word in written]
    endings = _AMERICAN_FORMS | _FOREIGN_FORMS | _ENDINGS
    end = next((at for at, word in enumerate(words) if at and word in endings), len(words))
    kept = tuple(word for word in words[:end] if word and word not in _SMALL_WORDS)
    return _Name(kept, frozenset(words[end:]) & endings, " ".join(written[:end]).strip(" ,&-"))
