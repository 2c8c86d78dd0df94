"""A loopback Ollama, which also speaks OpenAI's chat protocol under /v1.

ollama.say("First reply.", "Every later reply.")
ollama.say(tool_call("get_stock_snapshot", ticker="ACME"), "The answer.")
ollama.say(lambda body: body["messages"][-1]["content"])   # a dict or list that is no tool call is sent as JSON
ollama.fault = "hang"                                      # or an HTTP status
ollama.load_seconds, ollama.thinks = 2, 300                # a cold model; one whose thoughts take 300 tokens
len(ollama.chats), ollama.prompts, ollama.embedded
"""

import json
import re
import threading
import zlib
from dataclasses import dataclass, field

import pytest

from tests.fakes._server import serve


@dataclass(frozen=True)
class ToolCall:
    name: str
    arguments: dict


def tool_call(name, /, **arguments):
    return ToolCall(name, arguments)


def bag_of_words(text):
    vector = [0.0] * 512
    for word in re.findall(r"\w{4,}", re.sub(r"^search_\w+: ", "", text).lower()):
        vector[zlib.crc32(word.encode()) % len(vector)] += 1
    return vector


@dataclass
class FakeOllama:
    url: str = ""
    models: set = field(default_factory=lambda: {"llama3.1:latest", "nomic-embed-text:latest"})
    replies: list = field(default_factory=lambda: ["The details are in the headlines."])
    fault: object = None
    load_seconds: float = 0
    thinks: int = 0
    loads: list = field(default_factory=list)  # the body of each request that only loads
    loading: threading.Lock = field(default_factory=threading.Lock)
    embed: object = bag_of_words
    requests: list = field(default_factory=list)
    chats: list = field(default_factory=list)  # the body of each chat call
    embedded: list = field(default_factory=list)  # each text that was embedded
    closing: threading.Event = field(default_factory=threading.Event)

    def say(self, *replies):
        """Scripts the next replies. The last one repeats."""
        self.replies = list(replies)

    @property
    def prompts(self):
        return ["\n".join(message.get("content") or "" for message in chat["messages"]) for chat in self.chats]

    def answer(self, request):
        self.requests.append(request)
        if request.method != "POST":
            tags = [{"name": name, "model": name} for name in sorted(self.models)]
            return 200, {"version": "0.24.0", "models": tags}
        body = request.json
        name = body["model"] if ":" in body["model"] else body["model"] + ":latest"
        if name not in self.models:
            return 404, {"error": f"model '{body['model']}' not found"}
        if request.path == "/api/show":
            return 200, {"capabilities": ["completion", "tools"], "model_info": {}}
        with self.loading:
            self.closing.wait(self.load_seconds)
            self.load_seconds = 0
        if request.path == "/api/generate":
            self.loads.append(body)
            return 200, {"model": name, "response": "", "done": True, "done_reason": "load"}
        if request.path != "/api/embed":
            self.chats.append(body)
        if self.fault == "hang":
            self.closing.wait()
        if self.fault:
            return self.fault if isinstance(self.fault, int) else 500, {"error": "the runner has stopped"}
        if request.path == "/api/embed":
            self.embedded += body["input"]
            return 200, {"model": name, "embeddings": [self.embed(text) for text in body["input"]]}
        return 200, self._chat(request, body)

    def _chat(self, request, body):
        if self.thinks and body["options"]["num_predict"] <= self.thinks:
            message = {"role": "assistant", "content": "", "thinking": "First, let me see."}
            return {"model": body["model"], "message": message, "done": True, "done_reason": "length"}
        reply = self.replies.pop(0) if len(self.replies) > 1 else self.replies[0]
        reply = reply(body) if callable(reply) else reply
        calls = [call for call in (reply if isinstance(reply, list) else [reply]) if isinstance(call, ToolCall)]
        message = {
            "role": "assistant",
            "content": "" if calls else reply if isinstance(reply, str) else json.dumps(reply),
        }
        if request.path.startswith("/v1"):
            head = {"id": "1", "created": 0, "model": body["model"]}
            choice = {"index": 0, "finish_reason": "stop"}
            if not body.get("stream"):
                return head | {"object": "chat.completion", "choices": [choice | {"message": message}]}
            chunk = head | {"object": "chat.completion.chunk", "choices": [choice | {"delta": message}]}
            return f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n"
        if calls:
            message["tool_calls"] = [{"function": {"name": call.name, "arguments": call.arguments}} for call in calls]
        read = min(len(request.body) // 4, body.get("options", {}).get("num_ctx", 4096))
        counts = {"prompt_eval_count": read, "eval_count": len(message["content"]) // 4}
        return {"model": body["model"], "message": message, "done": True, "done_reason": "stop", **counts}


@pytest.fixture
def ollama(home, monkeypatch):
    fake = FakeOllama()
    with serve(fake.answer) as fake.url:
        monkeypatch.setenv("OLLAMA_HOST", fake.url.removeprefix("http://"))
        yield fake
        fake.closing.set()
