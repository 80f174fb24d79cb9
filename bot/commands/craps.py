"""What only casino craps has: working bets, and odds."""

from typing import Annotated, cast

from bot.casino.actions import craps
from bot.commands import autocomplete
from bot.commands.registry import Context, Option, button, command, listed
from bot.replies import live_table as live
from bot.replies.message import Button, Message, Private, offered
from games.core.chips import round_up
from games.core.errors import Illegal
from games.core.move import Working
from games.craps.rules import Family
from games.craps.table import CrapsTable
from games.wagers.amounts import Most, spell


@command("working")
async def working(
    ctx: Context,
    state: Annotated[str, Option("On, off, or back to the house rules", listed("on", "off", "house"))],
    bet: Annotated[
        str | None,
        Option("A bet, or a group such as hardways. All, if you leave this out", suggest=autocomplete.own_bets),
    ] = None,
) -> list[Message]:
    """Call your bets on or off

    This holds on every throw until the table closes, for place, buy, lay and hardway bets and come odds.
    """
    named = await ctx.write(lambda draft: craps.set_working(draft, cast(Working, state), bet))
    called = ", ".join(named) or "place, buy, lay and hardway bets and come odds"
    now = {"on": "**working** on every throw", "off": "**off** on every throw", "house": "back to the house rules"}
    return [Private([f"Your {called}: {now[state]}."])]


@button("odds-panel")
async def odds_panel(ctx: Context, kind: str) -> list[Message]:
    record, actor = await ctx.read(lambda draft: (draft.record(kind), draft.actor_at(kind)))
    table, buttons = record.table, []
    if not isinstance(table, CrapsTable) or not (spots := table.odds_open_to(actor.member)):
        raise Illegal("Odds go behind a pass, come or don't bet that has its number, and you have none yet.")
    with_room = []
    for spot in spots:
        flat, held = table.flat_behind(actor.member, spot), table.bet_on(actor.member, spot)
        room = min(actor.balance, (table.limits(actor, spot)[1] or 0) - (held.stake if held else 0))
        with_room += [spot.name] if room > 0 else []
        sizes = {min(room, round_up(flat.stake * times, spot.proper)) for times in (1, 2)} if flat else set()
        buttons += [live.bet_button(record, spot.name, chips) for chips in sorted({*sizes, room}) if chips > 0]
    for family, flat_name in ((Family.COME_ODDS, "come"), (Family.DONT_COME_ODDS, "don't come")):
        if sum(table.spots[name].family is family for name in with_room) > 1:
            label = f"Max on every {flat_name} bet"
            buttons.insert(0, Button(label, "bet", (spell(family, Most()),), live.shown_throw(record)))
    if not buttons:
        raise Illegal("You have all the odds that the rules and your chips allow.")
    return [Private(["Odds pay true odds, so the house has no edge on them. How much?"], offered("Odds", buttons))]
