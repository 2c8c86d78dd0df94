"""Reading config.ini."""

import configparser
from pathlib import Path

from tickerbrief.workspace.settings import Settings


def read_settings(path: Path) -> Settings:
    parser = configparser.ConfigParser(interpolation=None)
    parser.read(path, encoding="utf-8-sig")
    return Settings.model_validate({name: dict(parser[name]) for name in parser.sections()})
