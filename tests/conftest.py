import logging
import socket

import pytest
from hypothesis import HealthCheck, settings

from tests.support.room import Room
from tests.support.server import Server

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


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
    opened = await Room.open(tmp_path / "casino.db")
    yield opened
    await opened.close()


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
    monkeypatch.setattr("bot.discord_app.live_messages.EDIT_INTERVAL", 0)
    empty_server.furnish(simcord_env)
    await simcord_env.settle()
    yield empty_server
    empty_server.check_requests()
