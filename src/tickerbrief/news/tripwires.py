"""The reader's tripwires against each new story and filing: by Jev, else by entailment, else by word match."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from tickerbrief.domain.clock import Deadline
from tickerbrief.domain.errors import SourceError
from tickerbrief.domain.judgement import TripwireHit
from tickerbrief.domain.market import Gap, Instrument
from tickerbrief.domain.news import Filing, Story
from tickerbrief.models.entailment import Entailment, Pair, pair_key
from tickerbrief.models.jev import UnusableAnswerError, ask_nouls, stance_source
from tickerbrief.news.events import backs
from tickerbrief.news.tripwire_entailment import LIKELY, premise_of, probability
from tickerbrief.news.tripwire_matching import (
    ParsedTitle,
    is_mistaken,
    nearness,
    read_filing,
    read_story,
    word_match,
)
from tickerbrief.text.company_names import Names, names_of, short_name
from tickerbrief.workspace.home import Workspace

_PLAUSIBLE = 0.5  # for an entailment that word match bears out
_CERTAIN = 0.95  # for a yes of Jev's that no word of the headline bears out
# Nobody watches for this, so a judge that says yes to it says yes to anything.
_DECOY = "a change of the flowers in its reception hall"


@dataclass(frozen=True, slots=True)
class Case:
    """One ticker's tripwires, and the news to hold them against."""

    instrument: Instrument
    phrases: Sequence[str]
    stories: Sequence[Story]  # only the new ones are judged, and so with filings
    filings: Sequence[Filing] = ()
    aliases: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Verdicts:
    """What came of judging one ticker's tripwires."""

    hits: tuple[TripwireHit, ...] = ()  # in the order of the phrases, then best story first
    gaps: tuple[Gap, ...] = ()  # a failure of Jev's, for which the next judge stood in
    words_only: str = ""  # why word match alone judged some or all of it


@dataclass(frozen=True, slots=True)
class Judged:
    verdicts: Mapping[str, Verdicts]  # by symbol
    scores: Mapping[str, float]  # the entailment model's, by `pair_key`


@dataclass(frozen=True, slots=True, eq=False)
class _Pair:
    """One phrase and one story or filing, with what their words alone say."""

    symbol: str
    names: Names
    phrase: str
    item: Story | Filing
    quoted: ParsedTitle  # of its titles, the one that best bears the phrase out
    matched: bool
    sure: bool  # matched, and by more than a plain word or two
    nearness: int


def judge(workspace: Workspace, entailment: Entailment, cases: Sequence[Case], deadline: Deadline) -> Judged:
    """Return each symbol's verdicts. The entailment model scores at most `[models] tripwire_pairs` pairs."""
    pairs = {case.instrument.symbol: list(_pairs(case)) for case in cases}
    jev, reader = _Jev(workspace, deadline), _Reader(entailment, workspace.settings.models.tripwire_pairs, deadline)
    verdicts, gaps = {}, {}
    for case in cases if jev.name else ():
        symbol = case.instrument.symbol
        try:
            verdicts[symbol] = Verdicts(_hits(jev.judge(short_name(case.instrument), pairs[symbol])))
        except SourceError as error:
            gaps[symbol] = (Gap(symbol, "jev", f"tripwires were judged without Jev: {error}"),)
    left = {symbol: own for symbol, own in pairs.items() if symbol not in verdicts}
    problem = entailment.problem() if left else ""
    found = {} if problem else reader.judge([pair for own in left.values() for pair in own])
    for symbol, own in left.items():
        judged = {pair: how for pair in own if (how := found.get(pair, "word match" * pair.matched))}
        verdicts[symbol] = Verdicts(_hits(judged), gaps.get(symbol, ()), problem or reader.unread.get(symbol, ""))
    return Judged({symbol: verdicts[symbol] for symbol in pairs}, reader.scores)


class _Reader:
    """The entailment model. It is not asked about a sure word match, since it does not know the market's jargon."""

    def __init__(self, entailment: Entailment, most_pairs: int, deadline: Deadline) -> None:
        self._entailment, self._most_pairs, self._deadline = entailment, most_pairs, deadline
        self.scores: dict[str, float] = {}
        self.unread: dict[str, str] = {}  # why some of a symbol's stories were not read

    def judge(self, pairs: Sequence[_Pair]) -> dict[_Pair, str]:
        """Return how each pair that was read was judged; empty where it is no hit."""
        found = {}
        # The likeliest first, in case the limit is reached.
        for pair in sorted(filter(_is_open, pairs), key=lambda pair: (not pair.matched, -pair.nearness)):
            premise = premise_of(pair.phrase, pair.quoted.title, pair.names)
            try:
                odds = probability(pair.phrase, premise, pair.names, self._score) if premise else 0
                is_hit = odds >= (_PLAUSIBLE if pair.matched else LIKELY)
                found[pair] = f"the entailment model (probability {odds:.2f})" if is_hit else ""
            except SourceError as error:
                self.unread[pair.symbol] = str(error)
        return found

    def _score(self, pair: Pair) -> float:
        if (key := pair_key(*pair)) not in self.scores:
            if len(self.scores) >= self._most_pairs:
                raise SourceError(f"the entailment model reached [models] tripwire_pairs ({self._most_pairs:,})")
            if self._deadline.passed:
                raise SourceError("the run's deadline had passed")
            (self.scores[key],) = self._entailment.scores([pair])
        return self.scores[key]


