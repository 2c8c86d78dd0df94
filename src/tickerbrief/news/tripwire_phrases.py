"""Turns a tripwire's phrase, such as "tell me if the CEO leaves", into conditions on a title."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from tickerbrief.news.kinds import BEATS, BREACH, CUTS, IS_BOUGHT, MISSES, RAISES
from tickerbrief.news.terms import terms_of
from tickerbrief.text.patterns import lower_pattern


@dataclass(frozen=True, slots=True)
class Condition:
    """One alternative of a phrase. A title meets it with one of `kinds`, `sign` and `terms`; any may be empty."""

    text: str
    kinds: frozenset[str]
    sign: re.Pattern[str] | None
    terms: frozenset[str]

    @property
    def by_rule(self) -> bool:
        """Whether it turns on who did what to whom, which the entailment model gets wrong."""
        return self.kinds == {"ceo_change"} or self.sign is _compiled(IS_BOUGHT)


_CHANGE = (
    r"(chang\w+|new|replac\w+|leav\w+|depart\w+|resign\w*|exit\w*|quit\w*|step\w* (down|aside)|retir\w+|succe\w+"
    r"|fir(es?|ed)|sack\w*|oust\w+|transition|turnover|shake-? ?ups?|appoint\w+|out)"
)
_LEADERS = r"(management|leadership|exec(utive)?s?|officers?|c-suite)"
_OFFICERS = (
    r"(cfo|finance chief|chief financial officer)",
    r"(coo|chief operating officer)",
    r"(cto|chief technology officer)",
    r"chair\w*",
)
_OUTLOOK = r"(guidance|outlook|forecasts?)"
_DOWN = rf"({CUTS}|reduction|suspension|weak\w*|bad|scrap\w*|eliminat\w+|halts?|pauses?|warn\w*)"
_UP = rf"({RAISES}|higher|bumps?)"
_PROBE = r"(prob(es?|ed|ing)|investigat\w+|inquiry|subpoena\w*|scrutiny)"
_EXPECTED = r"(earnings|estimates?|results|expectations|forecasts|views|projections|profits?|eps|q[1-4])"
_FAILS = r"(fail\w*|miss(es|ed)?|flops?|setbacks?|halt(s|ed)?|disappoint\w*)"


def _near(one: str, other: str) -> str:
    return f"{one} ~3 {other}|{other} ~2 {one}"


# The reader's words, the kinds of event that they mean, and what else the title must show. The first that fits counts.
# Only jargon, and words with a second meaning, belong here: the entailment model reads the rest.
_CONCEPTS = (
    (_near(_CHANGE, "(ceo|chief executive( officer)?|boss)"), "ceo_change", ""),
    *((_near(_CHANGE, role), "executive", role) for role in _OFFICERS),
    (_near(_CHANGE, _LEADERS), "ceo_change executive", ""),
    (r"(be|being|gets?|getting|is) (acquired|bought( out)?|taken (over|private)|sold)|go\w* private", "", IS_BOUGHT),
    (r"(takeover|buyout|acquisition) (bid|offer|approach|target|interest)s?|(bid|offer) for (it|@)", "", IS_BOUGHT),
    (r"takeovers?|buyouts?|mergers?", "takeover", ""),
    (r"acquisitions?|m&a|(acquires|buys) (an?|another) \w+", "takeover acquisition", ""),
    (rf"{_near(_DOWN, _OUTLOOK)}|profit warnings?", "guidance results", f"{_near(_DOWN, _OUTLOOK)}|warn(s|ing)"),
    (_near(_UP, _OUTLOOK), "guidance", ""),
    (rf"{_near('(chang|updat|revis)[a-z]+', _OUTLOOK)}|{_OUTLOOK}", "guidance", ""),
    (_near(_DOWN, "dividends?"), "", rf"{_DOWN}( (?!and )[^ ,;]+){{0,2}} (dividend|payout)|dividend (cut|suspended)"),
    (r"(credit|debt|bond)( rating)? (downgrades?|cuts?)", "", r"(moody's|fitch|s&p) ~4 (downgrades|cuts)|to junk"),
    (r"((analyst|broker|rating)s? )?downgrade[sd]?", "analyst", r"downgrade[sd]?"),
    (r"((analyst|broker|rating)s? )?upgrade[sd]?", "analyst", r"upgrade[sd]?"),
    (r"(price )?targets?(?= (cut|rais|chang|hike))|price targets?", "analyst", "targets?|pt"),
    (rf"(government |regulatory |official )?{_PROBE}", "regulator lawsuit", _PROBE),
    (r"lawsuits?|litigation|legal (action|trouble|case|problem|issue|risk)s?|((being|gets?|is) )?sued", "lawsuit", ""),
    (r"layoffs?|lay(s|ing)? off( \w+)?|job (cuts?|losses)|cut\w* jobs|redundancies", "layoffs", ""),
    (rf"(security )?{BREACH}", "", BREACH),
    (r"bankrupt\w*|chapter 11|insolven\w+|go\w* bust", "distress", r"bankrupt\w*|chapter 11|insolven\w+"),
    (r"accounting( \w+)?|restatements?", "", r"restate\w*|accounts can no|accounting (fraud|errors?|probe)"),
    (_near(_FAILS, "((clinical|drug) )?(trials?|study|phase \\w+)"), "approval", _FAILS),
    (r"((clinical|drug) )?(trial|study|phase \w+) (results?|data|readouts?)", "approval", r"trials?|study|phase \w+"),
    (r"earnings surprises?", "results", _near(f"({BEATS}|{MISSES})", _EXPECTED)),
    (_near(MISSES, _EXPECTED), "results", _near(MISSES, _EXPECTED)),
    (_near(BEATS, _EXPECTED), "results", _near(BEATS, _EXPECTED)),
    (r"(quarterly )?(earnings( report)?|results)", "results", ""),
    (r"(stock |share )?splits?", "split", ""),
    (r"dilution|(share|stock|equity|secondary) (offering|sale|issu\w+)s?", "financing", r"shares?|stock|equity"),
    (r"(labou?r |workers? |union )?strikes?", "", r"on strike|walkouts?|(union|workers?|staff) ~3 strikes?"),
)
_FILLER = frozenset(
    terms_of("""
        alert announce announcement anything bad data development event good happen headline huge important involving
        issue know large let mass massive material mention news notify please possible potential problem product
        regarding related risk rumor rumour serious sign significant something sudden supply talk tell unexpected
        watch whether
    """)
)
# Words that share the rest of their phrase: "the CEO or CFO leaves", "a dividend cut or suspension".
_EITHER = r"(?:c[efot]o|chair|buy|sell|cut|rais|suspen|approv|reject|delay|cancel|win|los|beat|miss|ris|fall)\w*"


@lru_cache(maxsize=512)
def conditions_in(text: str) -> tuple[Condition, ...]:
    """Return a condition for each alternative of a masked, lower-case phrase: "a recall or a lawsuit" is two."""
    if pair := re.search(rf"\b({_EITHER})(?: or |/| and )(?:the )?({_EITHER})", text):
        text = " or ".join(text.replace(pair[0], word) for word in pair.groups())
    conditions = map(_condition, re.split(r" or |[,;/]", text))
    return tuple(condition for condition in conditions if condition.kinds or condition.sign or condition.terms)


def _condition(text: str) -> Condition:
    """The words of a known concept are used up, and the rest must be in the title."""
    for words, kinds, sign in _CONCEPTS:
        if _compiled(words).search(text):
            rest = frozenset(terms_of(_compiled(words).sub(" ", text))) - _FILLER
            return Condition(text, frozenset(kinds.split()), _compiled(sign) if sign else None, rest)
    terms = frozenset(terms_of(text))
    return Condition(text, frozenset(), None, terms - _FILLER or terms)


# Compiled on use, since most lists have no tripwire.
_compiled = cache(lower_pattern)
