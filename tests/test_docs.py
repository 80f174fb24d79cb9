import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import main
from docs import generate

ROOT = Path(__file__).parents[1]


def test_the_generated_pages_are_up_to_date():
    assert [path.name for path, text in generate.pages().items() if path.read_text("utf-8") != text] == [], "make docs"


@pytest.mark.parametrize(("rules", "dice"), [("downtown", 2), ("sicbo", 3), ("ceelo", 3)])
def test_the_fairness_pages_python_prints_what_verify_does(capsys, rules, dice):
    code = re.search(r"```python\n(.+?)```", (ROOT / "docs" / "fairness.md").read_text("utf-8"), re.DOTALL)[1]
    exec(code.replace("dice = 2", f"dice = {dice}"), found := {})
    verified = CliRunner().invoke(main, ["verify", found["seed"].hex(), "--rules", rules, "--count", "5"])
    assert capsys.readouterr().out == verified.output


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, heading in re.findall(r'(?:\]\(|src=")(?!https:)([^)#"]+)#?([^)"]*)', page.read_text("utf-8")):
        assert (page.parent / target).is_file()
        if heading:
            assert f"# {heading.replace('-', ' ')}\n" in (page.parent / target).read_text("utf-8").lower()