class _Jev:
    def __init__(self, workspace: Workspace, deadline: Deadline) -> None:
        self._workspace, self._deadline, self._failure = workspace, deadline, ""
        self.name = {"live": "Jev", "local": "local Jev"}.get(stance_source(workspace))

    def judge(self, company: str, pairs: Sequence[_Pair]) -> dict[_Pair, str]:
        """Raises SourceError. Once it has refused, it is not asked again."""
        if self._failure and pairs:
            raise SourceError(self._failure)
        try:
            return self._ask(company, pairs)
        except SourceError as error:
            self._failure = "" if isinstance(error, UnusableAnswerError) else str(error)
            raise

    def _ask(self, company: str, pairs: Sequence[_Pair]) -> dict[_Pair, str]:
        """One request for each story, since Jev is weak on long states."""
        judged = {}
        for item in dict.fromkeys(pair.item for pair in pairs if pair.matched or not pair.quoted.opinion):
            asked = {f"q{number}": pair for number, pair in enumerate(pair for pair in pairs if pair.item is item)}
            key = "headlines" if isinstance(item, Story) else "sec_filing"
            state = {"company": company, key: list(dict.fromkeys(pair.quoted.title for pair in asked.values()))}
            phrases = {name: pair.phrase for name, pair in asked.items()} | {"decoy": _DECOY}
            questions = {name: f"Does this news report, about the company, {text}?" for name, text in phrases.items()}
            odds = ask_nouls(self._workspace, state, questions, self._deadline)
            for name, pair in asked.items():
                verdict = f"{self.name} (probability {odds[name]:.2f})"
                if _is_believed(pair, odds[name], odds["decoy"]):
                    judged[pair] = verdict
                elif pair.matched and pair.quoted.firm and _is_corroborated(pair):
                    judged[pair] = f"word match, though not by {verdict}"
        return {pair: judged[pair] for pair in pairs if pair in judged}


def _pairs(case: Case) -> Iterator[_Pair]:
    names = names_of(case.instrument, case.aliases)
    items: list[tuple[Story | Filing, Sequence[ParsedTitle]]] = []
    if case.phrases:
        items += [(story, read_story(story, names)) for story in case.stories if story.new]
        items += [(filing, read_filing(filing)) for filing in case.filings if filing.new]
    for phrase in dict.fromkeys(case.phrases):
        for item, titles in items:
            sure = word_match(phrase, titles, names, sure=True)
            match = sure or word_match(phrase, titles, names)
            near = {parsed: nearness(phrase, parsed, names) for parsed in titles}
            quoted = match or max(titles, key=lambda parsed: (not parsed.opinion, near[parsed]))
            yield _Pair(case.instrument.symbol, names, phrase, item, quoted, bool(match), bool(sure), near[quoted])


def _is_open(pair: _Pair) -> bool:
    """Whether it is for the entailment model. A filing is not: its few fixed words invite a guess."""
    settled = pair.sure or pair.quoted.opinion or isinstance(pair.item, Filing)
    return not (settled or is_mistaken(pair.phrase, pair.quoted, pair.names))


def _is_believed(pair: _Pair, odds: float, odds_of_decoy: float) -> bool:
    """The less the words bear it out, the surer Jev must be, both of this and that the decoy is false."""
    if pair.matched:
        return odds >= LIKELY
    return min(odds, 1 - odds_of_decoy) >= (LIKELY if pair.nearness > 1 else _CERTAIN)


def _is_corroborated(pair: _Pair) -> bool:
    return isinstance(pair.item, Filing) or pair.item.sources - pair.item.hearsay > 1


def _hits(judged: Mapping[_Pair, str]) -> tuple[TripwireHit, ...]:
    """A filing adds nothing to a story that it backs, or to another filing in the same words."""
    hits: dict[tuple[str, str], TripwireHit] = {}
    for pair, how in judged.items():
        stories = [other.item for other in judged if other.phrase == pair.phrase and isinstance(other.item, Story)]
        if isinstance(pair.item, Filing) and any(backs(pair.item, story) for story in stories):
            continue
        hits.setdefault(
            (pair.phrase, pair.quoted.title), TripwireHit(pair.phrase, pair.quoted.title, pair.item.url, how)
        )
    return tuple(hits.values())
