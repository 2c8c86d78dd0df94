"""Typed questions to Jev, or to a local server that speaks its protocol."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from tickerbrief.domain.clock import Deadline
from tickerbrief.domain.errors import InputError, SourceError
from tickerbrief.models.host import ModelHost
from tickerbrief.models.servers import is_remote, ollama_url, server_url, within
from tickerbrief.store import answers
from tickerbrief.store.fingerprint import fingerprint

if TYPE_CHECKING:
    from typesafe_sdk import SystemOneResponse, TypeSafeClient

Source = Literal["live", "local", "simulated", "off"]
State = str | Mapping[str, Any]
Questions = Mapping[str, Any]
Reply: TypeAlias = "SystemOneResponse"

_LIVE_TIMEOUT = 10


class UnusableAnswerError(SourceError):
    """This question got no usable answer, but the next one may."""


def stance_source(workspace: ModelHost) -> Source:
    mode, has_key = workspace.settings.jev.mode, bool(_key(workspace))
    if mode == "auto":
        return "live" if has_key else "simulated"
    if mode == "live" and not has_key:
        raise InputError(
            "[jev] mode is live, but TYPESAFE_API_KEY is not set.",
            "Set it in the environment or in .env, or use mode = simulated.",
            file=workspace.home / "config.ini",
        )
    return mode


def cache_key(workspace: ModelHost, state: State, questions: Questions) -> str:
    return fingerprint(stance_source(workspace), workspace.settings.jev.model, state, questions)


@dataclass(frozen=True)
class Jev:
    """One connection, which threads may share."""

    client: "TypeSafeClient" = field(repr=False)
    local: bool
    timeout: float
    deadline: Deadline

    def ask(self, state: State, questions: Questions) -> Reply:
        from typesafe_sdk import TypeSafeError

        if self.deadline.passed:
            raise SourceError("the run's deadline had passed")
        try:
            return within(self.deadline.cap(self.timeout), lambda: self.client.system_one(state, questions))
        except TimeoutError:
            raise SourceError("Jev gave no answer in time") from None
        except TypeSafeError as error:
            raise self._failure(error) from None

    def _failure(self, error: Exception) -> SourceError:
        """In our own words, since a server's can quote the key."""
        status = getattr(error, "status", None)
        if status is None:
            return SourceError("the local Jev server cannot be reached" if self.local else "Jev cannot be reached")
        if status in (401, 403) and not self.local:
            return SourceError("Jev refused the key in TYPESAFE_API_KEY", permanent=True)
        if status == 404 or "api_usage_error" in str(getattr(error, "body", "")):
            hint = "; Ollama serves it from 0.35, for decision models" if self.local else ""
            return SourceError(f"Jev's server or model was not found (check [jev] model{hint})", permanent=True)
        if status in (200, 400, 413, 422):
            return UnusableAnswerError("Jev's answer cannot be read" if status == 200 else "Jev refused the question")
        return SourceError(f"Jev is unavailable (HTTP {status})")


@contextmanager
def connect(workspace: ModelHost, deadline: Deadline) -> Iterator[Jev]:
    import httpx2
    from typesafe_sdk import TypeSafeClient, TypeSafeError
    from typesafe_sdk.constants import DEFAULT_BASE_URL

    settings, local = workspace.settings.jev, stance_source(workspace) == "local"
    if local:
        url = server_url(settings.base_url) if settings.base_url else ollama_url(workspace)
    else:
        url = server_url(settings.base_url or workspace.env.get("TYPESAFE_BASE_URL", "").strip() or DEFAULT_BASE_URL)
    timeout = workspace.settings.agent.timeout_seconds if local else _LIVE_TIMEOUT
    with httpx2.Client(timeout=timeout, trust_env=is_remote(url)) as http:
        try:
            client = TypeSafeClient(
                api_key="none" if local else _key(workspace),  # the SDK insists on one
                base_url=re.sub(r"/v1(/systemone)?$", "", url),
                model=settings.model,
                http_client=http,
                compression=False,
            )
        except TypeSafeError:
            raise SourceError("TYPESAFE_API_KEY holds spaces or characters that no key has", permanent=True) from None
        yield Jev(client, local, timeout if local else 2 * timeout, deadline)


def ask_nouls(workspace: ModelHost, state: State, questions: Mapping[str, str], deadline: Deadline) -> dict[str, float]:
    """Return the probability that each question's answer is yes. Cached by state; raises SourceError."""
    if not questions:
        return {}
    asked = {name: {"type": "noul", "instructions": text} for name, text in questions.items()}
    key = cache_key(workspace, state, asked)
    if cached := answers.get(workspace.db, "nouls", [key], dict):
        return cached[key]
    with connect(workspace, deadline) as jev:
        response = jev.ask(state, asked)
    odds = {name: noul_of(response, name) for name in questions}
    answers.put(workspace.db, "nouls", {key: odds}, workspace.clock())
    return odds


def noul_of(response: Reply, name: str) -> float:
    answer = response.nouls.get(name)
    return in_range(answer.noul if answer else None, 1)


def in_range(value: float | None, most: float) -> float:
    """Return the value, or raise UnusableAnswerError if it is absent or off the scale, which the SDK allows."""
    if value is None:
        raise UnusableAnswerError("Jev left a question unanswered")
    if not 0 <= value <= most:
        raise UnusableAnswerError("Jev gave a value outside the scale that was offered")
    return value


def _key(workspace: ModelHost) -> str:
    return workspace.env.get("TYPESAFE_API_KEY", "").strip()
