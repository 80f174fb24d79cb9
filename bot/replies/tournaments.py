"""A tournament's post, and the messages of its start and its end."""

from functools import partial
from itertools import dropwhile

from msgspec.structs import replace

from bot.casino.request import NOBODY, ShownThrow
from bot.casino.table_view import TableView
from bot.casino.updates import TableUpdate, TournamentUpdate
from bot.pictures.podium import Finisher, draw_podium
from bot.replies import live_table as live
from bot.replies.message import Button, Message, Picture, TableChange
from bot.text import results, seeds
from bot.text import tournaments as words
from bot.text.lines import Text
from data.tournament_records import TOURNAMENT, TournamentRecord
from games.catalogue import TABLES
from games.core.events import Result
from games.core.wording import SMALL_PRINT, Mention
from games.tournament.places import places
from games.tournament.tournament import LAST_ENTRY_THROW

LAST_BETS_BUDGET = 900
PLACES_BUDGET = 1000
# Its buttons are never stale, so a post needs no throw of its own.
_POST = ShownThrow(TOURNAMENT, 0)
_POST_CHANGED = Message([], change=TableChange(TOURNAMENT))


def post(record: TournamentRecord) -> Message:
    tournament, _ = record.seen_by(NOBODY)
    buttons = [Button("Join", "tournament join", style="primary")] if tournament.takes_entries else []
    buttons.append(Button("Leave", "tournament leave"))
    if record.table_record:
        buttons.append(live.show_button(record.table_record))
    else:
        buttons.append(Button("Start now", "tournament start"))
    return Message(words.post(tournament), [buttons], private=False, table=_POST, posted_as=record.post_id)


def move(view: TableView, member: int, line: Text, *, on_table: bool, on_private: bool) -> list[Message]:
    """An entrant's move is confirmed in private. Before the last throw, nothing else shows that it was made."""
    is_secret = bool(view.tournament and view.tournament.is_secret)
    change = None if is_secret else TableChange(view.record.key.kind, line[0])
    if not view.table.is_seated(member):
        change = change and replace(change, note=(Mention(member), " leaves the tournament."))
        return [Message(["You have left the tournament."], replaces=on_private, change=change)]
    if on_table and (on_private or not is_secret):
        table = replace(live.table_message(view), private=on_private, replaces=True, change=change)
        return [replace(table, notes=line[:1]), *([Message(line[1:])] if line[1:] else [])]
    secret = [f"{SMALL_PRINT}Nobody else sees this until the last throw is made."] if is_secret else []
    seat = view.table.seat_of(member)
    ready = [] if seat and seat.ready else [live.ready_button(view.record)]
    return [Message([*line, *secret], [[*ready, live.picker_button(view.record)]], change=change)]


def throw(update: TableUpdate, actor: int | None) -> list[Message]:
    """One message: the result, and then the standings or, after the last throw, the bets that were secret."""
    view, ending = update.view, update.tournament_end
    dealt = tuple(dropwhile(lambda event: not isinstance(event, Result), update.events))
    # The standings say what each has, so the nets do not.
    result = results.result(view.table, dealt, {})
    ended = live.system_owners(dealt, actor)
    message = replace(live.table_message(view, result, dealt), private=False, is_news=True, pings=ended)
    if not ending:
        entry_closes = view.tournament and view.tournament.throws == LAST_ENTRY_THROW
        return [message, _POST_CHANGED] if entry_closes else [message]
    result = words.last_bets(ending.last_bets, LAST_BETS_BUDGET) + result
    change = TableChange(view.record.key.kind, closed=True)
    return [Message([], private=False, is_news=True, picture=message.picture, result=result, change=change)]


def unseen_move(view: TableView) -> list[Message]:
    """For a move that nobody is told of, as when an entrant takes a break. The live table still has to show it."""
    is_secret = view.tournament and view.tournament.is_secret
    return [] if is_secret else [Message([], change=TableChange(view.record.key.kind))]


def end_of(update: TableUpdate) -> list[Message]:
    """The end of the tournament, if this move ended it."""
    if not update.tournament_end:
        return []
    closing = [] if update.moved_on else [_closing(update.key.kind, ["Nobody is left, so the tournament is over."])]
    return closing + messages(update.tournament_end)


def messages(update: TournamentUpdate) -> list[Message]:
    record, tournament = update.record, update.record.tournament
    following = [replace(post(update.following), is_news=True)] if update.following else []
    match update.what:
        case "opened":
            return [replace(post(record), is_news=True)]
        case "changed":
            return [_POST_CHANGED]
        case "started":
            return _start(update)
        case "called off" if update.reason:
            text = words.called_off(tournament, update.reason, bool(following))
            off = Message(text, private=False, is_news=True, change=_ending(record, "Called off."))
            return [off, *_abandoned_table(record), *following]
    return [_podium(update), *following]


def _abandoned_table(record: TournamentRecord) -> list[Message]:
    """For one that was called off in play."""
    if not record.tournament.has_started:
        return []
    seed = (
        seeds.spent(record.table_record.seed.secret)
        if record.table_record
        else f"{SMALL_PRINT}`/fairness` shows its seed."
    )
    return [_closing(TABLES[record.tournament.rules].kind, ["The tournament's table closes.", seed])]


def _closing(kind: str, text: Text) -> Message:
    """Takes over from a live table that no throw has ended, which would otherwise go on counting down."""
    return Message(text, private=False, is_news=True, change=TableChange(kind, closed=True))


def _ending(record: TournamentRecord, words_left: str) -> TableChange:
    return TableChange(
        TOURNAMENT, f"{words.title(record.tournament)}: {words_left}", closed=True, posted_as=record.post_id
    )


def _start(update: TournamentUpdate) -> list[Message]:
    opened, tournament = update.tables[-1], update.record.tournament
    text = [*words.start(tournament), seeds.promise(opened.record.table, opened.first_hash or "")]
    call = Message(text, private=False, is_news=True, pings=tuple(tournament.members), change=TableChange(TOURNAMENT))
    return [call, replace(live.table_message(opened.view), private=False)]


def _podium(update: TournamentUpdate) -> Message:
    [closed], tournament = update.tables, update.record.tournament
    table = closed.record.table
    thrown_out = any(isinstance(event, Result) for event in closed.events)
    text = results.result(table, closed.events, {}, results.BUDGET // 2) if thrown_out else []
    text += words.final_places(tournament, PLACES_BUDGET)
    text += seeds.reveal(closed.record, closed.revealed) if closed.revealed else []
    finishers = [
        Finisher(
            update.names.get(each.entrant.member, ""),
            tournament.number_of(each.entrant.member),
            each.place,
            each.prize,
            each.entrant.stacks,
        )
        for each in places(tournament)
    ]
    picture = Picture(
        partial(draw_podium, finishers), "The podium, and a chart of every entrant's chips at each throw."
    )
    buttons = [Button("Champions", "champions")]
    return Message(
        text, [buttons], private=False, is_news=True, picture=picture, change=_ending(update.record, "Over.")
    )
