"""The chat model: one bounded, cached call that never raises."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from tickerbrief.domain.clock import Deadline
from tickerbrief.domain.errors import SourceError
from tickerbrief.domain.judgement import Exchange, Prompt
from tickerbrief.models.chat_servers import SEED, TEMPERATURE, Ollama, OpenAI
from tickerbrief.models.host import ModelHost
from tickerbrief.models.servers import CONNECT_SECONDS, within
from tickerbrief.store import answers
from tickerbrief.store.fingerprint import fingerprint

if TYPE_CHECKING:
    from langchain_core.messages import AIMessage

T = TypeVar("T")


class Model:
    """Made anew for each run: once the server has timed out or gone, it is not asked again."""

    def __init__(self, workspace: ModelHost, deadline: Deadline, use_cache: bool) -> None:
        self._workspace, self._deadline, self._use_cache = workspace, deadline, use_cache
        self._settings = workspace.settings.agent
        self._server = OpenAI(workspace) if self._settings.provider == "openai" else Ollama(workspace)
        self._trouble = "[agent] provider is off" if self._settings.provider == "off" else None
        self.name = self._settings.ollama_model
        numbers = {"temperature": TEMPERATURE, "seed": SEED, "context_tokens": self._settings.context_tokens}
        self.parameters = tuple((name, float(value)) for name, value in numbers.items())

    def problem(self) -> str:
        """Return why the model cannot be asked, as a line for the footer; empty when it can."""
        if self._trouble is None:
            self._trouble = self._probe()
        return self._trouble and f"The language model was not used: {self._trouble}."

    def ask(self, prompt: Prompt) -> Exchange:
        asked = Exchange(prompt, self.name, self.parameters)
        key = fingerprint(self._settings.provider, asked)
        if self._use_cache and (cached := answers.get(self._workspace.db, "reply", [key], str)):
            return replace(asked, reply=cached[key], cache_hit=True)
        if self._deadline.passed:
            self._trouble = self._trouble or "the run's deadline had passed"
        if self.problem():
            return replace(asked, failure=str(self._trouble))
        try:
            reply = self._reply(prompt)
        except Exception as error:  # each client library has errors of its own, and a reply can be any bytes
            return replace(asked, failure=self.note_failure(error))
        if self._use_cache:
            answers.put(self._workspace.db, "reply", {key: reply}, self._workspace.clock())
        return replace(asked, reply=reply)

    def ask_with_tools(self, prompt: Prompt, tools: Sequence[dict[str, Any]]) -> "AIMessage":
        """Return the model's tool calls or its prose, uncached. Raises the client's errors, for `note_failure`."""
        timeout = self._deadline.cap(self._settings.timeout_seconds)
        chat = self._server.chat(timeout, prompt.max_tokens, "").bind_tools(tools)
        return _untraced_within(timeout, lambda: chat.invoke([("system", prompt.system), ("human", prompt.user)]))

    def note_failure(self, error: Exception) -> str:
        """Return why a call failed, in our own words, since a library's can hold a URL's password or a key."""
        status = getattr(error, "status_code", None)
        if isinstance(error, SourceError):
            reason, lasting = str(error).rstrip("."), error.permanent
        elif isinstance(status, int):
            reason, lasting = self._refusal(status), status in (401, 403, 404, 429)
        elif "Timeout" in type(error).__name__:
            reason, lasting = f"{self.name} gave no reply within {self._settings.timeout_seconds:g} s", True
        elif isinstance(error, ValueError):
            reason, lasting = f"{self._server.title} sent a reply that cannot be read", False
        else:
            reason, lasting = f"{self._server.title} is not running or cannot be reached", True
        if lasting:
            self._trouble = reason
        return reason

    def _probe(self) -> str:
        import httpx

        try:
            status = self._server.probe(CONNECT_SECONDS)
        except httpx.ReadTimeout:
            return ""  # there, but busy
        except httpx.ConnectTimeout:
            return self.note_failure(ConnectionError())
        except Exception as error:
            return self.note_failure(error)
        return "" if status == 200 else self._refusal(status)

    def _refusal(self, status: int) -> str:
        if status == 404:
            return self._server.missing(self.name)
        return f"{self._server.title} answered with an error" + (f" (HTTP {status})" if status >= 300 else "")

    def _reply(self, prompt: Prompt) -> str:
        timeout = self._deadline.cap(self._settings.timeout_seconds)
        chat = self._server.chat(timeout, prompt.max_tokens, prompt.schema)
        limit = Deadline.after(timeout)

        def read() -> str:
            pieces = []
            for chunk in chat.stream([("system", prompt.system), ("human", prompt.user)]):
                if limit.passed:
                    raise TimeoutError  # hanging up also stops the server's work
                usage = chunk.usage_metadata
                if usage and usage["input_tokens"] >= self._settings.context_tokens:
                    raise SourceError("the prompt did not fit [agent] context_tokens")
                pieces.append(chunk.text)
            return "".join(pieces).encode(errors="replace").decode()  # half a surrogate pair cannot be stored

        return _untraced_within(timeout, read)


def _untraced_within(seconds: float, call: Callable[[], T]) -> T:
    from tickerbrief.models.tracing import untraced_context  # LangChain is slow to import

    return within(seconds, lambda: untraced_context().run(call))


def open_model(workspace: ModelHost, deadline: Deadline | None = None, *, use_cache: bool = True) -> Model:
    return Model(workspace, deadline or workspace.deadline(), use_cache)
