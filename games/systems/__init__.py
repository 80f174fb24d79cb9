"""Betting systems: one line that says what to bet, and the interpreter that plays it."""
