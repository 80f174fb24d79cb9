"""Simulating a system that stakes shares of the balance.

Its stakes seldom repeat, so remembering whole states would save nothing. Each session's stakes are kept in arrays
instead, and the rules are asked only what does not depend on a stake: each bet's odds, limits and next spot.
"""
