import subprocess
import sys
from typing import get_args

from tickerbrief.domain.digest import SignalKind


def test_the_demo_has_every_kind_of_signal_and_leaves_the_workspace_alone(cli, home):
    outcome = cli("demo", "--json")
    kinds = {signal["kind"] for ticker in outcome.json["tickers"] for signal in ticker["signals"]}
    assert (outcome.status, kinds) == (0, set(get_args(SignalKind)))
    assert (home / "reports/_demo/sample/2026-03-31.html").is_file()
    assert not (home / "data").exists()


def test_the_demo_refuses_a_folder_that_is_not_its_own(cli, home):
    (home / "demo").mkdir()
    (home / "demo/mine.txt").write_text("keep")
    assert cli("demo").status == 2
    assert (home / "demo/mine.txt").exists()


def test_init_makes_a_workspace_and_overwrites_nothing(cli, tmp_path):
    folder = tmp_path / "new"
    cli("--home", folder, "init")
    assert cli("--home", folder, "watchlist", "show", "core").status == 0
    (folder / "config.ini").write_text("; mine")
    assert cli("--home", folder, "init").status == 0
    assert (folder / "config.ini").read_text() == "; mine"


def test_help_imports_nothing_heavy():
    code = "import sys; from tickerbrief.cli.main import run; run(['--help']); print(*sys.modules, file=sys.stderr)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stderr.split()
    assert "typer" in loaded
    assert not {"numpy", "pandas", "pydantic", "rich", "jinja2", "langgraph", "sqlite_utils"} & set(loaded)
