"""What a company does, its cash flow, its results against estimates and what analysts say, in words."""

import re
from dataclasses import dataclass

from tickerbrief.domain import figures
from tickerbrief.domain.company import CompanyFacts
from tickerbrief.domain.financials import Financials
from tickerbrief.domain.market import ReportedQuarter, Snapshot
from tickerbrief.domain.sources import source_name
from tickerbrief.text.escaping import clip
from tickerbrief.text.sentences import split_sentences

_SENTENCES, _LONGEST_DESCRIPTION, _QUARTERS = 2, 450, 4


@dataclass(frozen=True, slots=True)
class Background:
    """Each text is empty if it is not known."""

    business: str  # quoted, with its source
    cash_flow: str
    estimates: str
    consensus: str
    next_report: str
    quarters: tuple[ReportedQuarter, ...]  # newest first
    source: str = ""  # of all but a filed cash flow


def background_of(snapshot: Snapshot, company: CompanyFacts, filed: Financials | None) -> Background:
    quarters = company.quarters[::-1][:_QUARTERS]
    return Background(
        business=_business(company),
        cash_flow=_filed_cash_flow(filed) or _listed_cash_flow(company),
        estimates=_estimates(quarters),
        consensus=consensus_text(company, snapshot),
        next_report=_next_report(snapshot),
        quarters=quarters,
        source=_source(company),
    )


def consensus_text(company: CompanyFacts, snapshot: Snapshot) -> str:
    """Return the consensus as the analysts' own view, or an empty string."""
    if not ((said := company.consensus) and (origin := company.provenance)):
        return ""
    sentences = []
    if said.mean_target:
        whose = figures.count(said.analysts, "analyst") if said.analysts else "analysts"
        text = f"The mean price target of {whose} is {figures.price(said.mean_target, snapshot.currency)}"
        if snapshot.bars and snapshot.status == "ok":
            apart = (said.mean_target / snapshot.bars.close[-1] - 1) * 100
            text += f", {figures.percent(abs(apart), signed=False)} {'above' if apart >= 0 else 'below'} the last close"
        if said.low_target and said.high_target and said.low_target < said.high_target:
            low, high = (figures.price(target, snapshot.currency) for target in (said.low_target, said.high_target))
            text += f"; their targets run from {low} to {high}"
        sentences.append(f"{text}.")
    sentences += [f"Analysts' mean rating is “{said.rating}”."] * bool(said.rating)
    listed = f"{_source(company)} listed it on {figures.day(origin.fetched_at.date(), year=True)}"
    return " ".join([*sentences, f"That is their opinion, as {listed}, and no forecast or advice of tickerbrief's."])


def per_share(value: float, currency: str) -> str:
    return re.sub(r"(?<=\.\d\d)00\b", "", figures.price(round(value, 2), currency))  # $0.81, not $0.8100


def against_estimate(quarter: ReportedQuarter) -> str:
    """Return "above", "below" or "level with", of the figures as shown; an empty string with no estimate."""
    if quarter.estimate is None:
        return ""
    actual, estimate = round(quarter.actual, 2), round(quarter.estimate, 2)
    return "level with" if actual == estimate else "above" if actual > estimate else "below"


def _source(company: CompanyFacts) -> str:
    return source_name(company.provenance.source) if company.provenance else ""


def _business(company: CompanyFacts) -> str:
    opening = " ".join(sentence.text for sentence in split_sentences(company.description)[:_SENTENCES])
    return f"“{clip(opening, _LONGEST_DESCRIPTION)}” ({_source(company)})" if opening else ""


def _filed_cash_flow(filed: Financials | None) -> str:
    if not (filed and filed.years) or (cash := (year := filed.years[-1]).operating_cash_flow) is None:
        return ""
    text = f"In the year to {year.end.day} {year.end:%b %Y}, operating cash flow was "
    text += figures.money(cash, filed.currency)
    before = next((one for one in filed.years if 357 <= (year.end - one.end).days <= 373), None)
    if before and before.operating_cash_flow is not None:
        text += f", against {figures.money(before.operating_cash_flow, filed.currency)} a year before"
    if year.capital_spending is not None:
        spent, free = (
            figures.money(one, filed.currency) for one in (year.capital_spending, cash - year.capital_spending)
        )
        text += f". After capital spending of {spent}, free cash flow was {free}"
    return f"{text} (as filed with the SEC)."


def _listed_cash_flow(company: CompanyFacts) -> str:
    # Yahoo's free cash flow is by a formula of its own, and can exceed operating cash flow.
    amounts = {"operating cash flow": company.operating_cash_flow, "levered free cash flow": company.free_cash_flow}
    known = [f"{name} was {figures.money(one, company.currency)}" for name, one in amounts.items() if one is not None]
    return f"Over the last twelve months, {' and '.join(known)} ({_source(company)})." if known else ""


def _estimates(quarters: tuple[ReportedQuarter, ...]) -> str:
    if not quarters:
        return ""
    latest, sides = quarters[0], [side for one in quarters if (side := against_estimate(one))]
    text = (
        f"In the quarter to {latest.quarter_end:%b %Y}, it earned {per_share(latest.actual, latest.currency)} a share"
    )
    if latest.estimate is not None:
        text += f", {against_estimate(latest)} analysts' estimate of {per_share(latest.estimate, latest.currency)}"
    if len(sides) > 1:
        text += f". Of {len(sides)} quarters, it beat the estimate in {sides.count('above')}"
        text += f" and missed it in {sides.count('below')}" if "below" in sides else ""
    return f"{text}."


def _next_report(snapshot: Snapshot) -> str:
    if not (snapshot.quote and (due := snapshot.quote.earnings_date)):
        return ""
    return f"It reports next on {figures.day(due)}{' (an estimated date)' * snapshot.quote.earnings_estimated}."
