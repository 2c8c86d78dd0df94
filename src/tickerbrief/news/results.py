"""Which headlines tell of a company's results, and when they show that it reported."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from tickerbrief.domain.news import Headline
from tickerbrief.news.events import is_live_page, is_unconfirmed
from tickerbrief.news.kinds import BEATS, FALLS, MISSES, OPINION, PERIOD, RISES, is_preview
from tickerbrief.news.ranking import clarity, publisher_key, standing
from tickerbrief.news.relevance import Role, role_of
from tickerbrief.news.same_event import Gist, gist_of
from tickerbrief.text.company_names import Names, masked
from tickerbrief.text.patterns import lower_pattern

_ONE_REPORT = timedelta(hours=36)  # in which publishers tell of it
_QUARTER = timedelta(days=60)  # in which they only look back at it

_PROFIT = r"(earnings|results|profits?|eps|net (income|loss))"
_FIGURE = rf"({_PROFIT}|revenues?|sales|loss)"
_ESTIMATES = r"(estimates?|expectations|forecasts|views|targets|projections)"
_WORTH_READING = re.compile(rf"{_FIGURE}|{_ESTIMATES}|quarter|q[1-4]|[1-4]q|guid|outlook|forecast", re.IGNORECASE)
# The books of a period, or the verdict on them. Sales alone may be a month's, and a loss may be of output.
_OF_THE_BOOKS = lower_pattern(rf"""
    {_PROFIT}|{PERIOD} ~3 ({_FIGURE}|{_ESTIMATES}|beat|miss)|{_FIGURE} ~2 {PERIOD}|@ ({BEATS}|{MISSES}) ~3 {_ESTIMATES}
""")
_NOT_THE_BOOKS = lower_pattern(r"preliminary|deliver(y|ies)|production|(trial|study|test|vote|voting|offer) results")
# A headline gives news in the present tense, and looks back in the past.
_PAST = lower_pattern(r"were|was|had|did|fell|missed|topped|posted|reported|crushed|post-earnings|since|revisit\w*")
# Trials, votes and tenders have results too, so those of the books must be called so.
_WHICH_BOOKS = rf"({PERIOD}|financial|fiscal|interim|record|strong|solid|mixed|weak|20\d\d)"
_ANNOUNCES = rf"@ (reports|posts|announces|delivers|swings to)( ~5 (?!results){_FIGURE}| ~6 {_WHICH_BOOKS} results)"
# Nothing else may stand between the company and its figure: "@ powers an earnings surge" is of another's.
_ITS_FIGURE = rf"@(('s)?( ({_WHICH_BOOKS}|first|second|third|fourth|net|core|adjusted|operating|says))*| ~4 as( \S+)?)"
_CHANGES = rf"((more than|nearly) )?({RISES}|{FALLS}|widens|narrows|doubles|triples|halves)"
_STATES = lower_pattern(rf"""
    {_ANNOUNCES}|@ ~1 ({BEATS}|{MISSES}) ~4 ({_ESTIMATES}|{_FIGURE})
    @ ~6 {_FIGURE} ~2 ({BEATS}|{MISSES})|{_ITS_FIGURE} {_FIGURE} {_CHANGES}|@:? ~3 earnings snapshot
""")
# The present tense with a day is the future: "@ reports earnings on Thursday".
_SCHEDULES = lower_pattern(r"""
    dates?|schedul\w+|timing|webcast|conference call|next (week|month)|will|to (host|hold)
    reports ~3 (earnings|results)( on| this| later| in)? (\w*day|tonight|soon|week|\w+\.? \d\d?(?![%\d]|\.\d))
    reports ~3 (earnings|results) (after|before) ~2 (bell|close|open)
""")
_TAKEN_AS_OUT = lower_pattern(rf"""
    (after|despite|following|on) ~3 {_PROFIT}|({_FIGURE}|{PERIOD}) (beat|miss)|{_PROFIT} (were|was)|post-earnings
    call (transcript|highlights|summary|takeaways|presentation)
