"""The daily caps on gifts. They also cover stakes that a member could lose on purpose, such as a tournament's entry."""

from msgspec.structs import replace

from bot.casino.draft import Draft
from data.records import Cooldowns
from games.core.errors import Illegal, Unaffordable

DAY = 24 * 3600
# Seconds. A clock that is corrected by less than this ends nobody's wait.
SMALL_CORRECTION = 60


def is_waiting(draft: Draft, since: float, length: float) -> bool:
    """Whether a wait still runs. One that begins in the future, by a clock that has been set back, does not."""
    return -SMALL_CORRECTION < draft.now - since < length


def today(draft: Draft, member: int) -> Cooldowns:
    """Return the member's clocks, with the gift totals cleared a day after they were begun."""
    clocks = draft.member(member).profile.clocks
    if is_waiting(draft, clocks.gifts_since, DAY):
        return clocks
    return replace(clocks, gifts_since=draft.now, given=0, received=0)


def count(draft: Draft, member: int, *, given: int = 0, received: int = 0) -> None:
    """Add to the member's totals for the day."""
    clocks = today(draft, member)
    draft.update_profile(
        member, clocks=replace(clocks, given=max(0, clocks.given + given), received=clocks.received + received)
    )


def stake_as_gift(draft: Draft, chips: int, name: str) -> None:
    """Count a stake as a gift given, or refuse it. `name` begins the refusal, as in "An entry"."""
    settings, me = draft.settings, draft.me
    mine, cap = today(draft, me.id), settings.gift_cap
    if not settings.gifts:
        raise Illegal(f"{name} counts as a gift, and gifts are off in this server.")
    if draft.request.account_made_at > draft.now - settings.gift_age_days * DAY:
        raise Illegal(f"{name} counts as a gift, so your Discord account must be {settings.gift_age_days} days old.")
    if chips > me.balance:
        raise Unaffordable(chips, me.balance)
    if mine.given + chips > cap:
        left = max(0, cap - mine.given)
        raise Illegal(f"{name} counts as a gift. You can give {cap:,} a day, and have {left:,} of that left.")
    if mine.received >= cap:
        raise Illegal(f"{name} could win you chips that count as a gift, and you have had today's {cap:,} in gifts.")
    count(draft, me.id, given=chips)


def return_stake(draft: Draft, member: int, chips: int) -> None:
    """Take a stake that has gone back off the member's gifts for the day."""
    if chips:
        count(draft, member, given=-chips)


def prize_as_gift(draft: Draft, member: int, prize: int, stake: int) -> None:
    """Count what a prize adds to the winner's own stake as a gift received. It is paid whatever the cap."""
    if prize > stake:
        count(draft, member, received=prize - stake)
