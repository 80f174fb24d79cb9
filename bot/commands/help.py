"""Help and payouts."""

from contextlib import suppress
from difflib import get_close_matches
from typing import Annotated

from msgspec.structs import replace

from bot.casino.actions import tables
from bot.casino.draft import Draft
from bot.commands import autocomplete
from bot.commands.registry import GROUPS, SLASH, Command, Context, Host, Option, command
from bot.commands.tables import kind_of
from bot.replies import live_table as live
from bot.replies.message import ActionRow, Button, Menu, Message, Private
from bot.text import payouts
from bot.text.glossary import TERMS
from bot.text.lessons import LESSONS
from bot.text.lines import Text
from games.actions.bet import can_bet
from games.catalogue import GAMES, KINDS, TABLES, named
from games.core.errors import Refusal, Unreadable
from games.core.names import Target, signature_of
from games.core.spots import Spot
from games.core.table import Table
from games.core.tokens import name_key
from games.core.wording import SMALL_PRINT, Mention, UserText, quoted
from games.systems.named import BY_SIGNATURE
from games.wagers.parser import read_held

# Longer text names no bet, and is not tried under every choice of rules.
MAX_NAME_LENGTH = 50
WHAT_NOW = ("", "howtoplay", "howdoiplay", "play", "start", "commands", "me")


def _topics(draft: Draft, typed: str) -> dict[str, str]:
    bets = [spot.name for table in draft.tables().values() for spot in table.spots.values() if not spot.made_as]
    return autocomplete.matching([*SLASH, *(names[0] for names in TERMS), *bets], typed.lstrip("/"))


@command("help")
async def explain(
    ctx: Context, topic: Annotated[str | None, Option("A command, a bet or a word", suggest=_topics)] = None
) -> list[Message]:
    """Find out what to do now, or what something means"""
    if not topic or name_key(topic) in WHAT_NOW:
        return [await ctx.read(lambda draft: _what_now(draft, ctx.host))]
    key = name_key(topic)
    here = sorted((await ctx.read(lambda draft: draft.tables())).values(), key=lambda table: not table.is_open)
    text: Text = [
        f"**{names[0].capitalize()}:** {meaning}" for names, meaning in TERMS.items() if key in map(name_key, names)
    ]
    text += _about_system(topic) + _about_bet(topic, here) if len(topic) <= MAX_NAME_LENGTH else []
    text += [
        line for name, found in SLASH.items() if key in (name_key(name), name.split()[0]) for line in _usage(found)
    ]
    text += [
        f"`{name}`: {table.rules.summary}. Try `/table open {name}`."
        for name, table in TABLES.items()
        if key in (name_key(name), table.game)
    ]
    if not text:
        known = {
            name_key(name): name for name in (*SLASH, *(name for names in TERMS for name in names), *here[0].spots)
        }
        near = [known[match] for match in get_close_matches(key, known, 3)]
        hint = f"Did you mean {quoted(near)}?" if near else "Try a command, a bet, or a word such as `vig`."
        raise Unreadable("I have no help on ", UserText(topic), f". {hint}")
    return [Private(text)]


def _usage(found: Command) -> Text:
    return [f"`{found.usage}`: {found.summary}. {found.details}".strip()]


def _about_system(topic: str) -> Text:
    with suppress(Refusal):
        if system := BY_SIGNATURE.get(signature_of(topic)):
            return [f"**{system.name.capitalize()}**, a system: {system.summary}. Try `/lab {system.name}`."]
    return []


def _about_bet(topic: str, here: list[Table]) -> Text:
    """Explain a bet, by this channel's rules if they have the bet, or else by any that do."""
    for table in (*here, *TABLES.values()):
        if text := [line for spot in _spots_called(topic, table) for line in payouts.about(table, spot)]:
            return text if table in here else [*text, f"{SMALL_PRINT}That is under `/table open {table.rules.name}`."]
    return []


def _spots_called(topic: str, table: Table) -> list[Spot]:
    """Find the bets that the topic names, or an example if it names a kind of bet that still needs its numbers."""
    with suppress(Refusal):
        if example := table.layout.example_of(signature_of(topic)):
            return [example]
        names = (name for name, _ in read_held(topic, [table]).target.parts)
        return [spot for name in names if (spot := table.spots.get(name) or table.layout.all_spots.get(name))]
    return []


def _what_now(draft: Draft, host: Host) -> Message:
    me, text = draft.me, Text()
    rows: list[ActionRow] = []
    for record in map(draft.record, KINDS):
        table = record.table
        bets = live.common_bets(record, draft.settings.limits)
        may_bet = can_bet(table, me.id, Target.of(table.common_bets()[0]))
        if not table.is_open:
            text.append(f"**{table.title}:** type `/bet {bets[0].args[0]}`, then `/{table.verb.command}`.")
        elif table.thrower not in (None, me.id):
            step = "Make a bet. " if may_bet else ""
            shooter = Mention(table.thrower or 0)
            text.append((f"**{table.title}:** {table.what_happens_next()} {step}", shooter, " will roll."))
        else:
            step = f"`/{table.verb.command}` when you are ready." if me.id in table.stakes else "Make a bet first."
            text.append(f"**{table.title}:** {table.what_happens_next()} {step}")
        if not table.banked:
            text.append("There is no house here, so a bet plays only once another member has used `/fade` on it.")
        first = bets[0] if may_bet else Button("Fade", "fade-panel", (table.kind,))
        rows.append([first, Button(f"Show the {table.kind}", "table show", (table.kind,))])
    commands = " ".join(f"`/{name}`" for name in sorted({*(name for name in SLASH if " " not in name), *GROUPS}))
    text += [
        f"You have {me.balance:,} play chips. They cannot be bought or cashed out.",
        "New to this? **Learn craps** takes one minute. `/help` explains any bet, command or word.",
        f"{SMALL_PRINT}{commands}",
        *_about_host(host),
    ]
    first, *others = (Button(f"Learn {lesson.title}", "tutorial", (game,)) for game, lesson in LESSONS.items())
    rows += [[replace(first, style="primary")], Menu("Learn another game…", others)]
    opening = [Button(table.title, "table open", (name,), detail=table.rules.summary) for name, table in TABLES.items()]
    return Private(text, [*rows, Menu("Open another table…", opening)])


def _about_host(host: Host) -> Text:
    text: Text = [f"{SMALL_PRINT}Privacy policy: <{host.privacy_url}>"] if host.privacy_url else []
    return text + ([(f"{SMALL_PRINT}To reach whoever runs this bot: ", UserText(host.contact))] if host.contact else [])


def _charts(draft: Draft, typed: str) -> dict[str, str]:
    return autocomplete.matching(list(dict.fromkeys([*KINDS, *TABLES, *GAMES])), typed)


@command("payouts")
async def show_payouts(
    ctx: Context, game: Annotated[str | None, Option("Dice, wheel, or any choice of rules", suggest=_charts)] = None
) -> list[Message]:
    """See what each bet pays, its chance and its house edge"""
    asked = named(game or "")
    kind = asked.kind if asked else kind_of(game)
    charted = [record.table for record in await ctx.read(lambda draft: tables.to_look_at(draft, kind))]
    # "Craps" means this channel's rules, unless the channel is playing another game.
    if asked and (name_key(game or "") == name_key(asked.rules.name) or asked.game != charted[0].game):
        charted = [asked]
    others = [Button(table.title, "payouts", (name,)) for name, table in TABLES.items()]
    return [Private(payouts.payouts(table), [Menu("Another table's payouts…", others)]) for table in charted]
