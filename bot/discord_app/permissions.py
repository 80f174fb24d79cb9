"""What the bot may do in a channel, and what a manager should do when it may not."""

import discord

from bot.discord_app.exchange import Destination, Exchange
from games.core.wording import SMALL_PRINT

NEEDED = discord.Permissions(view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True)
NEEDS_ATTACH_FILES = f"{SMALL_PRINT}No picture or file: a manager can grant me Attach Files here."
THREAD_IS_LOCKED = 160005


def can_attach(client: discord.Client, target: Destination) -> bool:
    if isinstance(target, Exchange):
        return target.interaction.app_permissions.attach_files
    channel = client.get_channel(target.channel)
    if not isinstance(channel, discord.abc.GuildChannel | discord.Thread) or not channel.guild.me:
        return True
    return channel.permissions_for(channel.guild.me).attach_files


def advice(exchange: Exchange, code: int) -> str:
    """Say what to do about a post in the interaction's channel that was forbidden with this code."""
    interaction, channel = exchange.interaction, exchange.interaction.channel
    if interaction.client.get_guild(exchange.address.guild) is None:
        invite = discord.utils.oauth_url(interaction.application_id, permissions=NEEDED)
        return f"This server has my commands, but not me. A manager can add me: <{invite}>"
    if not isinstance(channel, discord.Thread):
        return "A manager can grant me View Channel and Send Messages here."
    if code == THREAD_IS_LOCKED or channel.locked:
        return "This thread was locked. A manager can unlock it."
    if channel.is_private() and interaction.app_permissions.send_messages_in_threads:
        return "I am not in this private thread. Mention me here to add me."
    return "A manager can grant me View Channel and Send Messages in Threads here."
