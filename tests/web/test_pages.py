"""The live pages, over the sample market."""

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
