"""The owner's token, the cookie that stands for it, and the limit on wrong guesses."""

import hashlib
import hmac
import secrets
import time
from collections import deque
from dataclasses import dataclass, field

from tickerbrief.files import write_atomically
from tickerbrief.workspace.home import Workspace

MOST_WRONG = 10
WRONG_SECONDS = 60
_MOST_REMEMBERED = 10_000


@dataclass(frozen=True)
class Credentials:
    token: str = field(repr=False)
    cookie: str = field(repr=False)  # its value, from which the token cannot be worked out
    cookie_name: str  # differs for each workspace, since a browser shares cookies between ports


def load_credentials(workspace: Workspace) -> Credentials:
    """Return TICKERBRIEF_TOKEN or else the token in data/, which is made if there is none."""
    file = workspace.data / "token"
    if not (kept := file.read_text(encoding="utf-8").strip() if file.is_file() else ""):
        kept = secrets.token_urlsafe(32)
        write_atomically(file, kept + "\n", owner_only=True)
    token = workspace.env.get("TICKERBRIEF_TOKEN", "").strip() or kept
    # Keyed by the random token, so that a short TICKERBRIEF_TOKEN cannot be guessed through cookies.
    cookie = hmac.new(kept.encode(), token.encode(), "sha256").hexdigest()
    return Credentials(token, cookie, f"tickerbrief-{hashlib.sha256(bytes(workspace.home)).hexdigest()[:6]}")


def is_same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode(errors="replace"))


class WrongTokens:
    """The wrong tokens of the last minute, by the address that sent them."""

    def __init__(self) -> None:
        self._sent: deque[tuple[float, str]] = deque(maxlen=_MOST_REMEMBERED)

    def add(self, client: str) -> None:
        self._sent.append((time.monotonic(), client))

    def too_many(self, client: str) -> bool:
        while self._sent and self._sent[0][0] < time.monotonic() - WRONG_SECONDS:
            self._sent.popleft()
        return sum(sender == client for _, sender in self._sent) >= MOST_WRONG
