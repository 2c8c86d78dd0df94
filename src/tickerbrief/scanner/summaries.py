"""Summaries: the prompt that puts one ticker's headlines into words, and the scores that the guard needs for a reply.

A model repeats what it is shown, and leaves holes when told not to. So prices and figures are taken out beforehand.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, zip_longest

from tickerbrief.domain.digest import MAX_CARDS, TickerReport
from tickerbrief.domain.errors import SourceError
from tickerbrief.domain.judgement import Exchange, Prompt
from tickerbrief.domain.market import Instrument
from tickerbrief.domain.news import Story
from tickerbrief.models.chat import Model
from tickerbrief.models.entailment import pair_key
from tickerbrief.models.prompts import fit_lines, render_prompt
from tickerbrief.news.importance import WORTH_A_PUSH
from tickerbrief.scanner.record import ScanRecord
from tickerbrief.scanner.select import Selection
from tickerbrief.services.bundle import Services
from tickerbrief.text.company_names import short_name
from tickerbrief.verify.guard import Guarded, Scorer, guard_summary
from tickerbrief.verify.guard.forbidden import (
    MAGNITUDES,
    SPELT_NUMBER,
    is_hostile,
    takes_a_view,
    without_numbered_names,
)
from tickerbrief.verify.guard.prices import claims_a_price
from tickerbrief.verify.guard.words import COMPANY, mask_company
from tickerbrief.workspace.home import Workspace

_MOST_STORIES, _MOST_LINES, _LONGEST_TITLE, _REPLY_TOKENS = 2, 5, 200, 80
_FEWEST_WORDS = 3

_JOINT = re.compile(
    r"([:;,|] |(?<=[a-z]{3})[.?!] | ?[—–] ?| -+ | (?:as|after(?! hours)|amid|despite|but|while|on(?= \w+ \w)) )", re.I
)
_TEASER = re.compile(r"(?i)here(?:['’]s| is| are)\b|what (?:it means|to know|['’]s next)")
_AMOUNT = (
    r"(?:(?:up to|over|under|nearly|about|more than) )?"
    rf"(?:[^\s\d]{{0,3}}\d(?:[\w%+-]|[.,]\d)*+|(?:{SPELT_NUMBER}|{MAGNITUDES})\b(?!-))"
    rf"(?: (?:{MAGNITUDES}|percent|euros|dollars|yen|units|seconds|days|weeks|months|years)\b)*+"
)
# A figure that ends its phrase takes its preposition with it.
_FIGURE = re.compile(
    rf"(?<!\S)(?:(?:by|to|at|from|of|for|in|worth) {_AMOUNT}(?=$|[,:;.]| (?:in|for|on|to|from|as|after)\b)"
    rf"|{_AMOUNT}(?: of\b)?)",
    re.I,
)


def summary_prompt(workspace: Workspace, instrument: Instrument, stories: Sequence[Story]) -> Prompt:
    """Return the prompt for one ticker's summary, with as many headlines as fit."""

    def question(titles: Sequence[str]) -> str:
        return render_prompt(workspace, "summary", name=short_name(instrument), titles=titles)

    system = render_prompt(workspace, "summary_system")
    lines = dict.fromkeys(_line(title, instrument) for title in shown_titles(instrument, stories))
    fitting = fit_lines(workspace, lines, beside=system + question(("", "")), reply_tokens=_REPLY_TOKENS)
    return Prompt(system, question(fitting), _REPLY_TOKENS)


def shown_titles(instrument: Instrument, stories: Sequence[Story]) -> list[str]:
    """Return the headlines that the prompt draws on, for the guard. With none, there is nothing to ask."""
    events = [story for story in stories if story.kind != "opinion"] or stories
    usable = ([title for title in (story.title, *story.also) if _line(title, instrument)] for story in events)
    best = list(islice(filter(None, usable), _MOST_STORIES))
    # Each event as several publishers put it, since a model given one wording copies it.
    in_turn = [title for titles in zip_longest(*best) for title in titles if title][:_MOST_LINES]
    return [title for titles in best for title in titles if title in in_turn]


