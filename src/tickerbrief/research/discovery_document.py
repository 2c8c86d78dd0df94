"""What a discovery says, in full and as a push."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tickerbrief.analysis.catalogue import show
from tickerbrief.analysis.scores import Dimension
from tickerbrief.domain import figures
from tickerbrief.domain.document import Block, Document, Heading, Item, Paragraph, Subheading, Table, explained
from tickerbrief.domain.news import Story
from tickerbrief.render.explanations import explain_fact
from tickerbrief.research.discovery import NEWS_DAYS, REST_DAYS, Candidate, Discovery, Trending
from tickerbrief.research.explanations import explain_conviction, explain_dimension
from tickerbrief.research.graph import in_sentence
from tickerbrief.research.record import Research
from tickerbrief.research.research_document import NOT_ADVICE, closing_blocks, narrative_block, story_item
from tickerbrief.text.escaping import push_text

_TREND = (
    f"Trend is half news ({NEWS_DAYS} days; each publisher counts, and events count double) and half the size of the "
    "larger of the 1-day and 5-day moves, up or down, each against the leader's."
)
_DECIDES = "The top three are researched, and the highest conviction is the pick. News is no part of conviction."
_OWN_STORIES = 3


def discovery_document(discovery: Discovery) -> Document:
    screened = figures.count(discovery.screened, "company", "companies")
    subtitle = f"{figures.day(discovery.session, year=True)} · {screened} screened"
    return Document(_title(discovery), tuple(_blocks(discovery)), subtitle)


def discovery_push(discovery: Discovery) -> tuple[str, str]:
    """Return a title and a body, most important first. No model text is pushed."""
    lines = [discovery.decision]
    trends = {company.symbol: company for company in discovery.trending}
    for one in discovery.candidates:
        if one.picked:
            lines += filter(
                None, [one.why, *(f"In the news: {story.title}" for story in trends[one.symbol].stories[:1])]
            )
        else:
            lines.append(f"Not {one.symbol}: {one.why}")
    fared = [one for one in discovery.earlier_picks if one.change is not None]
    lines += [f"Picked {figures.day(one.session)}: {one.symbol}, {one.text}." for one in fared[:2]]
    lines += [f"{figures.count(len(discovery.gaps), 'gap')} in the data: see the report."] if discovery.gaps else []
    symbols = [one.symbol for one in discovery.candidates] + [one.symbol for one in discovery.earlier_picks]
    return push_text(_title(discovery), symbols), "\n".join(push_text(line, symbols) for line in (*lines, NOT_ADVICE))


def _title(discovery: Discovery) -> str:
    topic = discovery.topic[0].upper() + discovery.topic[1:]
    return f"{topic}: {discovery.pick} is worth a closer look" if discovery.pick else f"{topic}: no new candidate"


def _blocks(discovery: Discovery) -> Iterator[Block]:
    yield Paragraph(discovery.decision)
    trending = {company.symbol: company for company in discovery.trending}
    for at, (candidate, research) in enumerate(zip(discovery.candidates, discovery.research, strict=True)):
        if at == 0 or discovery.candidates[at - 1].picked:
            yield Heading("The candidate" if candidate.picked else "Why not the others")
        yield from _candidate(candidate, research, trending[candidate.symbol])
    if discovery.research:
        yield Heading("Scores, of 100")
        yield from _scores(discovery)
    if discovery.trending:
        yield Heading("Trending")
        yield _trend_table(discovery.trending)
    if discovery.passed_over:
        symbols = figures.listed([pick.symbol for pick in discovery.passed_over], 12)
        yield Paragraph(f"Passed over, as picked in the last {REST_DAYS} days: {symbols}.", "small")
    if (screen := discovery.screen) and screen.followed:
        symbols = figures.listed(screen.followed, 12)
        yield Paragraph(
            f"Left out, as {screen.leaves_out}: {symbols}. To consider them, add --include-followed.", "small"
        )
    if discovery.earlier_picks:
        yield Heading("Earlier picks")
    for pick in discovery.earlier_picks:
        yield Item(f"{pick.name} ({pick.symbol}): {pick.text}", figures.day(pick.session))
    yield from closing_blocks(discovery.gaps, [*_method(discovery), *discovery.notices], discovery.run)


def _method(discovery: Discovery) -> Iterator[str]:
    screen, is_theme = discovery.screen, discovery.kind == "theme"
    found = (
        "those in a search for the theme's news, and the largest of the industries that it names or is near"
        if is_theme
        else "the largest that the source lists for it"
    )
    left_out = f" Those {screen.leaves_out} are left out." if screen and screen.leaves_out else ""
    yield f"The companies screened are {found}.{left_out}"
    if screen and screen.matching:
        yield f"Headlines were matched with the theme {screen.matching}."
    yield _TREND
    if screen and screen.shortlisted:
        dropped = " Only news on the theme counts, and a company with none drops out." if is_theme else ""
        yield (
            "Trend is worked out twice: first for all, with the news from a search for the topic; then for the "
            f"{screen.shortlisted} highest, with each one's own news as well, as in the table.{dropped}"
        )
    yield _DECIDES


def _candidate(candidate: Candidate, research: Research, trend: Trending) -> Iterator[Block]:
    yield Subheading(f"{candidate.name} ({candidate.symbol})", candidate.conviction, explain_conviction(research))
    if candidate.why:
        yield Paragraph(candidate.why)
    if candidate.picked:
        about = research.background
        texts = (about.business, about.estimates, about.next_report) if about else ()
        yield from map(Paragraph, filter(None, texts))
        rows = tuple(_evidence_row(dimension) for dimension in research.dimensions if dimension.parts)
        yield Table(("Dimension", "Reads as", "From"), rows, inset=True)
    if before := candidate.known_before:
        yield Paragraph(f"Researched before, on {figures.day(before.session, year=True)}: {before.learned}", "small")
    if research.narrative:
        yield narrative_block(research)
    # What made it trend, then the rest of its own news.
    stories: dict[str, Story] = {}
    for story in (*trend.stories, *research.stories):
        if not any(title in stories for title in story.titles):
            stories[story.title] = story
    yield from map(story_item, list(stories.values())[: _OWN_STORIES + candidate.picked])
    if research.news == "unavailable" or not stories:
        yield Paragraph(
            "Its news is unavailable." if research.news == "unavailable" else "No recent news about it was found.",
            "small",
        )


def _scores(discovery: Discovery) -> Iterator[Block]:
    def cell(score: int | None) -> str:
        return "no data" if score is None else str(score)

    studies = discovery.research
    each_dimension = zip(*(study.dimensions for study in studies), strict=True)
    scored = [same for same in each_dimension if any(dimension.score is not None for dimension in same)]
    rows = [(same[0].name.capitalize(), *(cell(dimension.score) for dimension in same)) for same in scored]
    rows.append(("Conviction", *(cell(study.conviction) for study in studies)))
    explanations = [*(map(explain_dimension, same) for same in scored), map(explain_conviction, studies)]
    how = {(place, at): one for place, row in enumerate(explanations) for at, one in enumerate(row, 1) if one.inputs}
    header = ("Dimension", *(study.symbol for study in studies))
    yield Table(header, tuple(rows), tuple(range(1, len(header))), inset=True, explanations=how)
    banded = [
        one.symbol
        for one in studies
        if one.valuation_basis and not any(p.by_peers for d in one.dimensions for p in d.parts)
    ]
    if banded:
        yield Paragraph(f"Valued on fixed bands, for want of enough peers with data: {', '.join(banded)}.", "small")
    yield Paragraph(f"For the figures behind each score, run: tickerbrief research {studies[0].symbol}", "small")


def _evidence_row(dimension: Dimension) -> tuple[str, ...]:
    parts = ", ".join(f"{in_sentence(part.label)} {part.shown}" for part in dimension.parts)
    return dimension.name.capitalize(), dimension.reading, parts


def _trend_table(companies: Sequence[Trending]) -> Table:
    header = ("Symbol", "Name", "Trend", "Stories", "1 day", "5 days")
    table = Table(header, tuple(map(_trend_row, companies)), (2, 3, 4, 5), inset=True)
    formulas = {"Trend": _TREND, "Stories": f"Its distinct stories in {NEWS_DAYS} days of headlines."}
    table = explained(table, formulas, beside={"Trend": header[3:]}, source="its headlines and prices")
    moves = {
        (place, column): explain_fact(metric, company.facts[metric])
        for place, company in enumerate(companies)
        for column, metric in ((4, "change_1d"), (5, "change_5d"))
        if metric in company.facts
    }
    return replace(table, explanations={**table.explanations, **moves})


def _trend_row(company: Trending) -> tuple[str, ...]:
    moves = (show(name, company.facts[name]) if name in company.facts else "–" for name in ("change_1d", "change_5d"))
    stories = "unavailable" if company.story_count is None else str(company.story_count)
    return (company.symbol, company.name, str(company.trend), stories, *moves)
