import os
import stat

import pytest

import tickerbrief

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")


@pytest.fixture(autouse=True)
def open_umask():
    before = os.umask(0)
    yield
    assert os.umask(before) == 0  # the host program's is left alone


def shared(*paths):
    below = [each for path in paths for each in (path, *path.rglob("*"))]
    return [each for each in below if each.stat().st_mode & 0o077]


def test_a_new_workspace_is_owner_only(cli, tmp_path):
    assert cli("--home", tmp_path / "new/home", "init").status == 0
    assert shared(tmp_path / "new") == []


def test_a_new_watchlist_a_saved_plan_and_the_demo_are_owner_only(cli, home):
    assert cli("demo").status == 0
    demo = ("--home", home / "demo")
    assert cli(*demo, "watchlist", "add", "ideas", "ACME").status == 0
    assert cli(*demo, "research", "ACME", "--save-plan", home / "demo/plans/acme.yaml").status == 0
    assert (home / "demo/watchlists/ideas.yaml").exists()
    assert shared(home / "demo") == []


def test_the_database_and_its_wal_are_owner_only_while_open(workspace):
    workspace.db.execute("insert into trials values (null, 'ACME', '{}')")
    assert (workspace.data / "tickerbrief.db-wal").exists()
    assert shared(workspace.data) == []


def test_a_scan_through_the_api_leaves_data_and_the_news_log_owner_only(home):
    (home / "config.ini").write_text("[scan]\nsource = sample\n[cache]\nlog_path = logs/news.md")
    (home / "watchlists/core.yaml").write_text("[ACME]")
    tickerbrief.scan(home=home)
    assert (home / "logs/news.md").exists()
    assert list((home / "data/backups").iterdir())
    assert shared(home / "data", home / "logs") == []


def test_an_existing_data_folder_is_tightened_but_not_what_it_links_to(home, cli, tmp_path):
    (home / "data/private").mkdir(parents=True)
    (home / "data/private/book.html").touch()
    (tmp_path / "elsewhere").touch()
    (home / "data/link").symlink_to(tmp_path / "elsewhere")
    assert cli("notes", "list").status == 0
    assert shared(home / "data") == [home / "data/link"]
    assert stat.S_IMODE((tmp_path / "elsewhere").stat().st_mode) == 0o666
