"""The live table: its words, its picture and its buttons."""

from functools import partial

from bot.casino.request import ShownThrow
from bot.pictures.painters import draw_table
from bot.pictures.scene import Scene
from bot.replies.message import Button, Message, Picture, Row
from bot.text import results
from bot.text import table as table_text
from bot.text.lines import Text
from data.records import TableRecord
from games.actions.bet import proper_amount
from games.core.move import Limits
from games.core.table import Table
from games.wagers.amounts import spell
from games.wagers.names import Target
from games.wagers.parser import EXAMPLE_CHIPS


def live_table(record: TableRecord, limits: Limits, result: Text | None = None, note: Text | None = None) -> Message:
    table = record.table
    return Message(
        [*(note or []), *table_text.standing(table)],
        _rows(record, limits),
        picture=picture_of(table),
        table=shown_throw(record),
        result=result or results.recap(table, record.recap),
    )


def picture_of(table: Table) -> Picture:
    return Picture(partial(draw_table, Scene(table)), table_text.alt_text(table))


def shown_throw(record: TableRecord) -> ShownThrow:
    return ShownThrow(record.key.kind, record.throw)


def throw_button(record: TableRecord) -> Button:
    return Button(record.table.verb.capitalize(), record.table.verb, (), shown_throw(record), "primary")


def ready_button(record: TableRecord) -> Button:
    return Button("Ready", "ready", (record.key.kind,), shown_throw(record))


def picker_button(record: TableRecord) -> Button:
    return Button("Bet…", "picker", (record.key.kind,))


def show_button(record: TableRecord) -> Button:
    return Button("Table", "table show", (record.key.kind,))


def bet_button(record: TableRecord, name: str, chips: int) -> Button:
    """The amount stands apart where the name ends in a number: "Place 6 · 12"."""
    label = name.replace("dont", "don't").capitalize() + (" ·" if name[-1].isdigit() else "") + f" {chips:,}"
    return Button(label, "bet", (spell(name, chips),), shown_throw(record))


def common_bets(record: TableRecord, limits: Limits) -> list[Button]:
    table, chips = record.table, min(max(EXAMPLE_CHIPS, limits.least), limits.most)
    return [
        bet_button(record, name, min(proper_amount(table.spots, Target.of(name), chips), limits.most))
        for name in table.common_bets()
    ]


def _rows(record: TableRecord, limits: Limits) -> list[Row]:
    table, kind = record.table, (record.key.kind,)
    controls = table.controls()
    playing = [throw_button(record), ready_button(record), picker_button(record)]
    playing += [Button("Join", "join")] if "join" in controls else []
    playing += [Button("Pass dice", "next-shooter", (), shown_throw(record))] if "pass dice" in controls else []

    own = [Button("Odds", "odds-panel", kind)] if "odds" in controls else []
    own.append(Button("Same bet", "same-bet", kind, shown_throw(record)))
    if any(table.fade_odds(table.new_bet(0, table.spots[name])) for name in table.common_bets()):
        own.append(Button("Fade", "fade-panel", kind))
    own += [Button("Take down", "down-panel", kind), Button("My bets", "balance")]
    return [playing, common_bets(record, limits), own]
