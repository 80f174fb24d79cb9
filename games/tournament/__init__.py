"""Tournaments: equal stacks, a fixed number of throws, and prizes by place."""
