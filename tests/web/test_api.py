"""The API: the MCP server's tools and `ask`, over HTTP."""

import json

import pytest

from tests.web.conftest import ORIGIN, TOKEN
from tickerbrief.operations.registry import all_operations

pytestmark = pytest.mark.usefixtures("sample")


@pytest.fixture
def call(stranger):
    def post(name, /, headers=None, **arguments):
        return stranger.post(
            f"/api/{name}",
            content=json.dumps(arguments),
            headers={"Authorization": f"Bearer {TOKEN}", "Content-Type": "application/json", **(headers or {})},
        )

    return post


def test_it_has_each_tool_and_ask(client):
    paths = client.get("/api/openapi.json").json()["paths"]
    tools = {name for name, operation in all_operations().items() if operation.tool}
    assert {path.removeprefix("/api/") for path in paths if "post" in paths[path]} == {*tools, "ask"}


def test_results_are_those_of_the_tools(call, home):
    assert call("get_stock_snapshot", ticker="acme").json()["facts"]["close"]["value"] == pytest.approx(84.12)
    call("ask", question="How is ZORB doing?", thread="t")
    assert "P/E: 44.0" in call("ask", question="And its P/E?", thread="t").json()["answer"]
    (home / "broker.csv").write_text("Date,Action,Symbol,Quantity,Price\n2026-03-03,Buy,ZORB,2,200\n")
    assert call("book_import", file="broker.csv").status_code == 200
    assert "ZORB" in call("book_export").json()["result"]


@pytest.mark.parametrize(
    ("name", "arguments", "status", "said"),
    [
        ("get_stock_snapshot", {}, 422, "ticker: Field required"),
        ("get_stock_snapshot", {"ticker": "NOSUCH"}, 400, "no listing NOSUCH"),
        ("book_import", {"file": "../outside.csv"}, 400, "inside the workspace"),
        ("book_import", {"file": "a.csv", "any_path": True}, 422, "any_path"),
        ("research", {"ticker": "ACME", "save_plan": "plan.yaml"}, 422, "save_plan"),
        ("book_import", {"file": "\0"}, 422, "not text"),
        ("ask", {"question": "What is RSI?", "thread": "\ud800"}, 422, "not text"),
        ("scan", {}, 404, "Not Found"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, name, arguments, status, said):
    reply = call(name, **arguments)
    assert (reply.status_code, said in reply.json()["detail"]) == (status, True)


def test_long_work_can_be_asked_for_later_and_a_key_makes_it_happen_once(call, client):
    headers = {"Prefer": "respond-async", "Idempotency-Key": "one"}
    first, second = (call("book_cash", headers, kind="deposit", amount=100) for _ in "12")
    assert (first.status_code, first.json()["id"]) == (202, second.json()["id"])
    client.app.state.jobs.find(first.json()["id"]).wait(30)
    assert client.get(first.headers["location"]).status_code == 200
    assert call("book_show").json()["cash"] == 100


@pytest.mark.slow
def test_schemathesis_finds_no_server_error(client):
    import schemathesis
    from hypothesis import HealthCheck, given, settings

    client.submit("/scan")
    schema = schemathesis.openapi.from_dict(client.get("/api/openapi.json").json())
    for found in schema.get_all_operations():
        for mode in schemathesis.GenerationMode:

            @given(found.ok().as_strategy(generation_mode=mode))
            @settings(max_examples=12, suppress_health_check=list(HealthCheck))
            def holds(case):
                reply = client.request(case.method, ORIGIN + case.formatted_path, **_sent(case))
                assert reply.status_code < 500, reply.text

            holds()


def _sent(case):
    return {"json": case.body} if isinstance(case.body, dict | list | str | int | float) else {}
