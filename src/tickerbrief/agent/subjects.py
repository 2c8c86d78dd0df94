"""The listings that a question names: by symbol, by brand, or by a name that the provider's search bears out."""

import re
from collections.abc import Container
from dataclasses import dataclass

from tickerbrief.agent.examples import MARKET, TICKER
from tickerbrief.agent.periods import find_periods
from tickerbrief.agent.tools import SYMBOL
from tickerbrief.domain.errors import InputError, SourceError
from tickerbrief.domain.market import Instrument
from tickerbrief.research.questions import without_metrics
from tickerbrief.services.bundle import Services
from tickerbrief.store.issuers import load_issuers
from tickerbrief.text.company_names import names_of
from tickerbrief.text.glossary import load_glossary
from tickerbrief.text.patterns import any_of, pattern
from tickerbrief.text.words import STOP_WORDS
from tickerbrief.workspace.watchlists import each_watchlist

MOST_TICKERS = 8
NOT_COVERED = pattern(r"""
    bitcoins?|btc|ethereum|ether|eth|crypto\w*|dogecoin|solana|xrp|forex|futures|exchange rates?|\w+-usd|\w+=[xf]
""")

_WORD = re.compile(r"\$?\w[\w&.-]*\w|\$?\w")
_INDEXES = {pattern(r"(the )?nasdaq(_100)?(?!:)"): "QQQ", pattern(r"the dow|dow jones"): "DIA"}
_OPENS_WITH_THE_LAST = pattern(r"""
    ((and|how|what|what's|is|are|was|does|do|did|has|compare) )*(it|its|that|this|they)
    (and )?(compared? (with|to|against)|vs|versus|against)
""")
_WALL_STREET = pattern("wall street")
_LISTS = pattern(r"and|or|with|to|vs|versus|against|than")  # one name after another
_ABBREVIATION = pattern(
    r"i|a|ai|ceo|cfo|ipo|usd|eur|gbp|us|usa|uk|eu|fed|sec|ok|ev|etf|eps|fda|ftc|doj|gdp|cpi|ytd|pe|sma|roe|nyse|nasdaq"
)
# The words in which questions about markets are put. Any other word may be a name.
_ORDINARY = pattern(rf"""
    {any_of(STOP_WORDS)}|each|both|other|same|such|none|mine|whose|am|done|doing|had|having|shall|must|then|only|still
    yet|ever|really|many|more|most|less|least|without|above|below|over|down|off|near|between|against|since|until|before
    during|per|around|like|vs|versus|don|didn|doesn|isn|hasn|today|yesterday|tomorrow|lately|recent(ly)?|current(ly)?
    last|next|past|latest|new|old|long|short|far|days?|weeks?|months?|quarters?|years?|time|date|morning|right|well
    good|bad|better|best|worse|worst|big(ger|gest)?|small(er|est)?|large(r|st)?|high(s|er|est)?|low(s|er|est)?|lot
    strong\w*|weak\w*|ones|two|three|five|six|ten|tell|told|say|said|show|give|get|got|go(es|ing|ne)?|went|make|made
    look(s|ing)?|see|find|know|think|want|need|please|thanks?|hello|hi|hey|help|ask|check|explain\w*|defin\w+|means?
    meaning|compar\w+|difference|happen\w*|announce\w*|caused?|behind|miss(ed)?|react\w*|affect\w*|impact|pays?|paying
    buy(ing)?|sell(ing)?|holds?|holdings?|own|keep|invest\w*|trad(e[sd]?|ing)|report(s|ed|ing)?|results?|rise|rising
    risen|gain(s|ed)?|los[et]s?|rally|crash\w*|chang(e[sd]?|ing)|clos(e[sd]?|ing)|prices?|quote|worth|money|stocks?
    shares?|compan(y|ies)|funds?|etfs?|tickers?|markets?|portfolio|book|positions?|lists?|watchlists?|digests?|briefs?
    scan|alerts?|flagged|news|headlines?|stor(y|ies)|anything|something|everything|stance|outlook|rating|assess\w*
    analy[sz]\w+|bullish|bearish|ratio|averages?|levels?|range|numbers?|figures?|info\w*|summary|summari[sz]e|overview
    update|snapshot|recommend\w*|advi[cs]e|predict\w*|forecast|fil(ed|ings?)|inside|contain|top|\d+\w{{0,2}}
""")
# A question can be about these, yet some listing or other bears each as its name or symbol.
_MATTERS = pattern(r"""
    gold|silver|copper|oil|gas|energy|tech|technology|chips?|banks?|bonds?|cash|dollar|rates?|jobs?|war|china|economy
""")


