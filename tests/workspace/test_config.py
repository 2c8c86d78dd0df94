import re

import pytest

from tickerbrief.bundled import BUNDLED
from tickerbrief.domain.errors import InputError
from tickerbrief.domain.settings import Settings
from tickerbrief.workspace.config import fill_variables, read_settings


@pytest.fixture
def read(home):
    def read(text):
        (home / "config.ini").write_bytes(text.encode())
        return read_settings(home / "config.ini")

    return read


def test_no_file_and_the_shipped_file_both_give_the_defaults(home):
    assert read_settings(home / "config.ini") == read_settings(BUNDLED / "config.ini") == Settings()


def test_the_shipped_files_commented_lines_work_and_show_the_defaults(read):
    settings = read(re.sub(r"^; (\w+ =)", r"\1", (BUNDLED / "config.ini").read_text(), flags=re.MULTILINE))
    assert list(settings.notify) == ["phone", "pushover", "email"]
    assert settings.without_secrets() == Settings().without_secrets()


def test_it_takes_a_file_as_people_type_it(read):
    settings = read(
        '\ufeff[ Agent ]\r\nOllama-Model: "smol"  ; small\r\n    provider = OFF\r\ntimeout_seconds =\r\n'
        "[REPORT] # mine\r\npublic = Yes\r\n"
    )
    assert (settings.agent.ollama_model, settings.agent.provider, settings.report.public) == ("smol", "off", True)
    assert settings.agent.timeout_seconds == Settings().agent.timeout_seconds


def test_a_url_keeps_its_percent_hash_and_semicolon(read):
    url = "slack://a%40b:p;w@T1/B2/C3/#general?x=%(y)s"
    assert read(f"[notify]\nWork = {url}  # the team\n").notify == {"work": url}


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("\n[agnet]\n", 2, "Did you mean 'agent'?"),
        ("[cache]\n\nfreshness_hour = 2\n", 3, "Did you mean 'freshness_hours'?"),
        ("[cache]\ntop_k = 2\n", 2, "It belongs under [rag]."),
        ("[agent]\n[cache]\nfreshness_hours = 4h\n", 3, "cannot be '4h'. It must be a number."),
        ("[cache]\nfreshness_hours = nan\n", 2, "must be a finite number"),
        ("[rag]\ntop_k = 0\n", 2, "greater than or equal to 1"),
        ("[rag]\ntop_k = 1.5\n", 2, "It must be a whole number."),
        ("[report]\npublic = maybe\n", 2, "It must be true or false."),
        ("[jev]\nmode = real\n", 2, "'auto', 'live', 'local', 'simulated' or 'off'"),
        ("[cache]\nkeep_runs_days = 999999\n", 2, "less than or equal to 36500"),
        ("[report]\nbase_url = example.com/digests\n", 2, "Begin it with https://"),
        ("[edgar]\nuser_agent = ${ME}\n", 2, "filled in only under [notify]"),
        ("top_k = 3\n", 1, "above every [section]"),
        ("[rag]\ntop_k = 1\nTOP_K = 2\n", 3, "given twice"),
        ("[rag]\n[RAG]\n", 2, "given twice"),
        ("[rag\n", 1, "neither a [section] nor a setting"),
    ],
)
def test_a_fault_names_its_file_line_and_mend(read, home, text, line, said):
    with pytest.raises(InputError) as caught:
        read(text)
    assert str(caught.value).startswith(f"{home / 'config.ini'}, line {line}: ")
    assert said in str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        "[notify]\npover://hunter2@token?sound=none\n",
        "phone = pover://hunter2@token\n",
        "[notify]\nphone pover://hunter2@token\n",
        "[notify]\nphone = pover://hunter2@a\nphone = pover://hunter2@b\n",
        "[rag]\nphone = pover://hunter2@token\n",
    ],
)
def test_a_fault_never_repeats_a_url(read, text):
    with pytest.raises(InputError) as caught:
        read(text)
    assert "hunter2" not in str(caught.value)


def test_variables_are_filled_in_or_named():
    assert fill_variables("a://${USER}:$x@${HOST}", {"USER": r"\1", "HOST": "h"}) == r"a://\1:$x@h"
    with pytest.raises(InputError, match=r"^\$\{HOST\} is not set"):
        fill_variables("a://${USER}@${HOST}", {"USER": "me", "HOST": ""})
