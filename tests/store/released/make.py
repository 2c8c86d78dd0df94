"""Keeps a workspace of this release, made from the demo, for every later release to open.

Run once for each release: python tests/store/released/make.py
"""

import shlex
import tempfile
import zipfile
from pathlib import Path

from tickerbrief.cli.main import run
from tickerbrief.scanner.demo import run_demo
from tickerbrief.version import __version__

COMMANDS = """
book deposit 20000 --date 2026-01-05
book buy MOOSE 20 --price 200 --date 2026-01-12
book decide pass ZORB --reason "Waiting for word on the export limits."
backtest ACME --search 2
notes add "Mind its debt." --symbol ACME
research ACME --committee
discover industrials
ask "How is ZORB doing?" --thread chips
scan
"""

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        run_demo(Path(folder))
        home = Path(folder) / "demo"
        with (home / "config.ini").open("a", encoding="utf-8") as config:
            config.write("[agent]\nprovider = off\n")
        for command in COMMANDS.strip().splitlines():
            assert run(["--home", str(home), *shlex.split(command)]) in (0, 3), command
        with zipfile.ZipFile(Path(__file__).with_name(f"{__version__}.zip"), "w", zipfile.ZIP_LZMA) as kept:
            for file in (home / "config.ini", *home.glob("watchlists/*"), *home.glob("data/*.db")):
                kept.write(file, file.relative_to(home))
