"""Whatever several members do, in any order."""

from contextlib import suppress

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from games.actions import dealer, fades
from games.actions.bet import repeat_bets
from games.catalogue import TABLES
from games.core.errors import Refusal
from games.core.move import Move
from tests.support.game import Game

MEMBERS = (1, 2, 3)
members, amounts = st.sampled_from(MEMBERS), st.sampled_from(["$1", "$7", "$30", "$90", "half", "all", "max"])


class GuildState(Game):
    """Keeps the house's side from the events, to compare with what the table holds."""

    def __init__(self, rules):
        super().__init__(rules)
        self.bank = 0

    def apply(self, move):
        self.bank -= sum(move.winnings.values())
        return super().apply(move)


class AnyTable(RuleBasedStateMachine):
    choices = tuple(TABLES)

    @initialize(data=st.data(), rng=st.randoms(use_true_random=True))
    def open_table(self, data, rng):
        self.game, self.rng = GuildState(data.draw(st.sampled_from(self.choices))), rng
        self.game.winners = data.draw(st.sampled_from(["house", "up", "down"]))
        self.game.join(*MEMBERS)

    def attempt(self, action):
        with suppress(Refusal):
            action(self.game)

    def draw(self):
        return self.rng.randrange(self.game.table.layout.outcomes)

    @rule(member=members, amount=amounts, common=st.booleans())
    def bet(self, member, amount, common):
        table = self.game.table
        odds = table.odds_open_to(member) if table.game == "craps" else []
        names = [*table.common_bets(), *(spot.name for spot in odds)] if common else table.spots
        self.attempt(lambda game: game.bet(f"{self.rng.choice(list(names))} {amount}", member))

    @precondition(lambda self: self.game.table.bets)
    @rule(amount=amounts | st.just(""), how=st.sampled_from(["remove", "press"]))
    def change(self, amount, how):
        bet = self.rng.choice(self.game.table.bets)
        self.attempt(lambda game: getattr(game, how)(f"{bet.spot} {amount}", bet.member))

    @precondition(lambda self: fades.fadeable(self.game.table))
    @rule(member=members, amount=amounts | st.none())
    def fade(self, member, amount):
        bet, _ = self.rng.choice(fades.fadeable(self.game.table))
        self.attempt(lambda game: game.fade(member, bet.member, amount, bet.spot))

    @rule(member=members, how=st.sampled_from(["leave", "join", "rebet", "pass", "all", "off", "on"]))
    def seat(self, member, how):
        actions = {
            "leave": lambda game: game.leave(member),
            "join": lambda game: game.join(member),
            "rebet": lambda game: game.apply(repeat_bets(game.table, game.actor(member))),
            "pass": lambda game: game.apply(game.table.give_up_dice(game.actor(member))),
            "all": lambda game: game.remove("all", member),
        }
        if how in actions or self.game.table.game == "craps":
            self.attempt(actions.get(how, lambda game: game.working(how, member=member)))

    @rule(member=members, seconds=st.sampled_from([0, 20, 20, 61, 61, 601]))
    def roll(self, member, seconds):
        self.attempt(lambda game: game.apply(dealer.request_throw(game.table, game.actor(member))))
        self.game.apply(dealer.proceed(self.game.table, self.game.conditions, self.draw))
        self.game.now += seconds
        self.game.apply(dealer.expire(self.game.table, self.game.conditions, self.draw))

    @invariant()
    def chips_are_conserved(self):
        assert sum(map(self.game.worth, MEMBERS)) + self.game.bank == 1000 * len(MEMBERS)
        assert all(self.game.balance(member) >= 0 for member in MEMBERS)

    @invariant()
    def a_game_with_no_house_leaves_it_nothing(self):
        assert self.game.table.banked or self.game.bank == 0

    @invariant()
    def closing_frees_every_chip(self):
        closed = dealer.close(self.game.table, self.game.conditions, self.draw)
        assert closed.table.chips == 0
        assert sum(closed.transfers.values()) - sum(closed.winnings.values()) == self.game.table.chips


class NoHouse(AnyTable):
    choices = ("street", "ceelo")


def bettors_events(move):
    return [event for event in move.events if hasattr(event, "spot") and not getattr(event, "bettor", None)]


class FadedOrNot(AnyTable):
    choices = ("downtown", "classic", "crapless")

    @invariant()
    def a_fade_never_changes_the_bettors_result(self):
        table = self.game.table
        unfaded = Move(table)
        for bet in table.bets:
            if bet.fades:
                unfaded = Move(unfaded.table.with_bet(bet, bet.__replace__(fades=())))
        for outcome in range(36) if unfaded.table is not table else ():
            with_fades, without = (
                dealer.throw(t, self.game.conditions, lambda o=outcome: o) for t in (table, unfaded.table)
            )
            assert bettors_events(with_fades) == bettors_events(without)


TestAnyTable, TestNoHouse, TestFadedOrNot = AnyTable.TestCase, NoHouse.TestCase, FadedOrNot.TestCase
TestAnyTable.settings = TestNoHouse.settings = TestFadedOrNot.settings = settings(
    max_examples=60, stateful_step_count=40
)
