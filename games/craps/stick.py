"""What the stick says."""

from games.core.wording import either
from games.craps.propositions import FIELD_PAYS
from games.craps.rules import BOX_BETS, Family, HouseRules
from games.dice.two_dice import CRAPS, Dice, announce, true_odds

_FIELD = {2: "double the field", 3: "triple the field"}


def stick_call(rules: HouseRules, point: int | None, dice: Dice) -> str:
    total, number = dice.total, announce(dice)
    donts = Family.DONT_PASS not in rules.not_offered
    field = _FIELD.get(FIELD_PAYS[total], "pay the field") if total in FIELD_PAYS else "no field"
    pay_the_line = "Take the don'ts, pay the line" if donts else "Pay the line"
    if total == 7 and point:
        last = "the don'ts and the last come" if donts else "the last come"
        return f"Seven out, line away. The point was {point}. Pay {last}."
    if total == 7:
        return f"Seven, front line winner. {pay_the_line}."
    if total == point:
        return f"{number}, winner! {pay_the_line}, {field}."
    if total in rules.points:
        centre = ", centre field" if total == 9 else ""
        if point:
            return f"{number}{centre}. Comes go to {total}, {field}."
        return f"{number}{centre}. The point is {total}. Mark it, {field}."
    if total in CRAPS:
        donts_get = "bar the don'ts" if total == 12 else "pay the don'ts"
        return f"{number}, craps. {'Take the come' if point else 'Line away'}, {donts_get}, {field}."
    return f"{number}. Pay the come, {field}." if point else f"{number}, front line winner. {pay_the_line}, {field}."


def what_happens_next(rules: HouseRules, point: int | None) -> str:
    if point:
        return f"Pass line: {point} wins, 7 loses."
    if 2 in rules.points:
        return "Coming out. Pass line: 7 wins, and any other number becomes the point."
    return "Coming out. Pass line: 7 or 11 wins; 2, 3 or 12 loses; any other number becomes the point."


def house_rules(rules: HouseRules) -> list[str]:
    """The placard at the table."""

    def listed(families: tuple[Family, ...]) -> str:
        return ", ".join(family for family in families if family not in rules.not_offered) or "none"

    lines = [
        "Most odds: " + ", ".join(f"{times}x on {point}" for point, times in rules.most_odds) + ".",
        f"Hops pay {rules.paired_hop_pays}:1 on a pair, otherwise {rules.easy_hop_pays}:1.",
        f"Adding to pass with a point on: {'yes' if rules.can_add_to_pass else 'no'}.",
        f"{listed(BOX_BETS).capitalize()}: {'with a point on' if rules.box_bets_need_a_point else 'at any time'}.",
        "Vig is 5%, rounded down and at least 1, paid with the bet.",
        f"Off on the come-out: {listed(rules.off_on_come_out)}.",
        f"Winners that stay up: {listed(rules.winners_stay_up)}.",
    ]
    if Family.DONT_PASS not in rules.not_offered:
        lays = dict.fromkeys(f"{float(times * true_odds(point)):g}x" for point, times in rules.most_odds)
        lines.insert(1, f"Most don't odds: enough to win that multiple, which is {either(lays)} the flat.")
        lines.append(f"Taking down a don't bet with a number: {'yes' if rules.can_take_down_dont else 'no'}.")
    if rules.not_offered:
        lines.append(f"Not offered: {', '.join(rules.not_offered)}.")
    return lines
