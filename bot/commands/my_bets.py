"""A member's own chips and bets."""

from functools import partial

from bot.casino.actions import systems
from bot.casino.table_view import view_of
from bot.commands.economy import MORE_CHIPS
from bot.commands.registry import Context, button
from bot.pictures.own_bets import draw_own_bets
from bot.replies import live_table as live
from bot.replies.message import Button, Message, Picture, Private
from bot.text import own_move
from bot.text import systems as system_text
from bot.text import table as table_text


@button("my-bets")
async def my_bets(ctx: Context, kind: str) -> list[Message]:
    me, view, endings = await ctx.read(
        lambda draft: (draft.me, view_of(draft, draft.record(kind)), systems.secret_endings(draft, kind))
    )
    record, table = view.record, view.table
    entrant = view.tournament and view.tournament.entrant(me.id)
    has_stack = bool(entrant and entrant.is_in)
    chips = f"**{view.members.get(me.id, me).balance:,}** {'tournament chips' if has_stack else 'chips'}"
    stakes = f"{table.stakes[me.id]:,}" if me.id in table.stakes else "no bet"
    text = [f"You have {chips}, and {stakes} on this table.", *table_text.own_bets(table, me.id)]
    text += system_text.endings(endings, own_move.BUDGET, table)
    if me.id not in table.stakes:
        betting = [*live.quick_buttons(record), live.picker_button(record)]
        return [Private(text, [betting] if has_stack else [betting, MORE_CHIPS])]
    picture = Picture(partial(draw_own_bets, live.scene_of(view), me.id), "Your bets, with what each pays.")
    buttons = [
        Button("Press", "press-panel", (kind,)),
        Button("Take down", "down-panel", (kind,)),
        live.picker_button(record),
    ]
    return [Private(text, [buttons], picture=picture)]
