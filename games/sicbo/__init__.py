"""Sic bo: everyone bets on one throw of three dice, and the house banks."""
