"""The tutorials. Each step replays the lesson on the real rules, so nothing is stored and no real chip moves."""

from typing import Annotated

from bot.casino.bookkeeping import nets
from bot.commands.registry import Context, Option, command, listed
from bot.pictures.scene import Player, Scene
from bot.replies.live_table import picture_of_scene
from bot.replies.message import Button, Message
from bot.text import own_move, results
from bot.text.lessons import LESSONS, YOU, Lesson, Step
from bot.text.lines import Line, Text, pieces
from games.actions import dealer, fades
from games.actions.bet import make_bet
from games.catalogue import DEFAULTS, TABLES
from games.core.errors import Illegal
from games.core.events import Event, Result
from games.core.move import Actor, Conditions, Move
from games.core.table import Table
from games.core.wording import SMALL_PRINT, Mention
from games.wagers.parser import read_bet

PRACTICE_CHIPS = 1000
CONDITIONS = Conditions(now=0)


class Practice:
    def __init__(self, lesson: Lesson) -> None:
        self.game: Move[Table] = Move(TABLES[lesson.rules])
        self._thrown: tuple[Event, ...] = ()

    def balance(self, player: int) -> int:
        return PRACTICE_CHIPS + self.game.transfers.get(player, 0)

    def play(self, step: Step) -> Text:
        text = Text()
        for player, words in step.moves:
            move = self._move(Actor(player, self.balance(player), CONDITIONS), words)
            self.game = self.game.then(move)
            text += own_move.move(move.table, player, move.events, None, "joins" if words == "join" else "")
        table = self.game.table
        outcomes = {table.layout.format_outcome(outcome): outcome for outcome in range(table.layout.outcomes)}
        thrown = dealer.throw(table, CONDITIONS, (outcomes[shown] for shown in step.results.split()).__next__)
        self.game, self._thrown = self.game.then(thrown), thrown.events
        return text + results.result(table, thrown.events, {})

    def scene(self) -> Scene:
        """The table at the moment of the last throw."""
        table, last = self.game.table, nets(self._thrown)
        players = tuple(
            Player(player, seat, "You" if player == YOU else f"Player {player}", self.balance(player), last.get(player))
            for player, seat in table.seat_numbers.items()
        )
        headline = next((event.headline for event in self._thrown if isinstance(event, Result)), "")
        return Scene(table, players, headline, self._thrown)

    def _move(self, actor: Actor, words: str) -> Move[Table]:
        table = self.game.table
        match words.split():
            case ["join"]:
                return table.sit(actor)
            case ["fade", bettor, *amount]:
                return fades.offer(table, actor, int(bettor), int(amount[0]) if amount else None)
        wager, chips = read_bet(words, [table], actor.member)
        return make_bet(table, actor, wager.target, chips)


@command("tutorial")
async def tutorial(
    ctx: Context,
    game: Annotated[str, Option("Which game", listed(*LESSONS))],
    step: Annotated[int, Option("Go straight to this step", between=(0, 99))] = 0,
) -> list[Message]:
    """Learn a game step by step, in private, with practice chips"""
    lesson = LESSONS[game]
    if step > len(lesson.steps):
        raise Illegal(f"The {game} tutorial has {len(lesson.steps)} steps.")
    practice, text = Practice(lesson), Text([lesson.opening])
    for played in lesson.steps[:step]:
        text = [*practice.play(played), played.after]
    table = practice.game.table
    chips = f"{practice.balance(YOU):,}" + (f", and {table.stakes[YOU]:,} on the table" if YOU in table.stakes else "")
    text += [f"{SMALL_PRINT}Step {step} of {len(lesson.steps)}. Practice chips: {chips}.", ""]
    buttons = [Button("Back", "tutorial", (game, step - 1))] if step else []
    if step < len(lesson.steps):
        text.append(lesson.steps[step].before)
        buttons.insert(0, Button(lesson.steps[step].button, "tutorial", (game, step + 1), style="next"))
    else:
        text.append(lesson.closing)
        # A channel starts with the usual bets of each kind. Any others are not there until someone opens them.
        is_usual = set(table.common_bets()) <= set(TABLES[DEFAULTS[table.kind]].layout.spots) and table.banked
        start = ("table show", table.kind) if is_usual else ("table open", lesson.rules)
        buttons.insert(0, Button("Play for real", start[0], start[1:], style="primary"))
    text = [_cast(line, ctx.request.member) for line in text]
    return [Message(text, [buttons], picture=picture_of_scene(practice.scene()), replaces=ctx.on_private)]


def _cast(line: Line, learner: int) -> Line:
    """Put the learner in their seat. The other players are nobody's account."""
    return tuple(
        (Mention(learner) if piece.member == YOU else f"Player {piece.member}") if isinstance(piece, Mention) else piece
        for piece in pieces(line)
    )
