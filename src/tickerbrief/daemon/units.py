"""Definitions that keep the daemon running under the system's own service manager."""

import hashlib
import plistlib
import sys
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Unit:
    text: str
    how_to_install: str


def systemd_unit(home: Path) -> Unit:
    name = f"{_name(home)}.service"
    text = f"""\
[Unit]
Description=tickerbrief daemon

[Service]
ExecStart={" ".join(map(_systemd_word, _command(home)))}
Restart=on-failure
RestartSec=60

[Install]
WantedBy=default.target
"""
    steps = f"""\
Save this as ~/.config/systemd/user/{name}, then run:
  systemctl --user enable --now {name}
  loginctl enable-linger    # so that it runs while you are logged out
Its log: journalctl --user -u {name}"""
    return Unit(text, steps)


def launchd_unit(home: Path) -> Unit:
    name, log = _name(home), home / "data" / "daemon.log"
    job = {
        "Label": name,
        "ProgramArguments": _command(home),
        "RunAtLoad": True,
        "KeepAlive": {"SuccessfulExit": False},
        "ThrottleInterval": 60,
        "StandardErrorPath": str(log),
    }
    steps = f"""\
Save this as ~/Library/LaunchAgents/{name}.plist, then run:
  launchctl bootstrap gui/$(id -u) ~/Library/LaunchAgents/{name}.plist
Its log: {log}"""
    return Unit(plistlib.dumps(job).decode(), steps)


def _command(home: Path) -> list[str]:
    return [sys.executable, "-m", "tickerbrief", "--home", str(home), "daemon"]


def _name(home: Path) -> str:
    """Return a name that differs for each workspace."""
    return f"tickerbrief-{hashlib.sha256(bytes(home)).hexdigest()[:6]}"


def _systemd_word(word: str) -> str:
    """Return one quoted argument. systemd expands % and $ even within quotes."""
    return '"' + word.translate(str.maketrans({"\\": r"\\", '"': r"\"", "\n": r"\n", "%": "%%", "$": "$$"})) + '"'
