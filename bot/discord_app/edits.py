"""Editing a message in place. When many press its buttons at once, it must end up showing the newest outcome."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any
from weakref import WeakValueDictionary

import discord

# Makes the parts of the edited message. That is slow, since it draws the picture.
Edit = Callable[[], Awaitable[dict[str, Any]]]


@dataclass
class _Race:
    newest: Edit
    newest_has_landed: bool = False


class Edits:
    def __init__(self) -> None:
        # By message, for as long as an edit of it is under way.
        self._races: WeakValueDictionary[int, _Race] = WeakValueDictionary()

    async def make(self, press: discord.Interaction, message: int, edit: Edit) -> None:
        """Edits must be given in the order that their commands were decided."""
        race = self._races.setdefault(message, _Race(edit))
        race.newest, race.newest_has_landed = edit, False
        # Presses that were committed together all get this far before any is drawn.
        await asyncio.sleep(0)
        if race.newest is not edit:
            await press.response.defer()
            return
        await press.response.edit_message(**await edit())
        while race.newest is not edit and race.newest_has_landed:
            # This one was slower than a newer one, and has just overwritten it.
            edit = race.newest
            await press.edit_original_response(**await edit())
        race.newest_has_landed = race.newest is edit
