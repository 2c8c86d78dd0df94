"""Testing everything that a scan depends on. What is optional and absent is "off", which is no failure."""

import secrets
import shlex
import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from tickerbrief.daemon.diagnosis import Diagnosis, failed, sentence
from tickerbrief.daemon.heartbeat import heartbeat_url
from tickerbrief.daemon.source_checks import check_sources
from tickerbrief.delivery.outbox import target_of
from tickerbrief.domain.clock import Progress
from tickerbrief.domain.errors import InputError, MissingExtraError, SourceError, TickerbriefError
from tickerbrief.domain.figures import count, listed
from tickerbrief.domain.judgement import Prompt
from tickerbrief.domain.market import Instrument
from tickerbrief.domain.settings import AgentSettings, Settings
from tickerbrief.files import is_shared
from tickerbrief.models.chat import open_model
from tickerbrief.models.jev import ask_nouls
from tickerbrief.models.model_files import ROLES, find_model
from tickerbrief.research.questions import printable
from tickerbrief.services.bundle import Services
from tickerbrief.services.mcp_servers import allowed_tools
from tickerbrief.sources.edgar import Edgar
from tickerbrief.store.backups import latest_backup
from tickerbrief.workspace.home import Workspace, open_workspace
from tickerbrief.workspace.watchlists import each_watchlist, no_watchlists

_CHECK_SECONDS = 15
_GREETING = Prompt("Answer in one word.", "Say hello.", max_tokens=16)
_WITHOUT = {
    "entailment": "Tripwires are judged by word match, and there are no summaries.",
    "embeddings": "Unless Ollama can embed, `explain` searches by words.",
}
_EXTRAS = {"chroma": "chromadb", "mcp": "mcp", "openai": "langchain_openai", "optimize": "skfolio"}
_EXTRAS |= {"sentiment": "transformers"}


def diagnose(home: Path, progress: Progress) -> Iterator[Diagnosis]:
    """Yield what each check finds. It reads the settings for itself, since a fault in them is its first diagnosis."""
    try:
        with open_workspace(home) as workspace:
            has_file = (workspace.home / "config.ini").exists()
            yield Diagnosis("Config", "ok", f"{workspace.home}" + ("" if has_file else " has no config.ini: defaults"))
            for done, (subject, check) in enumerate(_CHECKS.items()):
                progress(subject, done, len(_CHECKS))
                try:
                    yield from check(workspace)
                except (TickerbriefError, OSError, sqlite3.Error) as error:
                    yield failed(subject, error)
    except InputError as error:
        yield failed("Config", error)


def _lists(workspace: Workspace) -> Iterator[Diagnosis]:
    if not (lists := list(each_watchlist(workspace))):
        raise no_watchlists(workspace)
    for path, found in lists:
        if isinstance(found, InputError):
            yield failed(f"List {path.stem}", found)
        else:
            when = f"at {found.schedule} ({found.timezone})" if found.schedule else "with no schedule"
            yield Diagnosis(f"List {found.id}", "ok", f"{count(len(found.tickers), 'ticker')}, {when}")


def _database(workspace: Workspace) -> Iterator[Diagnosis]:
    workspace.check_database(thorough=True)
    for folder in (workspace.data, workspace.reports if workspace.reports.exists() else workspace.home):
        try:
            with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
                file.write(bytes(65_536))
        except OSError as error:
            cause = f"{folder} cannot be written to: {error.strerror}."
            raise TickerbriefError(f"{cause} Check its permissions, and the disk's free space.") from None
    backup = latest_backup(workspace.database_file)
    yield Diagnosis("Database", "ok", "sound and writable" + (f"; last backed up on {backup.stem}" if backup else ""))


def _secrets(workspace: Workspace) -> Iterator[Diagnosis]:
    """These files are the reader's own, so they are named and not changed."""
    has_urls = any("${" not in url for url in workspace.settings.notify.values())
    for name in (".env", "config.ini") if has_urls else (".env",):
        if (file := workspace.home / name).is_file() and is_shared(file):
            text = f"{name} is readable by other users of this machine. Run: chmod 600 {shlex.quote(str(file))}"
            yield Diagnosis("Secrets", "warning", text)


def _chat_model(workspace: Workspace) -> Iterator[Diagnosis]:
    agent = workspace.settings.agent
    subject = "Model server" if agent.provider == "openai" else "Ollama"
    if trouble := _model_trouble(workspace):
        start = " Get it from https://ollama.com, or set OLLAMA_HOST." if "Ollama is not running" in trouble else ""
        yield Diagnosis(subject, "off", f"{trouble}{start} Digests lose only their summaries.")
        return
    # Under a scan's own limits, since the question is whether a scan would get its reply.
    started = time.monotonic()
    if failure := open_model(workspace, use_cache=False).ask(_GREETING).failure:
        yield Diagnosis(subject, "warning", f"A test call failed: {failure}. Digests lose only their summaries.")
    else:
        yield Diagnosis(subject, "ok", f"{agent.ollama_model} answers, in {time.monotonic() - started:.0f} s")


