"""Reads claims about reported revenue, net income and EPS: each figure's line of the accounts, and its period."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from tickerbrief.verify.claims.changes import LARGEST_PRICE, SIGNS
from tickerbrief.verify.claims.fiscal_periods import NamedPeriod, month_named, named_periods
from tickerbrief.verify.claims.judging import either, tentatively
from tickerbrief.verify.claims.numbers import StatedFigure
from tickerbrief.verify.claims.parse import Parse
from tickerbrief.verify.claims.reported_judging import ReportedClaim, judge_reported

ACCOUNTS = ("revenue", "net_income", "eps")
_ITEMS = {
    "sales": "revenue", "revenue_growth": "revenue", "profit": "net_income", "earnings_growth": "net_income",
    "eps": "eps", "profit_margin": "profit_margin",
}  # fmt: skip
_FROM = ("from", "versus", "vs", "against", "than", "over", "on", "compared with", "compared to")
_WHOLE = ("the", "a", "an", "total", "net", "diluted", "consolidated", "gaap", "record", "that", "its")
_BEFORE_ITS_LINE = {"swing", "=fiscal", *(f"'{word}'" for word in ("in", "of", "as", "growth", *_WHOLE[3:8]))}


def read_reported(parse: Parse, text: str, carried: NamedPeriod | None, account: str = "") -> NamedPeriod | None:
    """Add a claim for each reported figure of the lower-case `text`, and return the period that it leaves in mind.

    `carried` and `account` are the period and the line of the accounts that the text spoke of last.
    """
    if account and parse[0].text in ("that", "this") and parse[1].role in ("helper", "link"):
        parse.tokens[0] = replace(parse[0], role="plain", meaning=next(k for k, v in _ITEMS.items() if v == account))
    periods = {
        tuple(at for at, token in enumerate(parse.tokens) if token.start < span.stop and span.start < token.end): named
        for span, named in named_periods(text)
    }
    reading = _Reading(parse, {at: named for at, named in periods.items() if at}, carried)
    if reading.is_of_the_accounts():
        reading.read()
    told = [named for named in reading.own.values() if not named.is_vague and named.kind != "trailing"]
    is_fiscal = reading.items or any(named.kind == "quarter" or named.basis for named in told)
    return told[-1] if told and is_fiscal else carried


class _Reading:
    def __init__(self, parse: Parse, periods: dict[tuple[int, ...], NamedPeriod], carried: NamedPeriod | None) -> None:
        self._parse, self._periods, self._carried = parse, periods, carried
        self._last: ReportedClaim | None = None
        self._valued: set[tuple[str, NamedPeriod | None, NamedPeriod | None]] = set()
        self.items = {at: item for at in range(len(parse.tokens)) if (item := account_at(parse, at))}
        self._bases = {at[0]: named for at, named in periods.items() if self._is_a_base(at[0], named)}
        self.own = {at[0]: named for at, named in periods.items() if at[0] not in self._bases}
        # A month besides the period is when the figures came out, unless a year makes it another date.
        in_periods = {at for indexes in periods for at in indexes}
        months = (at for at in parse.find("time") if month_named(parse[at].text) and at not in in_periods)
        has_a_year = any(named.kind == "year" and named.year and not named.basis for named in self.own.values())
        self._told_at = next(months, None) if self.own and not has_a_year else None

    def is_of_the_accounts(self) -> bool:
        """With no period, or a trailing one, EPS, growth and margin are the quote's."""
        is_dated = any(named.kind != "trailing" for named in self._periods.values())
        is_present = any(token.text in ("is", "has", "stands", "trades") for token in self._parse.tokens)
        is_dated |= bool(self._carried) and not (self._periods or is_present)
        return any(is_dated or self._parse[at].role != "metric" for at in self.items)

    def read(self) -> None:
        parse, before = self._parse, list(self._parse.tokens)
        for at in (at for indexes in self._periods for at in indexes if at not in self.items):
            parse.tokens[at] = replace(parse[at], role="link", meaning="fiscal", figure=None)
        for at in parse.unused("figure"):
            self._read_figure(at)
        for at in parse.unused("move", "swing"):
            if parse.claims or self.own:
                self._read_direction(at)
        if not parse.claims:
            parse.tokens[:] = before
            return
        joining = set(filter(self._only_joins, range(len(parse.tokens))))
        for at, token in enumerate(parse.tokens):
            if at in self.items and at in parse.used:
                parse.tokens[at] = replace(token, role="link", meaning="account")
            elif token.role == "unknown" and at - 1 in self.items and parse[at + 1].text == "to":
                # Whatever the verb in "sales slowed to $9 billion", the figure is where they ended.
                parse.tokens[at] = replace(token, role="unprovable")
            elif at in joining:
                parse.tokens[at] = replace(token, role="link", meaning="", figure=None)

    def _only_joins(self, index: int) -> bool:
        """Whether a word that would raise a doubt about a price is harmless in the accounts."""
        parse, token = self._parse, self._parse[index]
        if token.text in _FROM:
            return parse.walk(index, 1, {"hedge", "'the'", "'.'"}) in {*parse.used, *self._bases}
        if self._told_at is not None and index - self._told_at in (0, 1):
            return index == self._told_at or bool(token.figure and token.figure.kind == "bare")  # January 29
        if token.text == "had":
            return bool(self._periods)
        return token.text in _WHOLE and token.role in ("unknown", "name")

    def _read_direction(self, index: int) -> None:
        parse, anchor = self._parse, self._anchor_before(index)
        if anchor is None or "growth" in parse[anchor].text or not _is_whole(parse, anchor, self.items):
            return
        if parse[index].meaning in ("up", "down"):
            self._add(index, anchor, self._claim(index, self.items[anchor], None, SIGNS[parse[index].meaning]))

    def _is_a_base(self, index: int, named: NamedPeriod) -> bool:
        parse = self._parse
        lead = parse.walk(index, -1, {"'the'", "'in'", "'for'", "figure", "hedge"})
        is_aside = parse[index - 1].text == "[" and parse[index - 2].figure  # $3 (FY24: $2)
        is_led = (
            parse[lead].text in _FROM or parse[lead].text.endswith("than") or parse[index].text.startswith(_FROM[:5])
        )
        return named.kind.endswith("_before") or bool(is_aside) or is_led

    def _anchor_before(self, index: int) -> int | None:
        """The line of the accounts named last, if nothing else has been named since."""
        parse = self._parse
        anchor = max((at for at in self.items if at < index), default=None)
        if anchor is None:
            return None
        between = parse.tokens[anchor + 1 : index]
        is_left = any(
            token.role in ("metric", "name", "other") or token.text.endswith(("stock", "shares")) for token in between
        )
        start = parse.clause(index)[0]
        opener = parse.tokens[start:index] if start > anchor else []
        subjects = {token.text for token in opener if token.role in ("plain", "unknown", "self")} - {"growth"}
        figure = parse[index].figure or parse[index + 2].figure
        has_a_subject = subjects - ({"it"} if figure and figure.value >= LARGEST_PRICE else set())
        return None if is_left or has_a_subject else anchor

    def _in_turn(self, index: int, named: Collection[int]) -> list[int]:
        """The one whose turn it is, in "revenue and profit were $9 billion and $1 billion"."""
        figures, turns = list(self._parse.find("figure")), sorted(named)
        is_listed = len(turns) == len(figures) > 1 and index in figures
        is_apart = is_listed and (turns[-1] < figures[0] or figures[-1] < turns[0])
        is_joined = is_apart and any(self._parse[at].text == "and" for at in range(turns[0], turns[1]))
        return [turns[figures.index(index)]] if is_joined else []

    def _read_figure(self, index: int) -> None:
        parse, figure = self._parse, self._parse[index].figure
        if figure and figure.kind == "bare" and figure.step == 0.01 and "eps" in self.items.values():
            figure = replace(figure, kind="money", currency="$")
        if not figure or figure.kind not in ("money", "percent"):
            return
        after = parse.walk(index, 1, _BEFORE_ITS_LINE)
        nearest = after if after in self.items else self._anchor_before(index)
        anchor = next(iter(self._in_turn(index, self.items)), nearest)
        if anchor is None or not _is_whole(parse, anchor, self.items):
            return
        item, (move, sign) = self.items[anchor], self._move(index, anchor, figure)
        if figure.kind == "money" and figure.value < LARGEST_PRICE / 1000:
            is_per_share = parse[index + 1].text.endswith("share") or parse[anchor].text.endswith("earnings")
            has_one = any(claim.metric == "eps" for claim in parse.claims)
            follows_one = has_one and parse[index - 1].text in (*_FROM, "or")
            item = "eps" if item == "eps" or (item == "net_income" and (is_per_share or follows_one)) else ""
        elif figure.kind == "money":
            item = item if item in ("revenue", "net_income") else ""
        elif bool(sign) == (item == "profit_margin"):
            item = ""
        if not item:
            return
        if "loss" in parse[anchor].text:
            figure = replace(figure, sign=-1)
        claim = self._claim(index, item, figure, sign)
        parse.figures[index], self._last = item, claim
        parse.used.update([] if move is None else [move])
        # "Earnings" may be in all or for a share, and the two grow at different rates.
        if sign and "earnings" in parse[anchor].text and item == "net_income":
            self._add(index, anchor, claim, replace(claim, item="eps"))
        else:
            self._add(index, anchor, claim)

    def _move(self, index: int, anchor: int, figure: StatedFigure) -> tuple[int | None, int]:
        """The word that makes the figure a change, and its sign."""
        parse = self._parse
        if figure.kind == "percent" and parse[index + 1].role == "relation" and self._bases:  # 5% above a year ago
            return index + 1, SIGNS.get(parse[index + 1].meaning, 0)
        past = {"hedge", "size", "'by'", "'of'", "'a'", "'an'"}
        before = parse.walk(
            index, -1, past | ({"=fiscal", "=sales", "=profit", "=eps"} if figure.kind == "percent" else set())
        )
        for at in (index + 1, before):
            is_free = (
                at not in parse.used and parse[at].role in ("move", "swing") and parse[at].meaning in ("up", "down")
            )
            if is_free and (at < index or figure.kind == "percent"):
                return at, SIGNS[parse[at].meaning] * (figure.sign if figure.sign and parse[at].meaning == "up" else 1)
        words = (parse[anchor].text, parse[before].text, parse[index + 1].text)
        is_growth = any(word.endswith("growth") for word in words) or figure.sign
        is_a_change = figure.kind == "percent" and is_growth and self.items[anchor] != "profit_margin"
        return None, (figure.sign or 1) if is_a_change else 0

    def _claim(self, index: int, item: str, figure: StatedFigure | None, sign: int) -> ReportedClaim:
        parse = self._parse
        next_word = parse.walk(index, 1, {"'in'", "'for'", "'the'", "'a share'", "'per share'"})
        is_a_base = not sign and (
            parse[parse.walk(index, -1, {"hedge", "'the'", "'.'"})].text in _FROM or next_word in self._bases
        )
        if parse[index - 1].text == "or" and self._last and not sign:  # "$9 billion, or $2 a share"
            start = None if self._last.sign else self._last.base
            return replace(self._last, item=item, figure=figure, hedge=parse.hedge(index), sign=0, base=start)
        is_a_base &= parse[index - 1].text != "on" or next_word in self._bases  # "a profit on $9 billion of sales"
        is_a_base |= not sign and parse.walk(-1, 1, {"'in'", "'the'", "'a'"}) in self._bases and not self.own
        is_a_base |= (
            not sign and parse[index - 1].text == ":" and parse.walk(index - 1, -1, {"=fiscal"}) + 1 in self._bases
        )
        base = None
        if is_a_base or sign:
            end = min((at for at in self.items if at > index + 3), default=len(parse.tokens))
            base = next((named for at, named in self._bases.items() if index < at < end), None)
            base = base or next((named for at, named in reversed(self._bases.items()) if at < index), None)
            if base and base.kind == "year" and not base.year:
                base = NamedPeriod("year_before")  # "up from last year"
            base = base or (NamedPeriod("year_before") if is_a_base else None)
        clause = parse.clause(index)
        near = [at for at in self.own if at in clause]
        ranked = self._in_turn(index, self.own) or [at for at in near if at == next_word]
        ranked = ranked or [at for at in near if at < index][-1:] or near
        ranked = ranked or [at for at in self.own if at < index][-1:] or list(self.own)
        period = self.own[ranked[0]] if ranked else None
        carried = self._carried
        if carried and (not period or (period.is_vague and period.kind == carried.kind)):
            return ReportedClaim(item, carried, figure, parse.hedge(index), sign, base, is_carried=True)
        return ReportedClaim(item, period, figure, parse.hedge(index), sign, base)

    def _add(self, index: int, anchor: int, claim: ReportedClaim, other: ReportedClaim | None = None) -> None:
        told_in = 0 if self._told_at is None else month_named(self._parse[self._told_at].text)
        judge = partial(judge_reported, claim=claim, told_in=told_in)
        if other:
            self._parse.add({index, anchor}, claim.item, either(judge, partial(judge, claim=other)))
        else:
            # "Up from $9 billion" does not say when.
            is_sure = claim.sign or not claim.base or self._bases
            # A second value for one period is more likely that of something else.
            is_sure = is_sure and (claim.sign or (claim.item, claim.period, claim.base) not in self._valued)
            is_sure = is_sure and (self.own or not any(token.text == "respectively" for token in self._parse.tokens))
            self._valued.update([] if claim.sign else [(claim.item, claim.period, claim.base)])
            self._parse.add({index, anchor}, claim.item, judge if is_sure else tentatively(judge))


