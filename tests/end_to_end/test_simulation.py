import pytest

from bot.commands.registry import SLASH
from tests.support import simulation
from tests.support.simulation import simulate


@pytest.mark.logs_errors
async def test_the_books_balance_through_every_command_and_every_kind_of_trouble(tmp_path):
    played = await simulate(tmp_path, commands=10_000, seed=1)
    assert SLASH.keys() - played.accepted.keys() == set()
    assert all(played.seen[trouble] for trouble in ("timers", "repeats", "cancelled", "failed commits", "restarts"))


@pytest.mark.logs_errors
async def test_a_seed_plays_the_same_games_again(tmp_path):
    first, second = [await simulate(tmp_path / name, commands=1000, seed=2) for name in "ab"]
    assert first.seen == second.seen


@pytest.mark.logs_errors
async def test_a_failure_names_its_seed(tmp_path, monkeypatch):
    monkeypatch.setattr(simulation, "INTERNAL_ERROR", "left.")
    with pytest.raises(AssertionError) as failure:
        await simulate(tmp_path, commands=100, seed=3)
    assert failure.value.__notes__ == ["To play this again: python -m tests.support.simulation 100 3"]
