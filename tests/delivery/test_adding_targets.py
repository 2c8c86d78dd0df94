import os
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tickerbrief.bundled import BUNDLED
from tickerbrief.delivery.target_urls import check_safe_url, email_url, new_ntfy_url
from tickerbrief.delivery.targets import open_target
from tickerbrief.domain.errors import InputError
from tickerbrief.operations.setup import set_filings
from tickerbrief.operations.targets import add_target
from tickerbrief.services.bundle import Services
from tickerbrief.workspace.config_editing import with_setting
from tickerbrief.workspace.environment import read_environment


def test_the_url_goes_in_env_and_the_label_in_config_with_its_comments(cli, home, push):
    added = cli("notify", "add", "Phone", push.url)
    assert (added.status, "secret-path" in added.out + added.err) == (0, False)
    assert (home / ".env").read_text() == f"NOTIFY_PHONE={push.url}\n"
    assert os.name == "nt" or (home / ".env").stat().st_mode & 0o077 == 0
    shipped = (BUNDLED / "config.ini").read_text()
    assert (home / "config.ini").read_text() == shipped.replace("gmail.com\n", "gmail.com\nphone = ${NOTIFY_PHONE}\n")
    assert (cli("notify", "test").status, len(push.messages)) == (0, 1)
    assert "already a target" in cli("notify", "add", "phone", push.url).err
    assert cli("notify", "remove", "phone").status == 0
    assert ((home / ".env").read_text(), (home / "config.ini").read_text()) == ("", shipped)


def test_a_label_reaches_no_variable_that_is_already_there(cli, home, push, monkeypatch):
    monkeypatch.setenv("NOTIFY_PHONE", "theirs")
    (home / ".env").write_text("# mine\nNOTIFY_PHONE_2=kept")
    cli("notify", "add", "phone", push.url)
    assert (home / ".env").read_text() == f"# mine\nNOTIFY_PHONE_2=kept\nNOTIFY_PHONE_3={push.url}\n"
    assert cli("notify", "test").status == 0


def test_a_readers_own_variable_stays_theirs(cli, home, push):
    (home / ".env").write_text(env := f"HOOK={push.url}\n")
    cli("notify", "add", "hook", "${HOOK}")
    assert cli("notify", "test").status == 0
    cli("notify", "remove", "hook")
    assert (home / ".env").read_text() == env


def test_a_target_that_a_list_names_is_not_removed(cli, home, push):
    cli("notify", "add", "phone", push.url)
    (home / "watchlists/core.yaml").write_text("notify: [phone]\ntickers: [A]")
    assert "The list core names 'phone'" in cli("notify", "remove", "phone").err
    assert cli("notify", "test").status == 0


@pytest.mark.parametrize(
    "url",
    [
        "json://127.0.0.1/zz${HOME}",
        "${zzHOME}",
        "json://127.0.0.1/zz\nTICKERBRIEF_TOKEN=a",
        "json://127.0.0.1/zz,dbus://",
        "json://127.0.0.1/zz?method=DELETE",
        "macosx://zz",
        "syslog://zz",
        "tgram://1:zz/2?template=notes.txt",
        "slack://a/b/zz?to=x;Template=notes.txt",
        "https://discord.com/api/webhooks/1/zz?%74emplate=notes.txt",
        "mailto://a:zz@example.com?to=a@example.com&pgpprv=notes.txt",
        "ntfy://127.0.0.1/zz#?attach=notes.txt",
        "https://example.com/zz",
    ],
)
def test_a_url_that_could_do_more_than_send_is_refused_and_not_repeated(workspace, url):
    with pytest.raises(InputError) as refused:
        add_target(Services(workspace), "phone", url)
    assert "zz" not in str(refused.value)
    assert not {".env", "config.ini"} & {path.name for path in workspace.home.iterdir()}


@pytest.mark.parametrize(
    "url",
    [new_ntfy_url(), "tgram://1:a/2?topic=3", "https://hooks.slack.com/services/T1/B1/c1"],
    ids=["ntfy", "telegram", "slack"],
)
def test_the_usual_urls_are_allowed(url):
    check_safe_url(url)


@given(st.text(st.sampled_from([*"a4 1%$#{}@:/?&;=+'\"\\,\n", "é"]), max_size=12))
def test_any_password_reaches_the_mail_server_as_typed(middle):
    url = email_url("o.a+b@example.com", f"<{middle}>", "smtp.example.com:465")
    check_safe_url(url)
    mail = open_target("${URL}", read_environment(f"URL={url}\n")[0]).plugin
    assert (mail.user, mail.password) == ("o.a+b@example.com", f"<{middle}>")
    assert (mail.smtp_host, mail.port, mail.secure_mode) == ("smtp.example.com", 465, "ssl")
    assert [address for _, address in mail.targets] == ["o.a+b@example.com"]


@given(st.text("a1._+-'", min_size=1, max_size=5))
def test_an_address_is_mailed_as_typed_or_refused(name):
    with suppress(InputError):
        mail = open_target(email_url(f"{name}@example.com", "x"), {}).plugin
        assert [address for _, address in mail.targets] == [f"{name}@example.com"]


def test_a_big_providers_server_need_not_be_given():
    mail = open_target(email_url("you@gmail.com", "abcd efgh"), {}).plugin
    assert (mail.smtp_host, mail.port, mail.secure_mode) == ("smtp.gmail.com", 587, "starttls")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "[edgar]\nuser_agent = N\n"),
        ("[jev]\nmode = off", "[jev]\nmode = off\n\n[edgar]\nuser_agent = N\n"),
        ("[ Edgar ]\n  User-Agent: Old  ; mine\n", "[ Edgar ]\nuser_agent = N  ; mine\n"),
        ("[edgar]\n; user_agent = X\n\n[jev]\n", "[edgar]\n; user_agent = X\nuser_agent = N\n\n[jev]\n"),
    ],
)
def test_a_setting_is_saved_where_it_belongs(before, after):
    assert with_setting(before, "edgar", "user_agent", "N") == after


@pytest.mark.parametrize("value", ["a\n[report]\nfolder = x", "a ; b", "${HOME}", "a\rb"])
def test_a_value_brings_no_line_comment_or_variable(value):
    with pytest.raises(InputError):
        with_setting("", "edgar", "user_agent", value)


def test_filings_are_switched_on_and_off(workspace):
    services, config = Services(workspace), workspace.home / "config.ini"
    with pytest.raises(InputError, match="email address"):
        set_filings(services, "A Reader")
    assert set_filings(services, "Zoë O'Reader <z@example.com>")
    assert "\nuser_agent = Zoë O'Reader <z@example.com>\n" in config.read_text()
    assert not set_filings(services, "")
    assert config.read_text() == (BUNDLED / "config.ini").read_text()
