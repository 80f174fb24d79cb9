"""The commands, written once for both front ends: words in, messages out."""
