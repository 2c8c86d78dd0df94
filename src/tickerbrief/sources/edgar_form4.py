"""Insiders' purchases and sales out of a Form 4."""

import math
import re
from datetime import date
from xml.etree import ElementTree

from tickerbrief.domain.company import InsiderTrade

# The other codes are grants, exercises, gifts and shares withheld for tax.
_SIDES = {"P": "bought", "S": "sold"}
_ROLES = {"isDirector": "director", "isTenPercentOwner": "10% owner"}


def source_url(page: str) -> str:
    """Return the address of the XML behind a Form 4's page, which is the same without the stylesheet's folder."""
    return re.sub(r"/xsl\w+(?=/[^/]+$)", "", page)


def read_form4(body: bytes, page: str) -> tuple[InsiderTrade, ...]:
    """Return its purchases and sales of shares. Raises ValueError if it is not a Form 4."""
    try:
        form = ElementTree.fromstring(body.strip())
    except ElementTree.ParseError as error:
        raise ValueError(error) from None
    if form.tag != "ownershipDocument":
        raise ValueError(form.tag)

    def text(element: ElementTree.Element, path: str) -> str:
        return " ".join(element.findtext(path, "").split())

    def is_set(name: str) -> bool:
        return text(form, f".//{name}").lower() in ("1", "true")

    role = text(form, ".//officerTitle") or next((role for flag, role in _ROLES.items() if is_set(flag)), "")
    return tuple(
        InsiderTrade(
            person=text(form, ".//rptOwnerName"),
            role=role,
            day=date.fromisoformat(text(row, "transactionDate/value")[:10]),  # some add a time zone
            side=_SIDES[code],
            shares=_amount(text(row, ".//transactionShares/value")),
            price=_amount(text(row, ".//transactionPricePerShare/value") or "0") or None,
            planned=is_set("aff10b5One"),
            indirect=text(row, ".//directOrIndirectOwnership/value") == "I",
            url=page,
        )
        for row in form.iterfind("nonDerivativeTable/nonDerivativeTransaction")
        if (code := text(row, "transactionCoding/transactionCode")) in _SIDES
    )


def _amount(text: str) -> float:
    if not 0 <= (amount := float(text)) < math.inf:
        raise ValueError(text)
    return amount
