"""Replacing rows that cannot be read, as soon as they are met."""

import logging
from collections import Counter

from msgspec.structs import replace

from bot.casino.draft import Draft
from data.damage import Damage
from data.duel_records import is_duel
from data.history import Repair
from data.records import HOUSE, REPAIRED, TableKey, table_account
from data.tournament_records import TOURNAMENT

log = logging.getLogger(__name__)


def repair(draft: Draft, damage: Damage) -> None:
    """Keep what could be read of settings and profiles. A table, tournament or duel ends, and its stakes go back."""
    for line in damage.lines():
        log.warning("Repairing damage: %s", line)
    if damage.guilds:
        # A new object is written, though it is equal.
        draft.guild = replace(draft.guild)
    for _, member in damage.members:
        if stored := draft.account(member):
            # A season of 0 would pass for a member who is owed starting chips.
            season = draft.guild.season - (draft.guild.pause == "starting season")
            draft.update_cooldowns(member, season=stored.profile.clocks.season or season)
    if any(damage.tables.values()):
        _return_stakes(draft, dict(damage.tables))
    for key in damage.tables:
        if key.kind == TOURNAMENT:
            draft.remove_tournament(key)
        elif is_duel(key):
            draft.changes.remove_duel(key)
        else:
            draft.save_table(draft.new_record(key))


def _return_stakes(draft: Draft, held: dict[TableKey, int]) -> None:
    """Give back the chips on damaged tables.

    Each member's row says what they have staked in all, so what is on no sound table was on a damaged one.
    """
    owed = Counter({member.id: member.staked for member in draft.loaded_members()})
    for record in draft.all_records():
        owed.subtract(record.table.stakes)
    for other in draft.all_tournaments():
        owed.subtract(dict.fromkeys(other.tournament.members, other.tournament.entry))
    for duel_record in draft.all_duels():
        owed.subtract(duel_record.stakes)
    for member, stake in (+owed).items():
        left = stake
        for key in held:
            chips = min(left, held[key])
            draft.transfer(table_account(key.channel, key.kind), member, chips, REPAIRED)
            left, held[key] = left - chips, held[key] - chips
        if returned := stake - left:
            draft.save_member(replace(draft.member(member), staked=draft.member(member).staked - returned))
            draft.add_to_history(member, Repair(returned), 0)
    # There is some over only if the books were wrong already.
    for key, chips in held.items():
        draft.transfer(table_account(key.channel, key.kind), HOUSE, chips, REPAIRED)
