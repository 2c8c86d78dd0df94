import re

import pytest

from tickerbrief.bundled import BUNDLED
from tickerbrief.domain.errors import InputError
from tickerbrief.domain.watchlist import Entry, Watchlist
from tickerbrief.workspace.watchlists import load_watchlists, read_watchlist


@pytest.fixture
def read(home):
    def read(text):
        path = home / "watchlists" / "mine.yaml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_watchlist(path, ("phone", "mail"))

    return read


def test_it_reads_every_key(read):
    assert read("""
        Name: My list
        schedule: 30 7 * * 1-5
        timezone: europe/london
        benchmark: lse:isf
        notify: Phone, mail
        rules: rsi_14 < 30
        watch-for: [a change of CEO]
        quiet: Skip
        edition: weekly
        discover: technology
        tickers:
          - symbol: nvda
            note: "Held: for now"
            rules: [close < 170]
            watch_for: new limits, on anything
            aliases: GeForce, CUDA
    """) == Watchlist(
        "mine",
        "My list",
        (Entry("NVDA", "Held: for now", ("close < 170",), ("new limits, on anything",), ("GeForce", "CUDA")),),
        schedule="30 7 * * 1-5",
        timezone="Europe/London",
        benchmark="ISF.L",
        notify=("phone", "mail"),
        rules=("rsi_14 < 30",),
        watch_for=("a change of CEO",),
        quiet="skip",
        edition="weekly",
        discover="technology",
    )


@pytest.mark.parametrize(
    "text",
    [
        "tickers: [AAPL, BRK-B, VOD.L]",
        "- aapl\n- brk.b\n- vod.l\n",
        "AAPL\nBRK.B\nVOD.L\n",
        "tickers: $AAPL, BRK.B ,, LSE:VOD,",
        "tickers: |\n  AAPL\n  BRK B\n  VOD.L\n",
        "\ufefftickers:\r\n-   AAPL  \r\n-\r\n- ''\r\n- ~\r\n- BRK.B\r\n- aapl\r\n- VOD.L\r\n",
        "tickers:\n  - NASDAQ: AAPL\n  - NYSE:BRK.B, LSE:VOD\n",
        "---\ntickers:\xa0[{symbol: AAPL}, BRK.B, VOD.L]\nrules:\nschedule:\n",
    ],
)
def test_it_takes_tickers_as_people_type_them(read, text):
    assert read(text) == Watchlist("mine", "mine", (Entry("AAPL"), Entry("BRK-B"), Entry("VOD.L")))


def test_symbols_are_never_booleans_or_numbers(read):
    symbols = ("ON", "NO", "TRUE", "Y", "NULL", "0700.HK", "005930.KS", "1E5")
    assert read(f"tickers: [{', '.join(symbols)}]").symbols == symbols


def test_a_repeat_keeps_all_that_was_said(read):
    text = "- {symbol: A, note: One., rules: close < 5}\n- B\n- a\n- {symbol: $A, note: Two., rules: close > 9}"
    assert read(text).tickers == (Entry("A", "One. Two.", ("close < 5", "close > 9")), Entry("B"))


def test_a_discovery_needs_no_tickers_and_an_empty_notify_means_nobody(read):
    watchlist = read("discover: energy\nnotify: []")
    assert (watchlist.tickers, watchlist.notify) == ((), ())


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("", 1, "has no tickers"),
        ("name: x\ntickers: []", 2, "has no tickers"),
        ("name: x\ntikers: [A]", 2, "Did you mean 'tickers'?"),
        ("symbols: [A]", 1, "Did you mean 'tickers'?"),
        ("tickers:\n  - symbol: A\n    notes: x", 3, "Did you mean 'note'?"),
        ("tickers: [A]\nnote: x", 2, "It belongs under a ticker."),
        ("tickers:\n  - NVDA:\n      note: x", 2, "'- symbol: NVDA'"),
        ("tickers:\n  - NVDA\n    note: x", 3, "'- symbol: NVDA'"),
        ("tickers:\n  - symbol: A\n  - note: x", 3, "has no symbol"),
        ("tickers: [A]\ntickers: [B]", 2, "given twice"),
        ("tickers:\n  - A\n  - ../../etc", 3, "is not a symbol"),
        ("tickers:\n\t- A", 2, "spaces, not tabs"),
        ("tickers: [A, B\nname: x\nquiet: skip", 1, "Close the bracket"),
        ('name: "x\ntickers: [A]\n', 1, "Close the quotes"),
        ("tickers: [A]\nschedule: */5 * * * *", 2, "in quotes"),
        ("tickers: [A]\nschedule: 7:30", 2, "30 7 * * mon-fri"),
        ("tickers: [A]\ntimezone: Berlin", 2, "Did you mean 'Europe/Berlin'?"),
        ("tickers: [A]\ntimezone: ../../etc/passwd", 2, "is not a time zone"),
        ("tickers: [A]\ntimezone: America/NewYork", 2, "Did you mean 'America/New_York'?"),
        ("tickers: [A]\ntimezone: PST", 2, "Name one such as"),
        ("tickers:\n-A\n-B", 2, "Put a space after each '-'"),
        ("tickers:\n  -A\n  -B", 2, "Put a space after the dash"),
        ("tickers:\n  - A\n   - B", 2, "Line up their dashes"),
        ("tickers:A,B", 1, "'tickers:' has no space after it"),
        ("tickers: [A]\nrules: [close < 1,500]", 2, "Write 1,500 as 1500"),
        ("tickers: [A]\nnotify: [fone]", 2, "Did you mean 'phone'?"),
        ("tickers: [A]\nquiet: true", 2, "Write short or skip."),
        ("tickers: [A]\nrules:\n  - close < 5\n  - rsi14 < 30", 4, "rsi_14"),
        ("tickers: [A]\nname: [a, b]", 2, "One piece of text"),
        ("name: é\ntickers: [A\x00]", 2, "control character"),
        (b"tickers: [A]\nname: caf\xe9", 2, "UTF-8"),
    ],
)
def test_a_fault_names_its_file_line_and_mend(read, home, text, line, said):
    with pytest.raises(InputError) as caught:
        read(text)
    assert str(caught.value).startswith(f"{home / 'watchlists' / 'mine.yaml'}, line {line}: ")
    assert said in str(caught.value)


