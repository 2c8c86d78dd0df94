"""Editing lists through their pages."""

import re

import pytest

from tickerbrief.workspace.watchlist_format import parse_watchlist

pytestmark = pytest.mark.usefixtures("sample")

ACME, CORE = "/lists/ticker?name=core&symbol=ACME", "/lists/list?name=core"


@pytest.fixture
def file(home):
    return home / "watchlists/core.yaml"


def version(client, path):
    return re.search(r'name="version" value="(\w+)"', client.get(path).text)[1]


def test_a_name_is_offered_as_a_listing_and_a_new_list_is_scheduled(client, home):
    page = client.submit(
        "/lists/add", step="add", name="ideas", tickers="Zorblax, QUUX\nNo Such Thing", **{"from": "lists"}
    )
    assert all(said in page.text for said in ("Added QUUX.", 'value="ZORB" checked', "No stock or ETF was found"))
    client.submit("/lists/add", step="add", name="ideas", **{"choice-1": "ZORB"})
    text = (home / "watchlists/ideas.yaml").read_text()
    assert ("schedule:" in text, re.findall(r"- (\w+)", text)) == (True, ["QUUX", "ZORB"])


def test_a_brokers_file_adds_its_symbols_and_a_bad_one_is_named_as_the_reader_knows_it(client, file):
    client.submit("/lists/add", {"file": ("held.csv", b"Symbol;Quantity\nZORB;3\n")}, step="add", name="core")
    assert "ZORB" in file.read_text()
    page = client.submit("/lists/add", {"file": ("empty.csv", b"")}, step="add", name="core")
    assert (page.status_code, re.search(r'role="alert">empty.csv', page.text) is not None) == (400, True)


def test_an_annotation_keeps_comments_and_what_was_edited_elsewhere_in_the_file(client, file):
    seen = version(client, ACME)
    file.write_text(file.read_text() + "  - ZORB  # added meanwhile\n")
    page = client.submit(ACME, step="entry", version=seen, note="Mind: the brakes", rules="close < 80\n\nrsi_14 < 30")
    assert "Saved." in page.text
    assert all(
        kept in file.read_text() for kept in ("# skates", "ZORB  # added meanwhile", "Mind: the brakes", "rsi_14 < 30")
    )


@pytest.mark.parametrize(
    ("path", "step", "meanwhile"), [(ACME, "entry", "{symbol: ACME, note: theirs}"), (CORE, "settings", "")]
)
def test_an_edit_made_meanwhile_is_not_overwritten_and_what_was_typed_is_kept(client, file, path, step, meanwhile):
    seen = version(client, path)
    file.write_text(theirs := f"tickers: [{meanwhile}]\n" if meanwhile else "rules: [pe < 9]\ntickers: [ACME]\n")
    page = client.submit(path, step=step, version=seen, rules="close < 80")
    assert (page.status_code, file.read_text()) == (400, theirs)
    assert all(said in page.text for said in ("changed meanwhile", "close &lt; 80</textarea>", "The file now has"))


def test_a_lists_own_settings_are_saved_and_a_bad_rule_saves_nothing(client, file):
    fields = {"step": "settings", "title": "Core", "benchmark": "WHOLE", "schedule": "6:45", "timezone": "Europe/Paris"}
    before = file.read_text()
    assert client.submit(CORE, version=version(client, CORE), rules="close <", **fields).status_code == 400
    assert file.read_text() == before
    client.submit(CORE, version=version(client, CORE), watch_for="a recall", notify="some", **fields)
    saved = parse_watchlist("core", file.read_text())
    assert (saved.schedule, saved.watch_for, saved.notify) == ("45 6 * * mon-fri", ("a recall",), ())


def test_a_removed_ticker_goes_and_a_removed_list_keeps_its_file(client, file):
    assert (
        "Removed ACME."
        in client.submit(ACME, step="entry", symbol="ACME", version=version(client, ACME), remove="true").text
    )
    assert "ACME" not in (text := file.read_text())
    client.submit("/lists/remove?name=core", step="remove")
    assert (file.exists(), file.with_name("core.yaml.removed").read_text()) == (False, text)


def test_rules_and_tripwires_are_tried_line_by_line(client):
    def tried(kind, text):
        return client.post(f"/lists/try?kind={kind}&name=core&symbol=ACME", data={"text": text}).text

    rules = tried("rules", "change_1d < -7\nrsi_41 < 30")
    assert ("would have fired 1 time on ACME" in rules, "Did you mean" in rules) == (True, True)
    assert "No news is stored yet" in tried("watch_for", "a recall")
    client.submit("/scan")
    assert "recalls its Mark III skates" in tried("watch_for", "a recall")
