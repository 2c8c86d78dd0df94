import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tickerbrief.domain.errors import InputError
from tickerbrief.operations.watchlists import set_time
from tickerbrief.services.bundle import Services
from tickerbrief.workspace.annotating import with_keys
from tickerbrief.workspace.cron import daily_cron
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


def test_a_changed_rule_keeps_its_line_and_a_removed_one_leaves_its_comment():
    text = "rules:\n  - close < 170  # c1\n  # c2\n  - rsi_14 < 25  # c3\ntickers: [NVDA]\n"
    assert with_keys(text, {"rules": ["close < 150", "rsi_14 < 25"]}) == text.replace("170", "150")
    assert with_keys(text, {"rules": ["close < 170"]}) == text.replace("- rsi_14 < 25  ", "")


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
@given(rules=RULES, phrase=TEXTS)
def test_any_text_is_saved_as_text_in_any_layout_and_every_comment_stays(text, rules, phrase):
    edited = with_keys(text, {"rules": rules, "watch_for": [phrase], "name": f"n{phrase}"})
    before, after = parse_watchlist("x", text), parse_watchlist("x", edited)
    assert "".join(after.watch_for) == " ".join(phrase.split())
    assert set(after.rules) == set(rules)
    assert (after.symbols, comments(edited)) == (before.symbols, comments(text))


def test_a_rule_that_a_ticker_shares_by_an_alias_is_not_changed_for_both():
    with pytest.raises(InputError, match="cannot be edited safely"):
        with_keys("rules: &low [close < 5]\ntickers:\n- symbol: B\n  rules: *low\n", {"rules": ["pe < 5"]})


@pytest.fixture
def mine(home):
    path = home / "watchlists/mine.yaml"
    path.write_text(TYPED)
    return path


def test_a_file_that_an_editor_saves_during_an_edit_is_left_as_the_editor_saved_it(workspace, mine):
    with pytest.raises(InputError, match="has just changed"):
        edit_file(workspace, mine, lambda text: f"{text}# {mine.write_text('[KO]')}")
    assert mine.read_text() == "[KO]"


@pytest.mark.parametrize(
    ("time", "zone", "said"), [("7", "Londn", "Europe/London"), ("25", "Europe/London", "not a time of day")]
)
def test_a_bad_value_is_named_and_changes_nothing(workspace, mine, time, zone, said):
    with pytest.raises(InputError, match=said):
        set_time(Services(workspace), "mine", time, zone)
    assert mine.read_text() == TYPED


def test_a_list_is_opened_by_its_id_and_never_by_a_path(workspace, tmp_path):
    (tmp_path / "other.yaml").write_text("[A]")
    with pytest.raises(InputError, match="There is no watchlist"):
        set_time(Services(workspace), str(tmp_path / "other.yaml"), "7", "UTC")


@pytest.mark.parametrize(
    ("typed", "time"),
    [("07:30", "30 7"), ("7", "0 7"), ("6.15 PM", "15 18"), ("12am", "0 0"), ("12:05 p.m.", "5 12")],
)
def test_a_time_is_read_as_people_type_it(typed, time):
    assert daily_cron(typed) == f"{time} * * mon-fri"


@pytest.mark.parametrize("typed", ["", "24:00", "7:60", "13pm", "730", "* * * * *"])
def test_anything_else_is_no_time(typed):
    with pytest.raises(InputError, match="not a time of day"):
        daily_cron(typed)
