import threading
from dataclasses import replace
from datetime import date, timedelta

import pytest

from tests.fakes._server import serve
from tickerbrief.delivery.outbox import Delivery, enqueue, enqueue_notice, flush, waiting
from tickerbrief.domain.digest import Digest, Signal, TickerReport
from tickerbrief.domain.runs import RunInfo
from tickerbrief.domain.settings import Settings
from tickerbrief.domain.watchlist import Watchlist
from tickerbrief.render.messages import digest_message
from tickerbrief.store.database import transaction
from tickerbrief.store.runs import new_run_id, save_run
from tickerbrief.workspace.home import open_workspace

CORE = Watchlist("core", "Core", ())


@pytest.fixture
def desk(workspace, push, mail):
    configured = replace(workspace, settings=Settings(notify={"phone": push.url, "mail": mail.url}))
    yield configured
    configured.close()


def issue(workspace, day, *symbols, watchlist=CORE, update=()):
    """Saves and queues a digest in which each symbol needs a look."""
    now, session = workspace.clock(), date(2026, 2, day)
    run = new_run_id(now)
    tickers = tuple(
        TickerReport(
            symbol, symbol, "ok", session, signals=(Signal("rule", f"{symbol} met its rule", session, symbol),)
        )
        for symbol in symbols
    )
    digest = Digest(run, watchlist.id, session, symbols, tickers, (), "Core", now, "Look: " + " ".join(symbols), "All.")
    with transaction(workspace.db):
        save_run(workspace.db, RunInfo(run, "scan", watchlist.id, now, "1", session), {}, digest)
        enqueue(workspace, watchlist, run, update=update)


def later(workspace, **span):
    moved = replace(workspace, clock=lambda: workspace.clock() + timedelta(**span))
    moved.__dict__["db"] = workspace.db
    return moved


def test_email_gets_html_and_a_push_gets_text_each_once(desk, push, mail):
    issue(desk, 26, "ACME")
    assert set(flush(desk, digest_message)) == {Delivery("phone", True), Delivery("mail", True)}
    assert flush(desk, digest_message) == []
    assert [message["title"] for message in push.messages] == [message["Subject"] for message in mail.messages]
    assert "ACME met its rule" in push.messages[0]["message"]
    assert "<" not in push.messages[0]["message"]
    assert "<table" in mail.html()


def test_a_list_sends_only_to_its_own_targets(desk):
    issue(desk, 26, "ACME", watchlist=replace(CORE, notify=("phone",)))
    issue(desk, 26, "BOLT", watchlist=replace(CORE, id="silent", notify=()))
    assert flush(desk, digest_message) == [Delivery("phone", True)]


def test_rows_are_not_queued_unless_their_transaction_commits(desk):
    with pytest.raises(OSError, match="full"), transaction(desk.db):
        issue(desk, 26, "ACME")
        raise OSError("full")
    assert waiting(desk) == []


def test_a_failed_target_gets_its_digests_merged_and_the_other_is_not_sent_them_again(desk, push, mail):
    push.status = 500
    issue(desk, 25, "ACME")
    assert Delivery("phone", False, "JSON answered with HTTP 500.") in flush(desk, digest_message)
    push.status = 200
    issue(desk, 26, "BOLT")
    flush(desk, digest_message, respect_backoff=True)
    (merged,) = push.messages
    assert "ACME met its rule" in merged["message"]
    assert "BOLT met its rule" in merged["message"]
    assert [message["Subject"] for message in mail.messages] == ["Look: ACME", "Look: BOLT"]
    assert waiting(desk) == []


def test_an_owed_update_does_not_repeat_the_digest_that_it_updates(desk, push):
    issue(desk, 25, "ACME")
    flush(desk, digest_message)
    issue(desk, 25, "ACME", "BOLT", update=["BOLT"])
    issue(desk, 26, "COGS")
    flush(desk, digest_message)
    assert [f"{symbol} met" in push.messages[1]["message"] for symbol in ("ACME", "BOLT", "COGS")] == [
        False,
        True,
        True,
    ]


def test_an_update_to_an_unsent_digest_goes_as_one_whole_digest(desk, push):
    issue(desk, 25, "ACME")
    issue(desk, 25, "ACME", "BOLT", update=["BOLT"])
    flush(desk, digest_message)
    assert [message["title"] for message in push.messages] == ["Look: ACME BOLT"]


def test_the_daemon_backs_off_to_an_hour_and_a_scan_does_not_wait(desk, push):
    push.status = 503
    enqueue_notice(desk, "key", "Title", "Body", ["phone"])
    tried = [
        minute for minute in range(180) if flush(later(desk, minutes=minute), digest_message, respect_backoff=True)
    ]
    assert tried == [0, 1, 3, 8, 23, 53, 113, 173]
    push.status = 200
    assert flush(desk, digest_message) == [Delivery("phone", True)]


def test_a_notice_is_sent_once_for_its_key_and_stays_text(desk, push, mail):
    for _ in range(2):
        enqueue_notice(desk, "key", "AT&T\nfailed", "P/E <b>10</b>")
        flush(desk, digest_message)
    assert [(message["title"], message["message"]) for message in push.messages] == [("AT&T failed", "P/E <b>10</b>")]
    assert [message.get_content_type() for message in mail.messages] == ["text/plain"]


