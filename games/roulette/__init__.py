"""Roulette, on 36 numbers or 40."""
