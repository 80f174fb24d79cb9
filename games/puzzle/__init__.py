"""The questions of the daily puzzle and the dealer's drill, made from the rules and a seed."""
