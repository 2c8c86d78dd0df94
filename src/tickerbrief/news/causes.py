"""The headline that best tells why a price moved. It picks what a publisher gave as the reason, and asserts none."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from tickerbrief.domain.market import Instrument, Profile
from tickerbrief.domain.news import Headline
from tickerbrief.news.funds import tracked_by
from tickerbrief.news.kinds import BEATS, CUTS, FALLS, MISSES, OPINION, RAISES, RISES, WEIGHTS, kinds_in
from tickerbrief.news.move_reports import MoveReport, names_a_driver, read_move
from tickerbrief.news.ranking import clarity, is_musing, publisher_key, standing
from tickerbrief.news.relevance import Role, role_of
from tickerbrief.news.same_event import Gist, alike, gist_of
from tickerbrief.text.company_names import COMPANY, Names, masked, plain
from tickerbrief.text.patterns import lower_pattern
from tickerbrief.text.sentences import split_sentences

_COMPANY = lower_pattern(r"@|^(the|its) stock")
_ITS_STOCK = lower_pattern(r"@|^((the|its) )?(stock|shares)")
_STOCKS = r"(stocks|shares|stock markets?|markets?|equit(y|ies))"
# What headlines call the whole market, by the start of its time zone. With no country, they mean the United States.
_MARKETS = {
    zone: lower_pattern(rf"{names}|(global|world) {_STOCKS}")
    for zone, names in {
        "America/New_York": r"dow( jones)?|s&p ?500|nasdaq|wall st(reet)?|(?<!\w )((us|u\.s\.|the) )?(?!shares)"
        + _STOCKS,
        "America/Toronto": rf"tsx|(canad\w+|toronto) {_STOCKS}",
        "Europe/London": rf"ftse|(uk|london|british|europe\w*) {_STOCKS}",
        "Europe": rf"dax|cac( 40)?|stoxx( \d+)?|(europe|german|french|swiss)\w* {_STOCKS}",
        "Asia/Tokyo": rf"nikkei|topix|(japan\w*|tokyo|asian?) {_STOCKS}",
        "Asia": rf"hang seng|kospi|sensex|nifty( 50)?|asian? {_STOCKS}",
        "Australia": rf"asx( 200)?|australian? {_STOCKS}",
        "": "(?!)",
    }.items()
}
# What headlines call the stocks of a sector or an industry, by Yahoo's key or the start of it.
_GROUPS = {
    "technology": "tech|ai", "semiconductor": "chip|chipmaker|semiconductor|memory", "software": "software",
    "communication-services": "tech|media", "internet": "tech|internet|social media", "energy": "oil|energy",
    "financial-services": "bank|financial", "credit-services": "payments?|card", "healthcare": "health ?care",
    "drug": "pharma|drug", "biotechnology": "biotech", "consumer": "consumer|retail", "auto": "auto|ev",
    "industrials": "industrial", "aerospace": "aerospace|defense", "airlines": "airline|travel",
    "basic-materials": "mining|materials", "utilities": "utility", "real-estate": "real estate",
}  # fmt: skip
_OUTSIDE_HOURS = lower_pattern(r"futures|after_hours|extended trading|late trading|pre_?market|pre_bell|overnight")
_DAY = lower_pattern(
    r"(mon|tues|wednes|thurs|fri)day|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*\.? \d\d?(?=:)"
)
_FIRST_WRAP = timedelta(hours=5)  # before the open
_LAST_WRAP = timedelta(hours=12)  # after the close; what comes later tells of the next day

# Whether an event is good or bad for the company: by its own words, else by its kind.
_GOOD = lower_pattern(
    rf"{BEATS}|{RAISES}|{RISES}|upgrad\w+|bullish|approv\w+|wins?|won|clear(s|ed)|dismiss\w+|record|strong"
)
_BAD = lower_pattern(
    rf"{MISSES}|{CUTS}|{FALLS}|downgrad\w+|bearish|reject\w+|los(es?|s|t)|liable|fail\w*|halts?|delays?|weak\w*"
)
_LEANS = {
    **dict.fromkeys(("distress", "regulator", "recall", "breach", "lawsuit", "financing"), -1),
    **dict.fromkeys(("deal", "approval", "buyback", "split"), 1),
}
# These undo an event: a good one becomes bad, and a bad one is none.
_UNDONE = lower_pattern(r"""
    end(s|ed)|los(es|t)|cancel\w*|scrap\w+|suspend\w*|terminat\w+|collaps\w+|calls? off|walks away|drop(s|ped)
    den(y|ies|ied)|declines to|@ (sues|accuses)
