"""What a list's archive can be searched for. Its page holds that, so a scan reads no earlier digest a second time."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

from tickerbrief.codec import decode
from tickerbrief.domain.digest import Digest
from tickerbrief.render.cards import card_of
from tickerbrief.text.escaping import clip, one_line

Told = list[tuple[str, str, bool]]  # a symbol, what was said of it, and whether it needed a look

_KEPT = re.compile(r'<script type="application/json" id="told">(.*?)</script>', re.DOTALL)
_LONGEST = 400


def told_by_session(archive_page: Path, sessions: Iterable[str], issued: Digest | None) -> dict[str, Told]:
    """Return what each session's digest told. One that the archive's page lacks is read from its JSON file."""
    kept = _KEPT.search(archive_page.read_text(encoding="utf-8", errors="replace")) if archive_page.is_file() else None
    known: dict[str, Told] = json.loads(kept[1]) if kept else {}
    if issued:
        known[str(issued.session)] = told_in(issued)
    return {day: known[day] if day in known else _read(archive_page.with_name(f"{day}.json")) for day in sessions}


def told_in(digest: Digest) -> Told:
    """Return each reason for a look and each line of news. The dates ahead, which repeat daily, are left out."""
    cards = (card_of(ticker, digest) for ticker in digest.needing_a_look)
    told = [(card.ticker.symbol, " ".join([card.why, *card.headlines]), True) for card in cards]
    told += [("", f"“{why.title}” ({why.publisher})", False) for why in (digest.market_why,) if why]
    for name, section in digest.sections().items():
        if section.merge != "latest":
            told += [(line.symbol, line.text, False) for line in getattr(digest, name)]
    return [(symbol, clip(one_line(text), _LONGEST), flagged) for symbol, text, flagged in told]


def _read(file: Path) -> Told:
    try:
        fields = json.loads(file.read_bytes())
        fields["tickers"] = [ticker for ticker in fields["tickers"] if ticker["symbol"] in fields["attention"]]
        return told_in(decode(Digest, json.dumps(fields)))
    except (OSError, ValueError, KeyError):  # the reader has removed or edited it, which must not stop a scan
        return []
