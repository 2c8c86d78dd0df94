"""Fetching the small models."""

from collections.abc import Sequence
from dataclasses import dataclass

from tickerbrief.domain.document import Document, message
from tickerbrief.domain.errors import SourceError
from tickerbrief.models.downloads import download, wanted_models
from tickerbrief.models.model_files import ROLES, find_model
from tickerbrief.operations.registry import Operation
from tickerbrief.services.bundle import Services


@dataclass(frozen=True, slots=True)
class PulledModel:
    role: str
    name: str
    folder: str = ""  # empty if it is off, or failed
    failure: str = ""


def pull_models(services: Services) -> list[PulledModel]:
    """Download the small models that are missing, test each, and return how that went."""
    workspace = services.workspace
    failures = download(workspace, wanted_models(workspace), services.progress)
    pulled = []
    for files in (find_model(workspace, role) for role in ROLES):
        try:
            if files.name in failures:
                raise SourceError(f"it was not downloaded: {failures[files.name]}")
            if not files.is_off:
                services.small_model(files.role).load()
            pulled.append(PulledModel(files.role, files.name, str(files.folder or "")))
        except SourceError as error:
            pulled.append(PulledModel(files.role, files.name, failure=str(error)))
    return pulled


def _document(models: Sequence[PulledModel]) -> Document:
    def line(model: PulledModel) -> str:
        if model.failure:
            return f"{model.role}: {model.name} cannot be used: {model.failure}."
        return f"{model.role}: " + (f"{model.name} works, from {model.folder}" if model.folder else "off")

    return message(*map(line, models))


PULL = Operation(
    "models_pull", pull_models, _document, exit_status=lambda models: int(any(each.failure for each in models))
)
