"""Commands that put chips up or take them down, routed to the right table by the bet's name."""

from contextlib import suppress

from bot.casino import macros
from bot.casino.calls import Stale
from bot.casino.draft import Draft
from bot.casino.guards import require_play_here
from bot.casino.play import Play
from bot.casino.tables import Outcome, outcome
from games import betting, changing, fades
from games.catalogue import DEFAULTS, TABLES
from games.errors import Illegal, Refusal, Typed, Unreadable, Who, quoted
from games.events import Offered
from games.moves import Move, Working
from games.shooting import DICE
from games.table import Table
from games.wagers.amounts import Amount, is_amount, read_amount, spell
from games.wagers.reading import Wager, read_bet, read_held, read_press
from games.wagers.words import read_words, split_wagers

ALL = (["all"], ["everything"], ["all", "bets"], ["all", "my", "bets"])
FADES = (["fade"], ["fades"], ["my", "fade"], ["my", "fades"])


class BigFade(Refusal):
    """Discord can drop an optional amount, so a large whole fade asks first."""

    def __init__(self, offer: Offered, stake: int, throw: int) -> None:
        super().__init__("Fade all of ", Who(offer.bettor), f"'s {offer.spot}? That puts up {offer.stake:,}.")
        self.offer = offer
        self.stake = stake
        self.throw = throw


class Hand:
    """One member's moves at a channel's tables. They are all saved or all refused."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._plays: dict[str, Play] = {}
        self._tables = draft.tables()
        self.turn = draft.turn

    def __getitem__(self, kind: str) -> Table:
        return self._tables[kind]

    @property
    def tables(self) -> list[Table]:
        return list(self._tables.values())

    def holding(self, wager: Wager) -> Table:
        """The wager's table. `/press 6` from someone with only craps bets is told what those are called."""
        if not self[wager.kind].bets_of(self.turn.member):
            raise changing.not_held(wager.target, [bet for t in self.tables for bet in t.bets_of(self.turn.member)])
        return self[wager.kind]

    def apply(self, move: Move[Table]) -> None:
        kind = move.table.kind
        if move.table is not self[kind]:
            if kind not in self._plays:
                self._plays[kind] = Play(self._draft, kind)
            self._plays[kind].apply(move)
            self._tables[kind], self.turn = move.table, self.turn.after(move)

    def finish(self, reason: str, if_nothing_moved: str = "That changes nothing.") -> Outcome:
        if not self._plays:
            raise Illegal(if_nothing_moved)
        played = [play.finish(reason) for play in self._plays.values()]
        return outcome(self._draft, played, self.turn.balance)


def bet(draft: Draft, text: str) -> Outcome:
    require_play_here(draft)
    hand = Hand(draft)
    pieces = macros.expand(draft.me.profile.macros, text)
    for piece in pieces:
        try:
            wager, amount = _read_bet(piece, hand)
            hand.apply(betting.bet(hand[wager.kind], hand.turn, wager.target, amount))
        except Refusal as refusal:
            if len(pieces) == 1:
                raise
            # A button for one corrected wager would leave the member thinking that the rest were placed.
            raise Refusal("No bets were placed. ", Typed(piece), ": ", *refusal.reason) from None
    return hand.finish("bet")


def _read_bet(text: str, hand: Hand) -> tuple[Wager, Amount]:
    """A bet from another game is no misspelling, so say what this table takes instead."""
    try:
        return read_bet(text, hand.tables, hand.turn.member)
    except Unreadable:
        for usual in (TABLES[name] for name in DEFAULTS.values()):
            here = hand[usual.kind]
            if here.game != usual.game:
                with suppress(Unreadable):
                    wager, amount = read_bet(text, [usual], hand.turn.member)
                    raise Illegal(
                        f"{here.title} has no {wager.target.name}. Bet {quoted(here.common_bets())}, "
                        f"or `/table open {usual.rules.name}`.",
                        instead=[spell(name, amount) for name in here.common_bets()],
                    ) from None
        raise


