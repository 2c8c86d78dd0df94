"""Which title stands for an event, and which event comes first."""

import re

from tickerbrief.news.kinds import FALLS, OPINION, OTHER, RISES
from tickerbrief.news.relevance import Role
from tickerbrief.news.same_event import Gist
from tickerbrief.text.patterns import lower_pattern

_NEWSROOMS = lower_pattern(r"""
    reuters|bloomberg|wall street journal|associated press|financial times|afp|cnbc|barron\S*|marketwatch|bbc|cnn|cbs
    new york times|guardian|nikkei|mt newswires|investor's business daily|techcrunch|fortune|yahoo finance$
""")
_COMMENTARY = lower_pattern(r"""
    motley fool|zacks|simply wall st|24/7 wall st|insider monkey|stockstory|trefis|seeking ?alpha|barchart|chartmill
""")

_TEASER = lower_pattern(r"(?<=\?)|here('s| is| are)|(^|(?<=\. ))(why|how|what|who)")
_ROUNDUP = lower_pattern(r"""
    (?<=;)|(earnings|markets?|stocks?) live|live (updates?|coverage|blog)|stocks? (market )?today|top themes|recap
    wall street (breakfast|brunch|lunch)|(top|midday) stories|(morning|evening) (bid|brief\w*|squawk)|newsletter
    (?<=\w\w, )(?!@|and |but |its |the )\w+('s| stock| shares)|^[^@:]{15,}, @ (stock|shares)
""")
_MEDLEY = lower_pattern(r"(stocks today|midday stories):")  # whose event is as likely another company's
_REMARK = lower_pattern(r"""
    (exec|analyst|ceo|cfo)( \w+){0,2}(:| says| on| explains)|(?<=, )(says|\w+( \w+){0,2} (says|explains)$)
""")
# It weighs up the company, and reports nothing.
_MUSING = lower_pattern(r"""
    valuations?|(over|under)valued|fair value|narrative|thesis|risk.reward|(growth|investment|ai) story|in(to)? focus
    re(shape|frame|focuse)s?|^how|for (\S+ )?(investors|shareholders)|skeptic\w*|buy this|investors should
    should (still )?(buy|sell)|^[^.]*\?$|story( evolves)?$|raises (concerns|questions)|gets? tested
    ^@( stock)?:|^[^,.;]* (may|might)(?! \d)(?<! in may)|moment$
""")
_FLAWS = {
    _ROUNDUP: 4.0,
    _MUSING: 3.0,
    _REMARK: 2.5,
    lower_pattern(r"transcript|presentation|takeaways|highlights"): 2.5,
    _TEASER: 1.5,
    lower_pattern(r"\w{3,}[.:] \S+"): 0.75,  # a label or a second sentence, which a wire report has not
}
_ROSE, _FELL = (lower_pattern(rf"(@|stock|shares)( (is|are|just))? {way}") for way in (RISES, FALLS))
# Kinds that a passing word is enough for, so that a column on the subject has them too.
_SLIGHT = {OTHER, "investment", "move", "sales", "stake"}


def clarity(gist: Gist, role: Role, publisher: str, change: float) -> float:
    """Return how well a title would stand for its event, beside a price that moved by `change`."""
    figures = len(re.findall(r"\d[\d.,]*", gist.text))
    way = (bool(_ROSE.search(gist.text)) - bool(_FELL.search(gist.text))) * change
    return (
        1.5 * (role is Role.SUBJECT)
        + standing(publisher)
        - sum(cost for flaw, cost in _FLAWS.items() if flaw.search(gist.text))
        - 0.6 * max(0, figures - 2)
        - max(0, len(gist.text) - 100) / 40
        + 2 * (way > 0)
        - 4 * (way < 0)
    )


def standing(publisher: str) -> int:
    """Return 1 for a newsroom, -1 for a publisher of commentary, and 0 for any other."""
    return bool(_NEWSROOMS.search(publisher.lower())) - bool(_COMMENTARY.search(publisher.lower()))


def is_musing(gist: Gist) -> bool:
    """Return whether the title only weighs up the company, and reports nothing."""
    return not gist.firm and bool(_MUSING.search(gist.text))


def label(gist: Gist, publisher: str) -> str:
    """Return the kind that the reader sees. A title that only muses on an event, or teases one, is an opinion."""
    kind = OTHER if (gist.kind == "results" and not gist.firm) or _MEDLEY.search(gist.text) else gist.kind
    if is_musing(gist):
        return OPINION
    comments = _COMMENTARY.search(publisher.lower()) or gist.text.endswith("?")
    return OPINION if (kind in _SLIGHT and comments) or (kind == OTHER and _TEASER.search(gist.text)) else kind


def publisher_key(publisher: str) -> str:
    """Return the name that a publisher shares with its video desk and its foreign editions."""
    return re.sub(r"^the | videos?$|\.com$| uk$| (?:on|via) .*", "", publisher.strip().lower())
