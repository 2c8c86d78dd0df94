import os
import shutil
import stat
import sys
from pathlib import Path

import pytest

from tests.render.digests import digest, published, ticker
from tests.render.test_site import own_template
from tickerbrief.render.pages import write_page
from tickerbrief.workspace.home import open_workspace

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs file modes")

OWNER_ONLY, READABLE = {0o700, 0o600}, {0o755, 0o644}


@pytest.fixture(autouse=True)
def _usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def modes(folder):
    return {stat.S_IMODE(path.stat().st_mode) for path in (folder, *folder.rglob("*"))}


def write(home, *, public):
    (home / "config.ini").write_text(f"[report]\npublic = {public}\n")
    with open_workspace(home) as workspace:
        published(workspace, digest(ticker("COG")))
        write_page(workspace.output, "book/risk.html", own_template(home), title="Risk", a="")
        write_page(workspace.output, f"backtest/{public}.html", own_template(home), title="Test", public=True, a="")


@pytest.mark.parametrize("settings", [[False, True, False], [True, False, True]])
def test_a_folder_that_we_made_follows_the_setting(home, settings):
    for public in settings:
        write(home, public=public)
        assert modes(home / "reports") == (READABLE if public else OWNER_ONLY)
    assert modes(home / "data/private") == OWNER_ONLY


@pytest.mark.parametrize("mode", [0o755, 0o700])
def test_a_folder_that_the_reader_made_is_left_as_it_is(home, mode):
    folder = home / "reports"
    folder.mkdir(mode)
    (folder / "mine.txt").touch(0o640)
    for public in (False, True, False):
        write(home, public=public)
        assert modes(folder) == {mode, 0o640, *READABLE}
        assert stat.S_IMODE(folder.stat().st_mode) == mode
    assert modes(home / "data/private") == OWNER_ONLY


def test_the_folder_that_comes_with_a_clone_is_ours(home):
    (home / "reports").mkdir()
    shutil.copy(Path(__file__).parents[2] / "reports/.tickerbrief", home / "reports")
    write(home, public=False)
    assert modes(home / "reports") == OWNER_ONLY


def test_a_private_folder_that_the_reader_opened_stays_open(home):
    write(home, public=False)
    (home / "reports").chmod(0o750)
    write(home, public=False)
    assert stat.S_IMODE((home / "reports").stat().st_mode) == 0o750
    assert modes(home / "reports/core/2026-02-26.html") == {0o644}


def test_opening_a_folder_does_not_follow_a_link_out_of_it(home):
    write(home, public=False)
    (home / "secret").touch(0o600)
    (home / "reports/link").symlink_to(home / "secret")
    write(home, public=True)
    assert modes(home / "secret") == {0o600}


def test_private_pages_that_were_readable_are_closed(home):
    (home / "data/private").mkdir(parents=True)
    (home / "data/private/old.html").touch()
    write(home, public=True)
    assert modes(home / "data/private") == OWNER_ONLY
