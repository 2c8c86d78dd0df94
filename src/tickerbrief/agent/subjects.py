"""The listings that a question names: by symbol, by brand, or by a name that the provider's search bears out."""

import re
from collections.abc import Sequence

from tickerbrief.agent import intents
from tickerbrief.agent.tools import SYMBOL
from tickerbrief.domain.errors import InputError, SourceError
from tickerbrief.research.questions import without_metrics
from tickerbrief.services.bundle import Services
from tickerbrief.text.company_names import names_of
from tickerbrief.text.glossary import load_glossary
from tickerbrief.text.patterns import any_of, pattern
from tickerbrief.text.words import STOP_WORDS

MOST_TICKERS = 8

_WORD = re.compile(r"\$?\w[\w&.-]*\w|\$?\w")
_MARKET = pattern(r"(the|stock) markets?(?! cap| value)|wall street|s&p( ?500)?")
_INDEXES = {pattern(r"nasdaq(_100)?(?!:)"): "QQQ", pattern(r"the dow|dow jones"): "DIA"}
_OPENS_WITH_THE_LAST = pattern(r"""
    ((and|how|what|what's|is|are|was|does|do|did|has|compare) )*(it|its|that|this|they)
    (and )?(compared? (with|to|against)|vs|versus)
""")
_POSSESSIVE = pattern(r"its|their")
_ANY_STOCK = pattern(r"stocks|etfs|funds|companies|what should|trending")
_ABBREVIATION = pattern(r"i|a|ai|ceo|cfo|ipo|usd|eur|gbp|us|usa|uk|eu|fed|sec|ok|ev|ytd|pe|sma|roe|nyse|nasdaq")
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


def subjects_of(services: Services, question: str, earlier: Sequence[str]) -> list[str]:
    """Return the symbols that a question is about. One that follows on keeps `earlier`, those of the last answer."""
    symbols = _named(services, question)
    if len(symbols) > MOST_TICKERS:
        raise InputError(f"A question can name {MOST_TICKERS} tickers at most.", "For more, scan a watchlist.")
    is_against = intents.COMPARES.search(question) or symbols == [services.market_fund]
    if symbols and is_against and _OPENS_WITH_THE_LAST.match(question):
        return list(dict.fromkeys([*earlier[:1], *symbols]))
    if symbols or intents.NOT_COVERED.search(question):
        return symbols
    return list(earlier) if _follows_on(question) else []


def _follows_on(question: str) -> bool:
    names_something = any(
        _is_capitalised(word, question) or not _ORDINARY.fullmatch(word[0]) for word in _words(question)
    )
    if intents.MEANING.search(question) or (names_something and intents.WHAT_IS.search(question)):
        return bool(_POSSESSIVE.search(question)) and not names_something
    if intents.REFERS_BACK.search(question):
        return True
    is_general = any(kind.search(question) for kind in (intents.WHAT_IS, intents.DIGESTS, intents.BOOK, _ANY_STOCK))
    return intents.asks_something(question) and not (names_something or is_general)


def topic_of(question: str) -> str:
    """Return the question's words that are worth a news search."""
    return " ".join(word for word in _WORD.findall(question) if len(word) > 1 and not _ORDINARY.fullmatch(word))


def _named(services: Services, question: str) -> list[str]:
    found: dict[str, int] = {}  # where each is first named
    if not intents.MEANING.search(question):
        for index, fund in {_MARKET: services.market_fund, **_INDEXES}.items():
            if said := index.search(question):
                found[fund], question = said.start(), index.sub(_blank, question)
    question = intents.NOT_COVERED.sub(_blank, question)
    brands = {alias.lower(): symbol for symbol, aliases in reversed([*services.aliases.items()]) for alias in aliases}
    words, rest = _possible_names(services, question), []
    for word in words:
        symbol = word[0].removeprefix("$").upper() if word[0].startswith("$") else word[0]
        if word[0].lower() in brands:
            found.setdefault(brands[word[0].lower()], word.start())
        elif SYMBOL.fullmatch(symbol) and (word[0].startswith("$") or _is_listed(services, symbol)):
            found.setdefault(symbol, word.start())
        else:
            rest.append(word)
    # A word in lower case is worth a search only in a comparison, or if the reader did not trouble with capitals.
    is_careless = all(word[0].islower() or word.start() == 0 for word in words) or intents.COMPARES.search(question)
    any_case, covered = is_careless and not intents.MEANING.search(question), 0
    for word in [word for word in rest if any_case or not word[0].islower()][:MOST_TICKERS]:
        if word.start() < covered:
            continue
        try:
            match = _by_name(services, question, word, is_alone=len(words) == 1)
            is_missing = bool(SYMBOL.fullmatch(word[0])) and not (
                _is_shouted(question) or intents.MEANING.search(question)
            )
        except SourceError:
            match, is_missing = None, not word[0].islower()
        if match:
            found.setdefault(match[0], word.start())
            covered = match[1]
        elif is_missing:
            found.setdefault(word[0].upper(), word.start())  # its snapshot will fail, and tell the reader why
    return sorted(found, key=found.__getitem__)


def _words(question: str) -> list[re.Match[str]]:
    """Return all words but those for metrics, and the ends of "what's" and "don't"."""
    return list(_WORD.finditer(re.sub(r"(?<=\w)'\w{1,2}\b", _blank, without_metrics(question))))


def _blank(said: re.Match[str]) -> str:
    return " " * len(said[0])


def _possible_names(services: Services, question: str) -> list[re.Match[str]]:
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
        is_common = _ORDINARY.fullmatch(text) or _MATTERS.fullmatch(text)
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
    longer = re.match(r"(?: (?:of |& )?[A-Z][a-z]+)*", question[word.end() :])
    for query in dict.fromkeys((text + (longer[0] if longer else ""), text)):
        for listing in services.market.search(query):
            said = (names_of(listing).pattern.search(each) for each in (question, question.title()))
            called = next(filter(None, said), None)
            is_first_word = not text.islower() and listing.name.lower().split()[:1] == [text.lower()]
            # Funds take everyday words as symbols: a "rate cut" is not about CUT.
            is_meant = is_alone or listing.kind == "stock" or intents.COMPARES.search(question)
            if listing.kind != "other" and (called or is_first_word or (is_meant and listing.symbol == text.upper())):
                return listing.symbol, called.end() if called else 0
    return None
