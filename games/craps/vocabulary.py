"""What is said at craps besides the bets' own names."""

from games.core.names import vocabulary

VOCABULARY = vocabulary(
    {
        "max": "3 4 5x, 3x 4x 5x, 345x, 3 4 5 x, 3 4 5 times, three four five times, max out",
        "max odds": "3 4 5 odds, 345 odds",
        "odds": "free odds, true odds, odds bet, back it up, back up my line, back up the line, back the line, "
        "odds on the point, odds on the line, odds on my line bet",
        "odds for": "back it up with, back up my line with, back up the line with, back the line with, "
        "back up my bet with, back my bet with, back my pass line bet with, back up my pass line bet with, "
        "back my line with, back up my pass line with, back up the pass line with, odds of, odds at",
        "double odds": "twice odds, twice the odds",
        "come odds": "odds on all come bets, odds on every come bet",
        "odds max": "odds to the max",
        "take": "taking",
        "lay": "laying",
        "place": "placing",
        "buy": "buying",
        "dont": "donts, dark side",
        "make em all": "all or nothing",
    }
)
