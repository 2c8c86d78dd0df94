"""The two kinds of chat server: Ollama, and any that speaks OpenAI's protocol."""

import json
import ssl
from dataclasses import dataclass
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from tickerbrief.domain.errors import MissingExtraError, SourceError
from tickerbrief.models.host import ModelHost
from tickerbrief.models.servers import is_remote, ollama_url, server_url

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

TEMPERATURE, SEED = 0, 7


@dataclass(frozen=True)
class Ollama:
    workspace: ModelHost
    title = "Ollama"

    def probe(self, timeout: float) -> int:
        """Return the HTTP status of a cheap request that fails as a chat would."""
        import httpx

        url, name = ollama_url(self.workspace), self.workspace.settings.agent.ollama_model
        # Unlike /api/tags, this resolves a name just as a chat does: tag, letter case and registry.
        reply = httpx.post(f"{url}/api/show", json={"model": name}, timeout=timeout, **client_options(url))
        return reply.status_code

    def load(self, timeout: float) -> None:
        """Return when the model is in memory, or the server has refused: a chat will then say why."""
        import httpx

        url, settings = ollama_url(self.workspace), self.workspace.settings.agent
        # With no prompt it only loads. A chat with another context size would load it all over again.
        body = {"model": settings.ollama_model, "stream": False, "options": {"num_ctx": settings.context_tokens}}
        httpx.post(f"{url}/api/generate", json=body, timeout=timeout, **client_options(url))

    def chat(self, timeout: float, max_tokens: int, schema: str) -> "BaseChatModel":
        from langchain_ollama import ChatOllama

        url, settings = ollama_url(self.workspace), self.workspace.settings.agent
        return ChatOllama(
            model=settings.ollama_model,
            base_url=url,
            temperature=TEMPERATURE,
            seed=SEED,
            num_ctx=settings.context_tokens,
            num_predict=max_tokens,
            reasoning=False,  # a thinking model would spend the whole reply on its thoughts
            format=json.loads(schema) if schema else None,
            client_kwargs={"timeout": timeout, **client_options(url)},
        )

    def missing(self, name: str) -> str:
        return f"Ollama has no model {name} (get it with: ollama pull {name})"


@dataclass(frozen=True)
class OpenAI:
    workspace: ModelHost
    title = "the model server"

    def probe(self, timeout: float) -> int:
        import httpx

        if not find_spec("langchain_openai"):
            raise SourceError(str(MissingExtraError("provider = openai", "openai")), permanent=True)
        headers = {"Authorization": f"Bearer {self._key}"}
        reply = httpx.get(f"{self._url}/models", headers=headers, timeout=timeout, **client_options(self._url))
        return 401 if reply.status_code == 401 else 200  # not every server lists its models

    def load(self, timeout: float) -> None:
        """The protocol has no such request."""

    def chat(self, timeout: float, max_tokens: int, schema: str) -> "BaseChatModel":
        from langchain_openai import ChatOpenAI
        from openai import DefaultHttpxClient
        from pydantic import SecretStr

        body: dict[str, Any] = {}
        if schema:
            body["response_format"] = {
                "type": "json_schema",
                "json_schema": {"name": "reply", "schema": json.loads(schema)},
            }
        return ChatOpenAI(
            model=self.workspace.settings.agent.ollama_model,
            base_url=self._url,
            api_key=SecretStr(self._key),
            temperature=TEMPERATURE,
            seed=SEED,
            max_completion_tokens=max_tokens,
            timeout=timeout,
            max_retries=0,
            extra_body=body,
            http_client=DefaultHttpxClient(**client_options(self._url)),
        )

    def missing(self, name: str) -> str:
        return f"the model server has no model {name} (check [agent] ollama_model, and that base_url ends in /v1)"

    @property
    def _url(self) -> str:
        if not self.workspace.settings.agent.base_url:
            raise SourceError("provider = openai needs [agent] base_url in config.ini", permanent=True)
        return server_url(self.workspace.settings.agent.base_url)

    @property
    def _key(self) -> str:
        return self.workspace.env.get("OPENAI_API_KEY", "").strip() or "none"


def client_options(url: str) -> dict[str, Any]:
    """Return the arguments for an httpx client of this server."""
    # Plain HTTP on this machine needs no certificates, and reading them takes longer than the request.
    is_plain = url.startswith("http://") and not is_remote(url)
    return {"trust_env": is_remote(url), "verify": ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if is_plain else True}
