import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tickerbrief.domain.errors import InputError
from tickerbrief.workspace.editing import with_symbols, without_symbols
from tickerbrief.workspace.watchlist_format import parse_watchlist

TYPED = """\
# Mön café 🙂
tickers:
    # big ones
    - aapl   # since 2019

    - symbol: NVDA  # chips
      # why
      note: |
        Held.
      rules: [close < 170]
    # small ones
    - brk.b
      # and that is that

# When
schedule: "30 7 * * 1-5"  # early
"""


def test_adding_changes_nothing_else():
    text, new = with_symbols(TYPED, ["AAPL", "ON", "KO"])
    assert new == ["ON", "KO"]
    assert text == TYPED.replace("is that\n", 'is that\n    - "ON"\n    - KO\n')


def test_removing_takes_the_tickers_own_lines_and_leaves_lines_of_comment():
    gone = ("    - symbol: NVDA", "      note:", "        Held.", "      rules:")
    assert without_symbols(TYPED, ["NVDA"]).splitlines() == [
        one for one in TYPED.splitlines() if not one.startswith(gone)
    ]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("- A\n- B", "- A\n- B\n- X\n"),
        ("tickers:\n- A\nname: n\n", "tickers:\n- A\n- X\nname: n\n"),
        ("tickers: [A, B]  # two\n", "tickers: [A, B, X]  # two\n"),
        ("tickers: [\n  A,  # a\n  B  # b\n]\n", "tickers: [\n  A,  # a\n  B,  # b\n  X,\n]\n"),
        ("tickers: []\n", "tickers: [X]\n"),
        ("tickers:  # none yet\nname: n\n", "tickers:  # none yet\n  - X\nname: n\n"),
        ('tickers: "A; B" # c\n', 'tickers: "A; B; X" # c\n'),
        ("A\nB\n", "A\nB\nX\n"),
        ("discover: energy\n", "discover: energy\ntickers:\n  - X\n"),
        ("  tickers:\n    - A\n  name: n\n", "  tickers:\n    - A\n    - X\n  name: n\n"),
    ],
)
def test_adding_follows_the_layout(before, after):
    assert with_symbols(before, ["X"])[0] == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("tickers: [X, A, x]  # c\n", "tickers: [A]  # c\n"),
        ("tickers: [A, {symbol: X, note: n}, B]\n", "tickers: [A, B]\n"),
        ("tickers: [\n  A,  # a\n  X,  # x\n]\n", "tickers: [\n  A,  # a\n]\n"),
        ("tickers: XX, NYSE:X, B\n", "tickers: XX, B\n"),
        ("- A, $x\n- NYSE: X\n- B\n", "- A\n- B\n"),
        ("- A\n-\n  symbol: X\n", "- A\n"),
        ("tickers: |\n  A\n  X\n", "tickers: |\n  A\n"),
    ],
)
def test_removing_follows_the_layout(before, after):
    assert without_symbols(before, ["X"]) == after


LAYOUTS = {"[{}]": ", ", "tickers: {}": ", ", "tickers:\n  - {}": "\n  # c\n  - ", "tickers: [{}\n]": ",\n  "}


@given(st.permutations(["A", "AA", "ON", "BRK-B", "0700.HK", "M&M.NS"]), st.sampled_from(list(LAYOUTS)), st.data())
def test_any_edit_gives_the_symbols_meant_and_keeps_the_comments(symbols, layout, data):
    old, new = symbols[:4], symbols[4:]
    text = "# é\n" + layout.format(LAYOUTS[layout].join(old)) + "\n# end\n"
    unwanted = data.draw(st.sets(st.sampled_from(symbols), max_size=5))
    edited = without_symbols(with_symbols(text, new)[0], unwanted)
    assert parse_watchlist("x", edited).symbols == tuple(symbol for symbol in symbols if symbol not in unwanted)
    assert edited.count("#") == text.count("#")


def test_an_edit_that_would_break_the_file_is_refused():
    with pytest.raises(InputError, match="cannot be edited safely"):
        without_symbols("- {symbol: A, rules: &low [close < 5]}\n- {symbol: B, rules: *low}\n", ["A"])


@pytest.mark.parametrize(
    ("symbols", "said"), [(["A", "Z"], "Z is not in the list"), (["A", "B"], "leave the list empty")]
)
def test_a_refused_removal_changes_nothing(cli, home, symbols, said):
    path = home / "watchlists" / "core.yaml"
    path.write_text("[A, B]")
    outcome = cli("watchlist", "remove", "core", *symbols)
    assert (outcome.status, path.read_text()) == (2, "[A, B]")
    assert said in outcome.err


def test_the_commands_keep_line_endings_and_show_comments(cli, home):
    path = home / "watchlists" / "core.yml"
    path.write_bytes(b"# mine\r\n- aapl\r\n- ko\r\n")
    assert cli("watchlist", "add", "core", "brk.b,lse:vod", "AAPL").out.endswith("Already in core: AAPL.\n")
    assert cli("watchlist", "remove", "core", "$KO").status == 0
    assert path.read_bytes() == b"# mine\r\n- aapl\r\n- BRK-B\r\n- VOD.L\r\n"
    shown = cli("watchlist", "show", "core").out
    assert shown.startswith("# mine\n")
    assert shown.endswith("3 tickers: AAPL, BRK-B, VOD.L\n")


@pytest.mark.skipif(os.name == "nt", reason="POSIX links and permissions")
def test_a_private_linked_file_stays_private_and_linked(cli, home, tmp_path):
    kept = tmp_path / "kept.yaml"
    kept.write_text("- A\n")
    kept.chmod(0o600)
    (home / "watchlists" / "core.yaml").symlink_to(kept)
    cli("watchlist", "add", "core", "B")
    assert (kept.read_text(), kept.stat().st_mode & 0o777) == ("- A\n- B\n", 0o600)
