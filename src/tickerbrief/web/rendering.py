"""The app's templates, which are those of the site under `app/`."""

import re
import secrets
from pathlib import Path

from tickerbrief.operations.watchlists import Added, remarks_on, why_left_out
from tickerbrief.render.buttons import Buttons
from tickerbrief.render.templates import open_templates
from tickerbrief.workspace.home import open_despite_settings

# An operation's hints name the command's options. A page has a field for each.
_FIELDS = {
    "account": "Account",
    "amount": "Amount",
    "cost": "Cost",
    "currency": "Currency",
    "date": "Date",
    "dates": "Dates",
    "enter": "Buy when",
    "exit": "Sell when",
    "fee": "Fee",
    "keep-others": "Keep other holdings",
    "price": "Price",
    "quantity": "Shares",
    "strategy": "Strategy",
    "symbol": "Listings",
    "years": "Years",
}
_OPTION = re.compile(rf"(?<![\w-])--({'|'.join(_FIELDS)})(?![\w-])")


def for_a_page(message: str) -> str:
    """Return a message with the names of fields in place of the command's options."""
    message = message.replace("`book log`", "the ledger").replace("`book decide`", "“Keep a decision”")
    return _OPTION.sub(lambda option: f"“{_FIELDS[option[1]]}”", message)


def _remarks_on(added: Added) -> list[str]:
    return [*added.notes, *remarks_on(added), *(why_left_out(match) for match in added.left_out if not match.offers)]


def render(home: Path, template: str, /, **context: object) -> str:
    """Return a template's text, even if the settings have a fault: a page must be able to say so."""
    with open_despite_settings(home) as workspace:
        shared: dict[str, object] = {
            "here": "",
            "job": None,
            "form": {},
            "once": secrets.token_urlsafe(12),
            "figures": Buttons("stored prices, and your book where it is used"),
            "for_a_page": for_a_page,
            "remarks_on": _remarks_on,
        }
        return open_templates(workspace.output).render(template, **(shared | context))
