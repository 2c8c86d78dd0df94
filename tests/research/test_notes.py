import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tickerbrief.research.notes import figure_in
from tickerbrief.research.topics import topic_key


@pytest.mark.parametrize(
    "text",
    [
        "Fair value is $150.", "Support is at 142.5", "Growth is 40%.", "Give it a score of 80", "Revenue is 4bn",
        "P/E under 15 is cheap", "It is worth forty dollars", "Sales are two billion", "Conviction should be eighty",
        "Rate it eight out of ten", "Target １５０", "Target ١٥٠", "It trades at 30x", "A fair price is 2000",
        "The 200-day average is 170", "Sales in 2025 were 90M", "RSI 14.5", "It will be in 2000 dollars",
    ],
)  # fmt: skip
def test_a_price_an_amount_or_a_score_is_found(text):
    assert figure_in(text)


@pytest.mark.parametrize(
    "text",
    [
        "Use the 200-day average, not the 50-day.", "Read the 10-K and any 8-K first.", "Compare with the S&P 500.",
        "Look at the 52-week range and RSI(14).", "Judge growth over 3 years, and ignore Q4.",
        "Weigh rsi_14 and change_1y less.", "One quarter is not a trend; use two quarters.",
        "Mind the 50/200-day cross.", "Ignore one-off gains since 2020.",
    ],
)  # fmt: skip
def test_a_number_that_names_a_method_is_allowed(text):
    assert figure_in(text) == ""


@given(st.floats(0, 1e12), st.sampled_from(["${:,.2f}", "{:.0f}", "{:.1f}%", "€{:.0f}m", "{:.0f}/100"]))
def test_any_bare_figure_is_found(value, form):
    assert figure_in(f"Over 3 years it is {form.format(value)} or so.")


@given(st.text(max_size=80) | st.sampled_from(["../../etc", "C:\\x", "..", "NUL", "com1", "a/b", "-"]))
def test_any_topic_names_one_plain_folder(topic):
    assert re.fullmatch(r"(?!(con|nul|com1)$)[a-z0-9][a-z0-9-]{0,90}", topic_key(topic))


def test_everyday_names_become_yahoos_keys():
    names = ("Health Care", "tech stocks", "Oil & Gas E&P", "Software—Application", "Aerospace and Defense")
    assert list(map(topic_key, names)) == [
        "healthcare",
        "technology",
        "oil-gas-e-p",
        "software-application",
        "aerospace-defense",
    ]
    assert topic_key("人工知能") != topic_key("半導体")


def test_notes_are_added_once_listed_and_removed(cli):
    first = cli("notes", "add", "Prefer  forward P/E.", "--json").json
    assert cli("notes", "add", "Prefer forward P/E.", "--json").json == first
    assert "Prefer forward P/E." in cli("notes", "list").out
    assert cli("notes", "remove", first["id"]).status == 0
    assert cli("notes", "list", "--json").json == {"notes": []}
    assert cli("notes", "remove", first["id"]).status == 2
    assert cli("notes", "add", "Another.", "--json").json["id"] != first["id"]


@pytest.mark.parametrize(
    ("text", "said"), [("Fair value is $150.", "holds a figure ($150)"), (" ", "1 to 300"), ("x" * 301, "1 to 300")]
)
def test_a_refused_note_is_not_kept(cli, text, said):
    refused = cli("notes", "add", text)
    assert refused.status == 2
    assert said in refused.err
    assert cli("notes", "list", "--json").json == {"notes": []}


def test_the_notes_that_apply_come_narrowest_first(cli, yahoo):
    yahoo.stock("ACME")
    cli("notes", "add", "For Acme.", "--symbol", "acme")
    cli("notes", "add", "For chip makers.", "--sector", "Semiconductor")
    cli("notes", "add", "For all.")
    cli("notes", "add", "For banks.", "--sector", "financials")
    cli("notes", "add", "7203.T reports in yen.", "--symbol", "7203.T")
    found = cli("notes", "applicable", "ACME", "--json").json["notes"]
    assert [note["text"] for note in found] == ["For Acme.", "For chip makers.", "For all."]


def test_a_note_for_a_mistyped_sector_is_refused_since_it_would_never_apply(cli, yahoo):
    yahoo.stock("SUNS", industry="solar")
    assert cli("notes", "add", "Mind the subsidies.", "--sector", "Solar").status == 0
    refused = cli("notes", "add", "Mind the debt.", "--sector", "tecnology")
    assert (refused.status, "Did you mean 'technology'?" in refused.err) == (2, True)
