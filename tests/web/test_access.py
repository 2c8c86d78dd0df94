"""Only the owner gets in, and nothing that a page is given or shows can do harm."""

import os
import stat

import pytest

from tests.web.conftest import ORIGIN, TOKEN, Client
from tickerbrief.web.access import LARGEST_BODY, LARGEST_UPLOAD
from tickerbrief.web.app import create_app
from tickerbrief.web.tokens import MOST_WRONG, load_credentials

pytestmark = pytest.mark.usefixtures("sample")

BEARER = {"Authorization": f"Bearer {TOKEN}"}
MARKUP = '<img src=x onerror="alert(1)">{{ 7*7 }}'


def test_every_route_but_the_health_check_needs_the_token(stranger):
    assert stranger.get("/healthz").json() == {"status": "ok"}
    for path in ("/", "/book", "/index.html", "/_scripts/app.js", "/api/openapi.json", "/nowhere"):
        assert stranger.get(path).status_code == 401
    for path in ("/scan", "/api/book_show", "/lists/try"):
        assert stranger.post(path, headers={"Origin": ORIGIN}).status_code == 401
    assert stranger.post("/api/book_show", headers=BEARER).status_code == 200


def test_the_link_sets_a_cookie_that_scripts_cannot_read_and_that_is_not_the_token(stranger):
    reply = stranger.get("/signin", params={"token": TOKEN, "then": "//elsewhere.example"}, follow_redirects=False)
    cookie = reply.headers["set-cookie"]
    assert (reply.headers["location"], "HttpOnly" in cookie, "SameSite=lax" in cookie) == ("/", True, True)
    assert TOKEN not in cookie
    assert stranger.get("/lists").status_code == 200


def test_a_token_is_made_once_and_kept_from_other_users(workspace):
    first, second = load_credentials(workspace), load_credentials(workspace)
    assert (first == second, len(first.token) > 40) == (True, True)
    assert os.name == "nt" or stat.S_IMODE((workspace.data / "token").stat().st_mode) == 0o600


def test_guessing_is_cut_off_and_the_owner_stays_signed_in(client, stranger):
    statuses = [stranger.get("/", headers={"Authorization": "Bearer no"}).status_code for _ in range(MOST_WRONG + 1)]
    assert statuses == [401] * MOST_WRONG + [429]
    assert stranger.get("/signin", params={"token": TOKEN}).status_code == 429
    assert client.get("/lists").status_code == 200


def test_only_loopback_the_host_and_base_url_are_answered_to(stranger, home, workspace):
    def status(client, host):
        return client.get("/lists", headers=BEARER | {"Host": host}).status_code

    assert [status(stranger, host) for host in ("localhost:1", "[::1]", "other.example", "a@localhost")] == [
        200,
        200,
        400,
        400,
    ]
    assert status(Client(create_app(home, load_credentials(workspace), "nas.example")), "nas.example:8750") == 200
    with (home / "config.ini").open("a") as config:
        config.write("[report]\nbase_url = https://brief.example/\n")
    signed = stranger.get(f"/signin?token={TOKEN}", headers={"Host": "brief.example"}, follow_redirects=False)
    assert "Secure" in signed.headers["set-cookie"]


@pytest.mark.parametrize("origin", [None, "null", "http://other.example", "http://127.0.0.1:9"])
def test_a_change_from_another_site_is_refused(client, cli, origin):
    del client.headers["Origin"]
    headers = {"Origin": origin} if origin else {}
    assert (
        client.post("/book/ledger?enter=cash", data={"kind": "deposit", "amount": "5"}, headers=headers).status_code
        == 403
    )
    assert client.post("/api/book_cash", json={"kind": "deposit", "amount": 5}, headers=headers).status_code == 403
    assert cli("book", "log", "--json").json["entries"] == []


def test_large_bodies_are_refused_whether_or_not_their_length_is_declared(client):
    assert client.post("/api/check_claims", json={"text": "a" * LARGEST_BODY, "ticker": "ACME"}).status_code == 413
    chunks = iter([b"a" * LARGEST_BODY, b"a"])
    assert (
        client.post("/api/check_claims", content=chunks, headers={"Content-Type": "application/json"}).status_code
        == 413
    )
    assert client.post("/book/import", files={"file": ("big.csv", b"a" * LARGEST_UPLOAD)}).status_code == 413


