"""Which title stands for an event, and which event comes first."""

import math
import re

from tickerbrief.analysis.news.folding import Gist
from tickerbrief.analysis.news.kinds import OPINION, OTHER, WEIGHTS
from tickerbrief.analysis.news.patterns import any_line
from tickerbrief.analysis.news.relevance import Role

_NEWSROOMS = any_line(r"""
    reuters|bloomberg|wall street journal|associated press|financial times|afp|cnbc|barron\S*|marketwatch|bbc|cnn|cbs
    new york times|guardian|nikkei|mt newswires|investor's business daily|techcrunch|fortune|yahoo finance$
""")
_COMMENTARY = any_line(r"""
    motley fool|zacks|simply wall st|24/7 wall st|insider monkey|stockstory|trefis|seeking ?alpha|barchart|chartmill
""")
# Each costs a title the same: it is a teaser, a round-up, a transcript or somebody's remark.
_FLAWS = [
    any_line(r"(?<=\?)|here's|^(why|how|what|who)"),
    any_line(r"(?<=;)|live|stocks? (market )?today|top themes"),
    any_line(r"transcript|presentation|takeaways|highlights"),
    any_line(r"(exec|analyst|ceo|cfo)( \w+){0,2}(:| says| on| explains)|(?<=, )(says|\w+( \w+)? says$)"),
]


def clarity(gist: Gist, role: Role, publisher: str) -> float:
    """How well a title would stand for its event."""
    figures = len(re.findall(r"\d[\d.,]*", gist.text))
    return (
        1.5 * (role is Role.SUBJECT)
        + bool(_NEWSROOMS.search(publisher.lower()))
        - bool(_COMMENTARY.search(publisher.lower()))
        - 2.5 * sum(bool(flaw.search(gist.text)) for flaw in _FLAWS)
        - 0.6 * max(0, figures - 2)
        - max(0, len(gist.text) - 100) / 40
    )


def label(gist: Gist, publisher: str) -> str:
    """From a site of commentary, or under a teaser, a title that names no event is an opinion."""
    comments = _COMMENTARY.search(publisher.lower()) or _FLAWS[0].search(gist.text)
    return OPINION if gist.kind == OTHER and comments else gist.kind


def importance(kind: str, *, unconfirmed: bool, publishers: int, titles: int, days_old: float) -> float:
    weight = WEIGHTS[kind] / (2 if unconfirmed else 1)
    return weight + 1.5 * math.log2(publishers) + 0.5 * math.log2(titles) - min(days_old, 5)


def publisher_key(publisher: str) -> str:
    """A publisher's video desk or foreign edition is the same publisher."""
    return re.sub(r"^the | videos?$|\.com$| uk$| (?:on|via) .*", "", publisher.strip().lower())
