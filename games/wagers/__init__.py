"""Wagers, read as people type them."""
