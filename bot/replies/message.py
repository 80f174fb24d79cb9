"""What a command answers with. Each front end shows as much of it as it can."""

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct

from bot.casino.request import ShownThrow
from bot.text.lines import Line, Text

BUTTONS_TO_A_ROW = 5
CHOICES_TO_A_MENU = 25


class Button(Struct, frozen=True):
    label: str
    command: str
    args: tuple[str | int, ...] = ()
    # Buttons that move no chips need none.
    shown_throw: ShownThrow | None = None
    # "next" is the step that the terminal offers on Enter.
    style: Literal["plain", "primary", "bet", "danger", "next"] = "plain"
    # In a menu: the small print under the label, and whether it is the present choice.
    detail: str = ""
    chosen: bool = False


class Menu(Struct, frozen=True):
    prompt: str
    choices: Sequence[Button]
    # Choices that are made together run once, with their last arguments joined by ";".
    most: int = 1


Row = Sequence[Button] | Menu


class Picture(Struct, frozen=True):
    # Makes a PNG. It is slow, so it is called off the event loop, or not at all.
    draw: Callable[[], bytes]
    alt: str
    # If it has been drawn ahead.
    png: bytes | None = None


class TableChange(Struct, frozen=True):
    kind: str
    # The move in one line, for the live table to show.
    note: Line | None = None
    # Whether the message only says that a throw is coming, and so should go when the throw is made.
    is_countdown: bool = False
    # Whether the table is gone. With a note, that is all that its old message is left saying.
    closed: bool = False
    posted_as: int | None = None


class Message(Struct, frozen=True):
    text: Text
    rows: Sequence[Row] = ()
    private: bool = True
    refused: bool = False
    picture: Picture | None = None
    # A name and its contents.
    file: tuple[str, bytes] | None = None
    # Only these members are mentioned. Anyone else is written by name.
    pings: tuple[int, ...] = ()
    # Takes the place of the message whose button was pressed.
    replaces: bool = False
    # A result, a hash, or chips moved in public. If it cannot be sent, it is shown with the channel's next reply.
    is_news: bool = False

    # Set on a live table, whose `text` is the table as it stands.
    table: ShownThrow | None = None
    # The id of the public message that this one brings up to date, if that is stored.
    posted_as: int | None = None
    # What the last throw did. It stands above the text, and an edit of the table keeps it.
    result: Text = []
    # The latest moves since the throw.
    notes: Text = []
    countdown: Text = []

    # Set when a move has put the channel's live table out of date.
    change: TableChange | None = None

    @property
    def is_table(self) -> bool:
        return self.table is not None

    @property
    def lines(self) -> Text:
        below = [*self.notes, *self.text, *self.countdown]
        return [*self.result, "", *below] if self.result and below else self.result or below


def offered(prompt: str, buttons: Sequence[Button]) -> list[Row]:
    """A few choices as buttons, or many as menus. One row is left free."""
    if len(buttons) <= 2 * BUTTONS_TO_A_ROW:
        return list(in_groups(buttons, BUTTONS_TO_A_ROW))
    return [Menu(prompt, some) for some in in_groups(buttons, CHOICES_TO_A_MENU)[:4]]


def in_groups(buttons: Sequence[Button], size: int) -> list[Sequence[Button]]:
    return [buttons[at : at + size] for at in range(0, len(buttons), size)]
