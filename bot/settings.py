"""Settings, from the environment or else `.env`."""

import codecs
import os
import re
from dataclasses import dataclass, field
from difflib import get_close_matches
from io import StringIO
from pathlib import Path

import platformdirs
from dotenv.parser import parse_stream

ENV_FILE = Path(".env")
NAMES = ("DISCORD_TOKEN", "BOXCARS_DB", "BOXCARS_SHARD_COUNT", "BOXCARS_SHARD_IDS", "BOXCARS_LOG_LEVEL")
LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")
MAX_SHARDS = 10_000
_QUOTES = "\"'\u2018\u2019\u201c\u201d"
# Stands in for a backslash while dotenv reads, or "C:\new" would gain a line break.
_BACKSLASH = "\ue000"


class SettingsError(Exception):
    """Its message is one line, for the operator, and never holds the token."""


@dataclass(frozen=True)
class Settings:
    token: str = field(repr=False)
    database: Path
    shard_count: int | None
    shard_ids: list[int] | None
    log_level: str


def load() -> Settings:
    given = _given()
    count, ids = _shards(given.get("BOXCARS_SHARD_COUNT"), given.get("BOXCARS_SHARD_IDS"))
    level = given.get("BOXCARS_LOG_LEVEL", "INFO").upper()
    if level not in LOG_LEVELS:
        raise SettingsError(f"BOXCARS_LOG_LEVEL must be one of {', '.join(LOG_LEVELS)}.")
    return Settings(clean_token(given.get("DISCORD_TOKEN", "")), _database(given), count, ids, level)


def database_path() -> Path:
    return _database(_given())


def _database(given: dict[str, str]) -> Path:
    named = given.get("BOXCARS_DB")
    return Path(os.path.expanduser(named)) if named else platformdirs.user_data_path("boxcars", False) / "boxcars.db"


def clean_token(pasted: str) -> str:
    token = re.sub(r"^bot\s+", "", _bare(pasted), flags=re.IGNORECASE)
    if not re.fullmatch("[!-~]*", token):
        raise SettingsError("DISCORD_TOKEN has a space or a stray character in it. Copy it again, in one piece.")
    return token


def save_token(token: str) -> None:
    """The file's other lines are kept, and only its owner can read it."""
    bindings = parse_stream(StringIO(_read_file()))
    kept = "".join(b.original.string for b in bindings if (b.key or "").upper() != "DISCORD_TOKEN").strip()
    partial = ENV_FILE.with_name(".env.partial")
    try:
        partial.touch(mode=0o600)
        partial.write_text(f"{kept}\nDISCORD_TOKEN={token}\n".lstrip(), encoding="utf-8")
        partial.replace(ENV_FILE)
    except OSError as error:
        raise SettingsError(f"Cannot write {ENV_FILE.resolve()}: {error.strerror}.") from None


def _given() -> dict[str, str]:
    found = {}
    for binding in parse_stream(StringIO(_read_file().replace("\\", _BACKSLASH))):
        name, text = (binding.key or "").upper(), binding.original.string
        line = binding.original.line + text[: len(text) - len(text.lstrip())].count("\n")
        if (binding.error or (name and binding.value is None)) and re.search("DISCORD|BOXCARS", text.upper()):
            raise SettingsError(f"Line {line} of .env cannot be read. Write it as NAME=value.")
        if name.startswith("BOXCARS") and name not in NAMES:
            raise SettingsError(
                f"Line {line} of .env sets {name}. Did you mean {get_close_matches(name, NAMES, 1, 0)[0]}?"
            )
        found[name] = _bare(binding.value or "").replace(_BACKSLASH, "\\")
    return {name: value for name in NAMES if (value := _bare(os.environ.get(name, "")) or found.get(name))}


def _read_file() -> str:
    """Notepad and PowerShell add byte-order marks, UTF-16 and CRLF."""
    try:
        raw = ENV_FILE.read_bytes() if ENV_FILE.is_file() else b""
    except OSError as error:
        raise SettingsError(f"Cannot read {ENV_FILE.resolve()}: {error.strerror}.") from None
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = raw.decode("utf-16", "replace")
    else:
        try:
            text = raw.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = raw.decode("cp1252", "replace")
    text = re.sub(r"\r\n?", "\n", re.sub("[\0\x1a\ufeff\u200b]", "", text))
    return re.sub(r"(?im)^[ \t]*(set[ \t]+|\$env:)(?=\w+\s*=)", "", text)


def _bare(value: str) -> str:
    value = value.strip()
    return value[1:-1].strip() if len(value) > 1 and value[0] in _QUOTES and value[-1] in _QUOTES else value


def _shards(count: str | None, ids: str | None) -> tuple[int | None, list[int] | None]:
    if count is None:
        if ids:
            raise SettingsError("BOXCARS_SHARD_IDS needs BOXCARS_SHARD_COUNT, the number of shards in all.")
        return None, None
    if not re.fullmatch("[0-9]{1,5}", count) or not 0 < int(count) <= MAX_SHARDS:
        raise SettingsError(f"BOXCARS_SHARD_COUNT must be a whole number from 1 to {MAX_SHARDS}.")
    if ids is None:
        return int(count), None
    shards: set[int] = set()
    for part in re.sub(r"\s*[-\u2013]\s*", "-", ids.strip("[]")).replace(",", " ").split() or [""]:
        span = re.fullmatch("([0-9]{1,5})(?:-([0-9]{1,5}))?", part)
        if not span or not int(span[1]) <= int(span[2] or span[1]) < int(count):
            raise SettingsError(f"BOXCARS_SHARD_IDS must list shards from 0 to {int(count) - 1}, as in 0,1 or 0-3.")
        shards.update(range(int(span[1]), int(span[2] or span[1]) + 1))
    return int(count), sorted(shards)
