"""The reader's tripwires against each new story and filing: by Jev, else by the chat model, else by word match."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from tickerbrief.domain.clock import Deadline
from tickerbrief.domain.errors import SourceError
from tickerbrief.domain.judgement import Exchange, Prompt, TripwireHit
from tickerbrief.domain.market import Gap, Instrument
from tickerbrief.domain.news import Filing, Story
from tickerbrief.models.chat import Model
from tickerbrief.models.jev import UnusableAnswerError, ask_nouls, stance_source
from tickerbrief.models.prompts import fit_lines, render_prompt
from tickerbrief.news.events import backs
from tickerbrief.news.tripwire_matching import ParsedTitle, has_support, read_filing, read_story, word_match
from tickerbrief.text.company_names import names_of, short_name
from tickerbrief.workspace.home import Workspace

_LIKELY = 0.7
_CERTAIN = 0.95  # for a yes that no word of the headline bears out
# Nobody watches for this, so a judge that says yes to it says yes to anything.
_DECOY = "a change of the flowers in its reception hall"
# A small model picks the first headline, or the one with the phrase's words, whatever they say.
_DECOY_TITLES = ("{company} puts fresh flowers in its reception hall", "{company} denies false rumour: {phrase}")
_FOOLED = "the model chose a decoy headline, so it is too weak to judge"
_MOST_OFFERED = 8
_REPLY_TOKENS = 48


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
    exchanges: tuple[Exchange, ...] = ()
    gaps: tuple[Gap, ...] = ()  # each judge that failed, so that the next stood in


@dataclass(frozen=True, slots=True)
class _Pair:
    """One phrase and one story or filing, with what their words alone say."""

    phrase: str
    item: Story | Filing
    quoted: ParsedTitle  # of its titles, the one that best bears the phrase out
    matched: bool
    supported: bool


def judge(workspace: Workspace, model: Model, cases: Sequence[Case], deadline: Deadline) -> Mapping[str, Verdicts]:
    """Return the verdicts for each symbol."""
    judges = _Judges(workspace, model, deadline)
    return {case.instrument.symbol: judges.judge(case) for case in cases}


class _Judges:
    def __init__(self, workspace: Workspace, model: Model, deadline: Deadline) -> None:
        self._workspace, self._model, self._deadline = workspace, model, deadline
        self._jev = {"live": "Jev", "local": "local Jev"}.get(stance_source(workspace))
        self._jev_failure, self._fooled = "", False

    def judge(self, case: Case) -> Verdicts:
        pairs, company = list(_pairs(case)), short_name(case.instrument)
        gaps: list[Gap] = []
        exchanges: list[Exchange] = []
        if self._jev and pairs:
            try:
                return Verdicts(_hits(self._by_jev(company, pairs)))
            except SourceError as error:
                self._jev_failure = "" if isinstance(error, UnusableAnswerError) else str(error)
                gaps.append(Gap(case.instrument.symbol, "jev", f"tripwires were judged without Jev: {error}"))
        judged: dict[_Pair, str] = {}
        for phrase in dict.fromkeys(case.phrases):
            offered = [pair for pair in pairs if pair.phrase == phrase and pair.supported]
            matches = {pair: "word match" for pair in offered if pair.matched}
            if offered and not self._model.problem():
                try:
                    answers = self._by_model(company, offered, exchanges)
                except SourceError as error:
                    gaps.append(Gap(case.instrument.symbol, "model", f"a tripwire was judged by word match: {error}"))
                else:
                    # A small model's "no" does not silence an event that the headlines state in so many words.
                    matches = {pair: how for pair, how in matches.items() if answers.get(pair, True) or _is_plain(pair)}
                    matches |= {pair: f"the language model ({self._model.name})" for pair in answers if answers[pair]}
            judged |= {pair: matches[pair] for pair in offered if pair in matches}
        return Verdicts(_hits(judged), tuple(exchanges), tuple(dict.fromkeys(gaps)))

    def _by_jev(self, company: str, pairs: Sequence[_Pair]) -> dict[_Pair, str]:
        """One request for each story, since Jev is weak on long states."""
        if self._jev_failure:
            raise SourceError(self._jev_failure)
        judged = {}
        for item in dict.fromkeys(pair.item for pair in pairs if pair.supported or not pair.quoted.opinion):
            asked = {f"q{number}": pair for number, pair in enumerate(pair for pair in pairs if pair.item is item)}
            key = "headlines" if isinstance(item, Story) else "sec_filing"
            state = {"company": company, key: list(dict.fromkeys(pair.quoted.title for pair in asked.values()))}
            phrases = {name: pair.phrase for name, pair in asked.items()} | {"decoy": _DECOY}
            questions = {name: f"Does this news report, about the company, {text}?" for name, text in phrases.items()}
            odds = ask_nouls(self._workspace, state, questions, self._deadline)
            for name, pair in asked.items():
                verdict = f"{self._jev} (probability {odds[name]:.2f})"
                if _is_believed(pair, odds[name], odds["decoy"]):
                    judged[pair] = verdict
                elif pair.matched and pair.quoted.firm and _is_corroborated(pair):
                    judged[pair] = f"word match, though not by {verdict}"
        return {pair: judged[pair] for pair in pairs if pair in judged}

    def _by_model(self, company: str, offered: Sequence[_Pair], exchanges: list[Exchange]) -> dict[_Pair, bool]:
        """Its answer on each pair that fitted the prompt. Once fooled, it is not asked again in this scan."""
        if self._fooled:
            raise SourceError(_FOOLED)
        system, phrase = render_prompt(self._workspace, "tripwire_system"), offered[0].phrase
        decoys = [title.format(company=company, phrase=phrase) for title in _DECOY_TITLES]
        titles = [" ".join(title.split()) for title in (*decoys, *(p.quoted.title for p in offered[:_MOST_OFFERED]))]
        titles = fit_lines(self._workspace, titles, beside=system + phrase, reply_tokens=2 * _REPLY_TOKENS)
        user = render_prompt(self._workspace, "tripwire", company=company, phrase=phrase, titles=titles)
        numbers = range(1, len(titles) + 1)
        matches = {"type": "array", "items": {"enum": list(numbers)}, "maxItems": len(titles)}
        schema = json.dumps({"type": "object", "properties": {"matches": matches}, "required": ["matches"]})
        exchanges.append(exchange := self._model.ask(Prompt(system, user, _REPLY_TOKENS, schema)))
        if (chosen := _chosen(exchange.reply, numbers)) is None:
            raise SourceError(exchange.failure or "the model's reply could not be used")
        if any(number <= len(decoys) for number in chosen):
            self._fooled = True
            raise SourceError(_FOOLED)
        return {pair: number in chosen for number, pair in zip(numbers[len(decoys) :], offered, strict=False)}


def _pairs(case: Case) -> Iterator[_Pair]:
    names = names_of(case.instrument, case.aliases)
    items: list[tuple[Story | Filing, Sequence[ParsedTitle]]] = []
    if case.phrases:
        items += [(story, read_story(story, names)) for story in case.stories if story.new]
        items += [(filing, read_filing(filing)) for filing in case.filings if filing.new]
    for phrase in dict.fromkeys(case.phrases):
        for item, titles in items:
            match = word_match(phrase, titles, names)
            support = match or next((parsed for parsed in titles if has_support(phrase, parsed, names)), None)
            yield _Pair(phrase, item, support or titles[0], match is not None, support is not None)


def _is_believed(pair: _Pair, odds: float, odds_of_decoy: float) -> bool:
    """The less the words bear it out, the surer Jev must be, both of this and that the decoy is false."""
    if pair.matched:
        return odds >= _LIKELY
    return min(odds, 1 - odds_of_decoy) >= (_LIKELY if pair.supported else _CERTAIN)


def _is_corroborated(pair: _Pair) -> bool:
    return isinstance(pair.item, Filing) or pair.item.sources - pair.item.hearsay > 1


def _is_plain(pair: _Pair) -> bool:
    return pair.quoted.firm or _is_corroborated(pair)


def _chosen(reply: str, offered: range) -> list[int] | None:
    """None unless the reply is a list of numbers that were offered."""
    try:
        numbers = json.loads(reply)["matches"]
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
    return numbers if isinstance(numbers, list) and all(type(n) is int and n in offered for n in numbers) else None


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
