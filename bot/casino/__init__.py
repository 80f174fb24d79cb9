"""One service: a command goes in, and its committed outcome comes out."""
