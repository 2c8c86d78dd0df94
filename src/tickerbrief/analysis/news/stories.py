"""A ticker's headlines, sifted into one story per event, best first."""

import math
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from tickerbrief.analysis.news.events import SERIOUS
from tickerbrief.analysis.news.folding import Gist, alike, gist_of, opposed
from tickerbrief.analysis.news.funds import role_for_fund, tracked_by
from tickerbrief.analysis.news.kinds import OPINION, WEIGHTS
from tickerbrief.analysis.news.names import Names, masked, names_of
from tickerbrief.analysis.news.relevance import Role, role_of
from tickerbrief.domain.market import FundHolding, Instrument
from tickerbrief.domain.news import Dropped, Headline, Story

_ONE_EVENT = timedelta(days=4)  # long enough to span a weekend
_CLOCK_SKEW = timedelta(days=1)

_NEWSROOMS = re.compile(
    r"reuters|bloomberg|wall street journal|associated press|financial times|afp|cnbc|barron|marketwatch|new york times"
    r"|bbc|guardian|cnn|cbs|nikkei|mt newswires|investor's business|techcrunch|fortune|yahoo finance$"
)
_COMMENTARY = re.compile(
    r"fool|zacks|simply wall|24/7|insider monkey|stockstory|trefis|seeking ?alpha|barchart|chartmill"
)
_PADDING = re.compile(
    r"\?|here's|transcript|presentation|takeaways|highlights|\blive\b|stocks? (?:market )?today|exec says|^(?:why|how|what|who)\b"
)


@dataclass(frozen=True, slots=True)
class Sifted:
    stories: tuple[Story, ...]
    dropped: tuple[Dropped, ...]


@dataclass(frozen=True, slots=True)
class _Report:
    headline: Headline
    published: datetime
    gist: Gist
    clarity: float  # how well its title would stand for the event


def sift(
    instrument: Instrument,
    headlines: Sequence[Headline],
    *,
    aliases: Sequence[str],
    since: datetime,
    now: datetime,
    told: Collection[str],
    holdings: Sequence[FundHolding] = (),
) -> Sifted:
    """`told` is the titles issued in the last week or two: one from last quarter would pass for this quarter's."""
    names = names_of(instrument, aliases)
    role_in = _judge_of_roles(instrument, names, holdings)
    recent, earlier, dropped = [], [], []
    for headline in dict.fromkeys(headlines):
        title, published = headline.title, headline.published
        if not (role := role_in(title)):
            dropped.append(Dropped(instrument.symbol, title, "off topic"))
        elif published is None or published > now + _CLOCK_SKEW:
            dropped.append(Dropped(instrument.symbol, title, "undated"))
        elif published < since:
            dropped.append(Dropped(instrument.symbol, title, "old"))
            earlier += [title] if since - published < 4 * _ONE_EVENT else []
        else:
            gist = gist_of(masked(title, names))
            recent.append(_Report(headline, published, gist, _clarity(headline, gist, role)))

    events = _fold(recent)
    told_gists = [gist_of(masked(title, names)) for title in told] if events else []
    broke_earlier = [gist_of(masked(title, names)) for title in earlier] if any(r.gist.firm for r in recent) else []
    ranked = [_story(event, told_gists, broke_earlier, now) for event in events]
    ranked.sort(key=lambda pair: (not pair[1].new, -pair[0], pair[1].title))
    return Sifted(tuple(story for _, story in ranked), tuple(dropped))


def _judge_of_roles(instrument: Instrument, names: Names, holdings: Sequence[FundHolding]) -> Callable[[str], Role]:
    if instrument.kind == "etf":
        tracked = tracked_by(instrument)
        return lambda title: role_for_fund(title, names, tracked, holdings)
    return lambda title: role_of(masked(title, names), names)


def _clarity(headline: Headline, gist: Gist, role: Role) -> float:
    publisher = headline.publisher.lower()
    figures = len(re.findall(r"\d[\d.,]*", gist.text))
    return (
        1.5 * (role is Role.SUBJECT)
        + bool(_NEWSROOMS.search(publisher))
        - bool(_COMMENTARY.search(publisher))
        - 1.5 * bool(_PADDING.search(gist.text))
        - 0.6 * max(0, figures - 2)
        - max(0, len(gist.text) - 100) / 40
    )


def _merit(report: _Report) -> float:
    return WEIGHTS[report.gist.kind] / 2 + report.gist.firm + report.clarity


def _fold(reports: Sequence[_Report]) -> list[list[_Report]]:
    """Each event's reports, best first."""
    events: list[list[_Report]] = []
    for report in sorted(
        reports, key=lambda r: (-_merit(r), -r.published.timestamp(), r.headline.title, r.headline.url)
    ):
        for event in events:
            near = (other for other in event if abs(other.published - report.published) <= _ONE_EVENT)
            if any(alike(other.gist, report.gist) for other in near) and not any(
                opposed(other.gist.text, report.gist.text) for other in event
            ):
                event.append(report)
                break
        else:
            events.append([report])
    return events


def _story(
    event: Sequence[_Report], told: Sequence[Gist], earlier: Sequence[Gist], now: datetime
) -> tuple[float, Story]:
    firm = [report for report in event if report.gist.firm]
    lead = firm[0] if _publishers(firm) > 1 else event[0]
    kind, sources = lead.gist.kind, _publishers(event)
    firm = [report for report in firm if report.gist.kind == kind]
    # A rumour that was told does not make its confirmation old.
    new = not (_repeats(firm, [gist for gist in told if gist.firm]) if firm else _repeats(event, told))
    if _repeats(firm, [gist for gist in earlier if gist.firm]):
        firm = []
    title = lead.headline.title
    story = Story(
        title=title,
        url=lead.headline.url,
        publisher=lead.headline.publisher,
        published=lead.published,
        new=new,
        kind=kind,
        sources=sources,
        also=tuple(dict.fromkeys(report.headline.title for report in event if report.headline.title != title)),
        hearsay=sources - _publishers(firm) if kind in SERIOUS else 0,
    )
    weight = WEIGHTS[kind] / (2 if kind in SERIOUS and not firm else 1) - 10 * (kind == OPINION)
    age = (now - max(report.published for report in event)) / timedelta(days=1)
    return weight + lead.clarity + 1.5 * math.log2(sources) + 0.5 * math.log2(len(event)) - min(age, 5), story


def _publishers(reports: Sequence[_Report]) -> int:
    """A publisher's video desk is the same publisher."""
    return len({re.sub(r" videos?$|\.com$| uk$", "", report.headline.publisher.lower()) for report in reports})


def _repeats(reports: Sequence[_Report], known: Sequence[Gist]) -> bool:
    return any(alike(r.gist, gist) and not opposed(r.gist.text, gist.text) for r in reports for gist in known)
