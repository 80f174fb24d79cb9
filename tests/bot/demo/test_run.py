"""`boxcars demo` as a process. tests/browser plays it."""

import re
import signal
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest
from click.testing import CliRunner

from bot.cli import main
from tests.support.process import environment


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_demo_serves_on_loopback_and_leaves_nothing_when_it_is_stopped(tmp_path, stop):
    with subprocess.Popen(
        [sys.executable, "-m", "bot", "demo", "--no-browser"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        cwd=tmp_path,
        env=environment(tmp_path, TMPDIR=str(tmp_path), BOXCARS_DB="real.db"),
        # A shell starts a background job with SIGINT ignored, and the demo would inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as demo:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", demo.stdout.readline())[0]
            with build_opener(ProxyHandler({})).open(address, timeout=30) as page:
                assert b"Viewing as" in page.read()
            assert list(tmp_path.glob("boxcars-demo-*/demo.db"))
            demo.send_signal(stop)
            assert (demo.communicate(timeout=30)[1], demo.returncode) == ("", 0)
        finally:
            demo.kill()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("missing", ["simcord", "markdown_it"])
def test_without_its_extra_the_demo_says_how_to_install_it(monkeypatch, missing):
    monkeypatch.setitem(sys.modules, missing, None)
    done = CliRunner().invoke(main, ["demo"])
    assert (done.exit_code, 'pip install ".[demo]"' in done.output) == (1, True)
