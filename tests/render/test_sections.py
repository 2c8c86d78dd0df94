"""A section of lines needs only its declaration."""

from dataclasses import dataclass, fields, replace
from datetime import date
from typing import Annotated

import pytest

from tests.render.digests import busy, published
from tickerbrief.domain.digest import Digest, DigestSection, Line
from tickerbrief.render.messages import digest_message
from tickerbrief.render.privacy import for_the_public


def with_section(section, *lines, **changes):
    """Return the busy digest, as if `Digest` had one more field."""
    body = {"__annotations__": {"insiders": Annotated[tuple[Line, ...], section]}, "insiders": ()}
    kind = dataclass(frozen=True)(type("Digest", (Digest,), body))
    values = {field.name: getattr(busy(), field.name) for field in fields(Digest)}
    return kind(**values | changes, insiders=lines)


def messages(workspace, *owed):
    return [digest_message(workspace.output, owed, limit).body for limit in (3500, None)]


@pytest.mark.parametrize("edition", ["daily", "weekly"])
@pytest.mark.parametrize("place", ["before_holdings", "after_market"])
def test_a_new_section_is_in_every_format(workspace, place, edition):
    digest = with_section(DigestSection("Insiders", place=place), Line("COG", "A director bought"), edition=edition)
    page = published(workspace, digest)
    push, email = messages(workspace, (digest, ()))
    assert "Insiders: COG A director bought" in push.splitlines()
    assert '"insiders":[{"symbol":"COG"' in page.with_suffix(".json").read_text(encoding="utf-8")
    for text in (email, page.read_text(encoding="utf-8"), page.with_suffix(".md").read_text(encoding="utf-8"), push):
        assert text.count("Insiders") == text.count("A director bought") == 1
        assert (text.index("Insiders") < text.index("Your holdings fell")) == (place == "before_holdings")


@pytest.mark.parametrize(
    ("merge", "kept"), [("latest", []), ("dated", ["ACME", "COG"]), ("dated_unless_flagged", ["COG"])]
)
def test_a_new_section_merges_as_it_declares(workspace, merge, kept):
    latest = with_section(DigestSection("Insiders", merge=merge), Line("BOLT", "A director bought"))
    sales = Line("ACME", "ACME's chief sold"), Line("COG", "COG's chief sold")
    earlier = replace(latest, session=date(2026, 2, 25), insiders=sales)
    for text in messages(workspace, (earlier, ()), (latest, ())):
        assert "A director bought" in text
        assert [symbol for symbol in ("ACME", "COG") if f"Wed 25 Feb: {symbol}'s chief sold" in text] == kept


@pytest.mark.parametrize("in_update", [False, True])
def test_an_update_has_its_symbols_lines_if_the_section_says_so(workspace, in_update):
    digest = with_section(
        DigestSection("Insiders", in_update=in_update), Line("ACME", "One sold"), Line("COG", "Two sold")
    )
    for text in messages(workspace, (digest, ("ACME",))):
        assert ("One sold" in text, "Two sold" in text) == (in_update, False)


@pytest.mark.parametrize(
    ("declared", "public"),
    [(DigestSection("Insiders", public=True), True), (DigestSection("Insiders"), False), (None, False)],
)
def test_a_field_is_private_unless_declared_public(declared, public):
    assert bool(for_the_public(with_section(declared, Line("COG", "A director bought"))).insiders) == public
