"""Other MCP servers' tools: how a model is offered them, and how their replies are shown."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from tickerbrief.domain.document import Document, Verbatim
from tickerbrief.domain.errors import TickerbriefError
from tickerbrief.domain.figures import listed
from tickerbrief.research.questions import printable
from tickerbrief.services.mcp_servers import ServerTool, allowed_tools, call_tool
from tickerbrief.workspace.home import Workspace

_LONGEST_REPLY, _LONGEST_DESCRIPTION = 2000, 200  # characters
_SHARE_OF_CONTEXT = 1  # characters of schemas for each token of the window, which is about a third of it


@dataclass(frozen=True, slots=True)
class ServerReply:
    server: str
    tool: str
    text: str
    kind: Literal["server_reply"] = "server_reply"


@dataclass(frozen=True, slots=True)
class Offer:
    tools: Mapping[str, ServerTool] = field(default_factory=dict)  # by the name that the model calls
    problems: tuple[str, ...] = ()

    @property
    def schemas(self) -> list[dict[str, Any]]:
        return [_schema(name, tool) for name, tool in self.tools.items()]


def offer_of(workspace: Workspace) -> Offer:
    """Return as many allowed tools as fit the model's context, and a sentence on each thing that was left out."""
    tools, problems, left_out = {}, [], []
    room = workspace.settings.agent.context_tokens * _SHARE_OF_CONTEXT
    for server in workspace.settings.mcp_servers:
        try:
            found = allowed_tools(workspace, server)
        except TickerbriefError as error:
            problems.append(str(error))
            continue
        for tool in found:
            name = re.sub(r"[^A-Za-z0-9_-]", "_", f"{server}__{tool.name}")[:64]
            if (size := len(json.dumps(_schema(name, tool)))) <= room:
                tools[name], room = tool, room - size
            else:
                left_out.append(name)
    if left_out:
        problems.append(f"There was no room to offer {listed(left_out, 5)}. Raise [agent] context_tokens.")
    return Offer(tools, tuple(problems))


def _schema(name: str, tool: ServerTool) -> dict[str, Any]:
    description = " ".join(tool.description.split())[:_LONGEST_DESCRIPTION]
    parameters = {"type": "object", "properties": {}, **tool.schema}
    return {"type": "function", "function": {"name": name, "description": description, "parameters": parameters}}


def ask_server(workspace: Workspace, tool: ServerTool, arguments: Mapping[str, Any]) -> ServerReply:
    """Return the start of a tool's reply. Raises TickerbriefError."""
    text = call_tool(workspace, tool, arguments).strip()
    text = text[:_LONGEST_REPLY] + "…" * (len(text) > _LONGEST_REPLY)
    return ServerReply(tool.server, printable(tool.name)[:64], "\n".join(map(printable, text.splitlines())))


def reply_document(reply: ServerReply) -> Document:
    """Each line has a margin, so that none can pass for tickerbrief's own."""
    lead = f"From your MCP server {reply.server} ({reply.tool}). The words and figures are its own, and not checked:"
    return Document(lead=lead, blocks=[Verbatim(f"  | {line}") for line in reply.text.splitlines() or [""]])
