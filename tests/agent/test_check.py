import json
from datetime import date

import pytest

from benchmarks import claims
from tickerbrief.operations.check import LONGEST_TEXT

REPORT = "# Acme\n\nAcme fell 7.8% today. Its P/E\nis 13.\n\n- It has 40 factories.\n"


def verdicts(outcome):
    return [sentence["verdict"] for sentence in outcome.json["sentences"]]


@pytest.fixture
def check(cli, tmp_path):
    def run(content, *options, symbol="acme"):
        path = tmp_path / "report.md"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return cli("check", path, "--symbol", symbol, *options)

    return run


@pytest.mark.parametrize(
    "saved", [REPORT, "\ufeff" + REPORT.replace("\n", "\r\n"), REPORT.replace("\n", " \r"), f"\x1b[32m{REPORT}\x1b[0m"]
)
def test_each_sentence_has_its_line_and_verdict_however_the_file_was_saved(check, saved):
    outcome = check(saved, "--json")
    assert outcome.status == 0
    assert [(one["line"], one["text"], one["verdict"]) for one in outcome.json["sentences"]] == [
        (1, "# Acme", "no_claim"),
        (3, "Acme fell 7.8% today.", "verified"),
        (3, "Its P/E is 13.", "contradicted"),
        (6, "- It has 40 factories.", "unverifiable"),
    ]


def test_the_terminal_marks_each_sentence_and_gives_the_right_value(check):
    assert check(REPORT).out.splitlines() == [
        "   1   # Acme",
        "   3 ✓ Acme fell 7.8% today.",
        "   3 ✗ Its P/E is 13.",
        "       └ “P/E is 13”: P/E is 31.0",
        "   6 ? - It has 40 factories.",
        "       └ “40”: not tied to any metric",
        "",
        "ACME at the close of Tue 31 Mar 2026: ✓ 1 verified, ✗ 1 contradicted, ? 1 unverifiable, 1 with no claim.",
    ]


def test_only_the_wrong_words_are_red_and_the_text_cannot_steer_the_terminal(check, monkeypatch):
    for name, value in {"FORCE_COLOR": "1", "TERM": "xterm", "NO_COLOR": "", "COLUMNS": "80"}.items():
        monkeypatch.setenv(name, value)
    out = check("Its P/E is 13.\n\n| A | Value |\n|--|--|\n| RSI | 99 |\n\n[blink]Anvils\x1b]0;title\x07").out
    assert "Its \x1b[1;31mP/E is 13\x1b[0m." in out
    assert "| RSI | \x1b[1;31m99\x1b[0m |" in out
    assert "[blink]Anvils" in out
    assert "\x1b]0" not in out


@pytest.mark.parametrize(
    ("content", "symbol", "message"),
    [
        (" \n", "ACME", "no text"),
        ("a" * (LONGEST_TEXT + 1), "ACME", "over the limit of 200,000 characters"),
        (REPORT.encode("utf-16"), "ACME", "not UTF-8"),
        (REPORT, "NOSUCH", "no listing NOSUCH"),
    ],
    ids=["empty", "long", "utf-16", "symbol"],
)
def test_bad_input_is_refused_with_its_cause(check, content, symbol, message):
    outcome = check(content, symbol=symbol)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err


def test_a_second_company_and_the_index_are_fetched(check):
    (bolt,) = check("It closed at $1.", "--json", symbol="BOLT").json["sentences"]
    close = bolt["claims"][0]["note"].removeprefix("Close is ")
    text = f"Bolt & Widget closed at {close}. BOLT closed at $1.\n\n"
    text += "Acme beat the S&P 500 today. Acme lagged the market today."
    assert verdicts(check(text, "--json")) == ["verified", "contradicted", "contradicted", "verified"]


def test_an_older_report_is_held_against_its_own_session(check):
    text = "Acme fell 7.8% today. Its P/E is 31.0."
    assert verdicts(check(text, "--json", "--as-of", "2026-03-31")) == ["verified", "verified"]
    sunday = check(text, "--json", "--as-of", "2026-03-29")
    assert sunday.json["session"] == "2026-03-27"
    assert verdicts(sunday) == ["contradicted", "unverifiable"]  # a P/E has no history


@pytest.mark.parametrize(
    ("day", "message"), [("2027-01-04", "in the future"), ("1990-01-02", "no prices for ACME"), ("soon", "--as-of")]
)
def test_a_date_with_no_session_is_refused(check, day, message):
    outcome = check(REPORT, "--as-of", day)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err


@pytest.mark.recorded
def test_reported_figures_and_prices_are_those_of_the_date(recordings):
    # Apple reported its December quarter on 29 January. NVIDIA split ten for one on 10 June 2024.
    asks = [
        ("Revenue in the latest quarter was $143.8 billion.", "AAPL", None),
        ("Revenue in the latest quarter was $143.8 billion.", "AAPL", date(2025, 12, 1)),
        ("Revenue in the latest quarter was $102.5 billion.", "AAPL", date(2026, 1, 15)),
        ("It closed at about $1,200.", "NVDA", date(2024, 6, 7)),
    ]
    found = [sentence.verdict for (sentence,) in claims.checked(recordings, asks)]
    assert found == ["verified", "contradicted", "unverifiable", "verified"]


@pytest.mark.recorded
def test_the_labelled_sentences_meet_the_targets(recordings):
    labelled = claims.rows(recordings / "labels/claims-dev.jsonl")
    counts = claims.score(recordings, labelled)
    assert counts["false", "verified"] == counts["unknown", "verified"] == 0
    assert counts["true", "verified"] >= 0.85 * claims.total(counts, "true") > 0
    assert counts["true", "contradicted"] <= 0.05 * claims.total(counts, "true")
    assert counts["false", "contradicted"] >= 0.8 * claims.total(counts, "false") > 0


@pytest.mark.recorded
@pytest.mark.parametrize("number", range(5))
def test_a_known_error_is_contradicted_in_its_own_report(recordings, number):
    folder = recordings / "data/llm-prose"
    error = json.loads((folder / "known-errors.json").read_bytes())[number]
    reports = [report for report in claims.reports_in(folder / error["file"]) if error["quote"] in report[0]]
    (found,) = claims.checked(recordings, reports)
    (sentence,) = (one for one in found if error["quote"] in one.text)
    # Not by a price that differs only because the recorded ones are adjusted for dividends.
    about = error["quote"].split(" (")[0][-12:]
    assert any(claim.verdict == "contradicted" and about in claim.text for claim in sentence.claims)
