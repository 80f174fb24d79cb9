"""What only casino craps has."""

from bot.casino.actions.guards import require_play_here
from bot.casino.draft import Draft
from bot.casino.table_play import TablePlay
from games.core.move import Move, Working
from games.dice.shooter import DICE
from games.wagers.parser import read_held
from games.wagers.tokens import split_wagers


def set_working(draft: Draft, working: Working, named: str | None) -> list[str]:
    """Call the member's bets on or off. Returns the bets that were named."""
    play = TablePlay(draft, DICE)
    if not play.table.is_open:
        require_play_here(draft)
    table, actor = play.table, draft.actor
    targets = [read_held(piece, [table]).target for piece in split_wagers(named)] if named else []
    spots = tuple(table.spot_for(actor.member, name) for target in targets for name, _ in target.parts)
    table = table.set_working(actor, working, spots)
    play.apply(Move(table if table.is_open else table.restart_clocks(draft.now)))
    play.finish_quietly("working")
    return [spot.name for spot in spots]
