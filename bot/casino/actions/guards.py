"""Who may do what."""

from bot.casino.draft import Draft
from games.core.errors import Illegal
from games.core.wording import ChannelLink, Timestamp


def require_manager(draft: Draft, reason: str = "Only a member with Manage Server can do that.") -> None:
    if not draft.request.manager:
        raise Illegal(reason)


def is_open_here(draft: Draft) -> bool:
    return draft.settings.is_open_in(draft.request.channel, draft.request.parent)


def is_on_break(draft: Draft) -> bool:
    return draft.me.profile.clocks.break_until > draft.now


def require_no_break(draft: Draft) -> None:
    if is_on_break(draft):
        until = draft.me.profile.clocks.break_until
        raise Illegal("You are on a break from play, which ends ", Timestamp(until), ". It cannot be cut short.")


def require_play_here(draft: Draft) -> None:
    """For putting chips up. Taking them down and throwing are allowed anywhere, so that none are stranded."""
    require_no_break(draft)
    if not is_open_here(draft):
        places = [piece for channel in draft.settings.channels[:5] for piece in (" ", ChannelLink(channel))]
        raise Illegal("The casino is not open in this channel. Play in", *places, " instead.")
