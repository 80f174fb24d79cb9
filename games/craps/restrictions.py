"""When a craps bet can be made, added to or taken down."""

from games.core.bets import Bet
from games.core.chips import pay
from games.core.errors import Ambiguous, Illegal
from games.core.wording import quoted
from games.craps.rules import BOX_BETS, DONT_FLATS, DONT_ODDS, FLATS, ODDS, RUNS, Family
from games.craps.spots import CrapsSpot
from games.craps.state import CrapsState
from games.dice.two_dice import THROWS, true_odds

FADED = "That bet has been faded and thrown for, so it stays as it is until it is decided."


def check_bet(table: CrapsState, member: int, spot: CrapsSpot) -> None:
    if spot.family in FLATS:
        _check_flat(table, spot, table.bet_on(member, spot))
    elif spot.family in ODDS and not table.flat_behind(member, spot):
        raise _no_flat(table, member)
    elif spot.family in BOX_BETS and table.rules.box_bets_need_a_point and not table.point:
        raise Illegal(
            f"In {table.rules.name} rules, {spot.family} bets wait for a point. Try `pass` or `field` now.",
            instead=["pass", "field"],
        )
    elif spot.family in RUNS:
        _check_run(table, spot, table.bet_on(member, spot))


def _check_flat(table: CrapsState, spot: CrapsSpot, held: Bet | None) -> None:
    dont = spot.family in DONT_FLATS
    line, come = ("dont pass", "dont come") if dont else ("pass", "come")
    now = come if table.point else line
    if held and held.number:
        if held.fades:
            raise Illegal(f"{FADED} You can still put `odds` behind it.")
        if dont:
            raise Illegal(f"A don't bet with a number can never be added to. Try odds or `{now}`.", instead=[now])
        if not table.rules.can_add_to_pass:
            raise Illegal(
                f"In {table.rules.name} rules a bet with a number cannot be added to. Try odds or `{now}`.",
                instead=[now],
            )
    elif spot.made_as:
        raise Illegal(f"You have no {spot.name} bet. A `{come}` bet gets its number from the dice.", instead=[now])
    elif spot.name == line and table.point:
        raise Illegal(
            f"The point is {table.point}, so it is too late for {line}. `{come}` is the same bet, made now.",
            instead=[come],
        )
    elif spot.name != line and not table.point:
        raise Illegal(f"`{spot.family}` waits for a point. On the come-out, bet `{line}`.", instead=[line])


def _check_run(table: CrapsState, spot: CrapsSpot, held: Bet | None) -> None:
    if held and held.thrown:
        raise Illegal(f"Your {spot.name} is under way, so it cannot be added to. Bet it again when it ends.")
    if table.hand == 0 and not table.point:
        return
    if spot.family is Family.FIRE:
        raise Illegal("`fire` is only taken before a shooter's first throw. Wait for the dice to pass.")
    if THROWS[table.recent[-1]].total != 7:
        raise Illegal(f"`{spot.name}` is only taken before a shooter's first throw, or straight after a 7.")


def odds_meant(table: CrapsState, member: int, name: str) -> list[CrapsSpot]:
    """The member's odds among those that a name such as `odds`, `come odds` or `odds on the 9` can mean."""
    meant, number = table.layout.spots_named(name), name.rpartition(" ")[2]
    found = [spot for spot in odds_open_to(table, member) if spot.name in meant]
    found = [spot for spot in found if not number.isdigit() or spot.number == int(number)]
    if not found:
        raise _no_flat(table, member)
    if len(found) > 1 and name not in (Family.COME_ODDS, Family.DONT_COME_ODDS):
        raise Ambiguous(f"You have two bets that those odds could go behind. Name {quoted(s.name for s in found)}.")
    return found


def odds_open_to(table: CrapsState, member: int) -> list[CrapsSpot]:
    return [spot for spot in table.spots.values() if spot.family in ODDS and table.flat_behind(member, spot)]


def _no_flat(table: CrapsState, member: int) -> Illegal:
    names = [spot.name for spot in odds_open_to(table, member)]
    if names:
        return Illegal(f"You have no flat bet for those odds to go behind. Try {quoted(names)}.", instead=names)
    if any(table.spots[bet.spot].family in FLATS for bet in table.bets_of(member)):
        return Illegal(
            "Odds go behind a line or come bet once it has a number. Yours has none yet, so wait for the roll."
        )
    first = "come" if table.point else "pass"
    return Illegal(f"Odds go behind a line or come bet once it has a number. Start with a `{first}` bet.")


def most_odds(table: CrapsState, member: int, spot: CrapsSpot) -> int:
    """The most odds allowed: a multiple of the flat bet, or on the don't side enough to win that multiple."""
    flat = table.flat_behind(member, spot)
    if not flat or not flat.number:
        return 0
    most = flat.stake * dict(table.rules.most_odds)[flat.number]
    return pay(most, true_odds(flat.number)) if spot.family in DONT_ODDS else most


def why_locked(table: CrapsState, bet: Bet) -> str | None:
    family = table.spots[bet.spot].family
    if family in RUNS and bet.thrown:
        return f"Your {bet.spot} is under way, so it stays until it is decided."
    if family not in FLATS or not bet.number:
        return None
    if family not in DONT_FLATS:
        return f"Your {bet.spot} bet stays until {bet.number} or 7 is thrown. Only its odds can come down."
    if bet.fades:
        return FADED
    if not table.rules.can_take_down_dont:
        return f"In {table.rules.name} rules a don't bet with a number stays. Only its odds can come down."
    return None
