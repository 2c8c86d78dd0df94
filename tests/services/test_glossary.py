import pytest

from benchmarks.glossary import OWN, answers, read, score
from tickerbrief.analysis.catalogue import CATALOGUE
from tickerbrief.bundled import BUNDLED
from tickerbrief.text.glossary import load_glossary
from tickerbrief.text.sentences import split_sentences

SHIPPED = load_glossary([BUNDLED / "knowledge"])
DIGEST_TERMS = (
    "Unusual move, Golden cross, Death cross, Overbought, Oversold, Earnings report, Ex-dividend date, Stock split, "
    "Extended hours, Stance, Brier score, Benchmark, Tripwire, Stale price, Own move, ETF, Form 8-K, Form 10-K, "
    "Form 10-Q, Form 20-F, Form 6-K, Form 4, Proxy statement, Schedule 13D and 13G, Form 13F"
)


def terms(cli, question):
    outcome = cli("explain", question, "--json")
    assert outcome.status == 0
    return [entry["term"] for entry in outcome.json["entries"]]


def note(home, name, text):
    path = home / "knowledge" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())


def test_every_term_that_a_digest_can_use_is_defined():
    wanted = {metric.term for metric in CATALOGUE.values()} | set(DIGEST_TERMS.split(", "))
    assert [term for term in wanted if not SHIPPED.get(term)] == []


def test_each_entry_opens_with_a_footnote_and_no_two_share_a_slug():
    assert len(SHIPPED.entries) == (BUNDLED / "knowledge/glossary.md").read_text(encoding="utf-8").count("\n## ") >= 100
    for entry in SHIPPED.entries:
        footnote = split_sentences(entry.text)[0].text
        assert 25 < len(footnote) < 200, entry.term
        assert "<!--" not in entry.text


def test_a_term_is_found_by_any_name_in_its_heading():
    assert SHIPPED.get("rsi") is SHIPPED.get("Relative strength index") is SHIPPED.get("RSI (relative strength index)")
    assert SHIPPED.get("rsi").slug == "rsi"


def test_a_workspaces_entry_replaces_the_shipped_one_however_it_was_saved(home, workspace):
    note(home, "glossary.md", "\ufeff## beta  \r\n\r\nMy own\r\nwords.\r\n")
    glossary = load_glossary(workspace.folders("knowledge"))
    assert glossary.get("Beta").text == "My own words."
    assert len(glossary.entries) == len(SHIPPED.entries)


def test_a_note_that_is_not_utf8_is_named(home, cli):
    note(home, "old.md", "")
    (home / "knowledge/old.md").write_bytes(b"## Caf\xe9")
    outcome = cli("explain", "beta")
    assert (outcome.status, "old.md" in outcome.err) == (2, True)


@pytest.mark.parametrize(
    ("question", "term"),
    [
        ("beta", "Beta"),
        ("p/e", "P/E ratio"),
        ("what's a 10k?", "Form 10-K"),
        ("forward PE", "Forward P/E"),
        ("market capitalization", "Market capitalisation"),
        ("whats divident yeild", "Dividend yield"),
        ("what does it say when the P/E is negative or missing", "P/E ratio"),
        ("what about the 200-day line", "Moving average"),
        ("volatilty", "Volatility"),
        ("what does the fund charge me each year", "Expense ratio"),
    ],
)
def test_with_no_model_it_searches_by_words(cli, question, term):
    assert terms(cli, question)[0].startswith(term)


@pytest.mark.parametrize(
    "question", ["how do I bake bread", "what is the volume of a sphere", "a field", "", '" OR * NEAR(', "?"]
)
def test_a_question_on_another_subject_gets_nothing(cli, question):
    assert terms(cli, question) == []


@pytest.mark.slow
def test_words_alone_answer_most_beginners_questions(home):
    questions = read(OWN / "questions.jsonl")
    found, left_alone = score(questions, answers(home, "[agent]\nprovider = off", questions))
    assert sum(found) >= 0.85 * len(found)
    assert sum(left_alone) >= 0.9 * len(left_alone)


def test_the_terminal_shows_the_entry_or_says_that_none_fits(cli):
    assert cli("explain", "golden", "cross").out.startswith("Golden cross\n  A golden cross is")
    nothing = cli("explain", "zebra")
    assert (nothing.out, "Nothing in the glossary" in nothing.err) == ("", True)


def test_every_markdown_file_in_knowledge_is_searched(home, cli):
    note(home, "mine/house-rules.md", "Never chase a meme squeeze.\n\n## Quokka rule\n\nWait a week before selling.\n")
    assert terms(cli, "quokka rule")[0] == "Quokka rule"
    assert terms(cli, "chase a meme")[0] == "House rules"


def test_meaning_finds_what_words_cannot(home, cli, ollama):
    note(home, "mine.md", "## Quokka rule\n\nWait a week.\n")
    ollama.embed = lambda text: [1.0, 0.0] if "Quokka" in text or "patience" in text else [0.0, 1.0]
    assert terms(cli, "patience") == ["Quokka rule"]


@pytest.mark.slow
def test_only_changed_text_or_a_changed_model_is_embedded_again(home, cli, ollama):
    def embedded():
        ollama.embedded.clear()
        terms(cli, "beta")
        return ollama.embedded[1:]

    everything = len(embedded())
    assert everything > len(SHIPPED.entries)
    assert embedded() == []
    note(home, "mine.md", "## Quokka\n\nA marsupial.\n")
    assert embedded() == ["search_document: Quokka: A marsupial."]
    ollama.models.add("other:latest")
    (home / "config.ini").write_text("[rag]\nembedding_model = other\n")
    assert len(embedded()) == everything + 1


@pytest.mark.parametrize("trouble", [{"fault": 500}, {"models": set()}, {"embed": lambda text: []}, {"fault": "hang"}])
def test_a_model_that_fails_leaves_the_search_by_words(home, cli, ollama, trouble):
    (home / "config.ini").write_text("[agent]\ntimeout_seconds = 0.2\n")
    vars(ollama).update(trouble)
    assert terms(cli, "what is a drawdown")[0].startswith("Drawdown")


@pytest.mark.slow
def test_numpy_and_chroma_give_the_same_answers_as_notes_come_and_go(home, cli, ollama):
    questions = ["price swings from day to day", "yearly fee of a fund", "quokka marsupial", "how to bake bread"]
    for text in ("## Quokka\n\nA marsupial.\n", ""):
        note(home, "mine.md", text)
        answers = []
        for backend in ("numpy", "chroma"):
            (home / "config.ini").write_text(f"[rag]\nbackend = {backend}\n")
            answers.append([terms(cli, question) for question in questions])
        assert answers[0] == answers[1]
        assert (answers[0][2] == ["Quokka"]) == bool(text)
    assert (home / "data/chroma").is_dir()
