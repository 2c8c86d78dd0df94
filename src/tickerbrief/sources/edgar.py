"""The SEC's EDGAR: a company's filings, reported figures and insiders' trades, and the companies in its industry."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import TypeVar
from urllib.parse import quote

from tickerbrief.analysis.filings import base_form
from tickerbrief.domain.clock import Clock, Deadline
from tickerbrief.domain.company import InsiderTrade
from tickerbrief.domain.errors import SourceError
from tickerbrief.domain.financials import Financials
from tickerbrief.domain.market import Instrument, Provenance
from tickerbrief.domain.news import Filing, FilingFeed
from tickerbrief.sources.edgar_client import EdgarClient
from tickerbrief.sources.edgar_facts import read_financials
from tickerbrief.sources.edgar_form4 import read_form4, source_url
from tickerbrief.sources.freshness import fresh_answers
from tickerbrief.sources.pacing import in_parallel
from tickerbrief.store import answers
from tickerbrief.store.database import Database

T = TypeVar("T")

_WWW, _DATA = "https://www.sec.gov", "https://data.sec.gov"
_SLOW_TO_CHANGE = timedelta(days=7)
_LOOK_BACK = timedelta(days=400)
_PEERS_PER_PAGE, _PEER_PAGES = 100, 10


@dataclass(frozen=True, slots=True)
class _Filer:
    sic: str
    filings: tuple[Filing, ...]
    provenance: Provenance


class Edgar:
    """Made anew for each run."""

    def __init__(self, db: Database, user_agent: str, clock: Clock, deadline: Deadline, freshness_hours: float) -> None:
        self._db, self._clock, self._freshness = db, clock, timedelta(hours=freshness_hours)
        self._client = EdgarClient(user_agent, deadline)

    def filings(self, instruments: Iterable[Instrument], since: date) -> dict[str, FilingFeed]:
        """Return each symbol's filings of the last 400 days, newest first. A fund or a non-filer has none."""
        feeds = {instrument: FilingFeed() for instrument in instruments}
        # A dot marks an exchange abroad; a fund's filings are its whole trust's.
        stocks = [instrument for instrument in feeds if instrument.kind == "stock" and "." not in instrument.symbol]
        try:
            ciks = self._ciks() if stocks else {}
        except SourceError as error:
            ciks = {}
            feeds |= dict.fromkeys(stocks, FilingFeed(failure=str(error)))
        filers = self._filers(ciks[stock.symbol] for stock in stocks if stock.symbol in ciks)
        for stock in stocks:
            filer = filers.get(ciks.get(stock.symbol, ""))
            if isinstance(filer, SourceError):
                feeds[stock] = FilingFeed(failure=str(filer))
            elif filer:
                feeds[stock] = FilingFeed(tuple(f for f in filer.filings if f.filed >= since), filer.provenance)
        return {instrument.symbol: feed for instrument, feed in feeds.items()}

    def financials(self, symbol: str) -> Financials | None:
        """Return the reported figures, or None if the company reports none to the SEC. Raises SourceError."""
        if not (cik := self._ciks().get(symbol)):
            return None
        if cached := self._fresh("edgar-facts", cik, Financials, self._freshness):
            return replace(cached, provenance=replace(cached.provenance, cache_hit=True))
        url, provenance = f"{_DATA}/api/xbrl/companyfacts/CIK{cik}.json", Provenance("edgar", self._clock())
        if found := self._client.get(url, lambda body: read_financials(json.loads(body), provenance)):
            answers.put(self._db, "edgar-facts", {cik: found}, self._clock())
        return found

    def insider_trades(self, forms: Sequence[Filing]) -> dict[str, tuple[InsiderTrade, ...]]:
        """Return the trades in each Form 4 that could be read, by accession number. A filed form never changes."""
        known = answers.get(self._db, "edgar-form4", (one.accession for one in forms), tuple[InsiderTrade, ...])

        def fetch(form: Filing) -> tuple[InsiderTrade, ...] | None:
            return self._client.get(source_url(form.url), lambda body: read_form4(body, form.url))

        replies = in_parallel(fetch, [one for one in forms if one.accession not in known])
        fetched = {form.accession: trades for form, trades in replies if isinstance(trades, tuple)}
        answers.put(self._db, "edgar-form4", fetched, self._clock())
        known |= fetched
        return {one.accession: known[one.accession] for one in forms if one.accession in known}

    def sic_peers(self, symbol: str) -> tuple[str, ...]:
        """Return a symbol for each other listed company with its SIC code, in the SEC's order. Raises SourceError."""
        ciks = self._ciks()
        filer = self._filers([ciks[symbol]])[ciks[symbol]] if symbol in ciks else None
        if isinstance(filer, SourceError):
            raise filer
        if not filer or not filer.sic:
            return ()
        members = set(self._industry(filer.sic)) - {ciks[symbol]}
        peers: dict[str, str] = {}
        for ticker, cik in ciks.items():
            if cik in members:
                peers.setdefault(cik, ticker)
        return tuple(peers.values())

    def _ciks(self) -> dict[str, str]:
        """Each ticker's ten-digit company number."""
        if cached := self._fresh("edgar-tickers", "", dict[str, str], _SLOW_TO_CHANGE):
            return cached
        ciks = self._client.get(
            f"{_WWW}/files/company_tickers.json",
            lambda body: {str(row["ticker"]): f"{row['cik_str']:010d}" for row in json.loads(body).values()},
        )
        if not ciks:
            raise SourceError("the SEC's list of tickers is missing")
        answers.put(self._db, "edgar-tickers", {"": ciks}, self._clock())
        return ciks

    def _filers(self, ciks: Iterable[str]) -> dict[str, _Filer | SourceError | None]:
        wanted, now = dict.fromkeys(ciks), self._clock()
        cached = fresh_answers(self._db, "edgar-filer", wanted, _Filer, now, self._freshness)

        def fetch(cik: str) -> _Filer | None:
            url = f"{_DATA}/submissions/CIK{cik}.json"
            return self._client.get(url, lambda body: _read_filer(body, cik, Provenance("edgar", now)))

        fetched = dict(in_parallel(fetch, [cik for cik in wanted if cik not in cached]))
        answers.put(self._db, "edgar-filer", {k: v for k, v in fetched.items() if isinstance(v, _Filer)}, now)
        return fetched | {k: replace(v, provenance=replace(v.provenance, cache_hit=True)) for k, v in cached.items()}

    def _industry(self, sic: str) -> list[str]:
        if cached := self._fresh("edgar-sic", sic, list[str], _SLOW_TO_CHANGE):
            return cached
        members: list[str] = []
        for start in range(0, _PEER_PAGES * _PEERS_PER_PAGE, _PEERS_PER_PAGE):
            query = f"action=getcompany&SIC={quote(sic)}&count={_PEERS_PER_PAGE}&start={start}&output=atom"
            page = self._client.get(
                f"{_WWW}/cgi-bin/browse-edgar?{query}", lambda body: re.findall(rb"<cik>(\d+)</cik>", body)
            )
            members += [cik.decode().zfill(10) for cik in page or ()]
            if len(page or ()) < _PEERS_PER_PAGE:
                break
        answers.put(self._db, "edgar-sic", {sic: members}, self._clock())
        return members

    def _fresh(self, kind: str, key: str, shape: type[T], lifetime: timedelta) -> T | None:
        return fresh_answers(self._db, kind, [key], shape, self._clock(), lifetime).get(key)


