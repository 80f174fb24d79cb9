"""Each seat's colour: on its chips in a picture, and as an emoji beside its member's name."""

_SEATS = (
    ("🔴", "#dd2e44"),
    ("🔵", "#2f86e0"),
    ("🟡", "#fdcb2e"),
    ("🟣", "#9b5de5"),
    ("🟠", "#f4861c"),
    ("⚪", "#f2f2f2"),
    ("🟢", "#7ed348"),
    ("🟤", "#9c5a36"),
    ("⚫", "#26292e"),
)


SEAT_COLOURS = tuple(colour for _, colour in _SEATS)


def seat_emoji(number: int) -> str:
    return _SEATS[(number - 1) % len(_SEATS)][0]


def seat_colour(number: int) -> str:
    return SEAT_COLOURS[(number - 1) % len(_SEATS)]
