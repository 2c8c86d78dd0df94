import base64
import string
from urllib.parse import quote

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from tests.fakes._server import serve
from tests.fakes.mail import running
from tickerbrief.delivery.outbox import try_targets
from tickerbrief.workspace.home import open_workspace

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data is deprecated")

PIECES = [*string.punctuation, *"aZ4 é€", "%41", "%40", "%25", "%ff", " #", "${HOME}", "${x}", "\\n", " a://"]
PASSWORDS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join)
reusing_the_server = settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)


def sent(home, url, env_file=""):
    (home / ".env").write_text(env_file, encoding="utf-8")
    (home / "config.ini").write_text(f"[notify]\nmail = {url}\n", encoding="utf-8")
    with open_workspace(home) as workspace:
        (delivery,) = try_targets(workspace, ["mail"])
    return delivery.sent


def with_login(mail, login="me:${PW}"):
    return mail.url.replace("://", f"://{login}@")


@reusing_the_server
@given(PASSWORDS, st.sampled_from(["as typed", "encoded"]))
@example("p%41ss", "as typed")
@example("a:b?c@d/e#f", "as typed")
@example(" spaced ", "as typed")
def test_any_password_from_the_environment_logs_in_and_sends_once(home, mail, monkeypatch, password, form):
    mail.password, before = password, len(mail.messages)
    monkeypatch.setenv("PW", password if form == "as typed" else quote(password, safe=""))
    assert sent(home, with_login(mail))
    assert len(mail.messages) == before + 1


@reusing_the_server
@given(PASSWORDS, st.sampled_from(["PW={}", "export PW='{}'", 'PW="{}"']))
@example('"open', "PW={}")
@example("a #b", "PW={}")
@example("pa$$${word}", "export PW='{}'")
def test_any_password_in_the_env_file_logs_in_and_spoils_no_other_line(home, mail, password, line):
    mail.password = password
    env_file = f'{line.format(password)}\nUSER_NAME="me@example.com"\n'
    assert sent(home, with_login(mail, "${USER_NAME}:${PW}"), env_file)
    assert mail.logins[-1] == ("me@example.com", password)


@reusing_the_server
@given(PASSWORDS, st.booleans())
def test_a_password_in_the_query_logs_in(home, mail, monkeypatch, password, encoded):
    mail.password = password
    monkeypatch.setenv("PW", quote(password, safe="") if encoded else password)
    assert sent(home, mail.url + "&pass=${PW}&user=me")


@pytest.mark.parametrize(("typed", "password"), [("p%41ss", "p%41ss"), ("p%40ss", "p@ss"), ("a:b # mine", "a:b")])
def test_the_likelier_reading_needs_no_failed_login(home, mail, typed, password):
    mail.password = password
    assert sent(home, with_login(mail), f"PW={typed}")
    assert mail.logins == [("me", password)]


def test_a_needlessly_encoded_password_still_logs_in_and_a_wrong_one_does_not(home, mail):
    mail.password = "pAss"
    assert [sent(home, with_login(mail), f"PW={typed}") for typed in ("p%41ss", "p%42ss", "päss")] == [
        True,
        False,
        False,
    ]


def test_a_message_that_is_refused_after_the_login_is_not_tried_with_another_reading(home, mail):
    mail.password, mail.down = "p%41ss", True
    assert not sent(home, with_login(mail), "PW=p%41ss")
    assert len(mail.logins) == 1


def test_a_variable_may_still_be_a_whole_url_or_a_whole_login(home, mail):
    mail.password = "p@ss"
    assert sent(home, "${URL}", f"PW=p%40ss\nURL={with_login(mail)}")
    assert sent(home, with_login(mail, "${LOGIN}"), "LOGIN=me:p%40ss")


def test_a_password_that_is_not_ascii_logs_in_where_only_auth_login_is_offered(home):
    with running(auth_exclude_mechanism=["PLAIN"]) as mail:
        mail.password = "Grüße£1"
        assert sent(home, with_login(mail), "PW=Grüße£1")
        assert [message["Subject"] for message in mail.messages] == ["tickerbrief: a test"]


@pytest.mark.parametrize("password", ["a:%41?", "a:A?"])
def test_a_push_services_password_works_in_the_same_way(home, password):
    wanted = "Basic " + base64.b64encode(f"me:{password}".encode()).decode()
    with serve(lambda request: (200 if request.headers["Authorization"] == wanted else 401, {})) as url:
        assert sent(home, url.replace("http://", "json://me:${PW}@"), "PW=a:%41?")