""")
_GUIDES = lower_pattern(r"guid(es|ance)|outlook|forecast|(sees|forecasts) ~3 (revenue|sales|eps|profit)")
_AMOUNT = re.compile(r"[$€£¥]\d|\d%")


@dataclass(frozen=True, slots=True)
class Mention:
    """A headline that takes the company's results as out, or gives its guidance."""

    headline: Headline
    published: datetime
    gist: Gist
    states: bool  # it gives them as news, and does not just refer to them
    of_results: bool  # else it has guidance alone

    @property
    def publisher(self) -> str:
        return publisher_key(self.headline.publisher)


def mentions_in(headlines: Sequence[Headline], names: Names, now: datetime) -> list[Mention]:
    """Return the headlines on results or guidance that are no previews, oldest first."""
    found = []
    for headline in dict.fromkeys(headlines):
        title, published = headline.title, headline.published
        if not (published and published <= now and _WORTH_READING.search(title)):
            continue
        if not role_of(masked(title, names), names):
            continue
        gist = gist_of(title, names)
        text = gist.text
        if is_preview(text) or _NOT_THE_BOOKS.search(text) or gist.topic == "analyst":
            continue
        reports = gist.kind != OPINION and not is_unconfirmed(text, "results") and not _SCHEDULES.search(text)
        books = bool(_OF_THE_BOOKS.search(text))
        states = books and reports and bool(_STATES.search(text)) and not _PAST.search(text)
        of_results = states or (books and not _SCHEDULES.search(text) and bool(_TAKEN_AS_OUT.search(text)))
        if of_results or (reports and (gist.firm or gist.topic == "sales")):
            found.append(Mention(headline, published, gist, states, of_results))
    return sorted(found, key=lambda mention: (mention.published, mention.headline.title))


def reports_in(mentions: Sequence[Mention]) -> Iterator[list[Mention]]:
    """Yield the headlines of each report that they establish, oldest first, without later looks back at it."""
    told = [mention for mention in mentions if mention.of_results]
    last: datetime | None = None
    for first in told:
        # A live page keeps its first date while its title changes, so it can confirm a report but not date one.
        if is_live_page(first.gist.text) or (last and first.published - last < _QUARTER):
            continue
        near = [each for each in told if abs(each.published - first.published) <= _ONE_REPORT]
        if _is_established(near):
            last = first.published
            yield [each for each in near if each.published >= last and not is_live_page(each.gist.text)]


def _is_established(near: Sequence[Mention]) -> bool:
    """Commentary retells results for weeks, so it takes a publisher of news to state them."""
    stated = [each for each in near if each.states and standing(each.headline.publisher) >= 0]
    # A portal retitles its pages and relays columns under its own name, so its word needs a second.
    alone = any(not (is_live_page(each.gist.text) or each.publisher.startswith("yahoo")) for each in stated)
    return alone or (bool(stated) and len({each.publisher for each in near}) > 1)


def best_on_figures(mentions: Sequence[Mention]) -> Headline | None:
    """Return the headline that best gives the report's figures."""
    telling = [each for each in mentions if each.of_results or each.gist.topic == "sales"]
    best = max(telling, key=lambda each: (each.states, each.of_results, _merit(each)), default=None)
    return best.headline if best else None


def best_on_guidance(mentions: Sequence[Mention]) -> Headline | None:
    """Return the headline that best gives the company's guidance."""
    telling = [each for each in mentions if each.gist.firm and _GUIDES.search(each.gist.text)]
    best = max(telling, key=lambda each: (each.gist.kind == "guidance", _merit(each)), default=None)
    return best.headline if best else None


def _merit(mention: Mention) -> float:
    text = mention.gist.text
    role = Role.SUBJECT if text.startswith("@") else Role.PARTY
    return clarity(mention.gist, role, mention.headline.publisher, 0) + 3 * bool(_AMOUNT.search(text))
