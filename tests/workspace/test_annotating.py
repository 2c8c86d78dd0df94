from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tickerbrief.domain.errors import InputError
from tickerbrief.domain.watchlist import Entry
from tickerbrief.operations.list_settings import open_list, remove_entry, save_entry, save_keys, version_of
from tickerbrief.services.bundle import Services
from tickerbrief.workspace.annotating import with_entry, with_keys
from tickerbrief.workspace.cron import daily_cron, daily_time
from tickerbrief.workspace.saving import edit_file
from tickerbrief.workspace.watchlist_format import parse_watchlist

TYPED = """\
# Mön café 🙂
Name: Mine  # c1
tickers:
    - aapl   # c2
    - symbol: NVDA  # c3
      # c4
      note: |  # c5
        Held.
      rules:
        - close < 170  # c6
        # c7
        - rsi_14 < 25  # c8
      watch-for: [a recall,  # c9
        a strike]
    # c10
    - brk.b

# c11
schedule: "30 7 * * 1-5"  # c12
"""
NVDA = parse_watchlist("x", TYPED).tickers[1]


def test_a_bare_symbol_gets_its_keys_and_nothing_else_changes():
    edited = with_entry(TYPED, Entry("AAPL", "Earnings: watch #1", ("close < 1,500",)))
    new = '- symbol: AAPL   # c2\n      note: "Earnings: watch #1"\n      rules: ["close < 1,500"]\n'
    assert edited == TYPED.replace("- aapl   # c2\n", new)


def test_a_changed_rule_keeps_its_line_and_a_removed_one_leaves_its_comment():
    assert with_entry(TYPED, replace(NVDA, rules=("close < 150", "rsi_14 < 25"))) == TYPED.replace("170", "150")
    assert with_entry(TYPED, replace(NVDA, rules=("close < 170",))) == TYPED.replace("- rsi_14 < 25  ", "")


def test_a_lists_keys_are_changed_added_and_taken_away():
    edited = with_keys(TYPED, {"name": "Ours", "schedule": None, "quiet": "short", "notify": []})
    assert edited == TYPED.replace("Mine  # c1\n", "Ours  # c1\nnotify: []\n").replace('schedule: "30 7 * * 1-5"  ', "")


LAYOUTS = [
    TYPED,
    "# c1\nAAPL, NVDA  # c2",
    "[AAPL,  # c1\n NVDA]",
    "- NASDAQ: NVDA  # c1\n- AAPL",
    "tickers:\n- AAPL, NVDA  # c1\n- symbol: NVDA  # c2\n  note: Twice.  # c3\n",
    "tickers: [{symbol: NVDA, note: n}, AAPL]  # c1\nrules: close < 5  # c2",
    "tickers:\n  - note: first  # c1\n    symbol: NVDA\n    rules:  # c2\n  - AAPL",
    '{"tickers": ["AAPL", "NVDA"]}',
    "tickers: |  # c1\n  AAPL\n  NVDA\n",
]
TEXTS = st.text(st.sampled_from([*"ab :#'\"\\[]{},-&*!|>%@$\n\t", "é", "🙂", "\xa0", "\u2028", "\x00"]), max_size=12)
RULES = st.lists(st.sampled_from(["close < 170", "rsi_14 < 25", "close > 1,500"]), unique=True).map(tuple)


def comments(text):
    return {number for number in range(1, 13) if f"# c{number}\n" in text + "\n"}


@pytest.mark.parametrize("text", LAYOUTS)
@settings(max_examples=20)
@given(note=TEXTS, rules=RULES, phrase=TEXTS)
def test_any_text_is_saved_as_text_in_any_layout_and_every_comment_stays(text, note, rules, phrase):
    edited = with_keys(with_entry(text, Entry("NVDA", note, rules, (phrase,))), {"rules": rules, "name": f"n{phrase}"})
    before, after = parse_watchlist("x", text), parse_watchlist("x", edited)
    saved = after.tickers[after.symbols.index("NVDA")]
    assert (saved.note, "".join(saved.watch_for)) == (note.strip().replace("\xa0", " "), " ".join(phrase.split()))
    assert set(saved.rules) == set(after.rules) == set(rules)
    assert (after.symbols, comments(edited)) == (before.symbols, comments(text))


def test_a_rule_that_another_ticker_shares_by_an_alias_is_not_changed_for_both():
    with pytest.raises(InputError, match="cannot be edited safely"):
        with_entry(
            "- symbol: A\n  rules: &low [close < 5]\n- symbol: B\n  rules: *low\n", Entry("A", rules=("pe < 5",))
        )


@pytest.fixture
def mine(home):
    path = home / "watchlists/mine.yaml"
    path.write_text(TYPED)
    return path


def test_an_edit_made_meanwhile_elsewhere_in_the_file_is_kept(workspace, mine):
    mine.write_text(TYPED.replace("brk.b", "ko  # new"))
    save_entry(Services(workspace), "mine", replace(NVDA, aliases=("GeForce",)), version_of(NVDA))
    assert "ko  # new" in mine.read_text()
    assert "aliases: [GeForce]" in mine.read_text()


def test_an_edit_made_meanwhile_to_the_same_thing_is_never_overwritten(workspace, mine):
    services = Services(workspace)
    shown = open_list(services, "mine").watchlist
    mine.write_text(meanwhile := TYPED.replace("Held.", "Sold.").replace("Mine", "Theirs"))
    for stale in (
        lambda: save_entry(services, "mine", replace(NVDA, note="x"), version_of(NVDA)),
        lambda: remove_entry(services, "mine", "NVDA", version_of(NVDA)),
        lambda: save_keys(services, "mine", {"name": "x"}, version_of(shown)),
    ):
        with pytest.raises(InputError, match="changed meanwhile"):
            stale()
    assert mine.read_text() == meanwhile


def test_a_file_that_an_editor_saves_during_an_edit_is_left_as_the_editor_saved_it(workspace, mine):
    with pytest.raises(InputError, match="has just changed"):
        edit_file(workspace, mine, lambda text: f"{text}# {mine.write_text('[KO]')}")
    assert mine.read_text() == "[KO]"


@pytest.mark.parametrize(
    ("values", "said"),
    [
        ({"rules": ["clsoe < 5"]}, "Did you mean close"),
        ({"notify": ["json://127.0.0.1/x"]}, "named by its label"),
        ({"timezone": "Londn"}, "Europe/London"),
        ({"discover": "energy"}, "cannot be set here"),
    ],
)
def test_a_bad_value_is_named_and_changes_nothing(workspace, mine, values, said):
    with pytest.raises(InputError, match=said):
        save_keys(Services(workspace), "mine", values, version_of(parse_watchlist("mine", TYPED)))
    assert mine.read_text() == TYPED


def test_a_list_is_opened_by_its_id_and_never_by_a_path(workspace, tmp_path):
    (tmp_path / "other.yaml").write_text("[A]")
    with pytest.raises(InputError, match="There is no watchlist"):
        open_list(Services(workspace), str(tmp_path / "other.yaml"))


@pytest.mark.parametrize(
    ("typed", "time"),
    [("07:30", "07:30"), ("7", "07:00"), ("6.15 PM", "18:15"), ("12am", "00:00"), ("12:05 p.m.", "12:05")],
)
def test_a_time_is_read_as_people_type_it(typed, time):
    assert daily_time(daily_cron(typed)) == time


@pytest.mark.parametrize("typed", ["", "24:00", "7:60", "13pm", "730", "* * * * *"])
def test_anything_else_is_no_time(typed):
    with pytest.raises(InputError, match="not a time of day"):
        daily_cron(typed)
