"""Chips and records."""

from functools import partial
from typing import Annotated

from bot.casino import economy
from bot.casino.economy import DAY, HOUR
from bot.commands.messages import Button, Message, Picture
from bot.commands.registry import Ask, Option, Player, command
from bot.pictures.bankroll import draw_bankroll
from bot.text import records, tables
from data import reports
from games.errors import Illegal, Where, Who

HISTORY_SHOWN = 12
CHARTED = 200
PERIODS = {"tonight": ("the last 12 hours", 12 * HOUR), "week": ("the last 7 days", 7 * DAY), "all": ("all time", None)}
MORE_CHIPS = [Button("Daily chips", "daily"), Button("Refill", "refill")]


def person(player: Player) -> int:
    if player.is_bot:
        raise Illegal("Bots do not play. Name a person.")
    return player.id


@command("balance")
async def balance(ask: Ask) -> list[Message]:
    """See your chips and your open bets"""
    me, stored = await ask.look(lambda draft: (draft.me, draft.all_records()))
    text = records.balance(me)
    for record in stored:
        here = record.key.channel == ask.call.channel
        if (here or me.id in record.table.stakes) and (bets := tables.own_bets(record.table, me.id)):
            text += [(f"**{record.table.title}**", *(() if here else (" in ", Where(record.key.channel)))), *bets]
    return [Message(text, [[*MORE_CHIPS, Button("History", "history"), Button("Help", "help")]])]


@command("daily")
async def daily(ask: Ask) -> list[Message]:
    """Collect your daily chips

    Once every 24 hours.
    """
    granted = await ask.do(economy.daily)
    return [Message([f"Here are your daily **{granted.chips:,}**. You have {granted.balance:,}."])]


@command("refill")
async def refill(ask: Ask) -> list[Message]:
    """Get back in the game when you are nearly out

    Once an hour, this tops up your chips. Your open bets and today's gifts count as yours.
    """
    granted = await ask.do(economy.refill)
    return [Message([f"Refilled with **{granted.chips:,}**. You have {granted.balance:,}."])]


@command("give")
async def give(
    ask: Ask,
    player: Annotated[Player, Option("Who gets them")],
    amount: Annotated[str, Option("Such as: 50, 1k, half")],
) -> list[Message]:
    """Give chips to a member

    There is a daily cap on giving and on getting, and both Discord accounts must be old enough.
    """
    given = await ask.do(lambda draft: economy.give(draft, player.id, player.account_made_at, amount), person(player))
    line = (Who(ask.call.member), f" gives **{given.chips:,}** to ", Who(player.id), f". {given.balance:,} left.")
    return [Message([line], private=False, is_news=True)]


@command("leaderboard")
async def leaderboard(
    ask: Ask,
    period: Annotated[
        str, Option("Tonight, if you leave this out", {p: f"{p}: {t}" for p, (t, _) in PERIODS.items()})
    ] = "tonight",
) -> list[Message]:
    """See who has won the most

    It ranks net winnings from bets, so grants and gifts do not count.
    """
    title, seconds = PERIODS[period]
    leaders = await reports.leaders(ask.casino.reader, ask.call.guild, seconds and ask.casino.clock() - seconds)
    others = [Button(t.capitalize(), "leaderboard", (p,)) for p, (t, _) in PERIODS.items() if p != period]
    return [Message(records.leaderboard(title, leaders, ask.call.member), [others], replaces=ask.on_private)]


@command("history")
async def history(ask: Ask) -> list[Message]:
    """See your latest results, grants and gifts"""
    entries = await reports.history(ask.casino.reader, ask.call.guild, ask.call.member, HISTORY_SHOWN)
    return [Message(records.history(entries), [[Button("Stats", "stats"), Button("Leaderboard", "leaderboard")]])]


@command("stats")
async def stats(ask: Ask) -> list[Message]:
    """See your bankroll chart, your record and your longest hand"""
    me = await ask.look(lambda draft: draft.me)
    entries = await reports.history(ask.casino.reader, ask.call.guild, me.id, CHARTED)
    worths = [entry.worth for entry in reversed(entries)] or [me.worth]
    alt = f"A chart of your chips, from {worths[0]:,} to {worths[-1]:,}. Low: {min(worths):,}. High: {max(worths):,}."
    return [Message(records.stats(me), picture=Picture(partial(draw_bankroll, worths), alt))]
