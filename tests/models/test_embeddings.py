import os
import subprocess
import sys

import pytest

from tests.fakes._server import serve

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
