"""The local table: the same casino and the same words, in a terminal."""
