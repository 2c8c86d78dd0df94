"""Every setting of config.ini, declared once: the loader, `doctor` and the docs' reference all read these."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, validate_default=True)


class AgentSettings(Section):
    provider: Literal["ollama", "openai", "off"] = Field(default="ollama", description="Who serves the chat model.")
    ollama_model: str = Field(default="llama3.1", description="The chat model's name, for either provider.")
    base_url: str = Field(default="", description="The model server. For Ollama, `OLLAMA_HOST` is the default.")
    timeout_seconds: float = Field(
        default=60, gt=0, le=86_400, description="The longest wait for one reply. Loading may take five times as long."
    )
    context_tokens: int = Field(default=4096, ge=1024, description="The context window that prompts are fitted to.")
    allowed_mcp_tools: str = Field(
        default="", description="Tools of `[mcp_servers]` that `ask` may call although not read-only: `label.tool`."
    )


class CacheSettings(Section):
    freshness_hours: float = Field(
        default=4, ge=0, le=8_760, description="How long fetched news is reused; filings, for 15 minutes at most."
    )
    log_path: str = Field(default="", description="If set, each news search is appended to this file as Markdown.")
    keep_runs_days: int = Field(default=400, ge=1, le=36_500, description="How long runs are kept for replay.")


class ScanSettings(Section):
    source: Literal["yahoo", "sample"] = Field(
        default="yahoo", description="`sample` is the demo's fictional market, with its clock stopped."
    )
    deadline_minutes: float = Field(
        default=20, gt=0, le=1_440, description="After this, a scan stops asking and reports what it has."
    )
    news_budget: int = Field(default=40, ge=0, description="How many tickers get news and filings in one scan.")
    prices_folder: str = Field(default="prices", description="Your own `SYMBOL.csv` prices, used when Yahoo has none.")
    sentiment_model: str = Field(default="ProsusAI/finbert", description="Scores tone, with the `sentiment` extra.")


class ModelsSettings(Section):
    entailment: str = Field(
        default="Xenova/nli-deberta-v3-xsmall",
        description="Judges tripwires and summaries: a hub name, a folder or `off`. "
        "`TICKERBRIEF_ENTAILMENT_MODEL` wins.",
    )
    embeddings: str = Field(
        default="Xenova/all-MiniLM-L6-v2",
        description="Searches by meaning: a hub name, a folder or `off`. `TICKERBRIEF_EMBEDDINGS_MODEL` wins.",
    )
    tripwire_pairs: int = Field(
        default=240, ge=0, description="How many pairs of a tripwire and a headline are scored in one scan of a list."
    )


class RagSettings(Section):
    backend: Literal["numpy", "chroma"] = Field(default="numpy", description="Where glossary embeddings are searched.")
    embedding_model: str = Field(default="nomic-embed-text", description="The Ollama model that embeds the glossary.")
    top_k: int = Field(default=3, ge=1, description="The most entries that `explain` gives.")


class JevSettings(Section):
    mode: Literal["auto", "live", "local", "simulated", "off"] = Field(
        default="auto",
        description="Where stances come from; `auto` is live when `TYPESAFE_API_KEY` is set, else simulated.",
    )
    model: str = Field(default="jev-latest", description="The model that answers.")
    base_url: str = Field(default="", description="The `/v1/systemone` server. In local mode, Ollama is the default.")


class SourcesSettings(Section):
    prices: str = Field(
        default="yahoo, alpaca", description="The order in which sources of prices are tried. Any left out follow."
    )
    news: str = Field(
        default="yahoo, finnhub, alpaca, duckduckgo, yahoo-search, bing", description="The same, for news."
    )


class YahooSettings(Section):
    requests_per_second: float = Field(
        default=2, ge=0, description="The pace after a burst of 100; 0 turns pacing off."
    )


class EdgarSettings(Section):
    user_agent: str = Field(
        default="", description="Your name and email, as the SEC requires. Filings are off without it."
    )


class ReportSettings(Section):
    folder: str = Field(default="reports", min_length=1, description="Where digests and the site are written.")
    public: bool = Field(
        default=False, description="Leave holdings, notes and levels out of `reports/`, for publishing."
    )
    base_url: str = Field(default="", description="The address of the app, or of `reports/`; pushes then link to it.")


class DaemonSettings(Section):
    heartbeat_url: str = Field(
        default="", repr=False, description="Pinged after each scheduled scan; `/fail` is added on failure."
    )


class BookSettings(Section):
    base_currency: Annotated[str, StringConstraints(to_upper=True, pattern="^[A-Za-z]{3}$")] = Field(
        default="USD", description="The currency that holdings are valued in."
    )


class Settings(Section):
    agent: AgentSettings = AgentSettings()
    cache: CacheSettings = CacheSettings()
    scan: ScanSettings = ScanSettings()
    models: ModelsSettings = ModelsSettings()
    rag: RagSettings = RagSettings()
    jev: JevSettings = JevSettings()
    sources: SourcesSettings = SourcesSettings()
    yahoo: YahooSettings = YahooSettings()
    edgar: EdgarSettings = EdgarSettings()
    report: ReportSettings = ReportSettings()
    daemon: DaemonSettings = DaemonSettings()
    book: BookSettings = BookSettings()
    notify: dict[str, str] = Field(default={}, repr=False)  # label to Apprise URL, with ${VAR} not yet filled in
    mcp_servers: dict[str, str] = Field(default={}, repr=False)  # label to command, likewise

    def without_secrets(self) -> dict[str, str]:
        """Return the settings that a run records, as `section.key`."""
        sections = self.model_dump(exclude={"notify", "mcp_servers", "daemon", "edgar"})
        return {
            f"{name}.{key}": str(value)
            for name, section in sections.items()
            for key, value in section.items()
            if key != "base_url"
        }
