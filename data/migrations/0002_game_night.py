"""Format 2: a guild's records, nets by table and by hand, and quick bets."""

import sqlite3
from typing import Any

from data.schema import rewrite_json, run_script

SCRIPT = """
ALTER TABLE guilds ADD COLUMN records TEXT NOT NULL DEFAULT '{}';
"""
# Each of a guild's records starts as the best among its members' stats.
RECORD = """
UPDATE guilds SET records = json_set(records, :record, json_object('value', best.value, 'member', best.id))
FROM (
    SELECT guild, id, max(json_extract(profile, :stat)) AS value FROM members WHERE json_valid(profile) GROUP BY guild
) AS best
WHERE best.guild = guilds.id AND best.value > 0
"""


def migrate(connection: sqlite3.Connection) -> None:
    run_script(SCRIPT, connection)
    for record, stat in (("longest_hand", "longest_hand"), ("biggest_win", "best_win")):
        connection.execute(RECORD, {"record": f"$.{record}", "stat": f"$.stats.{stat}"})
    rewrite_json(connection, "guilds", "settings", _settings)
    rewrite_json(connection, "tables", "state", _table)


def _settings(settings: dict[str, Any]) -> dict[str, Any]:
    """Only new guilds get "auto"."""
    settings["confirmations"] = "private" if settings.pop("private_bets", False) else "public"
    return settings


def _table(stored: dict[str, Any]) -> dict[str, Any]:
    state = stored["state"]
    if state["idle_since"] is not None:
        state["throws"] = len(state["recent"])
    elif stored["recap"]:
        stored["recap"]["nets"] = []
    return {**stored, "format": 2, "seats": [[*seat, 0, []] for seat in stored["seats"]], "nets": {}, "hand_nets": {}}