""")
_EITHER_WAY = ("results", "ceo_change", "takeover", "layoffs")
_BY_ITS_WORDS = ("guidance", "analyst", "sales", "dividend", "approval", "lawsuit", "regulator")
_OVERSTATED = 2.5  # a report of a move this many times the session's is of a longer span
# A broker's call or one publisher's deal comes most days, so it is the cause of only a large move.
_EVERYDAY = ("analyst", "deal", "sales")


@dataclass(frozen=True, slots=True)
class MoveToExplain:
    direction: int  # 1 or -1
    previous_close: datetime
    opens: datetime
    closes: datetime
    size: float = 0  # in normal days
    continues: bool = False  # the session before moved the same way, so that evening's reports are of that one
    cut_at_close: bool = False  # something happened after the close, so later reports may be of that
    percent: float = math.inf  # its size


def company_cause(move: MoveToExplain, headlines: Iterable[Headline], names: Names, *, own: bool) -> Headline | None:
    """Return a report of the company's move with its reason or, if the move was its `own`, of an event that fits."""
    named = (each for each in headlines if _is_around(move, each) and COMPANY in masked(each.title, names))
    read = [(each, gist_of(each.title, names)) for each in named]
    scored = [*_company_reports(move, read, names), *(_events(move, read, names) if own else ())]
    return _best(scored)


def reason_in_summary(headline: Headline, names: Names) -> str:
    """Return the sentence of a publisher's summary that gives the reason for a move that its title only reports."""
    told = read_move(masked(headline.title, names).lower(), _COMPANY) if headline.summary else None
    if not told or told.reason:
        return ""
    for sentence in (each.text for each in split_sentences(headline.summary)):
        report = read_move(masked(sentence, names).lower(), _COMPANY)
        if report and report.stated and report.direction == told.direction:
            return sentence
    return ""


def sector_cause(move: MoveToExplain, headlines: Iterable[Headline], profile: Profile) -> Headline | None:
    """Return a report, with its reason, of the same move in the company's sector or industry."""
    words = "|".join(names for key, names in _GROUPS.items() if key in (profile.sector + " " + profile.industry))
    oil = "|(oil|crude)( prices?)?" if profile.sector == "energy" else ""
    group = lower_pattern(rf"({words or '(?!)'})(s| stocks?| shares| sector| names){oil}")
    return _best(_group_reports(move, headlines, group))


def fund_cause(move: MoveToExplain, headlines: Iterable[Headline], fund: Instrument) -> Headline | None:
    """Return a report, with its reason, of the same move in what the fund tracks."""
    return _best(_group_reports(move, headlines, re.compile(f"{tracked_by(fund).pattern}(?: prices)?")))


def market_cause(move: MoveToExplain, headlines: Iterable[Headline], timezone: str) -> Headline | None:
    """Return a report, with its reason, of the same move in the whole market that trades in this time zone."""
    market = next(names for zone, names in _MARKETS.items() if timezone.startswith(zone))
    return _best(_group_reports(move, headlines, market))


def _best(scored: Iterable[tuple[float, Headline]]) -> Headline | None:
    return max(scored, key=lambda pair: (pair[0], pair[1].title), default=(0, None))[1]


def _is_around(move: MoveToExplain, headline: Headline) -> bool:
    last = move.closes if move.cut_at_close else move.closes + _LAST_WRAP
    return headline.published is not None and move.previous_close <= headline.published <= last


def _tells_this_move(move: MoveToExplain, headline: Headline, text: str, report: MoveReport) -> bool:
    assert headline.published
    is_later = headline.published >= move.closes and bool(_OUTSIDE_HOURS.search(text))
    return bool(report.reason) and not (is_later or _is_another_move(move, report, text))


