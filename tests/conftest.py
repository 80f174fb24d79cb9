import logging
import socket

import pytest
from hypothesis import HealthCheck, settings

from tests.support.room import Room
from tests.support.server import open_server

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
async def server(tmp_path):
    async with open_server(tmp_path / "casino.db") as opened:
        yield opened