def _line(title: str, instrument: Instrument) -> str:
    """The headline without its figures, or the clauses that a summary could not repeat. Empty when little is left."""
    if is_hostile(title) or len(title) > _LONGEST_TITLE:
        return ""
    parts = _JOINT.split(_without_figures(" ".join(title.split()), short_name(instrument)))
    kept, follows_kept = "", False
    for joint, part in zip(["", *parts[1::2]], parts[::2], strict=True):
        masked = mask_company(part, instrument)
        # What follows "as" or "after" is news by itself; what follows a full stop leans on what was dropped.
        leans = joint.startswith((".", "?", "!", ",")) and not kept and COMPANY not in masked
        is_kept = not (leans or claims_a_price(masked) or takes_a_view(masked) or _TEASER.match(part))
        if is_kept and follows_kept:
            kept += joint + part
        elif is_kept:
            # Joined across a gap by their own word, two parts would say something new.
            kept += ("; " if kept else "") + part.removeprefix("as ")
        elif COMPANY in masked and COMPANY not in mask_company(kept, instrument):
            kept = ""  # what came before was another company's news
        follows_kept = is_kept
    return kept if len(mask_company(kept, instrument).split()) >= _FEWEST_WORDS else ""


def _without_figures(title: str, name: str) -> str:
    # Names are blanked letter for letter, so that a figure's span is the same in the title.
    blanked = without_numbered_names(title.replace(name, "N" * len(name)), [title])
    for figure in reversed(list(_FIGURE.finditer(blanked))):
        title = title[: figure.start()].rstrip() + title[figure.end() :]
    return title.strip()


def _cards_with_news(record: ScanRecord, selection: Selection) -> dict[Instrument, list[Story]]:
    """Return the cards that have something to summarise, with their new stories."""
    cards = ((record.snapshots[each].instrument, selection.reports[each]) for each in selection.attention[:MAX_CARDS])
    stories = {listing: _to_summarise(report) for listing, report in cards if listing}
    return {listing: new for listing, new in stories.items() if shown_titles(listing, new)}


def ask_for_summaries(services: Services, record: ScanRecord, selection: Selection) -> ScanRecord:
    """Return the record with a reply for each card that has news, and the scores that the guard needs for it."""
    cards = _cards_with_news(record, selection)
    for done, (listing, stories) in enumerate(cards.items()):
        services.progress("Summaries", done, len(cards))
        exchange = ask_for_summary(services, services.model, summary_prompt(services.workspace, listing, stories))
        record = replace(record, summaries={**record.summaries, listing.symbol: exchange})
        record = _with_scores(services, record, selection.reports[listing.symbol])
    return record


def ask_for_summary(services: Services, model: Model, prompt: Prompt) -> Exchange:
    """Return the model's reply. With no entailment model none could be shown, so the model is not asked."""
    if services.workspace.settings.agent.provider != "off" and (problem := services.entailment.problem()):
        return Exchange(prompt, model.name, model.parameters, failure=problem)
    return model.ask(prompt)


def score_summaries(services: Services, record: ScanRecord, selection: Selection) -> ScanRecord:
    """Return the record with the scores that the guard needs for the replies that it holds."""
    for symbol in record.summaries:
        record = _with_scores(services, record, selection.reports[symbol])
    return record


def _with_scores(services: Services, record: ScanRecord, report: TickerReport) -> ScanRecord:
    """Run the guard on a card's reply, and record each score that it asks for, or why there is none."""
    scores = dict(record.entailments)

    def score(premise: str, hypothesis: str) -> float:
        scores[pair_key(premise, hypothesis)] = found = services.entailment.scores([(premise, hypothesis)])[0]
        return found

    try:
        _guarded(record, report, score)
    except SourceError as error:
        failed = replace(record.summaries[report.symbol], failure=str(error))
        return replace(record, summaries={**record.summaries, report.symbol: failed})
    return replace(record, entailments=scores)


def _to_summarise(report: TickerReport) -> list[Story]:
    """Return the stories that a card's summary may draw on: the new ones that it quotes, or that are worth a push."""
    quoted = report.titles_on_card
    return [each for each in report.stories if each.new and (each.title in quoted or each.importance >= WORTH_A_PUSH)]


def guarded_summary(record: ScanRecord, report: TickerReport) -> Guarded:
    """Return what the guard makes of a card's reply, by the recorded scores alone."""
    return _guarded(record, report, lambda *pair: record.entailments.get(pair_key(*pair)))


def _guarded(record: ScanRecord, report: TickerReport, score: Scorer) -> Guarded:
    exchange, listing = record.summaries[report.symbol], record.snapshots[report.symbol].instrument
    if exchange.failure or not listing:
        return Guarded(None, ())
    return guard_summary(exchange.reply, listing, shown_titles(listing, _to_summarise(report)), score)
