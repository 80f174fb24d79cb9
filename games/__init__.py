"""The rules. Pure and synchronous: dice and time are arguments."""
