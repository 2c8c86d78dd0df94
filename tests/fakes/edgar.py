"""A loopback EDGAR. Filings are on once config.ini has `[edgar] user_agent`, for which there is USER_AGENT.

edgar.file("ACME", "8-K", "2026-02-26", items="5.02,9.01")
edgar.report("ACME", "Revenues", "2025-10-01", "2025-12-31", 120e6, filed="2026-02-01")
edgar.trade("ACME", "2026-02-26", "Roe Jane", [("S", 1000, 90.5)])
edgar.company("BOLT", sic="3674")
edgar.status = 503
len(edgar.requests)
"""

import os
import re
from contextlib import contextmanager
from dataclasses import dataclass, field
from html import escape
from unittest import mock

import pytest

from tests.fakes._server import serve

USER_AGENT = "Test Reader reader@example.com"
_COLUMNS = ("accessionNumber", "filingDate", "acceptanceDateTime", "form", "items", "primaryDocument", "fileNumber")


@dataclass
class Company:
    cik: int
    sic: str
    filings: list = field(default_factory=list)
    facts: dict = field(default_factory=dict)


@dataclass
class FakeEdgar:
    url: str = ""
    status: int = 200
    garbled: bool = False
    companies: dict = field(default_factory=dict)
    documents: dict = field(default_factory=dict)  # by path
    requests: list = field(default_factory=list)

    def company(self, symbol, sic="3571"):
        return self.companies.setdefault(symbol, Company(9001 + len(self.companies), sic))

    def file(self, symbol, form, filed, items="", accepted="16:21:59", **row):
        """Gives the accession number. `row` can set the `file_number`, and the number of the `sender`."""
        company = self.company(symbol)
        usual = "" if form in ("4", "4/A") else f"{'005' if '13D' in form or '13G' in form else '001'}-{company.cik}"
        number = row.get("file_number", usual)
        accession = f"{row.get('sender', company.cik):010}-26-{len(company.filings) + 1:06}"
        document = row.get("document", "report.htm")
        company.filings.insert(0, (accession, filed, f"{filed}T{accepted}.000Z", form, items, document, number))
        return accession

    def trade(self, symbol, day, person, rows, *, form="4", title="", planned=False, indirect=False):
        """A Form 4. Each row is a transaction's code, shares and price."""
        accession = self.file(symbol, form, day, document="xslF345X05/form4.xml")
        table = "".join(
            f"<nonDerivativeTransaction><transactionDate><value>{day}</value></transactionDate>"
            f"<transactionCoding><transactionCode>{code}</transactionCode></transactionCoding><transactionAmounts>"
            f"<transactionShares><value>{shares}</value></transactionShares>"
            f"<transactionPricePerShare><value>{price}</value><footnoteId id='F1'/></transactionPricePerShare>"
            f"</transactionAmounts><ownershipNature><directOrIndirectOwnership><value>{'I' if indirect else 'D'}"
            "</value></directOrIndirectOwnership></ownershipNature></nonDerivativeTransaction>"
            for code, shares, price in rows
        )
        self.documents[f"/Archives/edgar/data/{self.company(symbol).cik}/{accession.replace('-', '')}/form4.xml"] = (
            "<?xml version='1.0'?><ownershipDocument><reportingOwner><reportingOwnerId>"
            f"<rptOwnerName>{escape(person)}</rptOwnerName></reportingOwnerId><reportingOwnerRelationship>"
            f"<officerTitle>{title}</officerTitle></reportingOwnerRelationship></reportingOwner>"
            f"<aff10b5One>{int(planned)}</aff10b5One><nonDerivativeTable>{table}</nonDerivativeTable></ownershipDocument>"
        )

    def report(self, symbol, concept, start, end, value, *, filed, unit="USD", taxonomy="us-gaap"):
        concepts = self.company(symbol).facts.setdefault(taxonomy, {})
        rows = concepts.setdefault(concept, {"units": {}})["units"].setdefault(unit, [])
        rows.append({"start": start, "end": end, "val": value, "fy": int(filed[:4]), "fp": "FY", "filed": filed})

    def answer(self, request):
        self.requests.append(request)
        if "@" not in request.headers.get("User-Agent", ""):
            return 403, "<h1>Undeclared tool</h1>"
        if self.status != 200 or self.garbled:
            return self.status, "<h1>Come back later</h1>"
        if request.path == "/files/company_tickers.json":
            rows = ({"cik_str": c.cik, "ticker": symbol, "title": symbol} for symbol, c in self.companies.items())
            return 200, dict(enumerate(rows))
        if request.path in self.documents:
            return 200, self.documents[request.path]
        if request.path == "/cgi-bin/browse-edgar":
            ciks = sorted({c.cik for c in self.companies.values() if c.sic == request.query["SIC"]})
            page = ciks[int(request.query["start"]) :][: int(request.query["count"])]
            return 200, "<feed>" + "".join(f"<entry><cik>{cik:010}</cik></entry>" for cik in page) + "</feed>"
        company = next((c for c in self.companies.values() if request.path.endswith(f"CIK{c.cik:010}.json")), None)
        if company and request.path.startswith("/submissions/"):
            recent = {name: [row[place] for row in company.filings] for place, name in enumerate(_COLUMNS)}
            return 200, {"sic": company.sic, "filings": {"recent": recent}}
        return (200, {"facts": company.facts}) if company and company.facts else (404, "<Error>NoSuchKey</Error>")


@contextmanager
def routed_to(url):
    """Requests to the SEC's hosts are readdressed as they leave httpx."""
    import httpx

    send = httpx.HTTPTransport.handle_request

    def handle_request(transport, request):
        request.url = httpx.URL(re.sub(r"^https://\w+\.sec\.gov", url, str(request.url)))
        return send(transport, request)

    with (
        mock.patch.object(httpx.HTTPTransport, "handle_request", handle_request),
        mock.patch.dict(os.environ, NO_PROXY="sec.gov"),
    ):
        yield


@pytest.fixture
def edgar(home):
    fake = FakeEdgar()
    with serve(fake.answer) as fake.url, routed_to(fake.url):
        yield fake