def account_at(parse: Parse, index: int) -> str:
    """Return the line of the accounts that a token names, or nothing."""
    token = parse[index]
    if parse[index - 1].figure and parse[index - 1].text.endswith(("x", "times")):
        return ""
    is_a_profit = token.text.endswith(("earnings", "profits", "earned", "net loss"))
    if is_a_profit and (token.role != "metric" or token.text == "earnings"):
        return "net_income"
    return _ITEMS.get(token.meaning, "") if token.role in ("plain", "metric") else ""


def _is_whole(parse: Parse, index: int, items: dict[int, str]) -> bool:
    """Whether it is the company's own total, and not "services revenue" or "revenue from China"."""
    start = parse.walk(index, -1, {"=fiscal", "size", *(f"'{word}'" for word in _WHOLE)})
    before = parse[start]
    has_an_actor = parse[start - 1].text not in ("", "its", "'s", "the")  # not "its underlying profit"
    is_a_verb = before.role == "link" and before.text.endswith(("ed", "ing", "s")) and has_an_actor
    is_a_verb |= parse[start + 1].text in ("a", "an", "the", "its")  # nothing before an article narrows the noun
    is_free = (
        is_a_verb
        or before.text == "had"
        or before.role in ("break", "self", "helper", "preposition", "move", "figure", "bracket")
    )
    is_free &= before.text != "of" or parse[start - 1].role in ("figure", "swing")  # not "cost of sales"
    owner = parse.walk(index + 1, 1, {"'the'", "'its'", "hedge", "size"})
    is_a_part = parse[index + 1].text in ("from", "in", "at", "for", "of", "per", "outside") and not (
        parse[owner].role in ("figure", "self") or parse[owner].meaning == "fiscal" or owner in items
    )
    return (is_free or parse[index].text == "earned") and not is_a_part
