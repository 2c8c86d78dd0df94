"""What a reader carries from one sentence to the next: whom the text is speaking of, and which period."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from tickerbrief.verify.claims.doubts import PRONOUNS, SOMEONE_ELSE, subject_at
from tickerbrief.verify.claims.fiscal_periods import NamedPeriod, named_periods
from tickerbrief.verify.claims.parse import Parse
from tickerbrief.verify.claims.reported import ACCOUNTS, read_reported
from tickerbrief.verify.claims.rivals import INDEXES
from tickerbrief.verify.claims.tokens import Lexicon, Token, lower_case
from tickerbrief.verify.claims.word_senses import settle_senses


@dataclass(frozen=True, slots=True)
class Subject:
    """Whom a sentence that names nobody is about."""

    symbol: str
    is_sure: bool = True  # not after a name that may be a product, or may be another company


@dataclass(frozen=True, slots=True)
class Memory:
    """It lasts to the end of a paragraph. What a heading puts in it lasts to the next heading."""

    section: Subject
    topic: Subject  # "the stock" is what the sentence before was about
    named: Subject  # "it" may be whatever was named last
    fiscal: NamedPeriod | None = None
    account: str = ""  # the line of the accounts that "that" would be
    period: str = ""  # of the last change in price
    doubt: str = ""  # why nothing in the section can be checked

    def subject_of(self, parse: Parse) -> Subject:
        """Return whom the sentence is about until it names someone."""
        return self.named if parse[0].text in PRONOUNS else self.topic

    def after(self, parse: Parse, fiscal: NamedPeriod | None, unlisted: Collection[str]) -> "Memory":
        """Return what is in mind once the sentence is read. What is `unlisted` has no stock."""
        is_of_a_listing = bool(parse.claims) or any(token.role == "self" for token in parse.tokens)
        carried = self.subject_of(parse) if is_of_a_listing else self.section
        verbs = (at for at in parse.find("helper", "move", "link") if _is_a_verb(parse[at]))
        verb = min(next(verbs, len(parse.tokens)), *(claim.last for claim in parse.claims), len(parse.tokens))
        topic = _subject_by(parse, verb, carried, unlisted)
        periods = [parse[at].meaning for at in parse.find("period") if parse[at].meaning.startswith("change")]
        periods.sort(key=lambda period: period != "change_1d")  # "the same period" is rather a long one
        return replace(
            self,
            topic=carried if topic.symbol in INDEXES else topic,  # an index is never called "the stock"
            named=_subject_by(parse, len(parse.tokens), carried, None),
            fiscal=fiscal,
            account=next((parse.figures[at] for at in sorted(parse.figures) if parse.figures[at] in ACCOUNTS), ""),
            period=periods[-1] if periods else self.period,
        )


def about(symbol: str) -> Memory:
    """Return the memory of a reader who knows only whom the text is about."""
    return Memory(Subject(symbol), Subject(symbol), Subject(symbol))


def under_title(title: str, lexicon: Lexicon, main: str) -> Memory:
    """Return what a heading puts in mind."""
    parse, text = settle_senses(lexicon.tokenize(title)), lower_case(title)
    named = {parse[at].meaning for at in parse.find("self") if parse[at].meaning}
    names = [at for at in parse.find("name") if not lexicon.is_everyday(parse[at].text)]
    is_unclear = list(parse.find("other")) or len(named) > 1 or (names and not named)
    fiscal = read_reported(Parse(list(parse.tokens)), text, None)
    # A heading that names a quarter dates the accounts under it, and not the prices.
    of_accounts = {at for span, _ in named_periods(text) for at in span} if fiscal else set()
    dating = [parse[at] for at in parse.find("forecast", "time", "period") if parse[at].start not in of_accounts]
    doubts = [f"its heading says “{one.text}”" for one in dating if one.meaning not in ("change_1d", "dateline")]
    memory = about(SOMEONE_ELSE if is_unclear else min(named, default=main))
    return replace(memory, fiscal=fiscal, doubt=doubts[0] if doubts else "")


def _subject_by(parse: Parse, last: int, carried: Subject, unlisted: Collection[str] | None) -> Subject:
    """Whom the sentence has come to by a token. Without `unlisted`, anything at all that it names may be meant."""
    symbol = subject_at(parse, last, carried.symbol)[0]
    said = parse.tokens[: last + 1]
    listings = [token.meaning for token in said if token.role == "self" and token.meaning]
    if symbol != SOMEONE_ELSE or carried.symbol == SOMEONE_ELSE:
        return Subject(symbol, carried.is_sure or bool(listings))
    others = {token.meaning for token in parse.tokens if token.role == "other"}
    is_a_company = (
        "" in others or len(set(listings)) > 1 or (not listings and bool(parse.claims) and others != {"market"})
    )
    if is_a_company:
        return Subject(SOMEONE_ELSE)
    # A market has no shares or accounts, and a name that opens no statement is only talked about.
    names = (at for at in parse.find("name") if at <= last and parse[at].text not in (unlisted or ()))
    may_be_meant = unlisted is None or any(parse[at - 1].text in ("", ",") for at in names)
    return Subject(listings[0] if listings else carried.symbol, carried.is_sure and not may_be_meant)


def _is_a_verb(token: Token) -> bool:
    return token.role == "move" or token.meaning == "comment" or token.text in ("is", "are", "was", "were", "has")