def _is_another_move(move: MoveToExplain, report: MoveReport, text: str) -> bool:
    longer = report.percent > _OVERSTATED * move.percent
    return report.direction != move.direction or longer or _is_another_day(move, text)


def _is_another_day(move: MoveToExplain, text: str) -> bool:
    days = {found[0].replace(".", "") for found in _DAY.finditer(text)}
    names = {f"{move.closes:%A}", f"{move.closes:%B} {move.closes.day}", f"{move.closes:%b} {move.closes.day}"}
    return bool(days) and days.isdisjoint(map(str.lower, names))


def _company_reports(
    move: MoveToExplain, read: Sequence[tuple[Headline, Gist]], names: Names
) -> Iterator[tuple[float, Headline]]:
    for headline, gist in read:
        assert headline.published
        report = read_move(gist.text, _COMPANY)
        if report and (summarised := reason_in_summary(headline, names)):
            report = replace(report, reason=masked(summarised, names).lower())
        elif report and gist.kind == OPINION and not report.stated:
            continue
        if not (report and _tells_this_move(move, headline, gist.text, report)):
            continue
        early = headline.published < move.opens
        if not early or (not move.continues and kinds_in(f"@ after {report.reason}")):
            merit = clarity(gist, role_of(masked(headline.title, names), names), headline.publisher, 0)
            yield 11 + 2 * report.stated + merit / 2 - early, headline


def _events(
    move: MoveToExplain, read: Sequence[tuple[Headline, Gist]], names: Names
) -> Iterator[tuple[float, Headline]]:
    fitting = [
        (headline, gist, role)
        for headline, gist in read
        if _fits(gist, move) and (role := role_of(masked(headline.title, names), names))
    ]
    for headline, gist, role in fitting:
        reports = [other for other, its, _ in fitting if alike(its, gist) or its.kind == gist.kind == "analyst"]
        publishers = len({publisher_key(other.publisher) for other in reports})
        in_time = any(other.published and other.published < move.closes for other in reports)
        enough_alone = role is Role.SUBJECT and (gist.kind not in _EVERYDAY or move.size >= 2.5)
        if in_time and (publishers > 1 or (enough_alone and standing(headline.publisher) >= 0)):
            merit = clarity(gist, role, headline.publisher, move.direction)
            yield WEIGHTS[gist.kind] + min(publishers, 3) / 2 + merit / 2, headline


def _fits(gist: Gist, move: MoveToExplain) -> bool:
    """Return whether a headline reports an event after which a price could be expected to go this way."""
    report = read_move(gist.text, _ITS_STOCK)
    if gist.kind == OPINION or is_musing(gist) or (report and _is_another_move(move, report, gist.text)):
        return False
    if gist.kind in _EITHER_WAY:
        return gist.firm or gist.kind == "layoffs"
    words = bool(_GOOD.search(gist.text)) - bool(_BAD.search(gist.text)) if gist.kind in _BY_ITS_WORDS else 0
    lean = _LEANS.get(gist.kind, 0)
    if lean and _UNDONE.search(gist.text):
        words, lean = (words, 0) if lean < 0 else (-1, 0)
    # A change of guidance that says neither way, or both, may have moved the price either way.
    return (words or lean) == move.direction or (gist.kind == "guidance" and gist.firm and not words)


def _group_reports(
    move: MoveToExplain, headlines: Iterable[Headline], group: re.Pattern[str]
) -> Iterator[tuple[float, Headline]]:
    for headline in headlines:
        if not (headline.published and move.opens - _FIRST_WRAP <= headline.published and _is_around(move, headline)):
            continue
        text = plain(headline.title).lower()
        if group.search(text) and (report := read_move(text, group)) and _tells_this_move(move, headline, text, report):
            # One written at the close knows how the day ended.
            closing = headline.published >= move.closes - timedelta(minutes=5)
            merit = standing(headline.publisher) - max(0, len(text) - 90) / 30 - (":" in text) / 2
            merit -= 3 * (headline.published < move.opens)
            yield 2 * report.stated + 2 * names_a_driver(report.reason) + 1.5 * closing + merit, headline
