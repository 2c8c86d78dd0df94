"""The MCP servers under `[mcp_servers]`. Each is started for one exchange, and nothing that it says is trusted."""

import asyncio
import json
import os
import re
import shlex
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, TypeVar

from tickerbrief.domain.errors import InputError, MissingExtraError, SourceError, TickerbriefError
from tickerbrief.workspace.config import fill_variables
from tickerbrief.workspace.home import Workspace

if TYPE_CHECKING:
    from mcp import Client
    from mcp.types import Tool

T = TypeVar("T")

_MOST_LISTED = 200
_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*=.*")


@dataclass(frozen=True, slots=True)
class ServerTool:
    server: str  # its label in config.ini
    name: str
    description: str
    schema: Mapping[str, Any]


def allowed_tools(workspace: Workspace, server: str) -> list[ServerTool]:
    """Return the tools that a server marks read-only, and those that the reader allows. Raises TickerbriefError."""
    allowed = workspace.settings.agent.allowed_mcp_tools.lower().replace(",", " ").split()
    return [
        ServerTool(server, tool.name, tool.description or "", tool.input_schema)
        for tool in _exchange(workspace, server, _every_tool)
        if (tool.annotations and tool.annotations.read_only_hint) or f"{server}.{tool.name}".lower() in allowed
    ]


def call_tool(workspace: Workspace, tool: ServerTool, arguments: Mapping[str, Any]) -> str:
    """Return the text of a tool's result. Raises TickerbriefError if the server or the tool fails."""
    result = _exchange(workspace, tool.server, lambda client: client.call_tool(tool.name, dict(arguments)))
    text = "\n".join(part.text for part in result.content if part.type == "text")
    if result.is_error:
        raise SourceError(f"{tool.server} refused the call: {text[:200]}")
    return text or json.dumps(result.structured_content or "", ensure_ascii=False).strip('"')


async def _every_tool(client: "Client") -> list["Tool"]:
    page = await client.list_tools()
    tools = list(page.tools)
    while page.next_cursor and page.tools and len(tools) < _MOST_LISTED:
        page = await client.list_tools(cursor=page.next_cursor)
        tools += page.tools
    return tools


def _exchange(workspace: Workspace, server: str, talk: Callable[["Client"], Awaitable[T]]) -> T:
    if not find_spec("mcp"):
        raise MissingExtraError(f"The MCP server {server}", "mcp")
    from mcp import Client, StdioServerParameters, stdio_client

    env, (program, *arguments) = _command(workspace, server)
    # It gets only these variables and the client's few defaults, such as PATH: none of the workspace's keys.
    parameters = StdioServerParameters(command=program, args=arguments, env=env, cwd=workspace.home)
    seconds = workspace.settings.agent.timeout_seconds

    async def session() -> T:
        with open(os.devnull, "w") as unread:  # noqa: PTH123  # its log could hold its keys
            async with asyncio.timeout(seconds), Client(stdio_client(parameters, unread)) as client:
                return await talk(client)

    try:
        with ThreadPoolExecutor(1) as thread:  # the caller's own may be running an event loop
            return thread.submit(asyncio.run, session()).result()
    except TimeoutError:
        raise SourceError(f"The MCP server {server} gave no answer in {seconds:g} s.") from None
    except Exception as error:  # another program can fail in any way, and its words could quote a key
        cause = "could not be started" if isinstance(error, OSError) else "failed"
        raise TickerbriefError(f"The MCP server {server} {cause}. Try its command in a terminal.") from None


def _command(workspace: Workspace, server: str) -> tuple[dict[str, str], list[str]]:
    """Return the variables that are set before the command, and its words. No shell reads them."""
    try:
        typed = workspace.settings.mcp_servers[server]
        words = shlex.split(typed.replace("\\", "\\\\") if os.name == "nt" else typed)
    except ValueError:
        raise InputError(f"The command of {server} under [mcp_servers] has a quote that is not closed.") from None
    words = [fill_variables(word, workspace.env) for word in words]
    first = next((at for at, word in enumerate(words) if not _ASSIGNMENT.fullmatch(word)), None)
    if first is None:
        raise InputError(f"{server} under [mcp_servers] has no command.")
    return {name: value for name, _, value in (word.partition("=") for word in words[:first])}, words[first:]
