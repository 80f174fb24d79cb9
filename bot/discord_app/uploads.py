"""Why a message has to go without its picture or file."""

from http import HTTPStatus

import discord

from bot.discord_app import permissions
from bot.discord_app.clock_skew import library_clock
from bot.discord_app.exchange import Destination, address_of

UPLOADS_LIMITED = 400001
# Discord bans a host that is refused too often, so a server whose uploads are limited is not asked again for a while.
LIMITED_SECONDS = 600
# Discord's codes for: unknown channel, message, webhook and interaction; too many edits; answered already; a dead
# token; an archived thread.
_GONE = (10003, 10008, 10015, 10062, 30046, 40060, 50027, 50083)
_NOT_ABOUT_FILES = (*_GONE, permissions.MISSING_ACCESS, permissions.THREAD_IS_LOCKED)
_IS_LIMITED = "Discord has limited this server's uploads. Its owner can ask Discord's support why."


def may_be_about_files(error: discord.HTTPException) -> bool:
    """Whether the same message might be taken without its file."""
    is_refusal = error.status < HTTPStatus.INTERNAL_SERVER_ERROR and error.status != HTTPStatus.TOO_MANY_REQUESTS
    return is_refusal and error.code not in _NOT_ABOUT_FILES


def cause(error: discord.HTTPException) -> str:
    """Say why a file was refused, for a message that was then taken without it."""
    if error.code == UPLOADS_LIMITED:
        return _IS_LIMITED
    if error.code == permissions.MISSING_PERMISSIONS:
        return "a manager can grant me Attach Files here."
    return (
        "it is too large for Discord." if error.status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE else "Discord refused it."
    )


class Uploads:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._limited_until: dict[int, float] = {}

    def obstacle(self, target: Destination) -> str | None:
        """Say why a file would be refused there, if that is known without trying."""
        if library_clock() < self._limited_until.get(address_of(target).guild, 0):
            return _IS_LIMITED
        lacking = permissions.to_attach(self._client, target)
        return f"a manager can grant me {lacking} here." if lacking else None

    def note_refusal(self, target: Destination, error: discord.HTTPException) -> None:
        if error.code == UPLOADS_LIMITED:
            self._limited_until[address_of(target).guild] = library_clock() + LIMITED_SECONDS
