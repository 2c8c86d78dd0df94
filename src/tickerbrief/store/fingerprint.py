"""Cache keys made of content."""

from hashlib import sha256

from pydantic_core import to_json


def fingerprint(*values: object) -> str:
    return sha256(to_json(values)).hexdigest()[:32]
