"""What the lab uses unless it is told otherwise. The command line shows these without loading any game."""

BANKROLL, THROWS, SESSIONS = 1000, 200, 10_000
MAX_BANKROLL = 10**9
