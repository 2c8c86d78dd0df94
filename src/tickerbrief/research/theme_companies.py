"""The companies in a theme's headlines. Each is a real listing that a headline is about, whoever proposed it."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress

from pydantic import BaseModel, ValidationError

from tickerbrief.domain.errors import SourceError
from tickerbrief.domain.judgement import Exchange, Prompt
from tickerbrief.domain.market import Gap, Instrument
from tickerbrief.models.prompts import fit_lines, render_prompt
from tickerbrief.news.relevance import role_of
from tickerbrief.research.evidence import companies_of
from tickerbrief.research.topics import SECTORS
from tickerbrief.services.bundle import Services
from tickerbrief.sources.interfaces import QUOTES_PER_REQUEST
from tickerbrief.text.company_names import masked, names_of, plain, short_name

MAX_SEARCHES = 4
_REPLY_TOKENS = 80

_MARKED_SYMBOL = re.compile(
    r"(?:\((?:\w+: ?)?|\$|\b(?:NYSE|NASDAQ): ?)([A-Z]{1,5}(?:[.-][A-Z]{1,2})?)(?:\)|(?<!\(\w)\b)"
)
_PLACED_AS_A_NAME = re.compile(
    r"(?:^|: |\b(?:[Vv]s\.?|Why|Is|and) )([A-Z][\w&-]{2,})|\b([A-Z][\w&-]{2,})(?:'s| [Ss]tock\b| [Ss]hares\b)"
)
_NOT_NAMES = """
    after all and are analyst analysts best better big billionaire buy can china could does down dow earnings etf
    exclusive first for forget growth has here how inside investors its market markets meet more nasdaq new not one
    prediction report sector sell should stock stocks tech that the these this three today top trump two update
    wall watch what when where which who why will with you your
"""


class _Names(BaseModel):
    companies: list[str]


def companies_in(
    services: Services, topic: str, titles: Sequence[str]
) -> tuple[list[Instrument], Exchange | None, list[Gap]]:
    """Return the companies in the titles, the model's exchange and any gaps. The cheapest look-ups come first."""
    found: dict[str, Instrument] = {}
    exchange, gaps, text = None, [], plain_text(titles)

    def keep(companies: Iterable[Instrument]) -> bool:
        before = len(found)
        for company in companies:
            aliases = services.aliases.get(company.symbol, ())
            hints = (company.symbol.split(".")[0], *re.findall(r"\w{2,}", plain(short_name(company))), *aliases)
            if company.kind == "stock" and any(hint.lower() in text for hint in hints):
                names = names_of(company, aliases)
                if any(role_of(masked(title, names), names) for title in titles):
                    found.setdefault(short_name(company), company)
        return len(found) > before

    try:
        for sector in SECTORS:
            keep(companies_of(services, sector))
        marked = dict.fromkeys(symbol for title in titles for symbol in _MARKED_SYMBOL.findall(title))
        if symbols := [symbol for symbol in marked if symbol not in {one.symbol for one in found.values()}]:
            listings = services.market.quotes(symbols[:QUOTES_PER_REQUEST])
            keep(listing.instrument for listing in listings.values() if listing)
        # What is left once the companies already found are struck out.
        rest = list(titles)
        for company in found.values():
            rest = [masked(title, names_of(company, services.aliases.get(company.symbol, ()))) for title in rest]
        exchange = None if services.model.problem() else services.model.ask(_prompt(services, titles))
        proposed = [*_proposed(exchange.reply if exchange else "", rest), *likely_names(rest, topic)]
        for name in list({name.lower(): name for name in proposed}.values())[:MAX_SEARCHES]:
            any(keep([match]) for match in services.market.search(name) if _is_called(match, name))
    except SourceError as error:
        gaps.append(Gap("", services.market.price_source, f"some companies in the news may be missing: {error}"))
    return list(found.values()), exchange, gaps


def plain_text(titles: Iterable[str]) -> str:
    return "\n".join(map(plain, titles)).lower()


def likely_names(titles: Sequence[str], topic: str) -> list[str]:
    """Return the words that stand where a name would, in two headlines or more, and never as ordinary words."""
    titles = [plain(title) for title in titles]
    seen = Counter(word for title in titles for word in set(re.findall(r"[\w&-]+", title)))
    placed = dict.fromkeys(first or second for title in titles for first, second in _PLACED_AS_A_NAME.findall(title))
    ordinary = {
        *_NOT_NAMES.split(),
        *(word.removesuffix("s") for word in topic.lower().split()),
        *topic.lower().split(),
    }
    names = [word for word in placed if seen[word] > 1 and not seen[word.lower()] and word.lower() not in ordinary]
    return sorted(names, key=lambda word: -seen[word])


def _is_called(match: Instrument, name: str) -> bool:
    return match.symbol == name or plain(name).lower().split()[0] in plain(match.name).lower().replace(",", " ").split()


def _prompt(services: Services, titles: Sequence[str]) -> Prompt:
    system = render_prompt(services.workspace, "discover_names", most=2 * MAX_SEARCHES)
    lines = fit_lines(
        services.workspace, (f"- {title}" for title in titles[:20]), beside=system, reply_tokens=_REPLY_TOKENS
    )
    names = {"type": "array", "items": {"type": "string"}, "maxItems": 2 * MAX_SEARCHES}
    schema = {"type": "object", "properties": {"companies": names}, "required": ["companies"]}
    return Prompt(system, "\n".join(lines), _REPLY_TOKENS, json.dumps(schema))


def _proposed(reply: str, titles: Sequence[str]) -> list[str]:
    """Return those of the model's names that a headline really holds."""
    with suppress(ValidationError):
        names, text = map(plain, _Names.model_validate_json(reply).companies), plain_text(titles)
        return [name for name in names if 1 < len(name) <= 40 and re.search(rf"\b{re.escape(name.lower())}\b", text)]
    return []
