"""A template of the reader's that fails loses nothing, and the digest's foot names it."""

import pytest

from tests.render.digests import busy, published
from tickerbrief.models.prompts import render_prompt
from tickerbrief.render.formats import as_markdown
from tickerbrief.render.messages import email, push
from tickerbrief.render.templates import open_templates


def save(home, name, text):
    file = home / "templates" / name
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(text if isinstance(text, bytes) else text.encode())


def forms(workspace):
    """Return the page, the Markdown and the email."""
    page = published(workspace, busy())
    files = [page.with_suffix(suffix).read_text(encoding="utf-8").replace("\\", "") for suffix in (".html", ".md")]
    return [*files, email(workspace.output, [busy()]).body]


def assert_whole_and_naming(workspace, words):
    for text in forms(workspace):
        assert "Acme cuts its forecast" in text
        assert text.count("Your templates/") == 1
        assert f"Your templates/{words}" in text
    assert "ACME" in push(workspace.output, [busy()], 1000).body


@pytest.mark.parametrize(
    "mistake",
    [b"{% if %}", b"{{ digest.nothing }}", b"{{ 1 / 0 }}", b"{{ 1|nothing }}", b"{% include 'x' %}", b"caf\xe9"],
)
def test_any_mistake_is_named_with_its_line(workspace, home, mistake):
    save(home, "digest.md", b"Fine\n\n" + mistake)
    assert "Your templates/digest.md, line 3," in as_markdown(workspace.output, busy())


@pytest.mark.parametrize(
    "name",
    ["site/digest.html", "site/base.html", "site/ticker.html", "site/index.html",
     "disclaimer.txt", "email.html", "push.txt"],
)  # fmt: skip
def test_every_foot_names_a_broken_page_parent_include_or_message(workspace, home, name):
    save(home, name, "\n{{ gone }}")
    assert_whole_and_naming(workspace, f"{name}, line 2,")


def test_an_included_file_in_another_encoding_is_named(workspace, home):
    save(home, "site/site.css", "p { color: red }".encode("utf-16"))
    assert_whole_and_naming(workspace, "site/site.css, line 1, is not saved as UTF-8")


def test_a_copy_that_lacks_a_macro_is_named_and_a_sound_one_is_kept(workspace, home):
    save(home, "site/base.html", "Mine {% block content %}{% endblock %}{% block footer %}{% endblock %}")
    save(home, "site/parts.html", "")
    assert_whole_and_naming(workspace, "site/parts.html ")
    assert forms(workspace)[0].startswith("Mine")


def test_a_copy_whose_output_cannot_be_finished_gives_way(workspace, home):
    save(home, "disclaimer.txt", "Mine")
    templates = open_templates(workspace.output)
    assert templates.render_with("disclaimer.txt", dict, lambda text: text[4:][0])  # "Mine" is too short
    assert list(templates.own.faults()) == ["disclaimer.txt"]


def test_a_broken_prompt_is_named_in_the_next_foot(workspace, home):
    save(home, "prompts/ask.txt", "\n{{ 1 / 0 }}")
    assert render_prompt(workspace, "ask")
    assert_whole_and_naming(workspace, "prompts/ask.txt, line 2,")


def test_a_failed_attempt_takes_no_footnote_and_a_fixed_copy_is_used_again(workspace, home):
    shipped = as_markdown(workspace.output, busy())
    save(home, "digest.md", "{{ notes.on('Stance', 'RSI') }}{{ {}[digest.tickers[0].note] }}")
    (notice,) = (line for line in as_markdown(workspace.output, busy()).splitlines() if "Your templates/" in line)
    assert as_markdown(workspace.output, busy()).replace(notice + "\n\n", "") == shipped
    assert "anvils" not in notice
    save(home, "digest.md", "Mine: {{ digest.notices|length }}")
    assert as_markdown(workspace.output, busy()) == "Mine: 1"


def test_a_fault_that_the_shipped_template_has_too_is_raised_and_blames_no_copy(workspace, home):
    save(home, "disclaimer.txt", "Mine")
    templates = open_templates(workspace.output)
    with pytest.raises(Exception, match="'digest' is undefined"):
        templates.render("digest.md")
    assert templates.own.faults() == {}
