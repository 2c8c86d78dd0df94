"""The app's templates, which are those of the site under `app/`."""

import secrets
from pathlib import Path

from tickerbrief.render.templates import open_templates
from tickerbrief.workspace.home import open_despite_settings


def render(home: Path, template: str, /, **context: object) -> str:
    """Return a template's text, even if the settings have a fault: a page must be able to say so."""
    with open_despite_settings(home) as workspace:
        shared: dict[str, object] = {"here": "", "job": None, "form": {}, "once": secrets.token_urlsafe(12)}
        return open_templates(workspace.output).render(template, **(shared | context))