def _read_filer(body: bytes, cik: str, provenance: Provenance) -> _Filer:
    """Times of acceptance are left unread: for some filers they are New York's, though marked as UTC."""
    company = json.loads(body)
    recent, oldest = company["filings"]["recent"], (provenance.fetched_at - _LOOK_BACK).date().isoformat()
    columns = (recent[name] for name in ("form", "items", "accessionNumber", "filingDate", "primaryDocument"))
    elsewhere = _about_other_issuers(recent, cik)
    filings = tuple(
        Filing(
            form=form,
            items=tuple(re.findall(r"\d\.\d\d", items or "")),
            url=f"{_WWW}/Archives/edgar/data/{int(cik)}/" + quote(f"{accession.replace('-', '')}/{document or ''}"),
            accession=accession,
            filed=date.fromisoformat(filed),
        )
        for form, items, accession, filed, document in zip(*columns, strict=True)
        if filed >= oldest and base_form(form) and accession not in elsewhere
    )
    return _Filer(str(company.get("sic") or ""), filings, provenance)


def _about_other_issuers(recent: Mapping[str, Sequence[str]], cik: str) -> set[str]:
    """Return the accession numbers of the 13Ds, 13Gs and Form 4s that the company filed as an investor in others.

    A 13D or 13G has a file number only in its subject's list. A Form 4 has the issuer's, only in the investor's list.
    """
    rows = list(
        zip(recent["accessionNumber"], map(base_form, recent["form"]), recent.get("fileNumber", ()), strict=False)
    )
    stakes = [(accession, number) for accession, form, number in rows if form in ("13D", "13G")]
    # An accession number starts with its sender's, and a company may also send in its own shareholders' forms.
    own = {number for accession, number in stakes if number and not accession.startswith(cik)}
    own |= {number for _, form, number in rows if number and form in ("8-K", "10-K", "10-Q", "20-F", "6-K")}
    knows_its_stakes = any(number in own for _, number in stakes)
    return {accession for accession, number in stakes if not number or (knows_its_stakes and number not in own)} | {
        accession for accession, form, number in rows if form == "4" and number and number not in own
    }
