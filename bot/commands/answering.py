"""The one way in for both front ends, and the one place where errors become answers."""

import logging
from collections.abc import Mapping
from itertools import islice
from typing import Any

from msgspec.structs import replace

from bot.casino import wagering
from bot.casino.calls import Repeated, Stale
from bot.casino.draft import Draft
from bot.commands import casino, chips, fairness, learning, live, panels, playing, prefs, seating, tutorial
from bot.commands.messages import Button, Message, Row
from bot.commands.registry import Ask, Command, Suggest
from bot.commands.suggesting import MOST_SUGGESTIONS
from games.errors import Refusal, Unaffordable
from games.shooting import DICE

log = logging.getLogger(__name__)

# Importing a module registers its commands.
MODULES = (playing, seating, panels, chips, learning, tutorial, fairness, prefs, casino)
# Only after these is a bet what the member was after.
OFFERS_BETS = ("bet", "roll", "spin")
BROKE = "Something went wrong on our side, and it has been logged. `/balance` shows where your chips are."


async def answer(ask: Ask, command: Command, arguments: Mapping[str, Any]) -> list[Message]:
    """No messages means that this call was answered when it first arrived."""
    try:
        try:
            return await command.run(ask, **arguments)
        except Refusal as refusal:
            return [await _explain(ask.afresh(), command, refusal)]
    except Repeated:
        return []
    except Exception:
        log.exception("/%s failed in guild %d, channel %d", command.name, ask.call.guild, ask.call.channel)
        return [Message([BROKE], refused=True)]


def refuse(refusal: Refusal, *rows: Row) -> Message:
    return Message([refusal.reason], [row for row in rows if row], refused=True)


async def suggestions(ask: Ask, suggest: Suggest, typed: str) -> dict[str, str]:
    try:
        return dict(islice((await ask.look(lambda draft: suggest(draft, typed))).items(), MOST_SUGGESTIONS))
    except Refusal:
        return {}


async def _explain(ask: Ask, command: Command, refusal: Refusal) -> Message:
    match refusal:
        case Stale(record=record, limits=limits):
            return replace(live.live_table(record, limits, note=[refusal.reason]), refused=True)
        case wagering.BigFade(offer=offer):
            args = (offer.bettor, offer.spot, refusal.stake, "all")
            confirm = Button(f"Fade all {offer.cover:,}", "cover", args, (DICE, refusal.throw), "primary")
            return refuse(refusal, [confirm, Button("Less…", "fade-panel", (DICE,))])
        case Unaffordable():
            return refuse(refusal, chips.MORE_CHIPS)
    wagers = dict.fromkeys(refusal.instead[:5] if command.name in OFFERS_BETS else ())
    return refuse(refusal, [button for wager in wagers if (button := await _offer(ask, wager))])


async def _offer(ask: Ask, wager: str) -> Button | None:
    """A button for a wager, if trying it shows that it would be taken."""

    def try_it(draft: Draft) -> Button:
        return Button(f"Bet {wager}", "bet", (wager,), live.saw(wagering.bet(draft, wager).played[0].before))

    try:
        return await ask.look(try_it)
    except Refusal:
        return None