# These say how a question is put, and not what to search for.
_ASKING = pattern(rf"""
    {any_of(STOP_WORDS)}|whose|whom|am|had|done|doing|going|get|getting|got|anything|something|anyone|someone|else|ever|yet
    news|headlines?|stor(y|ies)|articles?|digests?|briefs?|watchlists?|lists?|stocks?|tickers?|compan(y|ies)|holdings|names
    tell|told|say|said|show|give|find|search|see|seen|hear|heard|know|remind|remember|mention\w*|happen\w*|announce\w*
    latest|recent(ly)?|lately|please|many|regarding|involving|related|between|against|since|over|made|make|thing
""")


@dataclass(frozen=True, slots=True)
class Subjects:
    symbols: tuple[str, ...]  # in the order named
    implied: tuple[str, ...]  # the market's fund, if it is there only for "the market"
    masked: str  # the question with TICKER for each name
    rest: str  # the question without its dates and names
    topic: str  # its words that are worth a search, brands and people among them
    unknown: tuple[str, ...]  # words that may be names, although no listing bears them
    opens_with_the_last: bool  # as "How does that compare with Acme?" does


@dataclass(frozen=True, slots=True)
class _Name:
    symbol: str
    start: int
    end: int
    is_brand: bool = False


def find_subjects(services: Services, question: str, ordinary: Container[str], *, try_harder: bool = False) -> Subjects:
    """Return the listings that a question names. No word in `ordinary` is a name unless it has a capital.

    With `try_harder` it can be, as "target" is, and "gold" is a fund on the reader's lists. Raises InputError if there
    are too many.
    """
    undated = question
    for found in find_periods(question):
        undated = _replaced(undated, *found.span(), _blank(found))
    names = _names(services, undated, () if try_harder else ordinary)
    names = sorted(names or (_own_funds(services, undated) if try_harder else []), key=lambda name: name.start)
    masked, rest, searched = question, undated, undated
    for name in reversed(names):
        masked = _replaced(masked, name.start, name.end, TICKER)
        rest = _replaced(rest, name.start, name.end, " ")
        searched = searched if name.is_brand or len(names) > 1 else _replaced(searched, name.start, name.end, " ")
    symbols = tuple(dict.fromkeys(name.symbol for name in names))
    implied = (services.market_fund,) if MARKET.search(rest) and services.market_fund not in symbols else ()
    if len(symbols) > MOST_TICKERS:
        raise InputError(f"A question can name {MOST_TICKERS} tickers at most.", "For more, scan a watchlist.")
    topic = [word for word in _WORD.findall(re.sub(r"'\w{1,2}\b", "", searched)) if not _ASKING.fullmatch(word)]
    unknown = tuple(
        word[0]
        for word in _words(rest)
        if _is_capitalised(word, rest) or _MATTERS.fullmatch(word[0]) or not _is_common(word[0], ordinary, _ORDINARY)
    )
    opens = bool(_OPENS_WITH_THE_LAST.match(question) and _LISTS.search(question))
    return Subjects((*symbols, *implied), implied, masked, rest, " ".join(topic), unknown, opens)


def _own_listings(services: Services) -> list[Instrument]:
    """Return the listings on the reader's lists, by the names that scans have stored."""
    lists = (one for _, one in each_watchlist(services.workspace) if not isinstance(one, InputError))
    symbols = list(dict.fromkeys(symbol for one in lists for symbol in one.symbols))
    issuers = load_issuers(services.workspace.db, services.market.price_source, symbols)
    return [Instrument(symbol, issuers[symbol].name, "stock", "") for symbol in symbols if symbol in issuers]


def _own_funds(services: Services, question: str) -> list[_Name]:
    for said in _MATTERS.finditer(question):
        named = [one.symbol for one in _own_listings(services) if said[0].lower() in one.name.lower().split()]
        listing = services.market.snapshots(named)[named[0]].instrument if len(named) == 1 else None
        if listing and listing.kind == "etf":
            return [_Name(listing.symbol, said.start(), said.end())]
    return []


def _replaced(text: str, start: int, end: int, new: str) -> str:
    return text[:start] + new + text[end:]


def _is_common(word: str, ordinary: Container[str], *others: re.Pattern[str]) -> bool:
    return word.lower() in ordinary or any(words.fullmatch(word) for words in others)


