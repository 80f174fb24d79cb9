"""A fake of Discord's REST API and gateway on 127.0.0.1, for driving the real process."""

import asyncio
import itertools
import json
import re
import time
from collections import deque
from dataclasses import dataclass, field
from email.utils import formatdate

import msgspec
from aiohttp import web

TOKEN = "good.token"
APPLICATION = "900"
EVERYTHING = str(2**50 - 1)
BOT = {"id": APPLICATION, "username": "Boxcars", "discriminator": "0", "avatar": None, "bot": True}
EPOCH = 1_420_070_400
# Requests in any one second, from all of a bot's processes. Answers to interactions are outside it.
GLOBAL_LIMIT = 50
_CALLBACK = re.compile(r"/interactions/(\d+)/")


def snowflake(n, shard=0):
    """An id from 2020. With two shards, it is on `shard`."""
    return (158_000_000_000 + 2 * n + shard) << 22


def made_at(snowflake):
    return (int(snowflake) >> 22) / 1000 + EPOCH


class User(int):
    """A member's id, as a command's option."""


def as_json(body, status=200, **headers):
    # discord.py reads JSON only from exactly this content type.
    return web.Response(
        body=msgspec.json.encode(body), status=status, headers={"Content-Type": "application/json", **headers}
    )


@dataclass
class Sent:
    """A request from the bot."""

    path: str
    body: dict
    files: list = field(default_factory=list)
    method: str = "POST"
    at: float = field(default_factory=time.monotonic)

    @property
    def message(self):
        return self.body.get("data", self.body) if isinstance(self.body, dict) else {}

    @property
    def text(self):
        return self.message.get("content", "")


