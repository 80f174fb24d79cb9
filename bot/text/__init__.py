"""Outcomes as words, in typed pieces that each front end escapes."""
