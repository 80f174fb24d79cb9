"""A choice of rules, as `/table open` names it. A table stores its rules by value."""

from msgspec import Struct


class Rules(Struct, frozen=True, kw_only=True, cache_hash=True):
    name: str
    summary: str
    # Set on rules that only a manager may open, and says why.
    warning: str = ""
