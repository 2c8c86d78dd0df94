"""The prompt that puts one ticker's headlines into words."""

from collections.abc import Sequence

from tickerbrief.domain.judgement import Prompt
from tickerbrief.domain.market import Instrument
from tickerbrief.domain.news import Story
from tickerbrief.language.prompts import fit_lines, render_prompt
from tickerbrief.workspace.home import Workspace

_REPLY_TOKENS = 90


def summary_prompt(workspace: Workspace, instrument: Instrument, stories: Sequence[Story]) -> Prompt:
    def question(titles: Sequence[str]) -> str:
        return render_prompt(workspace, "summary", name=instrument.name, symbol=instrument.symbol, titles=titles)

    system = render_prompt(workspace, "summary_system")
    titles = [story.title for story in stories[:5]]
    fitting = fit_lines(workspace, titles, beside=system + question(()), reply_tokens=_REPLY_TOKENS)
    return Prompt(system, question(fitting), _REPLY_TOKENS)
