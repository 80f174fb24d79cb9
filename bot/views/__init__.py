"""Messages as Discord shows them, and getting them there."""
