"""One digest as JSON, Markdown and CSV, and what its templates are given."""

import csv
import io

from tickerbrief.analysis.catalogue import CATALOGUE
from tickerbrief.domain.digest import Digest
from tickerbrief.language.glossary import Glossary, load_glossary
from tickerbrief.report.escaping import csv_cell
from tickerbrief.report.footnotes import Footnotes
from tickerbrief.report.layout import HELPERS, Layout
from tickerbrief.report.privacy import for_the_public
from tickerbrief.report.provenance import Figures, Workings
from tickerbrief.report.templates import open_templates
from tickerbrief.store.codec import encode
from tickerbrief.workspace.home import Workspace


def for_folder(workspace: Workspace, digest: Digest) -> Digest:
    """The digest as reports/ holds it."""
    return for_the_public(digest) if workspace.settings.report.public else digest


def as_json(digest: Digest) -> str:
    # Some readers of lines also break at these, which JSON allows unescaped.
    text = encode(digest).decode()
    return text.replace("\u2028", r"\u2028").replace("\u2029", r"\u2029").replace("\x85", r"\u0085")


def as_markdown(workspace: Workspace, digest: Digest) -> str:
    return open_templates(workspace).render("digest.md", **digest_context(digest, glossary_of(workspace)))


def as_csv(digest: Digest) -> str:
    """Return every fact of every ticker, then each one's unit: a price in pence has its market cap in pounds.

    It opens with a byte order mark, without which Excel misreads UTF-8.
    """
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(
        ["symbol", "name", "status", "session", "currency", *CATALOGUE, *(f"{id_}_unit" for id_ in CATALOGUE)]
    )
    for ticker in digest.tickers:
        words = (ticker.symbol, ticker.name, ticker.status, str(ticker.session or ""), ticker.currency)
        facts = (ticker.facts[metric].value if metric in ticker.facts else "" for metric in CATALOGUE)
        units = (ticker.facts[metric].unit if metric in ticker.facts else "" for metric in CATALOGUE)
        table.writerow([*map(csv_cell, words), *facts, *map(csv_cell, units)])
    return "\ufeff" + text.getvalue()


def glossary_of(workspace: Workspace) -> Glossary:
    return load_glossary(workspace.folders("knowledge"))


def digest_context(digest: Digest, glossary: Glossary) -> dict[str, object]:
    return {**HELPERS, "digest": digest, "layout": Layout(digest), "notes": Footnotes(glossary)}


def page_context(digest: Digest, glossary: Glossary, workings: Workings, pages: dict[str, str]) -> dict[str, object]:
    """`pages` maps a symbol to its page's address from the list's folder."""
    extras = {"title": digest.subject, "figures": Figures(workings), "pages": pages, "spark": workings.sparkline}
    return digest_context(digest, glossary) | extras
