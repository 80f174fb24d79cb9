"""The Discord front end. Only this package and the demo import discord."""
