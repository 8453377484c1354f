"""Short names that follow from what they name. Stored work holds them, so they must not change."""

import hashlib

import msgspec


def of_bytes(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def of_json(value: object) -> str:
    return of_bytes(msgspec.json.encode(value, enc_hook=float))
