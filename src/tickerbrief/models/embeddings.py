"""How close in meaning a question is to each passage: by Ollama's embeddings, or else by the small model's."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import numpy as np

from tickerbrief.domain.errors import MissingExtraError, SourceError
from tickerbrief.models.chat_servers import client_options
from tickerbrief.models.host import ModelHost
from tickerbrief.models.sentence_vectors import SentenceVectors, Vector, unit_rows
from tickerbrief.models.servers import CONNECT_SECONDS, ollama_url, within
from tickerbrief.store import glossary as stored
from tickerbrief.store.fingerprint import fingerprint

_BATCH = 32


@dataclass(frozen=True, slots=True)
class _Embedder:
    name: str
    embed: Callable[[list[str]], Vector]  # a row of length one for each text
    query_prefix: str = ""
    document_prefix: str = ""


def similarities(workspace: ModelHost, question: str, passages: Sequence[str]) -> list[float]:
    """Return each passage's cosine with the question. Embeddings are cached. Raises SourceError."""
    if workspace.settings.agent.provider != "off":
        name = workspace.settings.rag.embedding_model
        prefixes = ("search_query: ", "search_document: ") if "nomic-embed-text" in name.lower() else ()
        with suppress(SourceError):
            return _cosines(workspace, _Embedder(name, partial(_by_ollama, workspace), *prefixes), question, passages)
    small = SentenceVectors(workspace)
    return _cosines(workspace, _Embedder(small.version(), small.vectors), question, passages)


def _cosines(workspace: ModelHost, embedder: _Embedder, question: str, passages: Sequence[str]) -> list[float]:
    (asked,) = embedder.embed([embedder.query_prefix + question])
    # A name can be given to another model, and the size of its vectors is the cheapest sign of that.
    model = f"{embedder.name}/{len(asked)}"
    texts = [embedder.document_prefix + passage for passage in passages]
    keys = [fingerprint(text) for text in texts]
    vectors = _vectors(workspace, embedder, model, dict(zip(keys, texts, strict=True)))
    if workspace.settings.rag.backend == "chroma":
        cosines = _by_chroma(workspace, model, vectors, asked)
    else:
        cosines = dict(zip(vectors, (np.stack(list(vectors.values())) @ asked).tolist(), strict=True))
    return [round(cosines.get(key, 0), 4) for key in keys]


def _vectors(workspace: ModelHost, embedder: _Embedder, model: str, passages: Mapping[str, str]) -> dict[str, Vector]:
    kept = stored.load_vectors(workspace.db, model)
    if outdated := kept.keys() - passages.keys():
        stored.forget_vectors(workspace.db, model, outdated)
    missing = [key for key in passages if key not in kept]
    for start in range(0, len(missing), _BATCH):
        batch = missing[start : start + _BATCH]
        vectors = embedder.embed([passages[key] for key in batch])
        fresh = {key: vector.tobytes() for key, vector in zip(batch, vectors, strict=True)}
        stored.save_vectors(workspace.db, model, fresh)
        kept |= fresh
    return {key: np.frombuffer(kept[key], np.float32) for key in passages}


def _by_ollama(workspace: ModelHost, texts: list[str]) -> Vector:
    """One plain request, since importing LangChain would take most of the time."""
    import httpx

    url, name = ollama_url(workspace), workspace.settings.rag.embedding_model
    seconds = workspace.settings.agent.timeout_seconds
    timeout, body = httpx.Timeout(seconds, connect=CONNECT_SECONDS), {"model": name, "input": texts}
    try:
        reply = within(
            seconds, lambda: httpx.post(f"{url}/api/embed", json=body, timeout=timeout, **client_options(url))
        )
        vectors = np.array(reply.raise_for_status().json()["embeddings"], np.float32).reshape(len(texts), -1)
    except (httpx.HTTPError, httpx.InvalidURL, TimeoutError, ValueError, LookupError, TypeError):
        raise SourceError(f"{name} gave no embeddings") from None
    if not vectors.size or not np.isfinite(vectors).all():
        raise SourceError(f"{name} gave no embeddings")
    return unit_rows(vectors)


def _by_chroma(workspace: ModelHost, model: str, vectors: Mapping[str, Vector], asked: Vector) -> dict[str, float]:
    try:
        import chromadb
        from chromadb.config import Settings
    except ImportError:
        raise MissingExtraError("[rag] backend = chroma", "chroma") from None

    # Any setting left out is read from CHROMA_* variables, which could name a server or a collector.
    local = Settings(
        chroma_api_impl="chromadb.api.rust.RustBindingsAPI", anonymized_telemetry=False, chroma_otel_granularity="none"
    )
    client = chromadb.PersistentClient(workspace.data / "chroma", local)
    # With no embedding function of its own, Chroma downloads no model.
    collection = client.get_or_create_collection(
        fingerprint(model), embedding_function=None, configuration={"hnsw": {"space": "ip", "max_neighbors": 64}}
    )
    held = set(collection.get(include=[])["ids"])
    if outdated := sorted(held - vectors.keys()):
        collection.delete(outdated)
    missing, most = [key for key in vectors if key not in held], client.get_max_batch_size()
    for start in range(0, len(missing), most):
        batch = missing[start : start + most]
        collection.add(batch, np.stack([vectors[key] for key in batch]))
    found = collection.query(asked, n_results=len(vectors), include=["distances"])
    return {key: 1 - distance for key, distance in zip(found["ids"][0], (found["distances"] or [[]])[0], strict=True)}
