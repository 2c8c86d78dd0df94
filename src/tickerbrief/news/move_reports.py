"""Reading a headline as the report of a move: who moved, which way, and what it gives as the reason.

Texts here are masked and in lower case. A headline is cut into clauses, and each is a move, a reason or neither.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from tickerbrief.news.kinds import FALLS, RISES, kinds_in
from tickerbrief.news.terms import terms_of
from tickerbrief.text.patterns import lower_pattern

_UP = lower_pattern(
    rf"{RISES}|advanc\w+|roar\w*|rips?|rocket\w*|bounc\w+|recover\w*|winning streak"
    r"|(record|all_time|\S+_(week|year)) (high|close)s?"
)
_DOWN = lower_pattern(
    rf"{FALLS}|sell_?offs?|sells? off|rout|sheds?|skids?|hammered|correction|losing streak|(new|\S+_(week|year)) lows?"
)
# Said of a verb, these put the cause before it: "tariffs drag Acme".
_PUSHES_UP = lower_pattern(r"lifts?|boosts?|buoys?|fuels?|powers?|propels?")
_PUSHES_DOWN = lower_pattern(r"drags?( down)?|weighs? on|hits?|hammers?|rattles?|shakes?|sinks?|pressures?|batters?")
_PUSHES = lower_pattern(r"send(s|ing)?|driv(es?|ing)|push(es|ing)?|sparks?|triggers?")

_CAUSAL = ("as", "after", "on", "amid", "following", "over", "because", "with")
_JOINT = re.compile(
    rf"( (?:{'|'.join(_CAUSAL)}|despite|but|while|ahead of|before) |(?<=\w\w)[.?!] |(?<=[\d%])\. |[:;,] | -+ )"
)
_STOPS = (".", ":", "?", "-", "--")
# "Why the founder's letter pleased", and not "why that matters".
_EXPLAINS = lower_pattern(r"why (?!(that|this|it|they|there|you|the stock|investors|analysts|@)\b)\w+")
# What moves every stock. A clause that names one gives a reason, though it be a move itself: "as oil jumps".
_DRIVERS = lower_pattern(r"""
    oil|crude|gas|yields?|rates?|fed|inflation|cpi|jobs|payrolls|gdp|recession|tariffs?|trade|sanctions?|shutdown
    war|cease_?fire|truce|peace|conflict|crisis|tensions?|strikes?|talks|president|election|fears?|hopes?|worr\w+|concerns?
""")
_NO_REASON = frozenset(terms_of("""
    monday tuesday wednesday thursday friday today week day session trading pace track close open bell midday high
    investors traders market wall street stock shares live coverage
"""))  # fmt: skip
# A move of what the company sells, or over a longer span, is not the day's move of its price.
_NOT_THE_PRICE = lower_pattern(
    r"sales|revenues?|profits?|earnings|eps|deliveries|demand|output|costs?|spending|target|pt"
)
_ANOTHER_SPAN = lower_pattern(r"""
    (this|last|in a|for the|past) (week|month|quarter|year)|ytd|year_to_date|(?<!most )since|in 20\d\d
    in (january|february|march|april|june|july|august|september|october|november|december)
    in \w+ (days|weeks|months|years)|could|will|may|might|would|can|should|if
    to (rise|fall|soar|rally|surge|drop|gain)|from its
