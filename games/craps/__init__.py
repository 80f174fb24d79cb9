"""Casino craps."""
