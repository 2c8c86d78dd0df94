"""The chat model: one bounded, cached call that never raises."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from tickerbrief.domain.clock import Deadline
from tickerbrief.domain.errors import SourceError
from tickerbrief.domain.judgement import Exchange, Prompt
from tickerbrief.models.chat_servers import SEED, TEMPERATURE, Ollama, OpenAI
from tickerbrief.models.host import ModelHost
from tickerbrief.models.prompts import estimate_tokens
from tickerbrief.models.servers import CONNECT_SECONDS, within
from tickerbrief.store import answers
from tickerbrief.store.fingerprint import fingerprint

if TYPE_CHECKING:
    from langchain_core.messages import AIMessage

T = TypeVar("T")

LOAD_TIMEOUTS = 5  # loading may take this many times `timeout_seconds`: by default five minutes, as Ollama allows

_THINKING_TOKENS = 1536


class Model:
    """Made anew for each run: once the server has timed out or gone, it is not asked again."""

    def __init__(self, workspace: ModelHost, deadline: Deadline, use_cache: bool) -> None:
        self._workspace, self._deadline, self._use_cache = workspace, deadline, use_cache
        self._settings = workspace.settings.agent
        self._server = OpenAI(workspace) if self._settings.provider == "openai" else Ollama(workspace)
        self._trouble = "[agent] provider is off" if self._settings.provider == "off" else None
        self._load_ends: Deadline | None = None
        self._loaded = self._thinks = False
        self.name = self._settings.ollama_model
        numbers = {"temperature": TEMPERATURE, "seed": SEED, "context_tokens": self._settings.context_tokens}
        self.parameters = tuple((name, float(value)) for name, value in numbers.items())

    def problem(self) -> str:
        """Return why the model cannot be asked, as a line for the footer; empty when it can."""
        if self._trouble is None:
            self._trouble = self._probe()
        return self._trouble and f"The language model was not used: {self._trouble}."

    def start_loading(self) -> None:
        """Have the server load the model while other work goes on. Returns at once."""

        def load() -> None:
            with suppress(Exception):  # the first call meets the same failure, and names it
                self._server.load(self._load_limit)

        if not (self._trouble or self._load_ends):
            self._load_ends = Deadline.after(self._load_limit)
            threading.Thread(target=load, daemon=True).start()

    def ask(self, prompt: Prompt) -> Exchange:
        asked = Exchange(prompt, self.name, self.parameters)
        key = fingerprint(self._settings.provider, asked)
        if self._use_cache and (cached := answers.get(self._workspace.db, "reply", [key], str).get(key, "")).strip():
            return replace(asked, reply=cached, cache_hit=True)
        if self._deadline.passed:
            self._trouble = self._trouble or "the run's deadline had passed"
        if self.problem():
            return replace(asked, failure=str(self._trouble))
        try:
            text = self._answer(prompt, lambda tokens: self._streamed(prompt, tokens)).text
            reply = text.encode(errors="replace").decode()  # half a surrogate pair cannot be stored
        except Exception as error:  # each client library has errors of its own, and a reply can be any bytes
            return replace(asked, failure=self.note_failure(error))
        if self._use_cache:
            answers.put(self._workspace.db, "reply", {key: reply}, self._workspace.clock())
        return replace(asked, reply=reply)

    def ask_with_tools(self, prompt: Prompt, tools: Sequence[dict[str, Any]]) -> "AIMessage":
        """Return the model's tool calls or its prose, uncached. Raises the client's errors, for `note_failure`."""

        def call(tokens: int) -> "AIMessage":
            timeout = self._deadline.cap(self._settings.timeout_seconds)
            chat = self._server.chat(timeout, tokens, "").bind_tools(tools)
            return _untraced_within(timeout, lambda: chat.invoke([("system", prompt.system), ("human", prompt.user)]))

        return self._answer(prompt, call)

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

    @property
    def _load_limit(self) -> float:
        return LOAD_TIMEOUTS * self._settings.timeout_seconds

    def _wait_until_loaded(self) -> None:
        """Asks even after `start_loading`, since a server unloads a model that has stood idle through a long scan."""
        import httpx

        if self._loaded:
            return
        left = self._load_ends.cap(self._load_limit) if self._load_ends else self._load_limit
        seconds = self._deadline.cap(max(left, self._settings.timeout_seconds))
        try:
            within(seconds, lambda: self._server.load(seconds))
        except (TimeoutError, httpx.ReadTimeout):
            limit = "before the run's deadline" if self._deadline.passed else f"within {self._load_limit:g} s"
            raise SourceError(f"{self.name} did not load {limit}", permanent=True) from None
        self._loaded = True

    def _answer(self, prompt: Prompt, call: Callable[[int], "AIMessage"]) -> "AIMessage":
        """Return the reply without its thoughts. `call` takes the most tokens. Raises SourceError for an empty one."""
        self._wait_until_loaded()
        room = self._settings.context_tokens - estimate_tokens(prompt.system + prompt.user) - prompt.max_tokens
        reply = call(prompt.max_tokens + self._thinks * max(0, min(_THINKING_TOKENS, room)))
        thoughts, ended, text = reply.text.rpartition("</think>")
        text = text.lstrip() if ended else "" if text.lstrip().startswith("<think>") else text
        cut_short = "length" in (reply.response_metadata.get(key) for key in ("done_reason", "finish_reason"))
        # Some models think though told not to, and their thoughts count against the reply's tokens.
        if cut_short and (thoughts or not text.strip()) and not (self._thinks or reply.tool_calls):
            self._thinks = True
            return self._answer(prompt, call)
        if text.strip() or reply.tool_calls:
            return reply.model_copy(update={"content": text})
        if cut_short:
            raise SourceError(f"{self.name} spent its whole reply on thinking, and gave no text", permanent=True)
        raise SourceError(f"{self.name} gave an empty reply")

    def _streamed(self, prompt: Prompt, tokens: int) -> "AIMessage":
        from langchain_core.messages import AIMessage

        timeout = self._deadline.cap(self._settings.timeout_seconds)
        chat = self._server.chat(timeout, tokens, prompt.schema)
        limit = Deadline.after(timeout)

        def read() -> AIMessage:
            pieces = []
            metadata: dict[str, Any] = {}
            for chunk in chat.stream([("system", prompt.system), ("human", prompt.user)]):
                if limit.passed:
                    raise TimeoutError  # hanging up also stops the server's work
                usage = chunk.usage_metadata
                if usage and usage["input_tokens"] >= self._settings.context_tokens:
                    raise SourceError("the prompt did not fit [agent] context_tokens")
                pieces.append(chunk.text)
                metadata |= chunk.response_metadata
            return AIMessage("".join(pieces), response_metadata=metadata)

        return _untraced_within(timeout, read)


def _untraced_within(seconds: float, call: Callable[[], T]) -> T:
    from tickerbrief.models.tracing import untraced_context  # LangChain is slow to import

    return within(seconds, lambda: untraced_context().run(call))


def open_model(workspace: ModelHost, deadline: Deadline | None = None, *, use_cache: bool = True) -> Model:
    return Model(workspace, deadline or workspace.deadline(), use_cache)
