"""A table played by its rules alone, with chosen dice."""

from collections import Counter

from games import betting, changing, dealing, fades
from games.catalogue import TABLES
from games.moves import House, Limits, Turn
from games.wagers.amounts import read_amount
from games.wagers.reading import read_bet, read_held, read_press
from games.wagers.words import split_wagers

ALICE, BOB, CAROL, DAVE = 1, 2, 3, 4


class Game:
    def __init__(self, rules="downtown", chips=1000):
        self.table = TABLES[rules]
        self.chips = chips
        self.paid = Counter()
        self.events = ()
        self.now = 0
        self.limits = Limits()
        self.winners = "house"

    @property
    def house(self):
        return House(self.now, self.limits, winners=lambda member: self.winners)

    def turn(self, member):
        return Turn(member, self.balance(member), self.house)

    def balance(self, member=ALICE):
        return self.chips + self.paid[member]

    def staked(self, member=ALICE):
        return self.table.stakes.get(member, 0)

    def worth(self, member=ALICE):
        return self.balance(member) + self.staked(member)

    def bets(self, member=ALICE):
        return {bet.spot: bet.stake for bet in self.table.bets_of(member)}

    def apply(self, move):
        self.table, self.events = move.table, move.events
        self.paid.update(move.transfers)
        return self

    def bet(self, text, member=ALICE):
        for piece in split_wagers(text):
            wager, amount = read_bet(piece, [self.table], member)
            self.apply(betting.bet(self.table, self.turn(member), wager.target, amount))
        return self

    def remove(self, text, member=ALICE):
        if text == "all":
            return self.apply(changing.remove_all(self.table, self.turn(member)))
        wager = read_held(text, [self.table])
        return self.apply(changing.remove(self.table, self.turn(member), wager.target, wager.amount))

    def press(self, text, member=ALICE):
        wager, how = read_press(text, [self.table])
        if how == "parlay":
            return self.apply(changing.parlay(self.table, self.turn(member), wager.target))
        press = changing.press_to if how == "to" else changing.press
        return self.apply(press(self.table, self.turn(member), wager.target, wager.amount))

    def fade(self, member, bettor, amount=None, spot=None):
        amount = read_amount(amount) if isinstance(amount, str) else amount
        return self.apply(fades.offer(self.table, self.turn(member), bettor, amount, spot))

    def join(self, *members):
        for member in members:
            self.apply(self.table.sit(self.turn(member)))
        return self

    def leave(self, member):
        return self.apply(dealing.leave(self.table, member, self.house))

    def working(self, state, *spots, member=ALICE):
        self.table = self.table.call_bets(self.turn(member), state, tuple(self.table.spots[spot] for spot in spots))
        return self

    def draw(self, results):
        outcomes = {self.table.show(outcome): outcome for outcome in range(self.table.outcomes)}
        return (outcomes[result] for result in results.split()).__next__

    def throw(self, results):
        """Each result is a throw, whoever's turn it is."""
        for result in results.split():
            self.apply(dealing.throw(self.table, self.house, self.draw(result)))
        return self

    def net(self, results, member=ALICE):
        before = self.worth(member)
        return self.throw(results).worth(member) - before

    def call(self, member, results=""):
        """A member's /roll or /spin."""
        return self.apply(dealing.call(self.table, self.turn(member), self.draw(results)))

    def wait(self, seconds, results=""):
        self.now += seconds
        return self.apply(dealing.expire(self.table, self.house, self.draw(results)))

    def close(self, results=""):
        return self.apply(dealing.close(self.table, self.house, self.draw(results)))
