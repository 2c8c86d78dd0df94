"""Where the small models' files are: in a folder that the reader names, or in the Hugging Face cache."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from tickerbrief.domain.errors import SourceError
from tickerbrief.models.host import ModelHost
from tickerbrief.store.fingerprint import fingerprint

Role = Literal["entailment", "embeddings"]

ROLES: tuple[Role, ...] = ("entailment", "embeddings")
WEIGHTS = "onnx/model_quantized.onnx"
FILES = ("config.json", "tokenizer.json", WEIGHTS)

_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)


@dataclass(frozen=True, slots=True)
class ModelFiles:
    role: Role
    name: str  # as the reader wrote it
    folder: Path | None  # None while it is off, or has never been downloaded
    on_hub: bool = False

    @property
    def is_off(self) -> bool:
        return self.name.lower() == "off"

    @property
    def missing(self) -> list[str]:
        return [name for name in FILES if not (self.folder and (self.folder / name).is_file())]

    def checked_folder(self) -> Path:
        """Return the folder. Raises SourceError, with the remedy, unless every file is there."""
        if self.is_off:
            raise SourceError(f"[models] {self.role} is off")
        if self.folder and not self.missing:
            return self.folder
        if self.on_hub:
            raise SourceError(f"the {self.role} model is not downloaded (run: tickerbrief models pull)")
        raise SourceError(f"the {self.role} model's folder has no {self.missing[0]} (check [models] {self.role})")

    def version(self) -> str:
        """Return a key that changes when a file does. Raises SourceError as `checked_folder` does."""
        stats = [(self.checked_folder() / name).stat() for name in FILES]
        return fingerprint(self.name, [(stat.st_size, stat.st_mtime_ns) for stat in stats])


def find_model(workspace: ModelHost, role: Role) -> ModelFiles:
    """Return the model that the environment or else config.ini names. Nothing is loaded or fetched."""
    name = workspace.env.get(f"TICKERBRIEF_{role.upper()}_MODEL", "").strip()
    name = name or getattr(workspace.settings.models, role)
    if name.lower() == "off":
        return ModelFiles(role, name, None)
    folder = workspace.home / Path(name).expanduser()
    if folder.is_dir() or not _HUB_NAME.fullmatch(name):
        return ModelFiles(role, name, folder)
    # The cache's documented layout. Its client is slow to import, and reads HF_HOME only once, and never from .env.
    repository = hub_cache(workspace) / f"models--{name.replace('/', '--')}"
    try:
        revision = (repository / "refs" / "main").read_text(encoding="utf-8", errors="replace").strip()
    except OSError:
        return ModelFiles(role, name, None, on_hub=True)
    return ModelFiles(role, name, repository / "snapshots" / revision, on_hub=True)


def hub_cache(workspace: ModelHost) -> Path:
    """Return the Hugging Face cache, which other programs share."""
    env = workspace.env
    home = env.get("HF_HOME") or Path(env.get("XDG_CACHE_HOME") or "~/.cache") / "huggingface"
    return Path(env.get("HF_HUB_CACHE") or Path(home) / "hub").expanduser().absolute()
