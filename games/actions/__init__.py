"""What can be done at any table."""
