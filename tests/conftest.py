import faulthandler
import gc
import logging
import os
import shutil
import socket

import pytest
import pytest_timeout
from hypothesis import HealthCheck, settings

from tests.support.room import Room
from tests.support.server import Server

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

SECONDS_TO_EXIT = 30
MEMORY_DISK = "/dev/shm"


def pytest_configure():
    """Keep the tests' files in memory where there is room. Syncing a commit to a disk costs more than the command."""
    if os.access(MEMORY_DISK, os.W_OK) and shutil.disk_usage(MEMORY_DISK).free > 2**31:
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", MEMORY_DISK)


def pytest_collection_finish():
    """Spare the garbage collector from walking every module and test again and again."""
    gc.freeze()


@pytest.hookimpl(trylast=True)
def pytest_exception_interact(node):
    """Start the timeout again after a failure. pytest-timeout stops it there, and the teardown is still to come."""
    limit = pytest_timeout.get_env_settings(node.config)
    if limit.timeout and isinstance(node, pytest.Item):
        node.config.hook.pytest_timeout_set_timer(item=node, settings=limit)


@pytest.hookimpl(trylast=True)
def pytest_unconfigure():
    """Fail if Python cannot exit. It would wait for ever for the thread of a database that a test left open."""
    faulthandler.dump_traceback_later(SECONDS_TO_EXIT, exit=True)


@pytest.fixture(autouse=True)
def no_errors_logged(request, caplog):
    """discord.py only logs what a handler raises, so a log is the one sign of it."""
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert bool(errors) == bool(request.node.get_closest_marker("logs_errors")), [e.getMessage() for e in errors]


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    resolve = socket.getaddrinfo

    def guarded(host, *args, **kwargs):
        assert host in ("127.0.0.1", "localhost"), f"a test tried to reach {host}"
        return resolve(host, *args, **kwargs)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)


@pytest.fixture
async def room(tmp_path):
    async with Room.opened(tmp_path / "casino.db") as opened:
        yield opened


@pytest.fixture
async def empty_server(tmp_path):
    server = Server(tmp_path / "casino.db")
    await server.new_bot()
    yield server
    await server.close()


@pytest.fixture
def simcord_bot(empty_server):
    return empty_server.bot


@pytest.fixture
async def server(empty_server, simcord_env, monkeypatch):
    """Whatever the bot sends in a test is checked against Discord's description of its API."""
    # simcord waits out short timers in real time.
    monkeypatch.setattr("bot.discord_app.live_message.EDIT_INTERVAL", 0)
    empty_server.furnish(simcord_env)
    await simcord_env.settle()
    yield empty_server
    empty_server.check_requests()
