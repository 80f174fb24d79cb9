"""Private panels, so that a whole game can be played without typing."""

from collections import defaultdict

from msgspec.structs import replace

from bot.casino.actions import bets
from bot.casino.draft import Draft
from bot.casino.request import Stale
from bot.commands.autocomplete import can_bet
from bot.commands.registry import Context, button
from bot.replies import live_table as live
from bot.replies.message import CHOICES_TO_A_MENU, Button, Menu, Message, Row, in_groups, offered
from bot.replies.outcomes import announce
from bot.text.lines import Text, percent, plain, within
from data.records import TableRecord
from games.actions import fades
from games.actions.bet import proper_amount
from games.core.chips import pay
from games.core.errors import Illegal
from games.core.wording import SMALL_PRINT
from games.wagers.names import Target
from games.wagers.parser import EXAMPLE_CHIPS

CHIP_SIZES = (1, 5, 10, 25, 50, 100, 250, 500, 1000, 5000)
MAX_PICKED = 10


@button("picker")
async def picker(ctx: Context, kind: str, page: str | None = None, chips: int | None = None) -> list[Message]:
    message = await ctx.read(lambda draft: _picker(draft, kind, page, chips))
    return [replace(message, replaces=page is not None)]


@button("pick")
async def pick(ctx: Context, kind: str, page: str, chips: int, wagers: str) -> list[Message]:
    try:
        result, fresh = await ctx.write(lambda draft: (bets.bet(draft, wagers), _picker(draft, kind, page, chips)))
    except Stale as stale:
        fresh = await ctx.without_button_state().read(lambda draft: _picker(draft, kind, page, chips))
        note = f"**The table has moved on, so no chips moved.** {stale.record.table.what_happens_next()}"
        return [replace(fresh, text=[note, *fresh.text], refused=True, replaces=True)]
    # The picker shows the member's bets, so it is their private confirmation.
    return [
        replace(fresh, replaces=True),
        *(message for message in announce(ctx.source, result) if not message.private),
    ]


def _picker(draft: Draft, kind: str, page: str | None, chips: int | None) -> Message:
    record, limits = draft.record(kind), draft.settings.limits
    sizes = [size for size in CHIP_SIZES if limits.least < size < limits.most]
    sizes = sorted({limits.least, *sizes, *([limits.most] if len(sizes) < len(CHIP_SIZES) - 1 else [])})
    chips = chips or min(sizes, key=lambda size: abs(size - EXAMPLE_CHIPS))
    pages = _pages(draft, record, chips)
    page = page if page in pages else next(iter(pages))
    bets = [replace(bet, command="pick", args=(kind, page, chips, *bet.args)) for bet in pages[page]]
    kinds = [Button(name.capitalize(), "picker", (kind, name, chips), chosen=name == page) for name in pages]
    stacks = [
        Button(f"{size:,}", "picker", (kind, page, size), style="primary" if size == chips else "plain")
        for size in sizes
    ]
    mine = [f"{bet.stake:,} on {bet.spot}" for bet in reversed(record.table.bets_of(draft.request.member))]
    text: Text = [f"Choose a chip and a kind of bet, then your bets. You have **{draft.me.balance:,}**."]
    text += [(f"{SMALL_PRINT}Up: ", *within(600, mine))] if mine else []
    rows: list[Row] = [
        *in_groups(stacks, 5),
        Menu("Kind of bet", kinds),
        Menu("Bet on…", bets, min(MAX_PICKED, len(bets))),
        [live.throw_button(record), live.ready_button(record), live.show_button(record)],
    ]
    return Message(text, rows)


def _pages(draft: Draft, record: TableRecord, chips: int) -> dict[str, list[Button]]:
    """Every bet that the member can make now, a menu to a page."""
    table, actor = record.table, draft.actor
    targets = [Target.of(spot.name, spot.unit) for spot in table.spots.values()]
    targets += dict.fromkeys(target for target in table.layout.names.values() if len(target.parts) > 1)
    groups = defaultdict(list)
    for target in targets:
        if can_bet(table, actor.member, target):
            spot = table.spots[target.parts[0][0]]
            amount = proper_amount(table.spots, target, chips)
            detail = f"Pays {spot.pays}, edge {percent(spot.edge)}. Wins on {spot.wins}"
            if len(target.parts) > 1:
                detail = ", ".join(name for name, _ in target.parts)
            elif (most := table.limits(actor, spot)[1]) is not None:
                amount = min(amount, max(most - most % spot.unit, spot.unit))
            groups[spot.group].append(replace(live.bet_button(record, target.name, amount), detail=detail))
    return {
        group if len(bets) <= CHOICES_TO_A_MENU else f"{group} from {str(some[0].args[0]).split()[1]}": list(some)
        for group, bets in groups.items()
        for some in in_groups(bets, CHOICES_TO_A_MENU)
    }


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

    if not (buttons := await ctx.read(choices)):
        raise Illegal(
            "There is nothing to fade. Another member's pass or don't pass bet can be, until it is thrown for."
        )
    return [Message(["Take the other side of a bet. You win if it loses."], offered("Fade", buttons))]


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
    return [Message(["What comes down?"], [*rows, everything])]
