import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import main
from docs import generate

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_generated_pages_are_up_to_date():
    assert [path.name for path, text in generate.pages().items() if path.read_text("utf-8") != text] == [], "make docs"


@pytest.mark.parametrize(("rules", "dice"), [("downtown", 2), ("sicbo", 3), ("ceelo", 3)])
def test_the_fairness_pages_python_prints_what_verify_does(capsys, rules, dice):
    code = re.search(r"```python\n(.+?)```", (ROOT / "docs" / "fairness.md").read_text("utf-8"), re.DOTALL)[1]
    exec(code.replace("dice = 2", f"dice = {dice}"), found := {})
    verified = CliRunner().invoke(main, ["verify", found["seed"].hex(), "--rules", rules, "--count", "5"])
    assert capsys.readouterr().out == verified.output


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, heading in re.findall(r'(?:\]\(|src=")(?!https:)([^)#"]*)#?([^)"]*)', page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.is_file()
        if heading:
            assert f"# {heading.replace('-', ' ')}\n" in linked.read_text("utf-8").lower()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_path_that_a_page_names_exists(page):
    text = page.read_text("utf-8")
    paths = re.findall(r"`((?:bot|data|docs|games|tests)/[\w/.-]*)`", text)
    # A table that is headed "In `folder/`" names that folder's files.
    for folder, rows in re.findall(r"^\| In `(.+?)`.*\n((?:\|.*\n)+)", text, re.MULTILINE):
        paths += [folder + name for name in re.findall(r"`(\w+\.py)`", rows)]
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_architecture_pages_tree_has_every_package_and_nothing_that_is_gone():
    tree = (ROOT / "docs" / "architecture.md").read_text("utf-8").split("```")[1]
    drawn, parts = set(), []
    for indent, name in re.findall(r"^( *)(\S+)", tree, re.MULTILINE):
        parts[len(indent) // 2 :] = [name]
        drawn.add(ROOT.joinpath(*parts))
    packages = {file.parent for top in ("bot", "data", "games") for file in (ROOT / top).rglob("__init__.py")}
    assert {path for path in drawn if not path.is_file()} == packages
