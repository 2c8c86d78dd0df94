"""The live pages, over the sample market."""

import re
import threading

import pytest

pytestmark = pytest.mark.usefixtures("sample")


def test_a_wrong_figure_in_pasted_prose_is_marked(client):
    page = client.submit("/check", text="ACME closed at $1.23.", ticker="ACME")
    assert page.status_code == 200
    assert "1 contradicted" in page.text


def test_a_refused_form_names_the_cause_and_keeps_what_was_typed(client):
    page = client.submit("/check", text="Some <b>prose</b>", ticker="ACME", as_of="soon")
    assert page.status_code == 400
    assert "as_of: Input should be a valid date" in page.text
    assert "Some &lt;b&gt;prose&lt;/b&gt;</textarea>" in page.text


def test_an_answer_shows_how_it_was_made_and_its_thread_is_kept_until_forgotten(client):
    page = client.submit("/ask", thread="t", question="What is the stance on ACME?")
    assert all(said in page.text for said in ("closed at $84.12", "get stock snapshot ACME", "(simulated), momentum"))
    again = client.submit("/ask", thread="t", question="What does its beta mean?")
    assert ("ACME · cached" in again.text, "<dt>Glossary</dt><dd>Beta" in again.text) == (True, True)
    assert "What is the stance on ACME?" in client.get("/ask").text
    client.post("/ask/forget", data={"thread": "t"})
    assert "What is the stance on ACME?" not in client.get("/ask").text


def test_what_a_model_says_wrongly_is_counted_and_not_shown(client, home, ollama):
    (home / "config.ini").write_text("[scan]\nsource = sample\n")
    ollama.say("Its P/E is 31. Acme closed at $987.65. <script>alert(1)</script>")
    page = client.submit("/ask", question="What is ACME's P/E?").text
    assert ("Its P/E is 31." in page, "987" in page, "alert(1)" in page) == (True, False, False)
    assert "2 sentences of the model" in page


def test_scan_now_fills_today_and_the_digest_gains_the_apps_links(client):
    today = client.submit("/scan").text
    assert all(said in today for said in ("ACME −7.8%", "No message is waiting", "Not scheduled"))
    assert all(headline in today for headline in ("misses quarterly profit estimates", "lowers full-year outlook"))
    digest = client.get("/core/2026-03-31.html").text
    assert ('href="/ask"' in digest, "<script>" in digest, "/_scripts/served.js" in digest) == (True, False, True)


def test_a_second_click_records_nothing_twice_and_an_entry_can_be_corrected(client, cli):
    trade = {"side": "buy", "symbol": "ACME", "quantity": "10", "price": "85"}
    for once in ("a", "a", "b"):
        assert client.submit("/book/ledger?enter=trade", once=once, **trade).status_code == 200
    client.submit("/book/entry?number=1", quantity="12", price="85", on="2026-04-01")
    assert [each["quantity"] for each in cli("book", "show", "--json").json["positions"]] == [22]


def test_research_runs_again_from_an_edited_plan_and_a_bad_plan_names_its_line(client):
    page = client.submit("/research", ticker="ACME", window="1m", committee="true").text
    assert ("1m window" in page, "The value member" in page) == (True, True)
    plan = client.get(re.search(r'href="(/research/plan[^"]+)"', page)[1]).text
    assert 'data-node="conviction"' in plan
    assert (
        "RSI, 1y range" in client.submit("/research/plan", ticker="ACME", plan="nodes:\n  mine: {range: rsi_14}").text
    )
    bad = client.submit("/research/plan", ticker="ACME", plan="nodes:\n  mine: {range: nothing}", draw="true")
    assert (bad.status_code, "Line 2" in bad.text, "{range: nothing}</textarea>" in bad.text) == (400, True, True)


@pytest.mark.slow
def test_every_other_page_shows_its_result(client):
    client.submit("/book/ledger?enter=trade", side="buy", symbol="ACME", quantity="10", price="90", on="2026-03-02")
    forms = {
        "is worth a closer look": ("/discover", {"sector": "industrials"}),
        "for holding": ("/backtest", {"symbol": "ACME", "strategy": "golden-cross", "years": "2"}),
        "equal weights": ("/weights", {"watchlist": "core", "method": "equal", "years": "2"}),
        "would change the book": ("/book/size", {"symbol": "BOLT", "amount": "500"}),
        "See all your decisions": ("/book/decide", {"action": "hold", "symbol": "ACME", "reason": "A small recall."}),
        "identical to the run": ("/runs/replay", {"run": "last"}),
    }
    for said, (path, fields) in forms.items():
        assert said in client.submit(path, **fields).text, path
    reports = {
        "/book": "Your book:",
        "/book/performance": "<svg",
        "/book/exposure": "By company",
        "/book/risk": "Sharpe ratio",
        "/book/decisions": "A small recall.",
        "/book/ledger": "at 90 USD",
        "/runs": "industrials",
        "/runs/compare?a=last&b=last": "Facts: the same",
    }
    for path, said in reports.items():
        assert said in client.ended(client.get(path)).text, path


def test_a_page_is_read_while_long_work_runs_and_the_work_shows_its_steps(client):
    started, finish = threading.Event(), threading.Event()

    def work(caller):
        caller.progress("Prices", 3, 8)
        started.set()
        finish.wait(30)

    job = client.app.state.jobs.start("scan", work, page="/")
    started.wait(30)
    assert "Prices: 3 of 8" in client.get("/").text
    assert client.post("/scan").url.params["job"] == job.id
    finish.set()
    job.wait(30)
    assert client.get("/progress", params={"job": job.id}).status_code == 204


def test_a_mistake_in_the_settings_is_shown_and_locks_nobody_out(client, home):
    (home / "config.ini").write_text("[scan]\nsorce = sample\n")
    page = client.get("/")
    assert (page.status_code, "sorce" in page.text) == (400, True)