def _small_models(workspace: Workspace) -> Iterator[Diagnosis]:
    for role in ROLES:
        files = find_model(workspace, role)
        try:
            Services(workspace).small_model(role).load()
            yield Diagnosis(role.title(), "ok", f"{files.name} passes its self-test")
        except SourceError as error:
            text = f"{sentence(error)} {_WITHOUT[role]}"
            absent = files.is_off or (files.on_hub and files.missing)
            yield Diagnosis(role.title(), "off", text) if absent else failed(role.title(), SourceError(text))
    # A model of either kind is looked up in the same way.
    agent, embedder = workspace.settings.agent, workspace.settings.rag.embedding_model
    asking = AgentSettings(base_url=agent.base_url if agent.provider == "ollama" else "", ollama_model=embedder)
    if agent.provider != "off" and not _model_trouble(replace(workspace, settings=Settings(agent=asking))):
        yield Diagnosis("Glossary", "ok", f"`explain` searches with Ollama's {embedder}")


def _model_trouble(workspace: Workspace) -> str:
    return _services(workspace).model.problem().partition(": ")[2]


def _mcp_servers(workspace: Workspace) -> Iterator[Diagnosis]:
    for server in workspace.settings.mcp_servers:
        try:
            names = [printable(tool.name) for tool in allowed_tools(workspace, server)]
        except TickerbriefError as error:
            yield failed("MCP server", error)
            continue
        none = "no read-only tool. To allow others, see [agent] allowed_mcp_tools"
        yield Diagnosis("MCP server", "ok" if names else "warning", f"{server} offers {listed(names) or none}")


def _jev(workspace: Workspace) -> Iterator[Diagnosis]:
    source = Services(workspace).stance_source
    if source == "off":
        yield Diagnosis("Jev", "off", "[jev] mode is off, so there are no stances.")
    elif source == "simulated":
        yield Diagnosis("Jev", "off", "Stances are simulated. For Jev's own, set TYPESAFE_API_KEY with mode = auto.")
    else:
        # The random word keeps the cache from answering.
        try:
            ask_nouls(workspace, f"A test: {secrets.token_hex(4)}", {"test": "Is this a test?"}, workspace.deadline())
        except SourceError as error:
            hint = "Check the key, [jev] in config.ini and the network, or set mode = simulated."
            raise TickerbriefError(f"{sentence(error)} {hint}") from None
        yield Diagnosis("Jev", "ok", f"{workspace.settings.jev.model} answers ({source})")


def _edgar(workspace: Workspace) -> Iterator[Diagnosis]:
    if not (user_agent := workspace.settings.edgar.user_agent):
        yield Diagnosis("EDGAR", "off", "For SEC filings, set [edgar] user_agent to your name and email address.")
        return
    edgar = Edgar(workspace.db, user_agent, workspace.clock, _services(workspace).deadline, freshness_hours=0)
    feed = edgar.filings([Instrument("AAPL", "Apple", "stock", "USD")], workspace.clock().date())["AAPL"]
    if feed.failure:
        raise TickerbriefError(f"{sentence(feed.failure)} Check [edgar] user_agent and the network.")
    yield Diagnosis("EDGAR", "ok", "filings answer")


def _targets(workspace: Workspace) -> Iterator[Diagnosis]:
    if not workspace.settings.notify:
        yield Diagnosis("Targets", "off", "Digests are only written to reports/. Add a target under [notify].")
    for label in workspace.settings.notify:
        try:
            target = target_of(workspace, label)
            form = "the whole digest" if target.takes_html else f"up to {target.limit:,} characters"
            yield Diagnosis(f"Target {label}", "ok", f"{target.service}, {form}; try it with 'tickerbrief notify test'")
        except InputError as error:
            yield failed(f"Target {label}", error)


def _heartbeat(workspace: Workspace) -> Iterator[Diagnosis]:
    if workspace.settings.daemon.heartbeat_url and heartbeat_url(workspace):
        yield Diagnosis("Heartbeat", "ok", "a web address; not pinged, since that would count as a scan")


def _extras(workspace: Workspace) -> Iterator[Diagnosis]:
    absent = [extra for extra, module in _EXTRAS.items() if not find_spec(module)]
    for setting, value in (
        ("backend", workspace.settings.rag.backend),
        ("provider", workspace.settings.agent.provider),
    ):
        if value in absent:
            raise MissingExtraError(f"{setting} = {value}", value)
    if absent:
        yield Diagnosis(
            "Extras", "off", f'Not installed: {", ".join(absent)}. In a clone: pip install ".[{absent[0]}]"'
        )
    else:
        yield Diagnosis("Extras", "ok", "all installed")


def _services(workspace: Workspace) -> Services:
    """Return services for one check, so that a server which hangs does not use up the time of the next."""
    return Services(workspace, time_limit=_CHECK_SECONDS)


_CHECKS: dict[str, Callable[[Workspace], Iterator[Diagnosis]]] = {
    "Secrets": _secrets,
    "Lists": _lists,
    "Database": _database,
    "Sources": check_sources,
    "Ollama": _chat_model,
    "Small models": _small_models,
    "MCP servers": _mcp_servers,
    "Jev": _jev,
    "EDGAR": _edgar,
    "Targets": _targets,
    "Heartbeat": _heartbeat,
    "Extras": _extras,
}
