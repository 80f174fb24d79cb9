"""The application: the casino, its words and pictures, and its two front ends."""
