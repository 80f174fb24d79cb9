"""Commands describe themselves: the docstring is the help, and the signature is the options."""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, TypeVar, get_args, get_origin, overload

from msgspec import Struct
from msgspec.structs import replace

from bot.casino.draft import Draft
from bot.casino.request import Request
from bot.casino.seeds import Accepted
from bot.casino.service import Casino
from bot.replies.message import Message
from bot.replies.outcomes import Source
from bot.text.lines import Text

T = TypeVar("T")


class Person(Struct, frozen=True):
    id: int
    account_made_at: float = 0
    is_bot: bool = False
    name: str = ""
    # The bot itself.
    is_dealer: bool = False


class Channel(Struct, frozen=True):
    id: int


async def _never_late() -> None:
    pass


class Host(Struct, frozen=True):
    """What whoever runs the bot tells its members."""

    privacy_url: str | None = None
    contact: str | None = None


class Context(Struct, frozen=True):
    """One member's request, and the casino that will serve it."""

    casino: Casino
    request: Request
    # For a button: whether its message is a live table, and whether only this member can see it.
    on_table: bool = False
    on_private: bool = False
    # A slow command awaits this first. It tells the member, in private, that an answer is coming.
    defer: Callable[[], Awaitable[None]] = _never_late
    host: Host = Host()
    # On Discord: tries what the bot needs in this channel, and returns a report.
    check_channel: Callable[[], Awaitable[Text]] | None = None

    @property
    def source(self) -> Source:
        return Source(self.request.member, self.on_table, self.on_private)

    @overload
    def write(self, action: Callable[[Draft], Accepted[T]], *others: int) -> Awaitable[T]: ...
    @overload
    def write(self, action: Callable[[Draft], T], *others: int) -> Awaitable[T]: ...
    def write(self, action: Callable[[Draft], Any], *others: int) -> Awaitable[Any]:
        return self.casino.write(self.request, action, *others)

    def read(self, action: Callable[[Draft], T], *others: int) -> Awaitable[T]:
        return self.casino.read(self.request, action, *others)

    def without_button_state(self) -> "Context":
        """Return this request as if it were about the table as it is now, and not as their button showed it."""
        return replace(self, request=replace(self.request, shown_throw=None))


# Given what has been typed so far: each suggestion's value, with its label.
Suggest = Callable[[Draft, str], Mapping[str, str]]
Handler = Callable[..., Awaitable[list[Message]]]
H = TypeVar("H", bound=Handler)


@dataclass(frozen=True, eq=False)
class Option:
    description: str = ""
    # Each value, with its label.
    choices: Mapping[str, str] = field(default_factory=dict)
    # For a whole number.
    between: tuple[int, int] | None = None
    suggest: Suggest | None = None


class Parameter(Struct, frozen=True):
    name: str
    type: type
    default: object
    option: Option

    @property
    def required(self) -> bool:
        return self.default is inspect.Parameter.empty


class Command(Struct, frozen=True):
    name: str
    summary: str
    details: str
    parameters: tuple[Parameter, ...]
    run: Handler

    @property
    def usage(self) -> str:
        return " ".join([f"/{self.name}", *(p.name if p.required else f"[{p.name}]" for p in self.parameters)])


SLASH: dict[str, Command] = {}
# What a button can run: the slash commands too. These names are in button ids, so they never change.
CLICKABLE: dict[str, Command] = {}
# What a member's context menu offers: each label, with a command whose first option is that member.
MEMBER_MENU: dict[str, Command] = {}
GROUPS = {
    "table": "This channel's tables",
    "macro": "Named sets of bets",
    "system": "Betting systems, which the dealer plays for you",
    "tournament": "This channel's tournament",
    "prefs": "Your preferences and your data",
    "casino": "This server's settings, for managers",
}


def command(name: str) -> Callable[[H], H]:
    return _register(name, SLASH, CLICKABLE)


def button(name: str) -> Callable[[H], H]:
    return _register(name, CLICKABLE)


def member_menu(label: str) -> Callable[[H], H]:
    return _register(label, MEMBER_MENU)


def _register(name: str, *registries: dict[str, Command]) -> Callable[[H], H]:
    def register(handler: H) -> H:
        summary, _, details = (inspect.getdoc(handler) or "").partition("\n\n")
        _, *parameters = inspect.signature(handler).parameters.values()
        for registry in registries:
            registry[name] = Command(name, summary, " ".join(details.split()), tuple(map(_read, parameters)), handler)
        return handler

    return register


def _read(parameter: inspect.Parameter) -> Parameter:
    hint: Any = parameter.annotation
    hint, option = get_args(hint) if get_origin(hint) is Annotated else (hint, Option())
    # The first type of `str | None` is the one to read.
    return Parameter(parameter.name, (get_args(hint) or [hint])[0], parameter.default, option)


def listed(*values: str) -> dict[str, str]:
    """Make choices that are their own labels."""
    return {value: value for value in values}