def test_every_answer_carries_a_policy_that_allows_no_inline_script(client, stranger):
    for reply in (client.get("/lists"), client.get("/nowhere"), stranger.get("/")):
        assert "default-src 'none'; script-src 'self';" in reply.headers["content-security-policy"]


def test_no_path_leaves_the_report_folder(client, home):
    (home / "reports").mkdir()
    (home / "outside.json").write_text("zqoutside")
    (home / "reports/.hidden.json").write_text("zqoutside")
    (home / "reports/link.json").symlink_to(home / "outside.json")
    (home / "reports/inside.json").write_text("[]")
    assert client.get("/inside.json").text == "[]"
    for path in (
        "/%2e%2e/outside.json",
        "/..%2foutside.json",
        "/..%5coutside.json",
        "/link.json",
        "/.hidden.json",
        "/a%00.json",
    ):
        assert client.get(path).status_code == 404
    assert client.get(f"{ORIGIN}/{home}/outside.json").status_code == 404


def test_a_list_cannot_be_named_by_a_path(client, home):
    (home / "other.yaml").write_text("tickers: [ZORB]\n")
    assert client.post("/api/scan_watchlist", json={"watchlist": str(home / "other.yaml")}).status_code == 400
    assert client.submit("/lists/add", name="../other", tickers="ACME", **{"from": "lists"}).status_code == 400
    assert (home / "other.yaml").read_text() == "tickers: [ZORB]\n"


@pytest.mark.parametrize(
    "url", ["macosx://", "dbus://", "json://127.0.0.1/?template=config.ini", "json://127.0.0.1/${HOME}"]
)
def test_a_page_cannot_add_a_target_that_runs_a_program_or_reads_a_file(client, home, url):
    assert client.submit("/settings?step=target", step="target", kind="url", url=url).status_code == 400
    assert "notify" not in (home / "config.ini").read_text()


def test_a_setting_cannot_bring_a_line_of_its_own(client, home):
    contact = "A a@b.example\n[mcp_servers]\nx = echo a@b.example"
    assert client.submit("/settings?step=filings", step="filings", contact=contact).status_code == 400
    assert "mcp_servers" not in (home / "config.ini").read_text()


def test_no_secret_comes_back_to_a_page_or_goes_into_a_push(client, home, push):
    fields = {"step": "target", "kind": "url", "url": push.url, "password": "zqpassword", "topic": "zqtopic"}
    push.status = 500
    failed = client.submit("/settings?step=target", **fields)
    assert (failed.status_code, "Nothing was saved" in failed.text) == (424, True)
    push.status = 200
    pages = [failed, client.submit("/settings?step=target", **fields)]
    with (home / "config.ini").open("a") as config:
        config.write("[report]\nbase_url = https://brief.example\n")
    pages += [
        client.submit("/scan"),
        client.get("/start"),
        client.get("/runs/show?run=last"),
        client.get("/lists/list?name=core"),
    ]
    everything = " ".join(page.text for page in pages) + str(push.messages)
    assert [secret for secret in ("secret-path", "zqpassword", "zqtopic", TOKEN) if secret in everything] == []
    assert "https://brief.example/core/2026-03-31.html" in push.messages[-1]["message"]


def test_what_the_reader_types_stays_text(client, home):
    (home / "watchlists/core.yaml").write_text(f"name: '{MARKUP}'\ntickers:\n  - {{symbol: ACME, note: '{MARKUP}'}}\n")
    pages = [
        client.submit("/scan"),
        client.submit("/ask", question=MARKUP),
        client.get("/ask", params={"about": MARKUP}),
        client.post("/lists/try?kind=rules&name=core", data={"text": MARKUP}),
        *map(client.get, ("/lists", "/lists/list?name=core", "/lists/ticker?name=core&symbol=ACME", "/runs")),
    ]
    assert [str(page.url) for page in pages if "<img" in page.text or "&lt;" not in page.text] == []
