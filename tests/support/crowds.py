"""Eight players with long names, and throws at each game that give them all large nets."""

NAMES = (
    "Bartholomew the Magnificent III",
    "WOMBAT WHISPERER MAXWELL",
    "Alexandria Featherstonehaugh",
    "xX_snake_eyes_Xx",
    "山田太郎と愉快な仲間たち",
    "Grace",
    "Jo",
    "Maximiliana Wolkenstein-Trostburg",
)
SHOOTER, OTHERS = "p0", [f"p{n}" for n in range(1, 8)]
EVERYONE = [SHOOTER, *OTHERS]


def _each(players, command):
    return [f"{name}: {command}" for name in players]


_LINE_BETS = [*_each(EVERYONE[:5], "/bet pass 10000"), *_each(EVERYONE[5:], "/bet dont pass 10000")]
_STREET = ["boss: /table open street", *_each(EVERYONE, "/join"), "dice 6-6" + " 1-2" * 7, "p0: /roll"]
# Each ends with a throw. They need 100,000 chips a player, and no time to bet.
THROWS = {
    "natural": [*_LINE_BETS, "dice 6-5", "p0: /roll"],
    "seven-out": [*_LINE_BETS, "dice 5-4 3-4", "p0: /roll", "p0: /roll"],
    "boxcars": ["p0: /bet boxcars 500", *_each(OTHERS, "/bet pass 10000"), "dice 6-6", "p0: /roll"],
    "roulette": [
        *_each(EVERYONE[:4], "/bet red 10000"),
        *_each(EVERYONE[4:], "/bet black 10000"),
        "wheel 17",
        "p0: /spin",
    ],
    "sicbo": ["boss: /table open sicbo", *_each(EVERYONE, "/bet big 10000"), "dice 2-2-2", "p0: /roll"],
    "street seven-out": [
        *_STREET,
        "p0: /bet pass 70000",
        *_each(OTHERS, "/fade @p0 10000"),
        "dice 4-4 3-4",
        "p0: /roll",
        "p0: /roll",
    ],
    "ceelo": [
        "boss: /table open ceelo",
        "p0: /bet 70000",
        *_each(OTHERS, "/fade @p0 10000"),
        "dice 3-3-4 4-5-6" + " 1-2-4 2-2-5 2-2-3" * 3,
        "p0: /roll",
    ],
    "tournament": [
        "boss: /tournament open",
        *_each(EVERYONE, "/tournament join"),
        "boss: /tournament start",
        *_each(EVERYONE[:5], "/bet pass 500; field 500"),
        *_each(EVERYONE[5:], "/bet dont pass 500"),
        "dice 6-5",
        *_each(EVERYONE, "/roll"),
    ],
}
