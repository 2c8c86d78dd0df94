"""Recognising a target under a new label, so that it still gets what it is owed."""

from contextlib import suppress
from functools import lru_cache
from hashlib import pbkdf2_hmac

from tickerbrief.domain.errors import InputError
from tickerbrief.store import outbox
from tickerbrief.store.database import transaction
from tickerbrief.workspace.config import fill_variables
from tickerbrief.workspace.home import Workspace


def follow_renames(workspace: Workspace) -> None:
    """Give the outbox rows of each label that is gone to the label that now has its URL, and record today's labels."""
    db, known = workspace.db, outbox.known_targets(workspace.db)
    current = {label: _fingerprints(workspace, setting) for label, setting in workspace.settings.notify.items()}
    renamed = {
        old: new
        for old in known.keys() - current.keys()
        for new in current
        if known[old] & current[new]  # the same text in config.ini, or the same URL once it is filled in
    }
    changed = {label: fingerprints for label, fingerprints in current.items() if known.get(label) != fingerprints}
    if renamed or changed:  # an idle round writes nothing
        with transaction(db):
            for old, new in renamed.items():
                outbox.rename_target(db, old, new)
            for label, fingerprints in changed.items():
                outbox.save_target(db, label, fingerprints)


def _fingerprints(workspace: Workspace, setting: str) -> set[str]:
    forms = [setting]
    with suppress(InputError):
        forms.append(fill_variables(setting, workspace.env))
    return set(map(_fingerprint, forms))


@lru_cache(maxsize=64)
def _fingerprint(url: str) -> str:
    """Return a hash that tells a few targets apart, but is slow to guess against and too short to hold a token."""
    return pbkdf2_hmac("sha256", url.encode(errors="replace"), b"tickerbrief target", 10_000, dklen=4).hex()