def remove(draft: Draft, text: str, kind: str | None = None) -> Outcome:
    """With a kind, `all` and `fade` are for that table alone."""
    hand, nothing = Hand(draft), "You have no fade to withdraw. Once the dice are thrown for it, a fade stays."
    for piece in split_wagers(text):
        words = read_words(piece)
        tables = [hand[kind]] if kind else hand.tables
        if words in ALL:
            nothing = "You have nothing here that can come down. `/balance` shows your bets."
            for table in tables:
                hand.apply(changing.remove_all(table, hand.turn))
        elif words in FADES:
            for table in tables:
                hand.apply(fades.withdraw(table, hand.turn.member))
        else:
            wager = read_held(piece, hand.tables)
            hand.apply(changing.remove(hand.holding(wager), hand.turn, wager.target, wager.amount))
    return hand.finish("take down", nothing)


def press(draft: Draft, text: str) -> Outcome:
    require_play_here(draft)
    hand = Hand(draft)
    for piece in split_wagers(text):
        wager, how = read_press(piece, hand.tables)
        if how == "parlay":
            hand.apply(changing.parlay(hand[wager.kind], hand.turn, wager.target))
        elif how == "to" and wager.amount is not None:
            hand.apply(changing.press_to(hand.holding(wager), hand.turn, wager.target, wager.amount))
        else:
            hand.apply(changing.press(hand.holding(wager), hand.turn, wager.target, wager.amount))
    return hand.finish("bet")


def rebet(draft: Draft, kind: str | None = None) -> Outcome:
    """With no kind, at the table where the member's bets were decided last."""
    require_play_here(draft)
    hand = Hand(draft)

    def decided_at(table: Table) -> float:
        seat = table.seat_of(hand.turn.member)
        return seat.decided_at if seat else 0

    hand.apply(betting.rebet(hand[kind] if kind else max(hand.tables, key=decided_at), hand.turn))
    return hand.finish("bet")


def fade(draft: Draft, bettor: int, amount: str | None, named: str | None, stake_shown: int | None = None) -> Outcome:
    require_play_here(draft)
    hand = Hand(draft)
    table = hand[DICE]
    if amount and (words := read_words(amount)) and words[0].isalpha() and not is_amount(words[0]) and words[0] != "a":
        # Typed in order with no amount, the bet's name lands in the amount.
        amount, named = None, f"{amount} {named or ''}"
    wager = read_held(named, [table]) if named else None
    spot = table.spot_for(bettor, wager.target.name).name if wager and len(wager.target.parts) == 1 else None
    if wager and not spot:
        raise Unreadable("Name one bet to fade: `pass` or `dont pass`.")
    chips = read_amount(amount) if amount else wager.amount if wager else None
    if stake_shown is not None and not any(
        (bet.member, bet.spot, bet.stake) == (bettor, spot, stake_shown) for bet, _ in fades.fadeable(table)
    ):
        raise Stale(draft.record(DICE), draft.settings.limits)
    move = fades.offer(table, hand.turn, bettor, chips, spot)
    offer = next(event for event in move.events if isinstance(event, Offered))
    faded, _ = fades.find(table, bettor, offer.spot)
    if stake_shown is not None and any((f.member, f.cover) == (offer.member, offer.cover) for f in faded.fades):
        raise Illegal("You have faded that already.")
    if chips is None and offer.stake * 10 > hand.turn.balance and not draft.call.local:
        raise BigFade(offer, faded.stake, draft.record(DICE).throw)
    hand.apply(move)
    return hand.finish("fade")


def call_bets(draft: Draft, working: Working, named: str | None) -> list[str]:
    """Call the member's bets on or off. Returns the bets that were named."""
    play = Play(draft, DICE)
    if not play.table.is_open:
        require_play_here(draft)
    table, turn = play.table, draft.turn
    targets = [read_held(piece, [table]).target for piece in split_wagers(named)] if named else []
    spots = tuple(table.spot_for(turn.member, name) for target in targets for name, _ in target.parts)
    table = table.call_bets(turn, working, spots)
    play.apply(Move(table if table.is_open else table.restart_clocks(draft.now)))
    play.finish_quietly("working")
    return [spot.name for spot in spots]
