"""What has been released keeps working. Lines may be added here, but none changed or removed."""

from bot import cli, settings
from bot.commands.registry import CLICKABLE, SLASH
from bot.discord_app.button_ids import Click, Signer

COMMANDS = """
/balance
/daily
/refill
/give player amount
/leaderboard [period]
/history
/stats
/macro save name wagers
/macro list
/macro delete name
/prefs winners choice
/prefs break length
/prefs export
/prefs delete
/join
/leave
/next-shooter
/table open rules
/table show [game]
/table rules [game]
/table close [game]
/casino show
/casino chips [starting] [daily] [refill]
/casino gifts state [cap] [days]
/casino limits least most
/casino rules rules
/casino pace [come_out] [point] [spin] [idle_shooter] [idle_table] [active]
/casino channels change [channel]
/casino confirmations state
/casino grant player amount
/casino take player amount
/casino reset
/help [topic]
/payouts [game]
/fairness [game]
/bet wager
/roll
/spin
/fade player [amount] [bet]
/remove wager
/press wager
/rebet
/working state [bet]
/tutorial game [step] [answer]
"""
# A button's id holds its command and its arguments in order.
BUTTONS = """
cancel
break length
delete
reset season
picker kind [page] [chips]
pick kind page chips wagers
odds-panel kind
fade-panel kind
down-panel kind
ready kind
cover bettor spot stake_shown amount
same-bet kind
older-seeds kind skip
"""


def usages(command):
    """The command's usage, and what it was before each optional last option was added."""
    usage = command.usage
    while usage.endswith("]"):
        yield usage
        usage = usage.rpartition(" ")[0]
    yield usage


def test_slash_commands_and_their_options_are_kept():
    assert set(COMMANDS.strip().splitlines()) <= {usage for command in SLASH.values() for usage in usages(command)}


def test_buttons_are_kept():
    assert set(BUTTONS.strip().splitlines()) <= {command.usage[1:] for command in CLICKABLE.values()}
    press = Signer(b"key", channel=10, member=7).read("1|tp|dice|3|bet|pass 10|2b4ca3e8b277")
    assert press == Click("bet", ["pass 10"], ("dice", 3), on_table=True, on_private=True)


def test_the_command_line_and_the_settings_are_kept():
    assert {"run", "play", "setup", "audit", "export", "backup", "restore", "verify"} <= cli.main.commands.keys()
    names = {"DISCORD_TOKEN", "BOXCARS_DB", "BOXCARS_SHARD_COUNT", "BOXCARS_SHARD_IDS", "BOXCARS_LOG_LEVEL"}
    assert names <= set(settings.NAMES)
