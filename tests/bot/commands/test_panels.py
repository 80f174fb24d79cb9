import pytest

from bot.commands.autocomplete import can_bet
from bot.replies.message import Button
from games.catalogue import TABLES
from tests.support.room import member


@pytest.mark.parametrize(
    ("rules", "point"), [*((rules, False) for rules in TABLES if rules != "street"), ("downtown", True)]
)
async def test_the_picker_reaches_every_legal_bet_and_each_is_taken(room, rules, point):
    kind = TABLES[rules].kind
    await room.play(f"boss: /table open {rules}", "boss: /casino grant @alice 1m")
    if point:
        await room.play("dice 2-2 3-3", "alice: /bet pass 10", "alice: /roll", "alice: /bet come 10", "alice: /roll")
    table = (await room.record(kind)).table
    legal = {target for target in table.layout.names.values() if can_bet(table, member("alice"), target)}
    expected = {table.spot_for(member("alice"), name).name for target in legal for name, _ in target.parts}

    [first] = await room.press("alice", Button("", "picker", (kind,)))
    *_, kinds, _, _ = first.rows
    pages = [(await room.press("alice", page))[0].rows[-2] for page in kinds.choices]
    for choice in (choice for page in pages for choice in page.choices):
        reply = await room.press("alice", choice, on_private=True)
        assert not reply.refused, (choice.label, reply.text)
    # A put bet joins the come bet that is already on its number.
    assert {bet.spot for bet in (await room.record(kind)).table.bets} >= expected - {"put 6"}


async def test_the_odds_panel_offers_no_more_than_the_rules_and_the_balance_allow(room):
    table = await room.play("dice 2-3", "alice: /bet pass 5", "alice: /roll")
    assert "you have none yet" in (await room.press("bob", table.button("Odds"))).text
    panel = await room.press("alice", table.button("Odds"))
    assert panel.labels == ["Pass odds 6", "Pass odds 10", "Pass odds 20"]
    await room.press("alice", panel.button("Pass odds 20"))
    assert "all the odds" in (await room.press("alice", table.button("Odds"))).text


async def test_a_fade_button_is_stale_once_the_bet_that_it_showed_has_changed(room):
    fade = (await room.play("alice: /bet pass 10")).button("Fade it")
    await room.play("alice: /bet pass 500")
    assert "moved on" in (await room.press("bob", fade)).text
    assert await room.chips("bob") == (1000, 0)


async def test_a_button_from_a_table_that_has_been_replaced_is_stale(room):
    field = (await room.play("alice: /table open downtown")).button("Field 10")
    await room.play("alice: /table open strip")
    assert (await room.press("alice", field)).refused


async def test_take_down_lists_what_may_come_down_and_leaves_the_other_table(room):
    table = await room.play("dice 2-2", "alice: /bet pass 10; place 6 12; red 5", "alice: /roll")
    panel = await room.press("alice", table.button("Take down"))
    assert panel.labels == ["12 from place 6", "All"]
    await room.press("alice", panel.button("All"))
    assert await room.chips("alice") == (985, 15)


async def test_a_stale_picker_moves_no_chips_and_is_made_fresh_in_place(room):
    picker = await room.press("bob", (await room.play("alice: /bet pass 10")).button("Bet…"))
    await room.play("dice 3-3", "alice: /roll")
    fresh = await room.press("bob", picker.button("Pass 10"), on_private=True)
    assert fresh[0].replaces
    assert "no chips moved" in fresh.text
    assert await room.chips("bob") == (1000, 0)
    await room.press("bob", fresh.button("Come 10"), on_private=True)
    assert await room.chips("bob") == (990, 10)


async def test_the_bet_that_opens_a_table_leads_to_it(room):
    assert (await room.play("alice: /bet red 10")).labels == ["Spin", "Bet…", "Table"]
    assert (await room.play("bob: /bet black 10")).labels == ["Spin"]


async def test_only_the_shooters_line_has_a_roll_button(room):
    await room.play("alice: /join")
    assert (await room.play("alice: /bet pass 10")).labels == ["Fade it", "Roll"]
    assert (await room.play("bob: /bet pass 10")).labels == ["Fade it"]
