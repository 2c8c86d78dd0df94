"""Prompts: Jinja templates under templates/prompts/, fitted to the context window."""

from collections.abc import Iterable

from tickerbrief.domain.errors import InputError
from tickerbrief.models.host import ModelHost

# English runs to about four bytes a token; names, figures and other scripts to fewer.
_BYTES_PER_TOKEN = 2.5
_CHAT_TEMPLATE_TOKENS = 48


def render_prompt(workspace: ModelHost, name: str, /, **values: object) -> str:
    """Renders templates/prompts/NAME; ".txt" is added to a name that has no ending."""
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([folder / "prompts" for folder in workspace.folders("templates")], "utf-8-sig"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    file = name if "." in name else f"{name}.txt"
    try:
        return environment.get_template(file).render(values).strip()
    except (jinja2.TemplateError, UnicodeError) as error:
        raise InputError(
            f"The prompt cannot be used: {error}.",
            "Mend it, or delete it to use the shipped one.",
            file=f"templates/prompts/{file}",
            line=getattr(error, "lineno", None),
        ) from None


def estimate_tokens(text: str) -> int:
    """Errs high: a server cuts an overlong prompt without a word."""
    return int(len(text.encode(errors="replace")) / _BYTES_PER_TOKEN) + 1


def fit_lines(workspace: ModelHost, lines: Iterable[str], *, beside: str = "", reply_tokens: int = 160) -> list[str]:
    """The first lines that fit the context window together with the text `beside` them and the reply."""
    room = workspace.settings.agent.context_tokens - _CHAT_TEMPLATE_TOKENS - reply_tokens - estimate_tokens(beside)
    fitting = []
    for line in lines:
        room -= estimate_tokens(line) + 2
        if room < 0:
            break
        fitting.append(line)
    return fitting
