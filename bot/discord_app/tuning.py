"""Tuning for a busy bot. The benchmark's do-nothing bot gets it too, so this imports none of Boxcars."""

import gc
import sys
from collections.abc import Coroutine
from typing import Any, TypeVar

if sys.platform == "win32":
    from asyncio import run
else:
    from uvloop import run

T = TypeVar("T")


def run_tuned(main: Coroutine[Any, Any, T]) -> T:
    """Run on the fastest event loop that the platform has."""
    # Freeze start-up objects and collect less often, to cut GC pauses.
    gc.freeze()
    gc.set_threshold(10_000, 10, 10)
    return run(main)
