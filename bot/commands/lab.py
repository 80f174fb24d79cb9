"""The lab, and the buttons under its answer."""

import atexit
import re
import secrets
from contextlib import suppress
from functools import partial
from typing import Annotated
from weakref import WeakKeyDictionary

from bot.casino.actions import systems
from bot.casino.actions.guards import require_play_here
from bot.casino.draft import Draft
from bot.casino.service import Casino
from bot.commands.autocomplete import MAX_SUGGESTION_LENGTH
from bot.commands.registry import Context, Option, button, command
from bot.commands.systems import start_system, suggest_systems, without_preview
from bot.lab.defaults import BANKROLL, MAX_BANKROLL, THROWS
from bot.lab.experiment import VERSUS, Contender, Experiment, read_contenders, split_rivals
from bot.lab.service import Lab, LabAnswer
from bot.lab.worker import Worker
from bot.pictures.fan_chart import draw_fan_chart
from bot.replies.message import Button, Message, Picture, Private, Public
from bot.text.lab import chart_description, findings_text
from bot.text.lines import Text, plain
from games.catalogue import TABLES
from games.core.errors import Redirect, Refusal, Unreadable
from games.core.wording import Mention

MAX_THROWS = 1000

_WORKER = Worker()
atexit.register(_WORKER.stop)
_LABS: WeakKeyDictionary[Casino, Lab] = WeakKeyDictionary()


def _lab(ctx: Context) -> Lab:
    if ctx.casino not in _LABS:
        _LABS[ctx.casino] = Lab(_WORKER, ctx.casino.clock)
    return _LABS[ctx.casino]


def _suggest(draft: Draft, typed: str) -> dict[str, str]:
    """After `vs`, the suggestions are for the second system."""
    *first, last = VERSUS.split(typed, 1)
    if not first:
        return suggest_systems(draft, typed)
    pairs = (f"{first[0].strip()} vs {name}" for name in suggest_systems(draft, last.strip()))
    return {pair: pair for pair in pairs if len(pair) <= MAX_SUGGESTION_LENGTH}


@command("lab")
async def lab(
    ctx: Context,
    system: Annotated[str, Option("A name or a line, or two with vs between them", suggest=_suggest)],
    bankroll: Annotated[int | None, Option(f"The chips to start with: {BANKROLL:,}", between=(1, MAX_BANKROLL))] = None,
    throws: Annotated[int | None, Option(f"How long a session is: {THROWS}", between=(1, MAX_THROWS))] = None,
) -> list[Message]:
    """See what a betting system does to a bankroll

    It plays thousands of sessions under this channel's rules, or those of its own game, with none of your chips.
    Compare two with `/lab martingale vs red 10`.
    """

    def prepare(draft: Draft) -> Experiment:
        contenders, typed = _read(draft, system, numbers_wanted=2 if bankroll is None and throws is None else 0)
        chips, length = (*typed, *(bankroll or BANKROLL, throws or THROWS)[len(typed) :])
        if not (0 < chips <= MAX_BANKROLL and 0 < length <= MAX_THROWS):
            raise Unreadable(f"The lab takes a bankroll up to {MAX_BANKROLL:,}, and up to {MAX_THROWS:,} throws.")
        return Experiment(contenders, secrets.randbits(63), chips, length, limits=draft.settings.limits)

    answer = await _lab(ctx).run(ctx.request.member, await ctx.read(prepare), ctx.defer)
    return [_message(answer, [], [Button("Share", "lab-share", (answer.key,))], private=True)]


@button("lab-share")
async def share(ctx: Context, key: str) -> list[Message]:
    await ctx.read(require_play_here)
    heading: Text = [(Mention(ctx.request.member), " asked the lab:")]
    return [_message(_lab(ctx).share(key), heading, [], private=False)]


@button("lab-play")
async def play(ctx: Context, key: str, place: int) -> list[Message]:
    contender = _lab(ctx).kept(key).experiment.contenders[place]
    tried = TABLES[contender.rules]
    if await ctx.read(lambda draft: draft.tables()[tried.kind].game) != tried.game:
        opening = f"`/table open {contender.rules}`"
        raise Redirect(f"That plays at {tried.title}. First {opening}.", command="table open", args=[contender.rules])
    # A built-in name plays as the same line, and the table can then show it.
    return await start_system(ctx, contender.title)


def _read(draft: Draft, text: str, numbers_wanted: int) -> tuple[tuple[Contender, ...], tuple[int, ...]]:
    """The systems, and any numbers after them that were meant for the other options: `martingale 500 100`."""
    try:
        rivals = [systems.expand(draft, rival) for rival in split_rivals(without_preview(text))]
        return read_contenders(rivals, list(draft.tables().values())), ()
    except Refusal:
        if numbers_wanted and (match := re.fullmatch(r"(.+)\s([0-9][0-9,]{0,15})\s*", text)):
            with suppress(Refusal):
                contenders, numbers = _read(draft, match[1], numbers_wanted - 1)
                # After a line, a number is as likely to be a slip in its last bet.
                if contenders[-1].name:
                    return contenders, (*numbers, int(match[2].replace(",", "")))
        raise


def _message(answer: LabAnswer, heading: Text, buttons: list[Button], *, private: bool) -> Message:
    contenders = answer.experiment.contenders
    labels = ["Play it"] if len(contenders) == 1 else [f"Play {plain(contender.title)}" for contender in contenders]
    plays = [Button(label, "lab-play", (answer.key, place), style="primary") for place, label in enumerate(labels)]
    chart = Picture(partial(draw_fan_chart, answer.findings), chart_description(answer.findings))
    text = [*heading, *findings_text(answer.experiment, answer.findings)]
    return (Private if private else Public)(text, [[*plays, *buttons]], chart)
