"""The prompts that put finished results into words. They hold only figures that the claim checker can verify."""

from collections.abc import Collection, Sequence

from tickerbrief.domain.judgement import Prompt
from tickerbrief.models.prompts import fit_lines, render_prompt
from tickerbrief.research.committee import Member, Persona, View, leans_on
from tickerbrief.research.graph import in_sentence
from tickerbrief.research.planner import note_lines
from tickerbrief.research.questions import for_a_model
from tickerbrief.research.record import Research
from tickerbrief.workspace.home import Workspace

_NARRATOR_TOKENS, _MEMBER_TOKENS = 170, 100
_HEADLINES = 3


def prompts_for(workspace: Workspace, research: Research, personas: Sequence[Persona]) -> dict[str, Prompt]:
    """Return prompts by role: the narrator, each seated member's case and, after a round, each one's rebuttal."""
    prompts = {"narrator": _narrator(workspace, research)}
    members = research.committee.members if research.committee else ()
    for member, persona in zip(members, personas, strict=True):
        if member.opening:
            prompts[f"case {member.persona}"] = _case(workspace, research, persona, member.opening)
        if member.opening and member.closing:
            others = [other.opening for other in members if other.opening and other is not member]
            prompts[f"rebuttal {member.persona}"] = _rebuttal(workspace, research, member, member.closing, others)
    return prompts


def _narrator(workspace: Workspace, research: Research) -> Prompt:
    own = [
        research.figures[node.id]
        for node in research.plan.nodes
        if node.id in research.plan.answer and node.op == "figure"
    ]
    lines = [f"The {in_sentence(figure.label)} is {figure.text}." for figure in own if figure.known]
    stories = (research.answer and research.answer.stories) or research.stories
    lines += [f"Headline: {story.title}" for story in stories[:_HEADLINES]]
    lines += _evidence(research, [dimension.name for dimension in research.dimensions])
    task = f"Question: {for_a_model(research.question)}"
    return _prompt(workspace, "research_narrator", research, lines, task, _NARRATOR_TOKENS)


def _case(workspace: Workspace, research: Research, persona: Persona, view: View) -> Prompt:
    task = f"Your outlook: {persona.outlook} To you the evidence looks {view.stance}. State the results that show it."
    lines = _evidence(research, sorted(view.weights, key=lambda name: -view.weights[name])[:2])
    return _prompt(workspace, "committee_member", research, lines, task, _MEMBER_TOKENS)


def _rebuttal(workspace: Workspace, research: Research, member: Member, view: View, others: Sequence[View]) -> Prompt:
    # Unnamed and in order of score, so that nothing gives a member away.
    ranked = sorted(others, key=lambda other: other.score)
    views = (f"Another view: the evidence looks {other.stance}, mainly on {leans_on(other)}." for other in ranked)
    point = member.conceded or leans_on(view)
    lines = [*dict.fromkeys(views), *_evidence(research, [point])]
    reply = "You grant that it counts for more" if member.conceded else "You still weigh it most"
    task = f"The point at issue is {point}. {reply}. State the results on {point}."
    return _prompt(workspace, "committee_member", research, lines, task, _MEMBER_TOKENS)


def _evidence(research: Research, dimensions: Collection[str]) -> list[str]:
    lines = []
    for dimension in research.dimensions:
        if dimension.name in dimensions and dimension.score is not None:
            parts = [
                f"the {in_sentence(part.label)} is {part.shown}" for part in dimension.parts if part.score is not None
            ]
            lines.append(f"{dimension.name.capitalize()} is {dimension.reading}: {', and '.join(parts)}.")
    return lines


def _prompt(
    workspace: Workspace, template: str, research: Research, lines: Sequence[str], task: str, tokens: int
) -> Prompt:
    system, head = render_prompt(workspace, template), f"Results for {research.name} ({research.symbol}):"
    fitting = fit_lines(
        workspace, [*lines, *note_lines(research.notes)], beside=system + head + task, reply_tokens=tokens
    )
    return Prompt(system, "\n".join([head, *fitting, "", task]), tokens)
