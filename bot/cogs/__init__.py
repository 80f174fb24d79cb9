"""The Discord front end: thin handlers around the commands."""
