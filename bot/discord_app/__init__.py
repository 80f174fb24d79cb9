"""The Discord front end, and the only part of the bot that imports discord."""
