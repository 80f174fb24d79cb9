"""A member's own chips and bets."""

from functools import partial

from bot.casino.table_view import view_of
from bot.commands.economy import MORE_CHIPS
from bot.commands.registry import Context, button
from bot.pictures.own_bets import draw_own_bets
from bot.replies import live_table as live
from bot.replies.message import Button, Message, Picture
from bot.text import table as table_text


@button("my-bets")
async def my_bets(ctx: Context, kind: str) -> list[Message]:
    me, view = await ctx.read(lambda draft: (draft.me, view_of(draft, draft.record(kind))))
    record, table = view.record, view.table
    chips = view.members.get(me.id, me).balance
    if me.id not in table.stakes:
        text = [f"You have **{chips:,}** chips, and no bet on this table.", *table_text.own_bets(table, me.id)]
        return [Message(text, [[*live.quick_buttons(record), live.picker_button(record)], MORE_CHIPS])]
    text = [
        f"You have **{chips:,}** chips, and {table.stakes[me.id]:,} on this table.",
        *table_text.own_bets(table, me.id),
    ]
    picture = Picture(partial(draw_own_bets, live.scene_of(view), me.id), "Your bets, with what each pays.")
    buttons = [
        Button("Press", "press-panel", (kind,)),
        Button("Take down", "down-panel", (kind,)),
        live.picker_button(record),
    ]
    return [Message(text, [buttons], picture=picture)]