""")
# All that may stand between a subject and its move. Any other word makes it the move of something else: "Acme orders
# fall", "Acme rival sinks", "Acme teams up".
_LINKS = re.compile(
    r"(?:'s?)?(?:(?:,| and| &)(?: \S+){1,3}?)*(?: (?:"
    r"stocks?|shares?|price|adrs?|markets?|index(?:es)?|indices|futures|average|composite|100|225|etf|\(\S+\)"
    r"|is|are|was|were|ha(?:s|ve|d)|been|just|still|also|all|both|now|today|\w+ly|keeps?|continues?(?: to)?"
    r"|gets?|getting|got"
    r"|(?:edg|trad|clos|mov|inch|tick|end|open|finish|head|turn|break|push|point|settl|drift|swing|extend|resum)\w*"
    r"|hits?|notch(?:es)?|sets?|posts?|leads?(?: \S+){1,2}?|a|its|fresh|new|another|post-earnings|[\d.]+%"
    r"))* "
)
_LONGEST_LINK = 8  # words
# Likewise what may follow it. Anything else is the verb's object or a turn: "drops its lawsuit", "rally fades".
_SEQUELS = lower_pattern(r"""
    \W*$|\W*\d\S*|\(.*|\w+ly|\w+day|to|from|by|in|into|at|for|past|above|below|towards?|near|off|back|and|when|toward
    again|more|most|further|almost|about|around|another|higher|lower|late|early|pre_?\w+|overnight|this|deepens|continues
    extends|gains|losses|alongside|across|even|big|hard|double_digits?|midday|intraday
""")


@dataclass(frozen=True, slots=True)
class MoveReport:
    direction: int  # 1 or -1
    reason: str  # the clause that gives it; empty if there is none
    stated: bool = False  # joined by a word such as "after", and not merely set beside it
    percent: float = 0  # its size, if that is given


def read_move(text: str, subject: re.Pattern[str]) -> MoveReport | None:
    """Return what a headline says of the subject's price that day, or None if it tells of no move of it."""
    clauses = list(_clauses(text))
    for place, (_, clause) in enumerate(clauses):
        if not (named := subject.search(clause)) or _ANOTHER_SPAN.search(clause):
            continue
        before, after = clause[: named.start()], clause[named.end() :]
        if pushed := _pushed(before, after):
            return pushed
        if direction := _direction(after):
            reason = _reason_after(clauses[place + 1 :]) or (_reason_before(clauses[: place + 1]), False)
            size = re.search(r"(\d+(?:\.\d+)?)%", after)
            return MoveReport(direction, *reason, percent=float(size[1]) if size else 0)
    return None


def names_a_driver(text: str) -> bool:
    return bool(_DRIVERS.search(text))


def _clauses(text: str) -> Iterator[tuple[str, str]]:
    """Yield each clause after the joint that leads to it. A comma in a list of subjects joins nothing."""
    parts, joint = _JOINT.split(text), ""
    clause = parts[0]
    for between, following in zip(parts[1::2], parts[2::2], strict=True):
        if between == ", " and not _has_a_move(clause) and len(clause.rpartition(", ")[2].split()) <= 3:
            clause += between + following
        else:
            yield joint, clause
            joint, clause = between.strip(), following
    yield joint, clause


def _has_a_move(clause: str) -> bool:
    return bool(_UP.search(clause) or _DOWN.search(clause))


def _direction(predicate: str) -> int:
    """Return the way of the first move in what follows the subject, or 0 if that is not the move of its price."""
    moves = [(*found.span(), way) for way, verbs in ((1, _UP), (-1, _DOWN)) if (found := verbs.search(predicate))]
    if not moves:
        return 0
    start, end, way = min(moves)
    between, rest = predicate[:start], predicate[end:].strip()
    if len(between.split()) > _LONGEST_LINK or _NOT_THE_PRICE.search(between.replace("post-earnings", "")):
        return 0
    return way if _LINKS.fullmatch(between) and (not rest or _SEQUELS.match(rest)) else 0


def _pushed(before: str, after: str) -> MoveReport | None:
    for verbs, direction in ((_PUSHES, _direction(after)), (_PUSHES_UP, 1), (_PUSHES_DOWN, -1)):
        verb = verbs.search(before)
        if not (verb and direction and len(before[verb.end() :].split()) <= 1):
            continue
        # "Broker lifts Acme target" moves something else.
        is_the_price = _direction(after) or re.match(r"(?: stocks?| shares)|$|,", after)
        if is_the_price and not _NOT_THE_PRICE.search(after.replace("post-earnings", "")):
            cause = before[: verb.start()]
            return MoveReport(direction, cause, stated=True) if _says_something(cause) else None
    return None


def _reason_after(later: list[tuple[str, str]]) -> tuple[str, bool] | None:
    """Return the reason that follows a move, and whether a causal word joins it."""
    for place, (joint, clause) in enumerate(later):
        # After "on", a move only describes the reason: "on soaring demand".
        if joint in _CAUSAL and _says_something(_UP.sub("", _DOWN.sub("", clause)) if joint == "on" else clause):
            return " ".join(text for _, text in later[place:]), True
        if joint == "despite" and "results" in kinds_in(f"@ after {clause}"):
            return clause, False
        if joint in _STOPS and (names_an_event(clause) or (_EXPLAINS.match(clause) and _says_something(clause))):
            return clause, False
        # Other moves may stand between a move and their common reason, but other items of a round-up may not.
        if (joint != "," and joint not in _CAUSAL) or clause.startswith("then "):
            break
    return None


def _reason_before(clauses: list[tuple[str, str]]) -> str:
    """Return the event that leads up to the last clause's move: "Tariffs shake markets: oil jumps, Acme sinks"."""
    for (_, earlier), (joint, _) in reversed(list(pairwise(clauses))):
        if joint in _STOPS:
            return earlier if names_an_event(earlier) or _PUSHES_DOWN.search(earlier) else ""
        if joint != "," or not _has_a_move(earlier):
            break
    return ""


def names_an_event(clause: str) -> bool:
    return names_a_driver(clause) or bool(set(kinds_in(f"@ {clause}")) - {"move", "stake", "investment"})


def _says_something(clause: str) -> bool:
    return names_an_event(clause) or (not _has_a_move(clause) and len(set(terms_of(clause)) - _NO_REASON) >= 2)
