"""The members of the kill test. Each knows, without Boxcars' rules, what their chips should be."""

import itertools
import re

from tests.support.loopback import User, snowflake

GUILD = snowflake(0)
STARTING_CHIPS = 1000
FIELD_RETURNS = {2: 3, 3: 2, 4: 2, 9: 2, 10: 2, 11: 2, 12: 4}
DROPPED = re.compile("faster than|too busy|too late")


def three_dice(result):
    return sorted([result // 36 + 1, result // 6 % 6 + 1, result % 6 + 1])


def big_returns(result):
    dice = three_dice(result)
    return 2 if sum(dice) >= 11 and dice[0] != dice[2] else 0


def field_returns(result):
    return FIELD_RETURNS.get(result // 6 + result % 6 + 2, 0)


class Players:
    """One or two members, with a channel to themselves, who send one command at a time."""

    def __init__(self, n, tally):
        self.first, self.second, self.tally = snowflake(100 + 2 * n), snowflake(101 + 2 * n), tally
        self.channel = self.first + 1
        self.applied = self.unanswered = None

    async def play(self, discord):
        # Discord can deliver an event twice. The second gets no answer, not even a refusal.
        repeat = await discord.deliver(self.applied) if self.applied else None
        self.tally["delivered twice"] += bool(repeat)
        while True:
            member, name, options = self.next_command()
            self.unanswered = self.unanswered or discord.command(GUILD, self.channel, member, name, **options)
            text = await self.answer(discord)
            assert not (repeat and repeat.done()), f"a repeat was answered: {repeat.result().text}"
            told, self.unanswered = self.unanswered, None
            if not DROPPED.search(text):
                self.confirm(text)
                self.applied = told
                self.tally["confirmed"] += 1

    async def answer(self, discord):
        return (await (await discord.deliver(self.unanswered))).text

    def note_saved_but_unanswered(self):
        self.applied, self.unanswered = self.unanswered, None
        self.tally["saved but unanswered"] += 1


class FieldBettor(Players):
    """Bets the field and rolls, and keeps count from what they are told."""

    STAKE = 2
    balance, staked = STARTING_CHIPS, 0

    def next_command(self):
        if self.staked >= 3 * self.STAKE:
            return self.first, "roll", {}
        return self.first, "bet", {"wager": f"field {self.STAKE}"}

    async def answer(self, discord):
        def follow_up():
            return next((sent for sent in discord.sent if sent.path.endswith(self.unanswered["token"])), None)

        text = await super().answer(discord)
        if "Next dice seed" in text and self.unanswered["data"]["name"] == "roll":
            # After a restart the hash comes first, and the result follows it.
            await discord.until(follow_up)
            return follow_up().text
        return text

    def confirm(self, text):
        if dice := re.match(r"\*\*(\d)-(\d)\*\*", text):
            returned = self.staked * FIELD_RETURNS.get(int(dice[1]) + int(dice[2]), 0)
            assert f"**{returned - self.staked:+}**" in text, text
            self.balance, self.staked = self.balance + returned, 0
        else:
            self.balance, self.staked = self.balance - self.STAKE, self.staked + self.STAKE
            assert f" {self.balance:,} left." in text, text

    def reconcile(self, stored):
        """All that was confirmed is there. A command that was not answered happened wholly or not at all."""
        chips = stored.chips(self.first)
        if chips == (self.balance, self.staked):
            return
        assert self.unanswered, f"{chips} is stored, but {self.balance, self.staked} was confirmed"
        if self.unanswered["data"]["name"] == "bet":
            assert chips == (self.balance - self.STAKE, self.staked + self.STAKE)
        else:
            assert chips == (self.balance + self.staked * field_returns(stored.results[self.channel][-1]), 0)
        self.balance, self.staked = chips
        self.note_saved_but_unanswered()


class Scripted(Players):
    """They send `opening`, and then `cycle` for ever. Their chips follow from how far they are, and the results."""

    done = 0

    def next_command(self):
        return next(itertools.islice(itertools.chain(self.opening, itertools.cycle(self.cycle)), self.done, None))

    def confirm(self, text):
        self.done += 1

    def reconcile(self, stored):
        if self.unanswered and int(self.unanswered["id"]) in stored.interactions:
            self.done += 1
            self.note_saved_but_unanswered()
        if self.done >= len(self.opening):
            self.check(stored, stored.results[self.channel], *divmod(self.done - len(self.opening), len(self.cycle)))


class SystemPlayer(Scripted):
    """Each stake depends on the last, so a turn that was skipped or repeated shows in the chips."""

    STEPS = (1, 3, 2, 6)

    def __init__(self, n, tally, rules, bet, returns):
        super().__init__(n, tally)
        line = f"{bet} $1; steps 1 3 2 6; win: next; loss: reset"
        self.opening = [(self.first, "table open", {"rules": rules}), (self.first, "system start", {"system": line})]
        self.cycle = [(self.first, "roll", {})]
        self.returns, self.counted = returns, 0

    def check(self, stored, results, throws, _):
        assert len(results) == throws, f"{len(results)} throws are stored, of {throws}"
        worth, step = STARTING_CHIPS, 0
        for returned in map(self.returns, results):
            worth += self.STEPS[step] * (returned - 1)
            step = (step + 1) % len(self.STEPS) if returned else 0
        assert stored.chips(self.first) == (worth - self.STEPS[step], self.STEPS[step])
        self.tally["systems' turns"] += throws - self.counted
        self.counted = throws


class CeeLoPair(Scripted):
    """Both leave after each round, so that the first is always the banker."""

    BANK, WINS, LOSES = 5, 6, 1

    def __init__(self, n, tally):
        super().__init__(n, tally)
        # With no time to bet, a roll waits for nobody.
        pace = {"come_out": 0, "point": 0, "spin": 0}
        self.opening = [(self.first, "casino pace", pace), (self.first, "table open", {"rules": "ceelo"})]
        self.cycle = [
            (self.first, "bet", {"wager": str(self.BANK)}),
            (self.second, "fade", {"player": User(self.first)}),
            (self.first, "roll", {}),
            (self.second, "leave", {}),
            (self.first, "leave", {}),
        ]
        self.counted = 0

    def scores(self, results):
        for low, middle, high in map(three_dice, results):
            if low == high or (low, middle, high) == (4, 5, 6):
                yield self.WINS
            elif (low, middle, high) == (1, 2, 3):
                yield self.LOSES
            elif middle in (low, high):
                yield low + high - middle

    def check(self, stored, results, cycles, step):
        scores, nets = self.scores(results), []
        for banker in scores:
            fader = next(scores) if self.LOSES < banker < self.WINS else 3
            nets.append(self.BANK * ((banker > fader) - (banker < fader)))
        assert len(nets) == cycles + (step > 2), f"{len(nets)} rounds are stored, after {self.done} commands"
        bank, fade = self.BANK * (step in (1, 2)), self.BANK * (step == 2)
        assert stored.chips(self.first) == (STARTING_CHIPS + sum(nets) - bank, bank)
        assert stored.chips(self.second) == (STARTING_CHIPS - sum(nets) - fade, fade)
        self.tally["cee-lo rounds"] += len(nets) - self.counted
        self.counted = len(nets)


class Entrants(Scripted):
    """One tournament after another. The first bets big on each throw, and the second only forfeits."""

    ENTRY, THROWS, STAKE, FORFEIT = 2, 5, 20, 10
    opening = ()

    def __init__(self, n, tally):
        super().__init__(n, tally)
        first, second = self.first, self.second
        terms = {"rules": "sicbo", "starts": "1h", "throws": self.THROWS, "entry": self.ENTRY}
        self.cycle = [(first, "tournament open", terms), (first, "tournament join", {})]
        self.cycle += [(second, "tournament join", {}), (first, "tournament start", {})]
        throw = [(first, "bet", {"wager": f"big {self.STAKE}"}), (first, "roll", {}), (second, "roll", {})]
        self.cycle += throw * self.THROWS
        self.counted = 0

    def stacks(self, results):
        won = sum(self.STAKE * (big_returns(result) - 1) for result in results)
        return STARTING_CHIPS + won, STARTING_CHIPS - self.FORFEIT * len(results)

    def check(self, stored, results, finished, step):
        thrown, part = divmod(max(0, step - 4), 3)
        assert len(results) == finished * self.THROWS + thrown, f"{len(results)} throws, after {self.done} commands"
        ends = [self.stacks(results[n * self.THROWS :][: self.THROWS]) for n in range(finished)]
        net = sum(self.ENTRY if first > second else -self.ENTRY for first, second in ends)
        for member, won, held in ((self.first, net, step > 1), (self.second, -net, step > 2)):
            assert stored.chips(member) == (STARTING_CHIPS + won - self.ENTRY * held, self.ENTRY * held)
        if step >= 4:
            first, second = self.stacks(results[finished * self.THROWS :])
            assert stored.tournament_chips[self.channel] == [first - self.STAKE * (part > 0), second]
        self.tally["tournaments"] += finished - self.counted
        self.counted = finished


class Duellists(Scripted):
    """One game of liar's dice after another: a bid, a call, and a resignation. They take turns to lose."""

    STAKE, COMMANDS = 1, 5
    opening = ()

    def __init__(self, n, tally):
        super().__init__(n, tally)
        self.cycle = [*self.game(self.first, self.second), *self.game(self.second, self.first)]
        self.counted = 0

    def game(self, loser, winner):
        moves = [(winner, "accept"), (winner, "two 6s"), (loser, "liar"), (loser, "resign")]
        terms = {"player": User(winner), "stake": self.STAKE, "game": "liars-dice"}
        return [(loser, "duel", terms), *((member, "move", {"text": text}) for member, text in moves)]

    def check(self, stored, results, cycles, step):
        is_return_match, step = divmod(step, self.COMMANDS)
        loser, winner = (self.second, self.first) if is_return_match else (self.first, self.second)
        for member, held in ((loser, step > 0), (winner, step > 1)):
            net = self.STAKE * is_return_match * (1 if member == self.second else -1)
            assert stored.chips(member) == (STARTING_CHIPS + net - self.STAKE * held, self.STAKE * held)
        assert stored.duel_steps.get(self.channel) == (step - 2 if step > 1 else None)
        self.tally["duels"] += self.done // self.COMMANDS - self.counted
        self.counted = self.done // self.COMMANDS
