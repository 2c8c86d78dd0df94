"""A digest as a push and as an email."""

from collections.abc import Sequence
from functools import partial
from urllib.parse import quote

from markupsafe import escape

from tickerbrief.domain import figures
from tickerbrief.domain.digest import Digest
from tickerbrief.domain.output import Message, Output
from tickerbrief.render.formats import digest_context, glossary_of
from tickerbrief.render.layout import HELPERS, GapGroup, Layout
from tickerbrief.render.merging import one_per_session, to_tell
from tickerbrief.render.templates import open_templates
from tickerbrief.text.escaping import clip, one_line, push_text, web_url

EMAIL_BYTES = 88_000  # Gmail clips a message near 102 KB

_LONGEST_TITLE = 160
_LONGEST_LINE = 240
_GLANCE = 900  # characters; links to stories are added only while a push stays within this
_TITLE_BREAK = 2  # a service with no titles joins it to the body with CR LF
_EMAIL_ROWS = (30, 12, 3)
_QUIET_EMAIL_ROWS = (8, 3)


def digest_message(output: Output, owed: Sequence[tuple[Digest, tuple[str, ...]]], limit: int | None) -> Message:
    """Return the one message for what a target is owed: a push within `limit`, or an email if there is no limit."""
    digests, update = one_per_session(owed)
    return email(output, digests, update=update) if limit is None else push(output, digests, limit, update=update)


def push(output: Output, digests: Sequence[Digest], limit: int, *, update: Sequence[str] = ()) -> Message:
    """Return plain text of at most `limit` characters with its title. Lines go from the bottom, but not the gaps."""
    digest = to_tell(digests, update)
    layout, symbols = Layout(digest), {ticker.symbol for ticker in digest.tickers}
    text = open_templates(output).render("push.txt", **HELPERS, digest=digest, layout=layout)

    room = limit - _TITLE_BREAK
    gaps = _gaps_line(layout.gaps, symbols, min(room // 2, _LONGEST_LINE))
    room -= len(gaps)
    title = clip(push_text(digest.subject, symbols), min(room, _LONGEST_TITLE))
    room -= len(title)
    link = _link(output, digest)
    link = link if len(link) < room else ""
    room -= len(link) + bool(link)

    written = list(filter(None, (_shortened(push_text(line, symbols)) for line in text.splitlines())))
    lines = _fitting(written, digest.attention, room)
    room -= sum(len(line) + 1 for line in lines)
    lines = _with_links(lines, digest, room - max(0, limit - _GLANCE))
    body = "\n".join(filter(None, [*lines, gaps]))
    # On a quiet day the link takes no line of its own. A service refuses a message that has no body.
    body = (" " if layout.quiet else "\n").join(filter(None, [body, link]))
    return Message(title, body) if body else Message("", title)


def stories_that_fit(output: Output, digest: Digest, limit: int) -> int:
    """Return how many of the digest's new top stories a push of this length holds."""
    body = push(output, [digest], limit).body
    return sum(_opening(line.text) in body for line in digest.top_stories if line.new)


def email(output: Output, digests: Sequence[Digest], *, update: Sequence[str] = ()) -> Message:
    """Return HTML with its styles inlined, and its lists cut until it is small enough to be shown whole."""
    import css_inline

    digest, templates, glossary = to_tell(digests, update), open_templates(output), glossary_of(output)
    subject = clip(one_line(digest.subject), _LONGEST_TITLE)
    inline = partial(css_inline.inline, load_remote_stylesheets=False, keep_at_rules=True, minify_css=True)

    def context(most: int) -> dict[str, object]:
        return digest_context(digest, glossary, templates) | {
            "most": most,
            "update": update,
            "link": _link(output, digest),
            "path": _path(output, digest),
        }

    for most in _QUIET_EMAIL_ROWS if Layout(digest).quiet else _EMAIL_ROWS:
        body = templates.render_with("email.html", partial(context, most), inline)
        if len(body.encode()) <= EMAIL_BYTES:
            return Message(subject, body, html=True)
    short = push(output, digests, EMAIL_BYTES // 8, update=update)
    return Message(subject, f'<p style="white-space:pre-line">{escape(short.body)}</p>', html=True)


def _fitting(lines: list[str], flagged: Sequence[str], room: int) -> list[str]:
    """Return the lines that fit, from the top. Every ticker that needs a look is named before a headline is quoted."""
    openings = (*(f"{symbol}{mark}" for symbol in flagged for mark in " :"), "Also needing a look")
    stories = tuple(f"{symbol} “" for symbol in flagged)
    cards = [place for place, line in enumerate(lines) if line.startswith(openings) and not line.startswith(stories)]
    last, kept = max(cards, default=0), []
    for place in sorted(range(len(lines)), key=lambda place: place > last or lines[place].startswith("↳")):
        if len(lines[place]) >= room:
            break
        kept.append(place)
        room -= len(lines[place]) + 1
    return [lines[place] for place in sorted(kept)]


def _with_links(lines: list[str], digest: Digest, room: int) -> list[str]:
    """Return the lines with the address of the story that each quotes, from the top while there is room."""
    stories = [(line.text, line.url) for line in (*digest.moves, *digest.top_stories)]
    stories += [(f"“{why.title}”", why.url) for why in (digest.market_why,) if why]
    for ticker in digest.needing_a_look:
        stories += [(line.text, line.url) for line in ticker.results]
        stories += [(f"“{each.title}”", each.url) for each in (ticker.quoted_why, *ticker.cited) if each]
    links = {_opening(text[text.index("“") :]): web_url(url) for text, url in stories if "“" in text}
    linked = []
    for line in lines:
        link = next((url for quote, url in links.items() if quote in line and 0 < len(url) < room), "")
        linked.append(f"{line} {link}".rstrip())
        room -= len(link) + bool(link)
    return linked


def _opening(text: str) -> str:
    """Return enough of a text, as a push writes it, to know it by in a line that was cut short."""
    return push_text(text)[:60]


def _shortened(line: str) -> str:
    """Return a long line cut short, to whole sentences where it has any."""
    if len(line) <= _LONGEST_LINE:
        return line
    sentences = line[: _LONGEST_LINE + 1].rpartition(". ")[0]
    return f"{sentences}." if len(sentences) > _LONGEST_LINE / 2 else clip(line, _LONGEST_LINE)


def _gaps_line(gaps: Sequence[GapGroup], symbols: set[str], room: int) -> str:
    """Return as many gaps as fit, and how many more there are."""
    sizes = [len(gap.symbols) or 1 for gap in gaps]
    for named in range(min(len(gaps), 4), 0, -1):
        parts = [f"{figures.listed(gap.symbols, 3) or gap.source} ({gap.reason.rstrip('.')})" for gap in gaps[:named]]
        rest = f"; {sum(sizes[named:]):,} more" if gaps[named:] else ""
        if len(line := push_text(f"Gaps: {'; '.join(parts)}{rest}", symbols)) <= room:
            return line
    return clip(f"Gaps: {sum(sizes):,}", room) if gaps else ""


def _link(output: Output, digest: Digest) -> str:
    base = output.base_url.removesuffix("index.html").rstrip("/")
    return web_url(f"{base}/{quote(digest.watchlist)}/{digest.session}.html")


def _path(output: Output, digest: Digest) -> str:
    """Return where the digest's page is, counted from the workspace if it lies within."""
    page, home = output.reports / digest.watchlist / f"{digest.session}.html", output.watchlists.parent
    return page.relative_to(home).as_posix() if page.is_relative_to(home) else str(page)
