"""Logging that never holds the token or a live seed."""

import logging


class _Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token, "[token]")


def start(level: str, token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(token))
    # The libraries stay quieter than DEBUG, where aiosqlite logs rows and discord.py logs payloads.
    logging.basicConfig(level={"DEBUG": "INFO", "INFO": "WARNING"}.get(level, level), handlers=[handler], force=True)
    for ours in ("bot", "data"):
        logging.getLogger(ours).setLevel(level)
