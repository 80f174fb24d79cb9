"""A system, once its line has been read."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from msgspec import Struct

from games.core.layout import Layout
from games.systems.actions import Action, BetAction, Make, Press
from games.systems.bets import Bets
from games.systems.moments import After, Before, Count, Counted, CountingMoment, Moment, Streak
from games.systems.sizing import Sizing
from games.wagers.amounts import Share


class Rule(Struct, frozen=True):
    moments: tuple[Moment, ...]
    actions: tuple[Action, ...]

    def __str__(self) -> str:
        actions = ", ".join(map(str, self.actions))
        return f"{' and '.join(map(str, self.moments))}: {actions}" if self.moments else actions

    @property
    def watched(self) -> Iterator[Count]:
        return (moment.count for moment in self.moments if isinstance(moment, Counted | After | Before))

    @property
    def bets(self) -> Iterator[Bets]:
        """The bets that it acts on, or whose wins and losses it watches."""
        named = (*self.watched, *(action for action in self.actions if isinstance(action, BetAction)))
        return (each.bets for each in named if each.bets)


@dataclass(frozen=True)
class System:
    layout: Layout
    rules: tuple[Rule, ...]
    sizing: Sizing = field(default_factory=Sizing)
    # The net at which it stops, up and down. 0 is none.
    goal: int = 0
    loss_limit: int = 0
    # Such as "martingale 5x on pass". A line that was typed out has none.
    name: str = field(default="", compare=False)

    @property
    def kind(self) -> str:
        return self.layout.kind

    @cached_property
    def line(self) -> str:
        """The system as text that reads back the same under its table's rules."""
        nets = [f"{net:+}" for net in (self.goal, -self.loss_limit) if net]
        first, *others = self.rules
        pieces = (first, self.sizing, *others, f"stop at {' or '.join(nets)}" if nets else "")
        return "; ".join(filter(None, map(str, pieces)))

    @cached_property
    def actions(self) -> tuple[Action, ...]:
        return tuple(action for rule in self.rules for action in rule.actions)

    @cached_property
    def rule_of_action(self) -> tuple[Rule, ...]:
        return tuple(rule for rule in self.rules for _ in rule.actions)

    @cached_property
    def spots(self) -> frozenset[str]:
        """The spots that the line names. The member's bets on them count as the system's, even if made by hand."""
        return frozenset(spot for rule in self.rules for bets in rule.bets for spot in bets.spots)

    @cached_property
    def counts(self) -> Mapping[Count | Streak, int]:
        """What it counts, each with the highest number that a moment asks about."""
        highest: dict[Count | Streak, int] = {}
        for rule in self.rules:
            for moment in rule.moments:
                if isinstance(moment, CountingMoment):
                    highest[moment.count] = max(highest.get(moment.count, 0), moment.times)
        return highest

    @cached_property
    def count_places(self) -> Mapping[Count | Streak, int]:
        return {count: at for at, count in enumerate(self.counts)}

    @cached_property
    def pressed_spots(self) -> Mapping[int, frozenset[str]]:
        """The spots that each press may change, by its place among the actions.

        A press that names no bet takes the bets whose wins its rule watches, or else all of the system's.
        """
        pressed = {}
        for at, (rule, action) in enumerate(zip(self.rule_of_action, self.actions, strict=True)):
            if isinstance(action, Press):
                winners = [count.bets for count in rule.watched if count.what == "win" and count.bets]
                named = [action.bets] if action.bets else winners
                pressed[at] = frozenset(spot for bets in named for spot in bets.spots) or self.spots
        return pressed

    @cached_property
    def stakes_shares(self) -> bool:
        """Whether any stake depends on the balance."""
        return any(isinstance(action, Make) and isinstance(action.amount, Share) for action in self.actions)

    @cached_property
    def limited(self) -> frozenset[int]:
        """The places, among its actions, of the wagers that are made only so many times."""
        return frozenset(at for at, each in enumerate(self.actions) if isinstance(each, Make) and each.most_times)
