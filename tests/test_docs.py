import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import main
from docs import generate

ROOT = Path(__file__).parents[1]


def test_the_generated_pages_are_up_to_date():
    assert [path.name for path, text in generate.pages().items() if path.read_text("utf-8") != text] == [], "make docs"


def test_the_fairness_pages_python_prints_what_verify_does(capsys):
    code = re.search(r"```python\n(.+?)```", (ROOT / "docs" / "fairness.md").read_text("utf-8"), re.DOTALL)[1]
    exec(code, found := {})
    assert capsys.readouterr().out == CliRunner().invoke(main, ["verify", found["seed"].hex(), "--count", "5"]).output


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, heading in re.findall(r'(?:\]\(|src=")(?!https:)([^)#"]+)#?([^)"]*)', page.read_text("utf-8")):
        assert (page.parent / target).is_file()
        if heading:
            assert f"# {heading.replace('-', ' ')}\n" in (page.parent / target).read_text("utf-8").lower()
