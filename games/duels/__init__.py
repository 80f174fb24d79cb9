"""Duels: short games between named players, with turns and one pot."""
