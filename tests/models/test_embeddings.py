import os
import subprocess
import sys

import pytest

from tests.fakes._server import serve
from tests.fakes.small_models import write_tiny_embeddings
from tickerbrief.domain.errors import SourceError
from tickerbrief.models.embeddings import similarities
from tickerbrief.workspace.home import open_workspace

SEARCH = """
import sys
from tickerbrief.models.embeddings import similarities
from tickerbrief.workspace.home import open_workspace

with open_workspace() as workspace:
    assert similarities(workspace, "quokka", ["quokka", "bread"]) == [1, 0]
assert "onnxruntime" not in sys.modules  # its telemetry is on by default
"""


@pytest.mark.slow
def test_chroma_stays_local_whatever_server_or_collector_the_shell_names(home, ollama):
    (home / "config.ini").write_text("[rag]\nbackend = chroma\n")
    requests = []
    with serve(lambda request: requests.append(request) or (200, {})) as url:
        env = os.environ | {
            "ANONYMIZED_TELEMETRY": "true",
            "CHROMA_API_IMPL": "chromadb.api.fastapi.FastAPI",
            "CHROMA_SERVER_HOST": "127.0.0.1",
            "CHROMA_SERVER_HTTP_PORT": url.rpartition(":")[2],
            "CHROMA_OTEL_COLLECTION_ENDPOINT": url,
            "CHROMA_OTEL_GRANULARITY": "all",
        }
        done = subprocess.run([sys.executable, "-c", SEARCH], env=env, capture_output=True, text=True)
    assert (requests, done.returncode) == ([], 0), done.stderr


def test_nomic_is_sent_its_prefixes_and_other_models_are_not(home, ollama):
    ollama.models.add("other:latest")
    for config in ("", "[rag]\nembedding_model = other\n"):
        (home / "config.ini").write_text(config)
        with open_workspace(home) as workspace:
            similarities(workspace, "quokka", ["bread"])
    assert ollama.embedded == ["search_query: quokka", "search_document: bread", "quokka", "bread"]


def test_without_ollama_the_small_model_embeds(home, tmp_path, monkeypatch):
    write_tiny_embeddings(tmp_path / "tiny", ["quokka wallaby", "loaf"])
    monkeypatch.setenv("TICKERBRIEF_EMBEDDINGS_MODEL", str(tmp_path / "tiny"))
    with open_workspace(home) as workspace:
        assert similarities(workspace, "a quokka", ["loaf", "the wallaby"]) == [0, 1]


def test_a_model_that_does_not_embed_fails_its_self_test(home, entailment, monkeypatch):
    monkeypatch.setenv("TICKERBRIEF_EMBEDDINGS_MODEL", str(entailment.folder))
    with open_workspace(home) as workspace, pytest.raises(SourceError, match="self-test"):
        similarities(workspace, "quokka", ["bread"])
