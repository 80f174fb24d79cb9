"""At a table with no house, the house's account never moves."""

import pytest
from msgspec.structs import replace

from games.actions import fades
from games.catalogue import TABLES
from tests.support.auditor import Auditor
from tests.support.room import Room

CRAPS = ("dice 1-1", "alice: /bet pass 10", "alice: /roll")
STREET = ("alice: /table open street", "alice: /join", "bob: /join", "dice 6-6 1-1", "alice: /roll")


@pytest.fixture
async def room(tmp_path):
    """Its books are not checked at the end."""
    room = await Room.open(tmp_path / "casino.db")
    yield room
    await room.casino.close()


async def test_a_channel_can_go_from_a_table_with_a_house_to_one_without_and_back(room):
    await room.play(*CRAPS, *STREET, "alice: /bet pass 10", "bob: /fade @alice 10")
    await room.play("dice 3-4", "alice: /roll")
    await room.wait(60)
    await room.play("boss: /table close", "alice: /table open downtown", *CRAPS)
    assert await room.rows("SELECT house FROM guilds") == [(20,)]
    assert await room.faults() == []
    assert Auditor(room.path).check()


@pytest.mark.parametrize("rules", [rules for rules, table in TABLES.items() if not table.banked])
async def test_both_audits_find_a_play_in_which_the_house_paid(room, rules):
    await room.play(*CRAPS)
    room.tamper("UPDATE ledger SET reason = replace(reason, 'downtown', ?)", rules)
    assert await room.faults() == [
        f"guild 1: the house's account moved at table:10:dice, which had no house (rules:{rules})"
    ]
    with pytest.raises(AssertionError, match="the house moved"):
        Auditor(room.path).check()


async def test_both_audits_find_a_street_table_whose_rules_forget_to_charge_the_fader(room, monkeypatch):
    street, decide = type(TABLES["street"]), fades.decide
    await room.play(*STREET, "alice: /bet pass 10", "bob: /fade @alice 4")
    monkeypatch.setattr(fades, "decide", lambda *args, **kw: [replace(e, net=0) for e in decide(*args, **kw)])
    # Otherwise the play itself would refuse the throw.
    monkeypatch.setattr(street, "banked", True)
    await room.play("dice 3-4", "alice: /roll")
    await room.wait(60)
    monkeypatch.undo()
    assert await room.rows("SELECT house FROM guilds") == [(-4,)]
    assert "had no house (rules:street)" in "".join(await room.faults())
    with pytest.raises(AssertionError, match="the house moved"):
        Auditor(room.path).check()


@pytest.mark.parametrize(("account", "reason"), [("table:10:dice", "roll"), ("member:7", "rules:downtown")])
async def test_the_house_moves_only_at_a_table_and_only_under_named_rules(room, account, reason):
    await room.play(*STREET)
    for source, destination in (("house", account), (account, "house")):
        room.tamper("INSERT INTO ledger VALUES (NULL, 1, 0, ?, ?, 5, ?, NULL)", source, destination, reason)
    assert await room.faults() == [f"guild 1: the house's account moved at {account}, which had no house ({reason})"]
    with pytest.raises(AssertionError):
        Auditor(room.path).check()
