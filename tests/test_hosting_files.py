"""The files for Docker and for panels agree with the package."""

import subprocess
import sys
import tomllib
from pathlib import Path

from tests.support.process import environment

ROOT = Path(__file__).parents[1]


def test_the_image_is_given_everything_that_the_wheel_is_built_from_and_nothing_else():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    needed = {*project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"], project["project"]["readme"]}
    first, *rest = (line for line in (ROOT / ".dockerignore").read_text("utf-8").splitlines() if line[0] != "#")
    assert first == "*"
    assert {line[1:] for line in rest if line[0] == "!"} == needed | {"pyproject.toml", "constraints.txt"}


def test_a_panels_file_runs_the_bot_and_never_the_terminal_table(tmp_path):
    command = [sys.executable, ROOT / "app.py"]
    done = subprocess.run(
        command, input=b"/bet pass 10\n", capture_output=True, cwd=tmp_path, env=environment(tmp_path)
    )
    assert (done.returncode, done.stdout) == (1, b"")
    assert b"DISCORD_TOKEN is not set" in done.stderr