def test_it_takes_ten_thousand_tickers(read):
    assert len(read("".join(f"- T{number}\n" for number in range(10_000))).tickers) == 10_000


PAST_A_LIMIT = {
    "10,000 tickers in a list": "- " + "A," * 6_000 + "\n- " + "B," * 6_000,
    "10,000 items": "".join(f"- T{number}\n" for number in range(10_001)),
    "10,000 tickers": ", ".join(f"T{number}" for number in range(10_001)),
    "5 MB": "tickers: [A]\n" + "#" * 5 * 1024 * 1024,
    "12 levels": "tickers: " + "[" * 100_000,
    "12 levels of nesting": "- " * 13 + "A",
    "1,000 YAML aliases": "tickers: [&a A" + ", *a" * 1_001 + "]",
    "2,000 characters": "tickers: [A]\nname: " + "x" * 2_001,
    "100 items": "tickers: [A]\nwatch_for: [" + "x, " * 101 + "]",
    "limit is 300": "tickers: [A]\nrules: " + "close < 5 and " * 30 + "close < 5",
}


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_it_refuses_past_a_limit(read, limit):
    with pytest.raises(InputError, match=limit):
        read(PAST_A_LIMIT[limit])


def test_an_alias_to_itself_is_not_followed(read):
    with pytest.raises(InputError, match="cannot be a list"):
        read("tickers: &a [*a]")


def test_the_starter_list_has_nothing_that_could_fire_and_its_examples_work(read):
    text = (BUNDLED / "watchlists" / "core.yaml").read_text()
    starter = read(text)
    assert len(starter.tickers) == 12
    assert not any(starter.rules_for(entry) or starter.tripwires_for(entry) for entry in starter.tickers)
    with_examples = read(re.sub(r"^( *)# (?=[a-z_]+:|[ -])", r"\1", text, flags=re.MULTILINE))
    assert with_examples.tickers[0].aliases == ("GeForce",)
    assert (len(with_examples.rules), with_examples.quiet) == (2, "skip")


def test_lists_are_found_by_id_or_path(workspace, tmp_path):
    for name in ("b.yml", "a.yaml", ".#a.yaml", "notes.txt"):
        (workspace.watchlists / name).write_text("[X]")
    (tmp_path / "c.yaml").write_text("[X]")
    assert [one.id for one in load_watchlists(workspace)] == ["a", "b"]
    assert [one.id for one in load_watchlists(workspace, ["B", str(tmp_path / "c.yaml"), "b.yml"])] == ["b", "c"]


def test_two_files_cannot_share_an_id(workspace):
    for name in ("a.yaml", "a.yml"):
        (workspace.watchlists / name).write_text("[X]")
    with pytest.raises(InputError, match="have the same id"):
        load_watchlists(workspace)


def test_a_mistyped_id_gets_the_nearest(cli, home):
    (home / "watchlists" / "core.yaml").write_text("[X]")
    outcome = cli("watchlist", "show", "cor")
    assert outcome.status == 2
    assert "Did you mean 'core'?" in outcome.err


@pytest.mark.parametrize(
    "name", ["../up", "..", "a/b", "a\\b", "/abs", "C:x", "nul", "discover", "index.html", "_demo"]
)
def test_an_id_cannot_name_another_path(cli, home, name):
    assert cli("watchlist", "add", name, "AAPL").status == 2
    assert not [path for path in home.parent.rglob("*") if path.is_file()]


def test_a_file_named_only_with_dots_has_no_id(tmp_path):
    (tmp_path / "...yaml").write_text("[X]")
    with pytest.raises(InputError, match="cannot be a list's id"):
        read_watchlist(tmp_path / "...yaml")