def test_a_lists_name_pings_and_links_nothing_in_word_of_its_trouble(desk, push):
    enqueue_notice(desk, "key", "The scan of @everyone failed", "'[a](https://b.example)'", ["phone"], watchlist="core")
    flush(desk, digest_message)
    told = push.messages[0]["title"] + push.messages[0]["message"]
    assert "everyone failed" in told
    assert [mark for mark in ("@everyone", "](", "https://") if mark in told] == []


def test_a_long_notice_is_cut_between_lines(desk, push):
    enqueue_notice(desk, "key", "Title", "A whole line.\n" * 500, ["phone"])
    flush(desk, digest_message)
    assert len(push.messages[0]["message"]) <= 3_500
    assert push.messages[0]["message"].endswith("A whole line.…")


def test_a_failure_notice_is_dropped_when_a_digest_overtakes_it(desk, push):
    enqueue_notice(desk, "failed", "The scan failed", "No network.", watchlist="core")
    issue(desk, 26, "ACME")
    flush(desk, digest_message)
    assert [message["title"] for message in push.messages] == ["Look: ACME"]


def test_a_bad_target_fails_alone_and_no_secret_is_kept_or_told(home, push, caplog):
    push.status = 403
    (home / ".env").write_text("PUSH=" + push.url + "\nBAD=nosuch://secret-token")
    (home / "config.ini").write_text("[notify]\na = ${UNSET}\nb = ${BAD}\nc = tgram://secret-token\nd = ${PUSH}\n")
    with open_workspace(home) as workspace:
        enqueue_notice(workspace, "key", "Title", "Body")
        reasons = {delivery.target: delivery.reason for delivery in flush(workspace, digest_message)}
    assert reasons["a"].startswith("${UNSET} is not set.")
    assert reasons["b"].startswith("${BAD} is not a URL that Apprise can use.")
    assert reasons["c"].startswith("Its value is not a URL")
    assert reasons["d"].startswith("JSON answered with HTTP 403.")
    logged = [record.getMessage() for record in caplog.records if record.name.startswith("tickerbrief")]
    assert len(logged) == 4
    assert "secret" not in str(logged)
    assert not [path for path in (home / "data").rglob("*") if path.is_file() and b"secret-" in path.read_bytes()]


@pytest.mark.parametrize("renamed", ["mobile = {url}", "mobile = ${{PUSH}}", "a = {url}/other\nmobile = {url}"])
def test_a_renamed_target_gets_its_waiting_digest_and_nothing_twice(home, push, cli, renamed):
    (home / ".env").write_text(f"PUSH={push.url}")
    (home / "config.ini").write_text(f"[notify]\nphone = {push.url}")
    with open_workspace(home) as workspace:
        enqueue_notice(workspace, "key", "Told before", "Body")
        flush(workspace, digest_message)
        issue(workspace, 26, "ACME")
    (home / "config.ini").write_text("[notify]\n" + renamed.format(url=push.url))
    with open_workspace(home) as workspace:
        enqueue_notice(workspace, "key", "Told before", "Body", ["mobile"])
        assert flush(workspace, digest_message) == [Delivery("mobile", True)]
    assert [message["title"] for message in push.messages] == ["Told before", "Look: ACME"]


def test_what_waits_for_a_target_that_is_gone_shows_in_status_and_goes_to_no_other(home, push, mail, cli):
    (home / "watchlists/core.yaml").write_text("[ACME]")
    (home / "config.ini").write_text(f"[notify]\nphone = {push.url}")
    with open_workspace(home) as workspace:
        issue(workspace, 26, "ACME")
    (home / "config.ini").write_text(f"[notify]\nmail = {mail.url}")
    assert (cli("daemon", "--once").status, mail.messages) == (0, [])
    (row,) = cli("status", "--json").json["waiting"]
    assert (row["target"], row["what"], "no longer under [notify]" in row["reason"]) == (
        "phone",
        "1 digest of core",
        True,
    )
    (home / "config.ini").write_text(f"[notify]\nback = {push.url}")
    cli("daemon", "--once")
    assert (len(push.messages), cli("status", "--json").json["waiting"]) == (1, [])


def test_targets_are_sent_to_at_the_same_time(workspace):
    both = threading.Barrier(2, timeout=3)
    with serve(lambda request: (200, both.wait())) as url:
        urls = dict.fromkeys("ab", url.replace("http", "json"))
        desk = replace(workspace, settings=Settings(notify=urls))
        enqueue_notice(desk, "key", "Title", "Body")
        assert [delivery.sent for delivery in flush(desk, digest_message)] == [True, True]


def test_two_senders_at_once_send_a_message_once(desk, push):
    enqueue_notice(desk, "key", "Title", "Body", ["phone"])
    threads = [threading.Thread(target=flush, args=[replace(desk), digest_message]) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(push.messages) == 1


def test_notify_test_tries_each_target_and_queues_nothing(cli, home, push, mail):
    mail.down = True
    (home / "config.ini").write_text(f"[notify]\nphone = {push.url}\nmail = {mail.url}\n")
    outcome = cli("notify", "test")
    assert outcome.status == 3
    assert [line.split(".")[0] for line in outcome.out.splitlines()] == ["phone: sent", "mail: not sent"]
    assert cli("notify", "test", "Phone").status == 0
    assert "Did you mean 'phone'?" in cli("notify", "test", "fone").err
    assert len(push.messages) == 2
    assert not (home / "data").exists()
