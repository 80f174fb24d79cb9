"""Cee-lo: one member banks, the others fade the bank, and each throws three dice until they score."""