class FakeDiscord:
    def __init__(self, guilds=(), keep=True):
        self.guilds = guilds
        # Every request that was accepted, and the path of every one that was tried.
        self.sent, self.tried, self._keep = [], [], keep
        self.faults = []
        self.close_codes = []
        # How many requests have been refused for passing the global limit, and when the last second's came.
        self.limited, self._counted = 0, deque()
        # Seconds by which Discord's clock is ahead of this machine's.
        self.ahead = 0
        self._count = itertools.count()
        self._shards, self._shard_count = {}, 1
        self._waiting = {}
        self._sequence = itertools.count(1)

    async def __aenter__(self):
        app = web.Application(client_max_size=2**24)
        app.router.add_get("/gateway", self._gateway)
        app.router.add_route("*", "/api/v10/{path:.*}", self._rest)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *error):
        await self._runner.cleanup()

    def fail(self, path, status, code=0, times=1):
        """The next requests whose path holds `path` get this status. With a status of 0, the connection is reset."""
        self.faults += [(path, status, code)] * times

    async def until(self, condition, seconds=30, every=0.01):
        async with asyncio.timeout(seconds):
            while not condition():
                await asyncio.sleep(every)

    def new_id(self, age=0):
        """An id holds the time at which it was made."""
        return int((time.time() + self.ahead - age - EPOCH) * 1000) << 22 | next(self._count) % 2**22

    def is_connected(self, shard=0):
        return shard in self._shards

    def command(self, guild, channel, member, name, age=0, **options):
        """An INTERACTION_CREATE for a slash command, from a manager. Options are text, whole numbers or `User`s."""
        name, *sub = name.split()
        given = [
            {
                "name": key,
                "type": {str: 3, int: 4, User: 6}[type(value)],
                "value": value if type(value) is int else str(value),
            }
            for key, value in options.items()
        ]
        given = [{"name": sub[0], "type": 1, "options": given}] if sub else given
        users = {str(value): _user(value) for value in options.values() if isinstance(value, User)}
        interaction = self.new_id(age)
        return {
            "id": str(interaction),
            "application_id": APPLICATION,
            "type": 2,
            "token": f"t{interaction}",
            "version": 1,
            "guild_id": str(guild),
            "channel_id": str(channel),
            "channel": _channel(guild, channel),
            "member": {"user": _user(member), "roles": [], "joined_at": None, "flags": 0, "permissions": EVERYTHING},
            "app_permissions": EVERYTHING,
            "attachment_size_limit": 10 << 20,
            "locale": "en-GB",
            "context": 0,
            "entitlements": [],
            "authorizing_integration_owners": {"0": str(guild)},
            "data": {"id": "1", "name": name, "type": 1, "options": given, "resolved": {"users": users}},
        }

    async def deliver(self, interaction):
        """Returns a future of the first answer."""
        answer = self._waiting[interaction["id"]] = asyncio.get_running_loop().create_future()
        await self.dispatch(int(interaction["guild_id"]), "INTERACTION_CREATE", interaction)
        return answer

    async def slash(self, guild, channel, member, name, **options):
        async with asyncio.timeout(20):
            return await (await self.deliver(self.command(guild, channel, member, name, **options)))

    async def dispatch(self, guild, event, data):
        await self._send(self._shards[(guild >> 22) % self._shard_count], event, data)

    async def _send(self, socket, event, data):
        await socket.send_str(msgspec.json.encode({"op": 0, "t": event, "s": next(self._sequence), "d": data}).decode())

    async def _gateway(self, request):
        socket, shard = web.WebSocketResponse(compress=False), None
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            frame = json.loads(frame.data)
            if frame["op"] == 1:
                await socket.send_json({"op": 11})
            elif frame["op"] == 2:
                self.identified = frame["d"]
                shard, self._shard_count = frame["d"]["shard"]
                await self._ready(socket, shard)
                self._shards[shard] = socket
        self.close_codes.append(socket.close_code)
        if self._shards.get(shard) is socket:
            del self._shards[shard]
        return socket

    async def _ready(self, socket, shard):
        own = [guild for guild in self.guilds if (guild >> 22) % self._shard_count == shard]
        ready = {"v": 10, "user": BOT, "session_id": "s", "shard": [shard, self._shard_count]}
        ready |= {"resume_gateway_url": self._gateway_url, "application": {"id": APPLICATION, "flags": 0}}
        await self._send(
            socket, "READY", {**ready, "guilds": [{"id": str(guild), "unavailable": True} for guild in own]}
        )
        for guild in own:
            everyone = {"id": str(guild), "name": "@everyone", "permissions": EVERYTHING, "position": 0}
            found = {"id": str(guild), "name": "guild", "owner_id": "1", "unavailable": False, "member_count": 12}
            found |= {"roles": [everyone], "channels": [_channel(guild, guild + n) for n in range(1, 6)]}
            found["members"] = [{"user": BOT, "roles": [], "joined_at": None, "flags": 0}]
            await self._send(socket, "GUILD_CREATE", found)

    @property
    def _gateway_url(self):
        return f"ws://127.0.0.1:{self.port}/gateway"

    async def _rest(self, request):
        path = "/" + request.match_info["path"]
        if request.method == "GET":
            known = request.headers["Authorization"] == f"Bot {TOKEN}"
            response = self._look_up(path) if known else as_json({"code": 0}, 401)
            response.headers["Date"] = formatdate(time.time() + self.ahead, usegmt=True)
            return response
        try:
            sent = await _read(request, path)
        except ConnectionResetError:
            # The bot was killed in the middle of an upload.
            return web.Response(status=400)
        self.tried += [path] * self._keep
        if path.startswith("/channels/") and (refusal := self._count_request()):
            return refusal
        if fault := next((fault for fault in self.faults if fault[0] in path), None):
            self.faults.remove(fault)
            if not fault[1]:
                request.transport.abort()
            body = {"code": fault[2], "message": "fault", "retry_after": 0.05, "global": False}
            return as_json(body, fault[1] or 500, Via="1.1 google")
        self.sent += [sent] * self._keep
        if path.endswith("/commands"):
            return as_json([])
        message = {"id": str(self.new_id()), "channel_id": "1", "author": BOT, "type": 0, "content": sent.text}
        message |= {"components": sent.message.get("components") or [], "attachments": [], "embeds": []}
        if not (callback := _CALLBACK.match(path)):
            return as_json(message)
        if (answer := self._waiting.pop(callback[1], None)) and not answer.done():
            answer.set_result(sent)
        answered = {"id": callback[1], "type": 2, "response_message_id": message["id"]}
        return as_json({"interaction": answered, "resource": {"type": 4, "message": message}})

    def _count_request(self):
        """Returns a 429 if it is one too many."""
        now = time.monotonic()
        while self._counted and self._counted[0] <= now - 1:
            self._counted.popleft()
        if len(self._counted) < GLOBAL_LIMIT:
            return self._counted.append(now)
        self.limited += 1
        body = {"message": "You are being rate limited.", "retry_after": self._counted[0] + 1 - now, "global": True}
        headers = {"Retry-After": "1", "X-RateLimit-Global": "true", "X-RateLimit-Scope": "global"}
        return as_json(body, 429, Via="1.1 google", **headers)

    def _look_up(self, path):
        application = {"id": APPLICATION, "name": "Boxcars", "description": "", "icon": None, "verify_key": "k"}
        application |= {"bot_public": True, "bot_require_code_grant": False, "owner": BOT, "flags": 0}
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        gateway = {"url": self._gateway_url, "shards": 1, "session_start_limit": limit}
        return as_json({"/users/@me": BOT, "/oauth2/applications/@me": application, "/gateway/bot": gateway}[path])


def _user(member):
    return {"id": str(member), "username": f"user{member % 997}", "discriminator": "0", "avatar": None}


def _channel(guild, channel):
    return {
        "id": str(channel),
        "guild_id": str(guild),
        "type": 0,
        "name": "casino",
        "position": 0,
        "permission_overwrites": [],
    }


async def _read(request, path):
    if request.method == "DELETE":
        return Sent(path, {}, method="DELETE")
    if request.content_type == "application/json":
        return Sent(path, msgspec.json.decode(await request.read()), method=request.method)
    parts = {part.name: await part.read() async for part in await request.multipart()}
    return Sent(path, json.loads(parts.pop("payload_json")), list(parts.values()), request.method)
