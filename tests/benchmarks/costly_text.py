from games.catalogue import TABLES


def _every_bet(rules, amount, unless=()):
    spots = [s for s in TABLES[rules].spots.values() if not s.made_as and s.unit == 1 and s.group not in unless]
    wagers = [f"{spot.name} ${amount}" for spot in spots]
    return [f"bet {'; '.join(wagers[at : at + 15])}" for at in range(0, len(wagers), 15)]


RICH = "casino grant boss 1m"
# What a member has done in a channel before they send the text.
CHANNELS = {
    "empty": [RICH],
    "craps": [RICH, "bet pass 5; place 6 8 12"],
    "sic bo and a wheel": [RICH, "table open sicbo", "bet big 5; red 5"],
    "every bet": [
        RICH,
        *_every_bet("downtown", 30, ("line", "put", "odds")),
        "table open forty",
        *_every_bet("forty", 1),
    ],
}
