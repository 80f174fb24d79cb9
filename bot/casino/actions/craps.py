"""What only casino craps has."""

from bot.casino.actions.guards import require_play_here
from bot.casino.draft import Draft
from bot.casino.table_play import TablePlay
from games.core.move import Move, Working
from games.core.spots import Spot
from games.core.table import Table
from games.dice.shooter import DICE
from games.wagers.held import ALL
from games.wagers.parser import read_held, read_removal, separate


def set_working(draft: Draft, working: Working, named: str | None) -> list[str]:
    """Call the member's bets on or off. Returns the bets that were named."""
    play = TablePlay(draft, DICE)
    if not play.table.is_open:
        require_play_here(draft)
    table, actor = play.table, draft.actor
    spots = _named(table, actor.member, named) if named else ()
    table = table.set_working(actor, working, spots)
    play.apply(Move(table if table.is_open else table.restart_clocks(draft.now)))
    play.finish_quietly("working")
    return [spot.name for spot in spots]


def _named(table: Table, member: int, text: str) -> tuple[Spot, ...]:
    """No spots means all the member's bets. Of a group, those that always work are passed over."""
    spots: list[Spot] = []
    for piece in separate(text, [table], member, held=True):
        if read_removal(piece) == (ALL,):
            return ()
        target = read_held(piece, [table], member).target
        found = [spot for name, _ in target.parts for spot in table.spots_for(member, name)]
        spots += (list(filter(table.can_be_off, found)) if target.is_group else found) or found
    return tuple(dict.fromkeys(spots))