def _names(services: Services, question: str, ordinary: Container[str]) -> list[_Name]:
    found: list[_Name] = []
    brands = {alias.lower(): symbol for symbol, aliases in reversed([*services.aliases.items()]) for alias in aliases}
    for index, fund in _INDEXES.items():
        found += [_Name(fund, *said.span()) for said in index.finditer(question)]
        question = index.sub(_blank, question)
    phrases = pattern(any_of(brand for brand in brands if " " in brand))
    found += [_Name(brands.get(said[0].lower(), ""), *said.span(), True) for said in phrases.finditer(question)]
    for phrase in (phrases, MARKET, NOT_COVERED, _WALL_STREET):
        question = phrase.sub(_blank, question)
    words, rest = _possible_names(services, question, ordinary), []
    for word in words:
        symbol = word[0].removeprefix("$").upper() if word[0].startswith("$") else word[0]
        if word[0].lower() in brands:
            found.append(_Name(brands[word[0].lower()], word.start(), word.end(), is_brand=True))
        elif SYMBOL.fullmatch(symbol) and (word[0].startswith("$") or _is_listed(services, symbol)):
            found.append(_Name(symbol, *word.span()))
        else:
            rest.append(word)
    # A word in lower case is worth a search only beside another name, or if the reader did not trouble with capitals.
    any_case = all(word[0].islower() or word.start() == 0 for word in words) or _LISTS.search(question)
    for word in [word for word in rest if any_case or not word[0].islower()][:MOST_TICKERS]:
        if any(name.start <= word.start() < name.end for name in found):
            continue
        try:
            match = _by_name(services, question, word, is_alone=len(words) == 1)
            is_missing = bool(SYMBOL.fullmatch(word[0])) and not _is_shouted(question)
        except SourceError:
            match, is_missing = None, not word[0].islower()
        if match:
            later = [name.start for name in found if name.start > word.start()]
            found.append(_Name(match[0], word.start(), min([max(match[1], word.end()), *later])))
        elif is_missing:
            found.append(_Name(word[0].upper(), *word.span()))  # looking it up will fail, and tell the reader why
    return [name for name in found if name.symbol]


def _words(question: str) -> list[re.Match[str]]:
    """Return all words but those for metrics, and the ends of "what's" and "don't"."""
    return list(_WORD.finditer(re.sub(r"(?<=\w)'\w{1,2}\b", _blank, without_metrics(question))))


def _blank(said: re.Match[str]) -> str:
    return " " * len(said[0])


def _possible_names(services: Services, question: str, ordinary: Container[str]) -> list[re.Match[str]]:
    entries = load_glossary(services.workspace.folders("knowledge")).entries
    terms = {name.lower() for entry in entries for name in entry.names}
    phrases = pattern(any_of(term for term in terms if " " in term) + "s?")
    within_term = {at for phrase in phrases.finditer(question) for at in range(*phrase.span())}

    def is_possible(word: re.Match[str]) -> bool:
        text = word[0]
        if text.startswith("$"):
            return text[1].isalpha()
        if {text.lower(), text.lower().removesuffix("s")} & terms or _ABBREVIATION.fullmatch(text):
            return False
        if SYMBOL.fullmatch(text) and not _is_shouted(question):
            return True
        is_common = _is_common(text, ordinary, _ORDINARY, _MATTERS)
        return word.start() not in within_term and (_is_capitalised(word, question) or not is_common)

    return list(filter(is_possible, _words(question)))


def _is_capitalised(word: re.Match[str], question: str) -> bool:
    """Return whether it has a capital in mid-sentence, where only a name would."""
    follows_a_word = bool(re.search(r"[\w,] $", question[: word.start()]))
    return follows_a_word and len(word[0]) > 1 and word[0].istitle() and not question.istitle()


def _is_shouted(question: str) -> bool:
    return question.isupper() and any(len(word) > 1 and _ORDINARY.fullmatch(word) for word in question.split()[:-1])


def _is_listed(services: Services, symbol: str) -> bool:
    return services.market.snapshots([symbol])[symbol].status != "unknown"


def _by_name(services: Services, question: str, word: re.Match[str], *, is_alone: bool) -> tuple[str, int] | None:
    """Return the symbol that the question names at this word, and where its name ends."""
    text = word[0]
    for own in (one for one in _own_listings(services) if one.name.removeprefix("The ")[:1].lower() == text[0].lower()):
        if known := names_of(own).pattern.match(question, word.start()):
            return own.symbol, known.end()
    longer = re.match(r"(?: (?:of |& )?[A-Z][a-z]+)*", question[word.end() :])
    for query in dict.fromkeys((text + (longer[0] if longer else ""), text)):
        for listing in services.market.search(query):
            said = (one for each in (question, question.title()) for one in names_of(listing).pattern.finditer(each))
            called = next((one for one in said if one.start() <= word.start() < one.end()), None)
            is_first_word = not text.islower() and listing.name.lower().split()[:1] == [text.lower()]
            # Funds take everyday words as symbols: a "rate cut" is not about CUT.
            is_meant = is_alone or listing.kind == "stock" or _LISTS.search(question)
            if listing.kind != "other" and (called or is_first_word or (is_meant and listing.symbol == text.upper())):
                return listing.symbol, called.end() if called else 0
    return None
