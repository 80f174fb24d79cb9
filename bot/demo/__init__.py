"""The real bot in a browser, against simcord's stand-in for Discord."""
