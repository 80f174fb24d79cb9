import json

import pytest
from click.testing import CliRunner
from PIL import Image

from bot.cli import main


def lab(*arguments):
    return CliRunner().invoke(main, ["lab", "--sessions", "200", *map(str, arguments)])


def test_json_has_each_systems_figures_and_a_seed_repeats_them():
    arguments = ("pass with odds vs pass 10", "--seed", 7, "--json")
    first, second = json.loads(lab(*arguments).stdout)["systems"]
    assert list(first) == ["line", "sessions", "mean", "sd", "expected_loss", "ahead", "ran_short", "percentiles"]
    assert (first["line"], second["line"], first["sessions"]) == ("pass 10, odds max", "pass 10", 200)
    assert list(first["percentiles"]) == ["5", "25", "50", "75", "95"]
    assert json.loads(lab(*arguments).stdout)["systems"] == [first, second]


@pytest.mark.parametrize(
    "system", ["martingale vs green 10", "always odds vs paroli", ", ".join(f"{number} $1" for number in range(1, 31))]
)
def test_the_answer_is_plain_sentences_and_a_chart(system, tmp_path):
    result = lab(system, "--rules", "Forty", "--throws", 20, "--chart", tmp_path / "fan.png")
    assert "No system beats the house's edge." in result.stdout
    assert "200 sessions of 20 throws" in result.stdout
    assert "**" not in result.stdout
    assert Image.open(tmp_path / "fan.png").width == 720


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["martingail"], "`martingale`"),
        (["red 1 vs red 2 vs red 3"], "two with `vs`"),
        (["pass 10", "--rules", "street"], "--rules downtown"),
        (["pass 10", "--rules", "french"], "not played under french"),
        (["pass 10", "--rules", "moon"], "downtown"),
        (["pass 10", "--throws", "10001"], "10000"),
        (["pass 10", "--chart", "no/such/folder.png"], "no folder"),
    ],
)
def test_bad_input_is_refused_with_its_reason(arguments, reason):
    result = lab(*arguments)
    assert result.exit_code in (1, 2)
    assert reason in result.stderr
