"""Why a bound claim may not mean what it seems to: another subject or time, a forecast, a denial."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from tickerbrief.text.words import words
from tickerbrief.verify.claims.comparing import PRICE_WORDS
from tickerbrief.verify.claims.conditions import statement_at, why_not_asserted
from tickerbrief.verify.claims.judging import LEVELS
from tickerbrief.verify.claims.parse import GLUE, BoundClaim, Parse
from tickerbrief.verify.claims.reported import ACCOUNTS
from tickerbrief.verify.claims.rivals import INDEXES
from tickerbrief.verify.claims.tokens import Token
from tickerbrief.verify.claims.word_senses import CAUSING

SOMEONE_ELSE = "?"
PRONOUNS = ("it", "its", "they", "their")
_SUBORDINATE = ("despite", "amid", "following", "after", "as", "while", "even as", "although", "even though")
_INDEPENDENT = ("and", "but", "yet", ";", "while", "as", "although", "though")
_HAVING = tuple(words("post log record saw see show regist suffer enjoy notch manag deliver ha"))
_CONTRASTING = ("unlike", "like", "while", "whereas", "although", "compar", "versus", "against", "relative")
_ACTORS = ("self", "plain", "metric", "figure")
_OF_A_LISTING = LEVELS | {"pe", "forward_pe", "dividend_yield", "market_cap", "beta"}
_NAMED_EARLIER = "it may be about something else, named earlier"
_REASONS = {
    "time": "it may be about another time",
    "period": "it may be about another time",
    "forecast": "it is a forecast or a target",
    "maybe": "it is only a possibility",
    "denial": "it is qualified",
    "not": "it is negated",
    "name": "it may be about something else",
    "other": "it may be about something else",
    "self": "it may be about something else",
    "plain": "it may be about something else",
    "metric": "it may be about something else",
    "unknown": "the wording is not understood",
}


@dataclass(frozen=True, slots=True)
class Doubt:
    """A reason why a claim may not mean what it seems to."""

    reason: str
    slight: bool = False  # a figure that matches the data settles it; one that does not is not proved wrong


def doubt_about(parse: Parse, claim: BoundClaim, carried: str) -> Doubt | None:
    """Return the gravest doubt about a claim, or None. `carried` is the subject of the sentence before."""
    if reason := why_not_asserted(parse, claim):
        return Doubt(reason)
    subject, obstacle = subject_of(parse, claim, carried)
    # A name later in the claim does not own its verb: "funds raised their stakes in Acme today".
    at_verbs = [subject_at(parse, at, carried)[1] for at in parse.find("move") if at in claim]
    odd = [*_qualifiers(parse, claim), *(at for at in (obstacle, *at_verbs) if at is not None)]
    odd += [*_after(parse, claim, subject), *_misread(parse, claim)]
    doubts = [Doubt(f"{_REASONS[parse[at].role]} (“{parse[at].text}”)", _is_apart(parse, at, claim)) for at in odd]
    if parse[claim.first].text in ("up", "down") and parse[claim.first - 2].role == "rival":
        doubts.append(Doubt(_REASONS["other"], slight=True))  # it beat Bolt, down 5%
    if subject == SOMEONE_ELSE:
        doubts.append(Doubt(_NAMED_EARLIER))
    return min(doubts, key=lambda doubt: doubt.slight, default=None)


def doubt_about_whom(parse: Parse, claim: BoundClaim) -> Doubt | None:
    """Return the doubt that a name in the sentence before leaves on a claim that names nobody."""
    if any(parse[at].meaning for at in parse.find("self") if at <= claim.last):
        return None
    return Doubt(_NAMED_EARLIER, slight=any(at in claim for at in parse.find("figure")))


def subject_of(parse: Parse, claim: BoundClaim, carried: str) -> tuple[str, int | None]:
    """Return `subject_at` a claim. A comparison with another listing is about the one named first."""
    return subject_at(parse, parse.comparing.get(claim, claim.last), carried)


def subject_at(parse: Parse, last: int, carried: str) -> tuple[str, int | None]:
    """Return the symbol whose figures are meant at a token, and any word on the way that is not understood."""
    subject, named, aside = carried, False, _aside(parse, last)
    before_others = carried
    obstacle: int | None = None
    for index, token in enumerate(parse.tokens[: last + 1]):
        before = parse[index - 1]
        if index in aside:
            continue
        if token.role == "self" and token.meaning:
            before = parse[parse.walk(index, -1, {"'the'", "period"})]
            starts_anew = before.role == "break" and not (before.text in ("and", "or") and _is_named(parse[index - 2]))
            if not named or starts_anew or token.meaning == subject:
                subject, obstacle, named = token.meaning, None, True
                before_others = before_others if _is_a_foil(parse, index) else subject
            else:
                subject, obstacle = SOMEONE_ELSE, index if obstacle is None else obstacle
        elif token.role == "rival" and index < last and _is_told_of(parse, index):
            subject, obstacle = token.meaning, None
        elif token.role == "other" or (token.role == "name" and not _is_attribute(parse, index)):
            before_others = SOMEONE_ELSE if token.role == "name" or not token.meaning else before_others
            subject, obstacle, named = SOMEONE_ELSE, index, True
        elif _is_the_stock(parse, index) and (obstacle is None or parse[obstacle].meaning in ("market", "index")):
            subject, obstacle = before_others, None  # neither a market nor a foil is called "the stock"
        elif subject == SOMEONE_ELSE:
            continue
        elif token.role in ("unknown", "name"):
            obstacle = index
        elif token.role == "self" and (named or token.text not in PRONOUNS):
            is_modified = before.role in ("unknown", "name") and " " not in token.text
            obstacle = obstacle if is_modified else None
    return subject, obstacle


def _is_the_stock(parse: Parse, index: int) -> bool:
    is_generic = parse[index].role == "self" and parse[index].text not in PRONOUNS
    return is_generic and parse[index - 1].role == "break"


def _is_told_of(parse: Parse, index: int) -> bool:
    return parse[parse.walk(index, 1, {"','", "period"})].text in ("which", "whose")


def _is_a_foil(parse: Parse, index: int) -> bool:
    """Whether a listing is named only for contrast: "unlike Bolt", "while Bolt rose"."""
    return parse[index].meaning in INDEXES or (parse.clauses[index] <= 1 and parse[0].text.startswith(_CONTRASTING))


def _aside(parse: Parse, last: int) -> range:
    """The words between the commas of "Acme, which makes anvils, fell", once they are behind."""
    commas = [at for at in parse.find("break") if parse[at].text in (",", "—") and at < last]
    if len(commas) < 2 or commas[0] != 1 or parse[0].role != "self":
        return range(0)
    following = parse[commas[1] + 1]
    return (
        range(*commas[:2])
        if following.role in ("helper", "move", "link", "metric") and following.text != "whose"
        else range(0)
    )


def _is_apart(parse: Parse, index: int, claim: BoundClaim) -> bool:
    """Whether a doubtful word is unlikely to bear on a figure, as when it is in another statement."""
    figures = [at for at in parse.find("figure") if at in claim]
    own, role, opener = parse.clause(claim.first), parse[index].role, parse[parse.clause(index)[0]].text
    is_inside = index in claim or index in own or index in parse.clause(claim.last)
    if figures and role == "unknown":
        return _is_harmless(parse, index, {parse.figures.get(at) for at in figures}, is_inside)
    if not figures or is_inside:
        return False
    has_a_subject = any(parse[at].role in ("self", "metric") for at in own if at <= claim.first)
    is_independent = index < claim.first and parse[own[0]].text in _INDEPENDENT and has_a_subject
    # In "last month, Acme fell", the opening words do bear on the rest.
    is_independent |= role == "not" and parse[own[0]].text in ("which", "with") and index < claim.first
    is_independent |= role == "not" and parse[own[0]].text == "," and parse[own[0] + 1].role == "self"
    return role in ("time", "maybe", "not", "forecast") and (is_independent or opener in _SUBORDINATE)


def _is_harmless(parse: Parse, index: int, metrics: set[str | None], is_inside: bool) -> bool:
    """Whether an unknown word can neither own these metrics nor make other metrics of them."""
    if metrics & {None, "rsi_14"}:  # any word may say the wrong thing of a move or of momentum
        return False
    before = parse[parse.walk(index, -1, {"unknown", "size", "link"})]
    if before.text in ("its", "'s", "their"):
        return False
    is_a_predicate = before.text in ("is", "are", "remains", "remain", "looks") and parse[index + 1].role == "break"
    if is_a_predicate or parse[parse.walk(index, 1, {"helper"})].text.startswith(CAUSING):
        return True
    owns = parse[index + 1].role == "metric" or parse[index + 1].text in ("'s", "'")
    is_owned = any(parse[at].role == "self" or parse[at].meaning == "stock" for at in range(index))
    phrase = parse.walk(index, -1, {"unknown", "size", "preposition", "'the'", "'a'"})  # not "2% on the notes"
    is_owned |= parse[0].text in ("we", "i")
    is_a_verb = parse[index].text.endswith("ed") and parse[index + 1].role == "preposition"
    if metrics <= set(ACCOUNTS) and is_owned and not owns and (is_a_verb or not is_inside):
        return parse[parse.clause(index)[0]].role != "preposition"  # not "in anvils, its sales were"
    is_a_remark = is_owned and any(at < phrase for at in parse.figures)
    if not is_inside or (not owns and (metrics <= LEVELS or (is_a_remark and metrics <= _OF_A_LISTING))):
        return metrics <= _OF_A_LISTING
    unknown = [at for at in parse.clause(index) if parse[at].role in ("unknown", "name")]
    return metrics != {"close"} and not any(_may_name_a_thing(parse, at) for at in unknown)


def _may_name_a_thing(parse: Parse, index: int) -> bool:
    """Not the verb of "Acme flaunts a P/E of 30", the adjective of "a giddy 30", or the kind of "high for a bank"."""
    start = parse.walk(index, -1, {"unknown", "size"})
    if parse[index].role == "name" or parse[index + 1].role == "metric" or parse[index + 1].text in ("'s", "'"):
        return True
    if parse[index + 1].text in ("a", "an") and start != -1:
        return False  # only a verb takes an object
    if parse[start].text in ("a", "an"):
        return not (parse[index + 1].figure or parse[start - 1].text == "for")
    actor = parse[parse.walk(index, -1, {"helper", "'to'"})]
    return not (start == index - 1 and (actor.role in _ACTORS or actor.meaning == "account"))


def _is_named(token: Token) -> bool:
    return token.role in ("name", "other", "self")


def _is_attribute(parse: Parse, index: int) -> bool:
    """Whether a name is not what the sentence is about: "AI worries", "Model 3 prices", "talk about China"."""
    after = parse[parse.walk(index, 1, {"name"})]
    is_a_product = parse[index].text[-1].isdigit() and (after.role in ("link", "size") or after.meaning == "close")
    if after.meaning == "stock" or (after.role == "link" and after.text.endswith("ed")):  # Bolt investors
        return False
    is_a_topic = parse[index - 1].text in ("about", "over", "around", "in", "on") and after.role != "self"
    in_background = parse[parse.clause(index)[0]].text in _SUBORDINATE or parse[index].text[-1].isdigit()
    verb_endings = ("ed", "ing") if in_background else ("ed", "ing", "s")
    is_a_noun = after.role == "plain" or (after.role == "unknown" and not after.text.endswith(verb_endings))
    return is_a_product or is_a_topic or is_a_noun


def _qualifiers(parse: Parse, claim: BoundClaim) -> Iterator[int]:
    clause_end, end = parse.clause(claim.last)[-1], len(parse.tokens)
    is_current = False
    if claim.metric and not claim.metric.startswith("change"):  # any date might be a move's
        # What a figure "suggests" has times and forecasts of its own.
        end = next((at for at in range(claim.last, end) if parse[at].meaning == "comment"), end)
        is_current = any(parse[at].text == "current" for at in range(claim.first - 1, claim.last))
    for index in (at for at in range(end) if at not in parse.used):
        token = parse[index]
        if token.role == "time" or (token.role == "period" and token.meaning != "change_1d"):
            # In "the P/E is 30, and we expect more by June", the date is the forecast's.
            is_forecast = index > clause_end and any(parse[at].role == "forecast" for at in parse.clause(index))
            if not is_forecast and (index in claim or not is_current):
                yield index
        elif parse.is_aside_from(index, claim):
            continue
        elif token.role == "denial":
            # What a later statement supposes leaves this one standing; that "it is false" does not.
            if token.meaning != "condition" or index < statement_at(parse, claim.last).stop:
                yield index
        elif token.role in ("forecast", "maybe", "not") and index <= clause_end:
            # "A yield of 2% should please" takes the yield as given; "a yield of 2% should be reached" does not.
            takes_it_as_given = token.role == "maybe" and parse[index + 1].role != "helper"
            if (
                token.role == "not"
                and parse[parse.walk(index, 1, {"helper", "'a'"})].role == "size"
                and parse[index].text != "no"
            ):
                continue  # "not cheap at 30 times earnings" denies only the adjective
            if index < claim.last or not (takes_it_as_given or token.text in ("no", "neither", "nor", "without")):
                yield index


def _after(parse: Parse, claim: BoundClaim, subject: str) -> Iterator[int]:
    """What follows a claim can take it away from its subject: "for Oracle", "in the services arm"."""
    tail = [at for at in parse.clause(claim.last) if at > claim.last]
    if not any(parse[at].role == "self" for at in range(claim.last + 1)):
        # A market named in a later clause is only the setting.
        later = (at for at in parse.find("self", "name", "other") if at > claim.last and parse[at].meaning != "market")
        tail += [at for at in later if parse[parse.walk(at, -1, {"'the'", "size"})].text != "by"][:1]  # nor is a cause
    else:  # Whose it is has been said, so "is typical of the sector" is only a remark.
        tail = list(takewhile(lambda at: parse[at].role != "helper" and parse[at].meaning != "comment", tail))
    for at in tail:
        if parse[at].meaning == "market" and parse[at - 1].role == "link" and parse[at - 1].text not in ("the", "a"):
            continue  # it tells you the market is keen
        if parse[at].role in ("name", "other") or (parse[at].role == "self" and parse[at].meaning not in ("", subject)):
            yield at
    word = parse.walk(claim.last, 1, {"preposition", "link", "size", "plain", "period", "bracket", "self", "''s'"})
    between = parse.tokens[claim.last + 1 : word]
    if parse[word].role == "unknown":
        said = parse.tokens[claim.first : claim.last + 1]
        has_verb = any(token.role in ("helper", "move") or token.meaning in ("closed", "trading") for token in said)
        is_verb = not has_verb and parse[word].text.endswith(("s", "ed")) and not between
        if not is_verb and (not between or between[0].role in ("preposition", "bracket", "period", "self")):
            yield word


def _misread(parse: Parse, claim: BoundClaim) -> Iterator[int]:
    """A figure belongs to the stock only when nothing else could own it: not "income rose 5%"."""
    for at in parse.find("metric"):
        if at in claim and parse[at - 1].role == "plain" and parse[at].meaning.endswith(("margin", "yield", "pe")):
            yield at - 1  # the interest margin
    if not (claim.metric == "close" or claim.metric.startswith("change")) or claim.against:
        return
    core = next(at for at in range(claim.first, claim.last + 1) if parse[at].role != "period" or at == claim.last)
    owners = [parse.walk(core, -1, {"helper", "size", "hedge", "period", "','"})]
    verbs = [at for at in parse.find("move") if at in claim]
    # In "worries dragged the stock down", the verb's object owns the move.
    verbs = [at for at in verbs if parse[at + 1].role != "self"]
    owners += [parse.walk(verb, -1, GLUE - {"plain"} | {"period", "figure"}) for verb in verbs]
    if parse[verb := parse.walk(core, -1, {"hedge", "size", "'a'", "'an'"})].text.startswith(_HAVING):
        owners.append(parse.walk(verb, -1, {"helper"}))  # sales posted a 5% gain
    if parse[claim.last + 1].text in ("in", "of"):
        owners.append(parse.walk(claim.last + 1, 1, {"link", "self", "''s'"}))
    for at in owners:
        is_another_metric = parse[at].role == "metric" and parse[at].meaning not in PRICE_WORDS
        is_another_thing = parse[at].role == "plain" and parse[at].meaning != "stock"
        if is_another_metric or (is_another_thing and "self" not in (parse[core].role, parse[core + 1].role)):
            yield at
