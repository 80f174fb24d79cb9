"""One function for each thing that a member can do."""
