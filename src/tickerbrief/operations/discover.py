"""Finding the company most worth a closer look in a sector, an industry or a theme."""

from dataclasses import asdict, replace

from tickerbrief.codec import json_text
from tickerbrief.domain.document import Document
from tickerbrief.operations.registry import Operation
from tickerbrief.research.discovering import DiscoveryRun, publish_discovery, run_discovery
from tickerbrief.research.discovery import Discovery
from tickerbrief.research.discovery_document import discovery_document
from tickerbrief.services.bundle import Services


def discover(services: Services, sector: str, *, include_followed: bool = False, send: bool = False) -> DiscoveryRun:
    """Finds the companies trending in a sector, industry or theme, researches three and names one for a closer look.

    Those that the reader already lists or holds are left out, unless `include_followed` is true.
    """
    return run_discovery(services, sector, send=send, include_followed=include_followed)


def _document(run: DiscoveryRun) -> Document:
    return replace(discovery_document(run.result), remarks=[f"Not sent to {failure}" for failure in run.failures])


def _result(run: DiscoveryRun) -> Discovery:
    return run.result


DISCOVER = Operation(
    "discover",
    discover,
    _document,
    lambda run: json_text(asdict(run.result)),  # as a dict, so that a whole number stays 16 and not 16.0
    publish=publish_discovery,
    exit_status=lambda run: 3 if run.failures else 0,
    tool="writes",
    tool_result=_result,
    local_arguments=("send",),
)
