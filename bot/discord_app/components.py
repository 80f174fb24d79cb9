"""Buttons and menus."""

from typing import Any

import discord

from bot.discord_app.button_ids import Signer
from bot.replies.message import Button, Menu, Message

MAX_LABEL_LENGTH = 80
MAX_DETAIL_LENGTH = 100
_ROW, _BUTTON, _SELECT = 1, 2, 3
_STYLES = {"primary": 1, "next": 1, "plain": 2, "bet": 3, "danger": 4}


class Components(discord.ui.View):
    """Only ever sent. Presses come back by their ids, so discord.py has nothing to keep or time out."""

    def __init__(self, message: Message, signer: Signer) -> None:
        super().__init__(timeout=None)
        self.stop()
        self._message = message
        self._signer = signer

    def to_components(self) -> list[dict[str, Any]]:
        return [
            {"type": _ROW, "components": [self._menu(at, row)] if isinstance(row, Menu) else [*map(self._button, row)]}
            for at, row in enumerate(self._message.rows)
        ]

    def _id(self, button: Button) -> str:
        return self._signer.write(button, on_table=self._message.is_table, on_private=self._message.private)

    def _button(self, button: Button) -> dict[str, Any]:
        label = _cut(button.label, MAX_LABEL_LENGTH)
        return {"type": _BUTTON, "style": _STYLES[button.style], "label": label, "custom_id": self._id(button)}

    def _menu(self, row: int, menu: Menu) -> dict[str, Any]:
        """Each choice's value is a button id."""
        options = [
            {
                "label": _cut(choice.label, MAX_LABEL_LENGTH),
                "value": self._id(choice),
                "default": choice.chosen,
                **({"description": _cut(choice.detail, MAX_DETAIL_LENGTH)} if choice.detail else {}),
            }
            for choice in menu.choices
        ]
        select = {"type": _SELECT, "custom_id": f"menu|{row}", "placeholder": menu.prompt}
        return {**select, "min_values": 1, "max_values": menu.most, "options": options}


def _cut(words: str, longest: int) -> str:
    return words if len(words) <= longest else words[: longest - 1] + "…"
