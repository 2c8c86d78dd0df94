import subprocess
import sys

import pytest
import requests

from tickerbrief.delivery.targets import USUAL_PLUGINS, open_target
from tickerbrief.domain.errors import InputError

TELEGRAM = "tgram://123456789:abcdefg_hijklmnop/100"
SAMPLES = {
    "mailto": "me:p%40ss@example.com?to=you@example.com",
    "ntfy": "push.example/topic?priority=high",
    "json": "hooks.example/a?+X-Key=1",
    "gotify": "push.example/token",
    "pover": "user@token?sound=bike",
    "tgram": TELEGRAM.partition("://")[2],
    "discord": "1234/token",
    "slack": "T1JJ3T3L2/A1BRTD4JD/TIiajkdnlazkcOXrIdevi7FQ/#general",
}


@pytest.mark.parametrize("scheme", USUAL_PLUGINS)
def test_a_plugin_imported_alone_reads_its_url_as_apprise_would(scheme):
    from apprise import Apprise

    url = f"{scheme}://{SAMPLES[scheme.removesuffix('s')]}"
    assert open_target(url, {}).plugin.url() == Apprise.instantiate(url).url()


@pytest.mark.parametrize(
    ("setting", "said"), [("ntfy://topic, mailtos://me:pw@example.com", "two URLs"), ("$PUSH_URL", "needs braces")]
)
def test_a_mistyped_target_is_refused_with_its_cause(setting, said):
    with pytest.raises(InputError, match=said):
        open_target(setting, {})


@pytest.mark.slow
def test_sending_to_a_usual_service_leaves_the_other_plugins_unloaded(push):
    code = (
        "import sys; from tickerbrief.delivery import outbox, targets; assert 'apprise' not in sys.modules;"
        f"assert not targets.open_target({push.url!r}, {{}}).send('Title', 'Body', html=False, timeout=30);"
        "assert 'apprise.plugins.twilio' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
    assert len(push.messages) == 1


@pytest.mark.parametrize(
    ("url", "takes_html", "limit"),
    [
        ("mailtos://me:pw@example.com", True, 3_500),
        ("mailtos://me:pw@example.com?format=text", False, 3_500),
        ("sendgrid://key:me@example.com", True, 3_500),
        ("pover://user@token", False, 1_024),
        ("https://discord.com/api/webhooks/1234/token", False, 2_000),
        (TELEGRAM, False, 3_500),
    ],
)
def test_each_service_gets_the_form_that_suits_it(url, takes_html, limit):
    target = open_target(url, {})
    assert (target.takes_html, target.limit) == (takes_html, limit)


@pytest.mark.parametrize("option", ["", "&overflow=split", "&overflow=truncate"])
def test_an_email_over_apprises_limit_arrives_whole(mail, option):
    page = "<p>" + "A long line − of text. " * 3_000 + "The end.</p>"
    assert open_target(mail.url + option, {}).send("Title", page, html=True, timeout=30) == ""
    assert len(mail.messages) == 1
    assert mail.html().strip() == page


def test_telegram_gets_one_message_with_nothing_for_it_to_parse(push, monkeypatch):
    send = requests.Session.request  # Telegram's host is not a setting, so its requests are readdressed
    monkeypatch.setattr(
        requests.Session,
        "request",
        lambda session, method, url, **more: send(session, method, f"http://{push.address}", **more),
    )
    target = open_target(TELEGRAM, {})
    assert target.send("AT&T <b>", "P/E <10 *unclosed_", html=False, timeout=30) == ""
    (message,) = push.messages
    assert message["parse_mode"] == "HTML"
    assert message["text"].split() == ["<b>AT&amp;T", "&lt;b&gt;</b>", "P/E", "&lt;10", "*unclosed_"]
    push.status = 400
    assert target.send("Title", "Body", html=False, timeout=30).startswith("Telegram answered with HTTP 400.")
