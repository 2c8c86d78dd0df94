"""One digest as JSON, Markdown and CSV, and what its templates are given."""

import csv
import io
from dataclasses import replace

from tickerbrief.analysis.catalogue import CATALOGUE
from tickerbrief.codec import json_text
from tickerbrief.domain.digest import Digest
from tickerbrief.domain.output import Output
from tickerbrief.render.footnotes import Footnotes
from tickerbrief.render.layout import HELPERS, Layout
from tickerbrief.render.privacy import for_the_public
from tickerbrief.render.templates import Templates, open_templates
from tickerbrief.text.escaping import csv_cell
from tickerbrief.text.glossary import Glossary, load_glossary


def for_folder(output: Output, digest: Digest) -> Digest:
    """Return the digest as reports/ holds it."""
    return for_the_public(digest) if output.public else digest


def as_json(digest: Digest) -> str:
    return json_text(digest, "compact")


def as_markdown(output: Output, digest: Digest) -> str:
    templates, glossary = open_templates(output), glossary_of(output)
    return templates.render_with("digest.md", lambda: digest_context(digest, glossary, templates))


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


def glossary_of(output: Output) -> Glossary:
    return load_glossary(output.knowledge)


def digest_context(digest: Digest, glossary: Glossary, templates: Templates) -> dict[str, object]:
    """Return what one rendering of a digest is given. Its notices include the reader's templates that fail."""
    digest = replace(digest, notices=(*digest.notices, *templates.own.faults().values()))
    return {**HELPERS, "digest": digest, "layout": Layout(digest), "notes": Footnotes(glossary)}
