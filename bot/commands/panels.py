"""Private panels, so that a whole game can be played without typing."""

from contextlib import suppress

from bot.casino.draft import Draft
from bot.commands.registry import Context, button
from bot.replies import live_table as live
from bot.replies.message import Button, Message, Private, offered
from bot.text.lines import Text, plain
from games.actions import fades
from games.actions.press import press_by
from games.core.chips import pay
from games.core.errors import Illegal, Refusal
from games.core.events import Placed
from games.core.names import Target
from games.core.wording import SMALL_PRINT
from games.wagers.amounts import Most, spell


@button("fade-panel")
async def fade_panel(ctx: Context, kind: str) -> list[Message]:
    def choices(draft: Draft) -> list[Button]:
        record, buttons = draft.record(kind), []
        for bet, odds in fades.fadeable(record.table):
            if bet.member != ctx.request.member:
                name = plain(draft.member(bet.member).profile.name)[:20]
                covers = {fades.largest_cover(bet.stake // parts, odds) for parts in (1, 2, 4)} - {0}
                buttons += [
                    Button(
                        f"{name}'s {bet.spot}: {cover:,} of {bet.stake:,}"
                        + ("" if odds == 1 else f" for {pay(cover, odds):,}"),
                        "cover",
                        (bet.member, bet.spot, bet.stake, cover),
                        live.shown_throw(record),
                    )
                    for cover in sorted(covers, reverse=True)
                ]
        return buttons

    buttons, table = await ctx.read(lambda draft: (choices(draft), draft.tables()[kind]))
    if not buttons:
        raise Illegal(f"There is nothing to fade. {table.what_can_be_faded}")
    return [Private(["Take the other side of a bet. You win if it loses."], offered("Fade", buttons))]


@button("down-panel")
async def down_panel(ctx: Context, kind: str) -> list[Message]:
    record = await ctx.read(lambda draft: draft.record(kind))
    table, member = record.table, ctx.request.member
    loose = {
        f"{bet.stake:,} from {bet.spot}": f"{bet.spot} ${bet.stake}"
        for bet in table.bets_of(member)
        if not table.why_locked(bet)
    }
    if fades.withdraw(table, member).events:
        loose["My fades"] = "fade"
    if not loose:
        reasons = [reason for bet in table.bets_of(member) if (reason := table.why_locked(bet))]
        raise Illegal(reasons[0] if reasons else "You have nothing here to take down.")
    rows = offered(
        "Take down", [Button(label, "remove", (wager,), live.shown_throw(record)) for label, wager in loose.items()]
    )
    everything = [Button("All", "remove", ("all",), live.shown_throw(record), "danger")]
    return [Private(["What comes down?"], [*rows, everything])]


@button("press-panel")
async def press_panel(ctx: Context, kind: str) -> list[Message]:
    record, actor = await ctx.read(lambda draft: (draft.record(kind), draft.actor_at(kind)))
    table, buttons = record.table.only(actor.member), []
    for spot in dict.fromkeys(bet.spot for bet in table.bets):
        # Only a press that would be taken is offered. Odds that cannot be doubled may still be filled.
        for amount in (None, Most()):
            with suppress(Refusal):
                events = press_by(table, actor, Target.of(spot), amount).events
                placed = next(event for event in events if isinstance(event, Placed))
                if amount is None or table.stake_to_multiply(actor.member, table.spots[spot]):
                    label = f"{live.bet_label(spot)}: {placed.total - placed.chips:,} → {placed.total:,}"
                    buttons.append(Button(label, "press", (spell(spot, amount),), live.shown_throw(record)))
                break
    if not buttons:
        raise Illegal("To press a bet is to double it, and you have none here that can be raised now.")
    text: Text = ["Which bet do you want to double?", f"{SMALL_PRINT}For another amount, type `/press`."]
    return [Private(text, offered("Press", buttons))]
