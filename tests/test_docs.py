import re
import shlex
import shutil
from pathlib import Path

import pytest

from docs.generate import pages
from tests.conftest import NOBODY_LISTENS
from tickerbrief.scanner.demo import run_demo

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)
    lines = (shlex.split(line, comments=True) for block in blocks for line in block.replace("\\\n", "").splitlines())
    return [words[1:] for words in lines if words[:1] == ["tickerbrief"]]


def test_the_generated_references_are_up_to_date():
    assert [path.name for path, text in pages().items() if path.read_text(encoding="utf-8") != text] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text(encoding="utf-8"), flags=re.S)
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        path = page.parent / target if target else page
        assert path.exists()
        assert not anchor or anchor in anchors(path)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.M)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_readme_leads_to_every_page():
    linked = set(re.findall(r"\(docs/(\w+\.md)", PAGES[0].read_text(encoding="utf-8")))
    assert {page.name for page in PAGES[1:]} == linked


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("docs")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OLLAMA_HOST", NOBODY_LISTENS)
        run_demo(folder)
    return folder / "demo"


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_the_examples_run(page, demo, home, cli, monkeypatch):
    shutil.copytree(demo, home, dirs_exist_ok=True)
    monkeypatch.chdir(home)
    for arguments in examples(page):
        outcome = cli(*arguments)
        # The sample list has a stale ticker, which is status 3.
        assert outcome.status in (0, 3), (arguments, outcome.err)
