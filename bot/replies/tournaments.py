"""A tournament's post, and the messages of its start and its end."""

from collections.abc import Callable
from functools import partial
from itertools import dropwhile

from msgspec.structs import replace

from bot.casino.actions.tournaments import note_post
from bot.casino.draft import Draft
from bot.casino.request import NOBODY, ShownThrow
from bot.casino.table_view import TableView
from bot.casino.updates import TableUpdate, TournamentUpdate
from bot.pictures.podium import Finisher, draw_podium
from bot.replies import live_table as live
from bot.replies.live_table import LiveTable
from bot.replies.message import Button, Changed, Ended, Live, Message, Picture, Private, Public, Subject
from bot.text import results, seeds
from bot.text import tournaments as words
from bot.text.lines import Line, Text
from data.tournament_records import TOURNAMENT, TournamentRecord
from games.catalogue import TABLES
from games.core.events import Result
from games.core.wording import SMALL_PRINT, Mention
from games.tournament.places import places
from games.tournament.tournament import LAST_ENTRY_THROW, MIN_ENTRANTS

LAST_BETS_BUDGET = 900
PLACES_BUDGET = 1000


class TournamentPost(Subject, frozen=True):
    def current(self, draft: Draft) -> Live | None:
        record = draft.tournament()
        return post(record) if record and not record.call_off_reason else None

    def store_post(self, message: int) -> Callable[[Draft], None]:
        # A post can stand for a week.
        return partial(note_post, message=message)


POST_CHANGED = Changed(TournamentPost())


def post(record: TournamentRecord) -> Live:
    tournament, _ = record.seen_by(NOBODY)
    shown = shown_tournament(record)
    buttons = [join_button(record)] if tournament.takes_entries else []
    buttons += [Button("Leave", "tournament leave", (), shown)] if tournament.entrants else []
    if record.table_record:
        buttons.append(live.show_button(record.table_record))
    elif len(tournament.entrants) >= MIN_ENTRANTS:
        buttons.append(Button("Start now", "tournament start", (), shown))
    rows = [buttons]
    if tournament.weekly:
        rows.append([Button("Ping me every week", "tournament-ping", ("weekly",))])
    elif record.needs_reminder:
        rows.append([Button("Remind me", "tournament-ping", ("once",), shown)])
    return Live(words.post(tournament), rows, subject=TournamentPost(), posted_as=record.post_id)


def shown_tournament(record: TournamentRecord) -> ShownThrow:
    """Tie a button to this tournament, so that it does nothing to the channel's next."""
    return ShownThrow(TOURNAMENT, record.tournament.number)


def join_button(record: TournamentRecord) -> Button:
    label = f"Join for {record.tournament.entry:,}" if record.tournament.entry else "Join"
    return Button(label, "tournament join", (), shown_tournament(record), "primary")


def move(view: TableView, member: int, line: Text, *, on_table: bool, on_private: bool) -> list[Message]:
    """Confirm an entrant's move in private. Before the last throw, nothing else shows that it was made."""
    is_secret = bool(view.tournament and view.tournament.is_secret)
    if not view.table.is_seated(member):
        gone = Private(["You have left the tournament."], replaces=on_private)
        return [gone, *unseen_move(view, (Mention(member), " leaves the tournament."))]
    if on_table and (on_private or not is_secret):
        table = replace(live.table_message(view), notes=line[:1], replaces=True)
        small_print = [Private(line[1:])] if line[1:] else []
        if on_private:
            return [table.in_private(replaces=True), *small_print, *unseen_move(view, line[0])]
        return [table, *small_print]
    secret = [f"{SMALL_PRINT}Nobody else sees this until the last throw is made."] if is_secret else []
    seat = view.table.seat_of(member)
    ready = [] if seat and seat.ready else [live.ready_button(view.record)]
    return [Private([*line, *secret], [[*ready, live.picker_button(view.record)]]), *unseen_move(view, line[0])]


def throw(update: TableUpdate, actor: int | None) -> list[Message]:
    """Tell a throw's result, with the standings or, after the last throw, the bets that were secret."""
    view, ending = update.view, update.tournament_end
    dealt = tuple(dropwhile(lambda event: not isinstance(event, Result), update.events))
    # The standings say what each has, so the nets do not.
    result = results.result(view.table, dealt, {})
    ended = live.system_owners(dealt, actor)
    message = replace(live.table_message(view, result, dealt), is_news=True, pings=ended)
    if not ending:
        entry_closes = view.tournament and view.tournament.throws == LAST_ENTRY_THROW
        return [message, POST_CHANGED] if entry_closes else [message]
    result = words.last_bets(ending.last_bets, LAST_BETS_BUDGET) + result
    return [Ended(message.subject), Public(result, picture=message.picture, is_news=True)]


def unseen_move(view: TableView, note: Line | None = None) -> list[Message]:
    """Have the live table show a move that was not made in public, unless it is secret."""
    is_secret = view.tournament and view.tournament.is_secret
    return [] if is_secret else [Changed(LiveTable(view.record.key.kind), note)]


def end_of(update: TableUpdate) -> list[Message]:
    """Tell the end of the tournament, if this move ended it."""
    if not update.tournament_end:
        return []
    closing = [] if update.moved_on else _closing(update.key.kind, ["The tournament's table closes."])
    return closing + messages(update.tournament_end)


def messages(update: TournamentUpdate) -> list[Message]:
    record, tournament = update.record, update.record.tournament
    following = [replace(post(update.following), is_news=True)] if update.following else []
    match update.what:
        case "opened":
            return [replace(post(record), is_news=True)]
        case "changed":
            return [POST_CHANGED]
        case "starting soon":
            rows = [[join_button(record)]] if tournament.takes_entries else []
            return [Public(words.reminder(tournament), rows, pings=tournament.to_ping), POST_CHANGED]
        case "started":
            return _start(update)
        case "called off" if update.reason:
            text = words.called_off(tournament, update.reason, bool(following))
            return [_ending(record, "Called off."), Public(text, is_news=True), *_abandoned_table(record), *following]
    return [_ending(record, "Over."), _podium(update), *following]


def _abandoned_table(record: TournamentRecord) -> list[Message]:
    """Close the table of a tournament that was called off in play."""
    if not record.tournament.has_started:
        return []
    seed = (
        seeds.spent(record.table_record.seed.secret)
        if record.table_record
        else f"{SMALL_PRINT}`/fairness` shows its seed."
    )
    return _closing(TABLES[record.tournament.rules].kind, ["The tournament's table closes.", seed])


def _closing(kind: str, text: Text) -> list[Message]:
    """End a live table that no throw has ended, which would otherwise go on counting down."""
    return [Ended(LiveTable(kind)), Public(text, is_news=True)]


def _ending(record: TournamentRecord, last_words: str) -> Ended:
    return Ended(TournamentPost(), Public([f"{words.title(record.tournament)}: {last_words}"]), record.post_id)


def _start(update: TournamentUpdate) -> list[Message]:
    opened, tournament = update.tables[-1], update.record.tournament
    text = [*words.start(tournament), seeds.promise(opened.record.table, opened.first_hash or "")]
    call = Public(text, is_news=True, pings=tuple(tournament.members))
    return [call, POST_CHANGED, live.table_message(opened.view)]


def _podium(update: TournamentUpdate) -> Public:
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
    return Public(text, [[Button("Champions", "champions")]], picture, is_news=True)
