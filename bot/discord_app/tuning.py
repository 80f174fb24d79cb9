"""Tuning for a busy bot. The benchmark's do-nothing bot gets all of it too, so it imports none of Boxcars."""

import gc
import sys
from collections.abc import Coroutine
from typing import Any, TypeVar

import discord

if sys.platform == "win32":
    from asyncio import run
else:
    from uvloop import run

T = TypeVar("T")

_WITH_EVERY_COMMAND = frozenset(("socket_event_type", "interaction", "app_command_completion"))


class TunedClient(discord.AutoShardedClient):
    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        """Skip the events that come with every slash command. A button or a menu goes to `on_press`."""
        if event == "interaction" and args[0].type is discord.InteractionType.component:
            super().dispatch("press", *args)
        elif event not in _WITH_EVERY_COMMAND:
            super().dispatch(event, *args, **kwargs)


def run_tuned(main: Coroutine[Any, Any, T]) -> T:
    """Run on the fastest event loop that the platform has."""
    # Freeze start-up objects and collect less often, to cut GC pauses.
    gc.freeze()
    gc.set_threshold(10_000, 10, 10)
    # A commit needs the GIL back after each statement, and would wait up to 5 ms each time.
    # Windows cannot time a wait of under 1 ms.
    sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.0001)
    return run(main)
