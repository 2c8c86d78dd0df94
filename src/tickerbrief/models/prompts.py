"""Prompts: Jinja templates under templates/prompts/, fitted to the context window."""

from collections.abc import Iterable
from pathlib import Path

from tickerbrief.bundled import BUNDLED
from tickerbrief.models.host import ModelHost

# English runs to about four bytes a token; names, figures and other scripts to fewer.
_BYTES_PER_TOKEN = 2.5
_CHAT_TEMPLATE_TOKENS = 48


def render_prompt(workspace: ModelHost, name: str, /, **values: object) -> str:
    """Return templates/prompts/NAME.txt filled in: the reader's copy, unless it fails, or else the shipped one."""
    import jinja2

    from tickerbrief.text.own_templates import OwnTemplates, template_loader

    own = OwnTemplates(workspace.home / "templates", BUNDLED / "templates", workspace.data / "templates")

    def attempt(skipped: frozenset[Path]) -> str:
        loader = template_loader((own.folder / "prompts", own.shipped / "prompts"), skipped)
        environment = jinja2.Environment(
            loader=loader, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
        )
        return environment.get_template(name if "." in name else f"{name}.txt").render(values).strip()

    return own.render(attempt)


def estimate_tokens(text: str) -> int:
    """Return an estimate that errs high: a server cuts an overlong prompt without a word."""
    return int(len(text.encode(errors="replace")) / _BYTES_PER_TOKEN) + 1


def fit_lines(workspace: ModelHost, lines: Iterable[str], *, beside: str = "", reply_tokens: int = 160) -> list[str]:
    """Return the first lines that fit the context window together with the text `beside` them and the reply."""
    room = workspace.settings.agent.context_tokens - _CHAT_TEMPLATE_TOKENS - reply_tokens - estimate_tokens(beside)
    fitting = []
    for line in lines:
        room -= estimate_tokens(line) + 2
        if room < 0:
            break
        fitting.append(line)
    return fitting
