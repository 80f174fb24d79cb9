"""Commands that put chips up or take them down, routed to the right table by the bet's name."""

from contextlib import suppress

from bot.casino.actions import macros
from bot.casino.actions.guards import require_play_here
from bot.casino.actions.tables import ActionResult, action_result
from bot.casino.draft import Draft
from bot.casino.request import Stale
from bot.casino.table_play import TablePlay
from games.actions import fades
from games.actions.bet import make_bet, repeat_bets
from games.actions.press import parlay, press_by, press_to
from games.actions.take_down import not_held, remove_all, remove_bet
from games.catalogue import DEFAULTS, TABLES
from games.core.errors import Illegal, Refusal, Unreadable
from games.core.events import Offered
from games.core.move import Move
from games.core.table import Table
from games.core.wording import Mention, UserText, quoted
from games.dice.shooter import DICE
from games.wagers.amounts import Amount, is_amount, read_amount, spell
from games.wagers.parser import Wager, read_bet, read_held, read_press
from games.wagers.tokens import read_words, split_wagers

ALL = (["all"], ["everything"], ["all", "bets"], ["all", "my", "bets"])
FADES = (["fade"], ["fades"], ["my", "fade"], ["my", "fades"])


class BigFade(Refusal):
    """Discord can drop an optional amount, so a large whole fade asks first."""

    def __init__(self, offer: Offered, stake: int, throw: int) -> None:
        super().__init__("Fade all of ", Mention(offer.bettor), f"'s {offer.spot}? That puts up {offer.stake:,}.")
        self.offer = offer
        self.stake = stake
        self.throw = throw


class ChannelPlay:
    """One member's moves at a channel's tables. They are all saved or all refused."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._plays: dict[str, TablePlay] = {}
        self._tables = draft.tables()
        self.actor = draft.actor

    def __getitem__(self, kind: str) -> Table:
        return self._tables[kind]

    @property
    def tables(self) -> list[Table]:
        return list(self._tables.values())

    def holding(self, wager: Wager) -> Table:
        """The wager's table. `/press 6` from someone with only craps bets is told what those are called."""
        if not self[wager.kind].bets_of(self.actor.member):
            raise not_held(wager.target, [bet for t in self.tables for bet in t.bets_of(self.actor.member)])
        return self[wager.kind]

    def apply(self, move: Move[Table]) -> None:
        kind = move.table.kind
        if move.table is not self[kind]:
            if kind not in self._plays:
                self._plays[kind] = TablePlay(self._draft, kind)
            self._plays[kind].apply(move)
            self._tables[kind], self.actor = move.table, self.actor.after(move)

    def finish(self, reason: str, if_nothing_moved: str = "That changes nothing.") -> ActionResult:
        if not self._plays:
            raise Illegal(if_nothing_moved)
        updates = [play.finish(reason) for play in self._plays.values()]
        return action_result(self._draft, updates, self.actor.balance)


def bet(draft: Draft, text: str) -> ActionResult:
    require_play_here(draft)
    play = ChannelPlay(draft)
    pieces = macros.expand(draft.me.profile.macros, text)
    for piece in pieces:
        try:
            wager, amount = _read_bet(piece, play)
            play.apply(make_bet(play[wager.kind], play.actor, wager.target, amount))
        except Refusal as refusal:
            if len(pieces) == 1:
                raise
            # A button for one corrected wager would leave the member thinking that the rest were placed.
            raise Refusal("No bets were placed. ", UserText(piece), ": ", *refusal.reason) from None
    return play.finish("bet")


def _read_bet(text: str, play: ChannelPlay) -> tuple[Wager, Amount]:
    """If the bet belongs to the default game, say so and list this table's bets."""
    try:
        return read_bet(text, play.tables, play.actor.member)
    except Unreadable:
        for usual in (TABLES[name] for name in DEFAULTS.values()):
            here = play[usual.kind]
            if here.game != usual.game:
                with suppress(Unreadable):
                    wager, amount = read_bet(text, [usual], play.actor.member)
                    raise Illegal(
                        f"{here.title} has no {wager.target.name}. Bet {quoted(here.common_bets())}, "
                        f"or `/table open {usual.rules.name}`.",
                        instead=[spell(name, amount) for name in here.common_bets()],
                    ) from None
        raise


def remove(draft: Draft, text: str, kind: str | None = None) -> ActionResult:
    """With a kind, `all` and `fade` are for that table alone."""
    play, nothing = ChannelPlay(draft), "You have no fade to withdraw. Once the dice are thrown for it, a fade stays."
    for piece in split_wagers(text):
        words = read_words(piece)
        tables = [play[kind]] if kind else play.tables
        if words in ALL:
            nothing = "You have nothing here that can come down. `/balance` shows your bets."
            for table in tables:
                play.apply(remove_all(table, play.actor))
        elif words in FADES:
            for table in tables:
                play.apply(fades.withdraw(table, play.actor.member))
        else:
            wager = read_held(piece, play.tables)
            play.apply(remove_bet(play.holding(wager), play.actor, wager.target, wager.amount))
    return play.finish("take down", nothing)


def press(draft: Draft, text: str) -> ActionResult:
    require_play_here(draft)
    play = ChannelPlay(draft)
    for piece in split_wagers(text):
        wager, how = read_press(piece, play.tables)
        if how == "parlay":
            play.apply(parlay(play[wager.kind], play.actor, wager.target))
        elif how == "to" and wager.amount is not None:
            play.apply(press_to(play.holding(wager), play.actor, wager.target, wager.amount))
        else:
            play.apply(press_by(play.holding(wager), play.actor, wager.target, wager.amount))
    return play.finish("bet")


def rebet(draft: Draft, kind: str | None = None) -> ActionResult:
    """With no kind, at the table where the member's bets were decided last."""
    require_play_here(draft)
    play = ChannelPlay(draft)

    def decided_at(table: Table) -> float:
        seat = table.seat_of(play.actor.member)
        return seat.decided_at if seat else 0

    play.apply(repeat_bets(play[kind] if kind else max(play.tables, key=decided_at), play.actor))
    return play.finish("bet")


def fade(
    draft: Draft, bettor: int, amount: str | None, named: str | None, stake_shown: int | None = None
) -> ActionResult:
    require_play_here(draft)
    play = ChannelPlay(draft)
    table = play[DICE]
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
    move = fades.offer(table, play.actor, bettor, chips, spot)
    offer = next(event for event in move.events if isinstance(event, Offered))
    faded, _ = fades.find(table, bettor, offer.spot)
    if stake_shown is not None and any((f.member, f.cover) == (offer.member, offer.cover) for f in faded.fades):
        raise Illegal("You have faded that already.")
    if chips is None and offer.stake * 10 > play.actor.balance and not draft.request.local:
        raise BigFade(offer, faded.stake, draft.record(DICE).throw)
    play.apply(move)
    return play.finish("fade")
