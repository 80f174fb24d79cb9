async def test_the_odds_panel_offers_no_more_than_the_rules_and_the_balance_allow(room):
    table = await room.play("dice 2-3", "alice: /bet pass 5", "alice: /roll")
    assert "you have none yet" in (await room.click("bob", table.button("Odds"))).text
    panel = await room.click("alice", table.button("Odds"))
    assert panel.labels == ["Pass odds 6", "Pass odds 10", "Pass odds 20"]
    await room.click("alice", panel.button("Pass odds 20"))
    assert "all the odds" in (await room.click("alice", table.button("Odds"))).text


async def test_a_fade_button_is_stale_once_the_bet_that_it_showed_has_changed(room):
    fade = (await room.play("alice: /bet pass 10")).button("Fade it")
    await room.play("alice: /bet pass 500")
    assert "moved on" in (await room.click("bob", fade)).text
    assert await room.chips("bob") == (1000, 0)


async def test_a_button_from_a_table_that_has_been_replaced_is_stale(room):
    field = (await room.play("alice: /table open downtown")).button("Field")
    await room.play("alice: /table open strip")
    assert (await room.click("alice", field)).refused


async def test_take_down_lists_what_may_come_down_and_leaves_the_other_table(room):
    table = await room.play("dice 2-2", "alice: /bet pass 10; place 6 12; red 5", "alice: /roll")
    panel = await room.click("alice", table.button("Take down"))
    assert panel.labels == ["12 from place 6", "All"]
    await room.click("alice", panel.button("All"))
    assert await room.chips("alice") == (985, 15)


async def test_only_the_shooters_line_has_a_roll_button(room):
    await room.play("alice: /join")
    assert (await room.play("alice: /bet pass 10")).labels == ["Fade it", "Roll"]
    assert (await room.play("bob: /bet pass 10")).labels == ["Fade it"]


async def test_press_doubles_a_bet_by_buttons(room):
    table = await room.play("dice 2-2", "alice: /bet dont pass 10; place 6 12", "alice: /roll")
    panel = await room.click("alice", table.button("Press"))
    assert panel.labels == ["Place 6: 12 → 24"]
    await room.click("alice", panel.button("Place 6: 12 → 24"))
    assert await room.chips("alice") == (966, 34)


async def test_my_bets_is_a_private_picture(room):
    table = await room.play("dice 2-2", "alice: /bet pass 10", "alice: /roll")
    [mine], [theirs] = [await room.click(name, table.button("My bets")) for name in ("alice", "bob")]
    assert mine.private
    assert mine.picture.draw().startswith(b"\x89PNG")
    assert "no bet on this table" in theirs.text[0]
