"""The lab: what a system does to a bankroll. Only `run` and what it imports use numpy."""
