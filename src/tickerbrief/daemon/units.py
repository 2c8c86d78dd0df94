"""Definitions that keep the daemon or the app running under the system's own service manager."""

import hashlib
import plistlib
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Unit:
    text: str
    how_to_install: str


def systemd_unit(home: Path, command: Sequence[str] = ("daemon",)) -> Unit:
    name = f"{_name(home)}.service"
    text = f"""\
[Unit]
Description=tickerbrief {command[0]}

[Service]
ExecStart={" ".join(map(_systemd_word, _command(home, command)))}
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


def launchd_unit(home: Path, command: Sequence[str] = ("daemon",)) -> Unit:
    name, log = _name(home), home / "data" / "daemon.log"
    job = {
        "Label": name,
        "ProgramArguments": _command(home, command),
        "RunAtLoad": True,
        "KeepAlive": {"SuccessfulExit": False},
        "ThrottleInterval": 60,
        "StandardErrorPath": str(log),
    }
    steps = f"""\
Save this as ~/Library/LaunchAgents/{name}.plist, then run:
  launchctl bootstrap gui/$(id -u) ~/Library/LaunchAgents/{name}.plist
Its log: {log}"""
    steps += "\nlaunchd cannot reach Documents, Desktop or Downloads, so keep the workspace and tickerbrief elsewhere."
    guarded = [Path.home() / folder for folder in ("Documents", "Desktop", "Downloads")]
    if any(path.is_relative_to(folder) for path in (home, Path(sys.executable)) for folder in guarded):
        steps += "\nWarning: one of them is there now, so this will fail until it is moved."
    return Unit(plistlib.dumps(job).decode(), steps)


def _command(home: Path, command: Sequence[str]) -> list[str]:
    return [sys.executable, "-m", "tickerbrief", "--home", str(home), *command]


def _name(home: Path) -> str:
    """Return a name that differs for each workspace."""
    return f"tickerbrief-{hashlib.sha256(bytes(home)).hexdigest()[:6]}"


def _systemd_word(word: str) -> str:
    """Return one quoted argument. systemd expands % and $ even within quotes."""
    return '"' + word.translate(str.maketrans({"\\": r"\\", '"': r"\"", "\n": r"\n", "%": "%%", "$": "$$"})) + '"'
