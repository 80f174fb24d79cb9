"""Text as Discord's markdown. A member's own words come out as nothing but words."""

import re

from bot.text.lines import Text, pieces, plain
from games.core.wording import ChannelLink, Mention, Timestamp, UserText

MAX_MESSAGE_LENGTH = 2000
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


def markdown(text: Text) -> str:
    return "\n".join(["".join([p if isinstance(p, str) else _piece(p) for p in pieces(line)]) for line in text])


def _piece(piece: Mention | ChannelLink | Timestamp | UserText) -> str:
    match piece:
        case Mention(member, name):
            return _escaped(name) if name else f"<@{member}>"
        case ChannelLink(channel):
            return f"<#{channel}>"
        case Timestamp(at):
            return f"<t:{round(at)}:R>"
        case UserText(text):
            return f"\u201c{_escaped(text)}\u201d"


def _escaped(text: str) -> str:
    # A backslash does not stop @everyone from being highlighted, but a zero-width space does.
    return _PUNCTUATION.sub(r"\\\g<0>", plain(text)).replace("@", "@\u200b")


def split(content: str) -> list[str]:
    """Messages that each fit, cut between lines wherever there is one."""
    parts = []
    while len(content) > MAX_MESSAGE_LENGTH // 2 and len(content.encode("utf-16-le")) > 2 * MAX_MESSAGE_LENGTH:
        # An emoji counts twice in some of Discord's sums.
        head = content.encode("utf-16-le")[: 2 * MAX_MESSAGE_LENGTH].decode("utf-16-le", "ignore")
        cut = head.rfind("\n") if "\n" in head.strip() else len(head)
        parts.append(content[:cut])
        content = content[cut:].lstrip("\n")
    return [*parts, content] if content else parts
