import pytest

from bot.commands.registry import SLASH
from bot.text.glossary import TERMS
from games.catalogue import TABLES


async def test_there_is_help_on_every_command_term_and_choice_of_rules(room):
    for name, command in SLASH.items():
        assert command.usage in (await room.play(f"alice: /help /{name}")).text
    for names, meaning in TERMS.items():
        for name in names:
            assert meaning in (await room.play(f"alice: /help {name.upper()}?")).text
    for name, table in TABLES.items():
        assert table.rules.summary in (await room.play(f"alice: /help {name}")).text


@pytest.mark.parametrize("rules", ["downtown", "crapless", "american", "forty"])
async def test_there_is_help_on_every_bet(room, rules):
    await room.play(f"alice: /table open {rules}")
    for spot in TABLES[rules].spots.values():
        assert f"**{spot.label}** wins on {spot.wins}" in (await room.play(f"alice: /help {spot.name}")).text


async def test_help_on_a_bet_is_by_this_tables_rules_or_says_whose_they_are(room):
    assert "30:1" in (await room.play("alice: /help boxcars")).text
    assert "29:1" in (await room.play("alice: /table open strip", "alice: /help boxcars")).text
    assert "`/table open forty`" in (await room.play("alice: /help green")).text
    assert "Did you mean `vigorish`" in await room.refusal("alice: /help vigrish")


async def test_help_with_no_topic_says_what_to_do_now(room):
    assert "type `/bet pass 10`, then `/roll`" in (await room.play("alice: /help")).text
    assert "`/roll` when you are ready" in (await room.play("alice: /bet pass 10", "alice: /help")).text
    assert "will roll" in (await room.play("bob: /help how to play?")).text
    assert "`/fade`" in (await room.play("bob: /table open street", "bob: /help", channel=11)).text.partition("You")[0]


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("dice", "place 6, 8: **7:6** · 45.5% · 1.52%"),
        ("dice", "field: **1:1 on 3, 4, 9, 10, 11; 2:1 on 2; 3:1 on 12** · 44.4% · 2.78%"),
        ("dice", "fire: **24:1 on 4 points; 249:1 on 5 points; 999:1 on 6 points**"),
        ("dice", "**7**: 6 · 1-6 2-5 3-4 4-3 5-2 6-1"),
        ("classic", "pass, come: **1:1** · 49.3% · 1.41%"),
        ("wheel", "jeu zero: **7:2 on 0, 3, 12, 15, 32, 35; 8:1 on 26**"),
        ("street", "chance to win · fader's edge"),
        ("american", "top line: **6:1** · 13.2% · 7.89%"),
        ("forty", "split (71 bets): **19:1** · 4.8% · 4.76%"),
    ],
)
async def test_payouts_show_pay_chance_and_edge(room, game, line):
    assert line in (await room.play(f"alice: /payouts {game}")).text


async def test_a_tutorial_can_be_entered_at_any_step_and_stores_nothing(room):
    last = await room.play("alice: /tutorial craps 21")
    assert last.text.startswith("**5-2**")
    assert "has 21 steps" in await room.refusal("alice: /tutorial craps 22")
    assert await room.rows("SELECT * FROM ledger") == []
