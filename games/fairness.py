"""Results fixed in advance: publish a seed's hash, draw from the seed, then reveal it."""

import hashlib
import hmac

SEED_BYTES = 32


def seed_hash(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def result(seed: bytes, n: int, outcomes: int) -> int:
    """Result `n`, counting from 0. With 256 bits, the bias of the remainder is below one part in 2**250."""
    return int.from_bytes(hmac.digest(seed, str(n).encode(), "sha256")) % outcomes
