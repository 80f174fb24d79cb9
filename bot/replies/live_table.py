"""The live table: its words, its picture and its buttons."""

from functools import partial

from msgspec.structs import replace

from bot.casino.draft import Draft
from bot.casino.request import ShownThrow
from bot.casino.table_view import TableView, view_of
from bot.pictures.painters import draw_table
from bot.pictures.scene import Nameplate, Scene
from bot.replies.message import Button, Live, Picture, Subject
from bot.text import own_move, results
from bot.text import table as table_text
from bot.text import tournaments as tournament_text
from bot.text.lines import Text
from data.records import TableRecord
from games.core.events import Event, SystemEnded, nets
from games.core.move import Limits
from games.core.names import Target
from games.core.seats import Seat
from games.systems.named import ALWAYS_ODDS
from games.wagers.amounts import proper_amount, spell
from games.wagers.grammar import EXAMPLE_CHIPS


class LiveTable(Subject, frozen=True):
    kind: str

    def current(self, draft: Draft) -> Live | None:
        view = view_of(draft, draft.record(self.kind))
        return table_message(view) if view.table.is_open else None


def table_message(view: TableView, result: Text | None = None, events: tuple[Event, ...] = ()) -> Live:
    """Show the table as it stands. `result` and `events` are those of a throw that has just been made."""
    record, table, tournament = view.record, view.table, view.tournament
    if tournament:
        players = tournament_text.standings(tournament, table)
        countdown = [tournament_text.countdown(tournament, table)]
    else:
        players, waiting = table_text.seats(table), view.countdown
        countdown = [own_move.countdown(table, waiting)] if waiting else []
    return Live(
        table_text.standing(table, players, quick_stake(None, view.conditions.limits)),
        table_rows(record, in_tournament=bool(tournament)),
        picture=picture_of_scene(scene_of(view, events)),
        subject=LiveTable(record.key.kind),
        version=record.version,
        result=result or results.recap(table, record.recap),
        countdown=countdown,
    )


def scene_of(view: TableView, events: tuple[Event, ...] = ()) -> Scene:
    recap, seats = view.record.recap, view.table.seat_numbers
    earlier = view.before.seat_numbers if view.before else {}
    last = nets(events) or dict(recap.nets if recap else ())
    on_systems = {seat.member for seat in view.table.seats if seat.system}
    tournament = view.tournament
    stacks = {entrant.member: entrant.stack for entrant in tournament.entrants} if tournament else {}
    players = (
        Nameplate(
            member,
            seats.get(member) or earlier[member],
            account.profile.name,
            account.balance,
            last.get(member),
            member in on_systems,
            stacks.get(member),
        )
        for member, account in view.members.items()
        if member in seats or member in last
    )
    caption = f"Throw {tournament.throws} of {tournament.length}" if tournament and tournament.throws else ""
    return Scene(view.table, tuple(players), recap.worded(view.table)[2] if recap else "", events, caption)


def picture_of_scene(scene: Scene) -> Picture:
    names = {player.member: player.name for player in scene.players}
    return Picture(partial(draw_table, scene), table_text.alt_text(scene.table, names))


def system_owners(events: tuple[Event, ...], actor: int | None) -> tuple[int, ...]:
    """List who to ping because their system has ended. Whoever is acting will see it anyway."""
    return tuple(event.member for event in events if isinstance(event, SystemEnded) and event.member != actor)


def shown_throw(record: TableRecord) -> ShownThrow:
    return ShownThrow(record.key.kind, record.version)


def throw_button(record: TableRecord) -> Button:
    return Button(record.table.verb.label, record.table.verb.command, (), shown_throw(record), "primary")


def ready_button(record: TableRecord) -> Button:
    return Button("Ready", "ready", (record.key.kind,), shown_throw(record))


def picker_button(record: TableRecord) -> Button:
    return Button("Bet…", "picker", (record.key.kind,))


def show_button(record: TableRecord) -> Button:
    return Button("Table", "table show", (record.key.kind,))


def bet_label(name: str) -> str:
    return name.replace("dont", "don't").capitalize()


def bet_button(record: TableRecord, name: str, chips: int) -> Button:
    """Make a button for a bet. The amount stands apart where the name ends in a number: "Place 6 · 12"."""
    label = bet_label(name) + (" ·" if name[-1].isdigit() else "") + f" {chips:,}"
    return Button(label, "bet", (spell(name, chips),), shown_throw(record))


def quick_stake(seat: Seat | None, limits: Limits) -> int:
    """Return what a quick bet stakes: the member's last stake, within the limits."""
    return min(max((seat and seat.last_stake) or EXAMPLE_CHIPS, limits.least), limits.most)


def quick_buttons(record: TableRecord) -> list[Button]:
    kind, shown = record.key.kind, shown_throw(record)
    return [Button(bet_label(name), "quick", (kind, name), shown, "bet") for name in record.table.common_bets()]


def common_bets(record: TableRecord, limits: Limits) -> list[Button]:
    table, chips = record.table, min(max(EXAMPLE_CHIPS, limits.least), limits.most)
    return [
        bet_button(record, name, min(proper_amount(table.spots, Target.of(name), chips), limits.most))
        for name in table.common_bets()
    ]


def table_rows(record: TableRecord, *, in_tournament: bool) -> list[list[Button]]:
    """Lay out the live table's buttons. No row is wider than a phone."""
    table, kind, shown = record.table, (record.key.kind,), shown_throw(record)
    controls = table.controls()
    playing = [throw_button(record), ready_button(record), picker_button(record)]
    if in_tournament:
        playing[:2] = [replace(ready_button(record), style="primary")]
    playing += [Button("Odds", "odds-panel", kind)] if "odds" in controls else []
    own = [
        Button("Same bet", "same-bet", kind, shown),
        Button("My bets", "my-bets", kind),
        Button("Press", "press-panel", kind),
    ]
    ending = [Button("Take down", "down-panel", kind), Button("Leave", "leave-table", kind)]
    if not in_tournament:
        playing += [Button("Join", "join")] if "join" in controls else []
        playing += [Button("Pass dice", "next-shooter", (), shown)] if "pass dice" in controls else []
        if any(table.fade_odds(table.new_bet(0, table.spots[name])) for name in table.common_bets()):
            ending.insert(0, Button("Fade", "fade-panel", kind))
    more = [Button("Always odds", "system start", (ALWAYS_ODDS.name,), shown)] if table.layout.odds else []
    more += [Button("Systems…", "system-panel", kind)] if table.banked else []
    return [playing, quick_buttons(record), own, ending, [*more, Button("Help", "help")]]
