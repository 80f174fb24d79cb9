"""The file for a hosting panel to run. It starts the bot, or with arguments does what `boxcars` would."""

import sys

from bot.cli import main

if __name__ == "__main__":
    main(sys.argv[1:] or ["run"], prog_name="boxcars")
