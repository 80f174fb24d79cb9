"""Settings, from the environment or else `.env`."""

import os
import re
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from unicodedata import normalize

import platformdirs

from bot import env_file
from bot.env_file import ENV_FILE, bare
from bot.env_file import SettingsError as SettingsError

NAMES = (
    "DISCORD_TOKEN",
    "BOXCARS_DB",
    "BOXCARS_BACKUPS",
    "BOXCARS_SHARD_COUNT",
    "BOXCARS_SHARD_IDS",
    "BOXCARS_LOG_LEVEL",
    "BOXCARS_PRIVACY_URL",
    "BOXCARS_CONTACT",
)
LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")
MAX_SHARDS = 10_000
# Both the link and the contact must fit in `/help`.
MAX_SHOWN_LENGTH = 200
MISNAMED_FILES = (".env.txt", ".env.example", ".env.local", ".env.env", "env", "env.txt")
_TOKEN_NAME = re.compile(r"(DISCORD|BOXCARS|BOT|[ _-])*TOKEN")
_TOKEN_SHAPE = re.compile(r"[\w-]{20,}\.[\w-]{5,}\.[\w-]{20,}")
_PLACEHOLDER = re.compile(r"(your|paste|discord|bot|token|goes|here|[ _-])+", re.IGNORECASE)
# Punctuation or a comment after a value.
_LINE_ENDING = r"[\s;,.]*(#.*)?$"


@dataclass(frozen=True)
class Settings:
    token: str = field(repr=False)
    database: Path
    shard_count: int | None
    shard_ids: list[int] | None
    log_level: str
    privacy_url: str | None = None
    contact: str | None = None
    backup_folder: Path | None = None


def load() -> Settings:
    given = _given()
    count, ids = parse_shards(_trimmed(given.get("BOXCARS_SHARD_COUNT")), _trimmed(given.get("BOXCARS_SHARD_IDS")))
    level = (_trimmed(given.get("BOXCARS_LOG_LEVEL")) or "INFO").upper()
    if level not in LOG_LEVELS:
        raise SettingsError(f"BOXCARS_LOG_LEVEL must be one of {', '.join(LOG_LEVELS)}.")
    return Settings(
        clean_token(given.get("DISCORD_TOKEN", "")),
        _database(given),
        count,
        ids,
        level,
        _privacy_url(given.get("BOXCARS_PRIVACY_URL")),
        _contact(given.get("BOXCARS_CONTACT")),
        _path("BOXCARS_BACKUPS", given),
    )


def database_path() -> Path:
    return _database(_given())


def backup_folder() -> Path | None:
    """Return the folder that the host has chosen for backups, if they have."""
    return _path("BOXCARS_BACKUPS", _given())


def clean_token(pasted: str) -> str:
    token = bare(re.sub(r"^bot\s+", "", _trimmed(pasted) or "", flags=re.IGNORECASE))
    if _PLACEHOLDER.fullmatch(token):
        raise SettingsError("DISCORD_TOKEN is still a placeholder. Put the token from your Bot page in its place.")
    if not re.fullmatch(r"[\w.+/=-]*", token, re.ASCII):
        raise SettingsError("DISCORD_TOKEN has a space or a stray character in it. Copy it again, in one piece.")
    return token


def save_token(token: str) -> None:
    env_file.save("DISCORD_TOKEN", token)


def misplaced_token() -> str | None:
    """Say where a token seems to have been put by mistake. It is never used, since it may be another bot's."""
    for line in env_file.read():
        if line.value and line.name != "DISCORD_TOKEN" and _TOKEN_NAME.fullmatch(line.name):
            return f"Line {line.number} of .env sets {line.name}. Rename it to DISCORD_TOKEN."
        if _TOKEN_SHAPE.search(line.text):
            return f"Line {line.number} of .env seems to hold a token. Write it as DISCORD_TOKEN=token, with no #."
    for name in MISNAMED_FILES:
        if any(line.value and _TOKEN_NAME.fullmatch(line.name) for line in env_file.read(Path(name))):
            return f"The token is in {name}, but only a file named exactly .env is read. Move it there."
    for name, value in os.environ.items():
        if value.strip() and name != "DISCORD_TOKEN" and _TOKEN_NAME.fullmatch(name.upper()):
            return f"The environment sets {name}. If that is this bot's token, rename it to DISCORD_TOKEN."
    if ENV_FILE.is_dir():
        return ".env is a folder here. Rename it, so that .env can be the file of settings."
    return None


def _given() -> dict[str, str]:
    """Collect each setting that has a value. An empty one hides no other."""
    found = {}
    for line in env_file.read():
        if line.value is None and not line.text.startswith("#") and re.search("DISCORD|BOXCARS", line.text.upper()):
            raise SettingsError(f"Line {line.number} of .env cannot be read. Write it as NAME=value.")
        if line.name.startswith("BOXCARS") and line.name not in NAMES:
            raise SettingsError(f"Line {line.number} of .env sets {line.name}. Did you mean {_closest(line.name)}?")
        if line.value:
            found[line.name] = line.value
    return {name: value for name in NAMES if (value := bare(os.environ.get(name, "")) or found.get(name))}


def _closest(name: str) -> str:
    """Compare names without their first word, which nearly all of them share."""
    by_ending = {known.partition("_")[2]: known for known in NAMES}
    ending = name.removeprefix("BOXCARS").lstrip("_").replace("DATABASE", "DB")
    return by_ending[get_close_matches(ending, by_ending, 1, 0)[0]]


def _trimmed(value: str | None) -> str | None:
    """Tidy a value that is only ever ASCII. Some keyboards type full-width letters and digits."""
    return bare(re.sub(_LINE_ENDING, "", bare(normalize("NFKC", value or "")))) or None


def _database(given: dict[str, str]) -> Path:
    return _path("BOXCARS_DB", given) or platformdirs.user_data_path("boxcars", False) / "boxcars.db"


def _path(name: str, given: dict[str, str]) -> Path | None:
    named = os.path.expanduser(given.get(name, ""))
    if not named:
        return None
    try:
        os.fsencode(named)
    except UnicodeEncodeError:
        raise SettingsError(f"{name} has a letter that this locale cannot write. Set PYTHONUTF8=1.") from None
    # A file's name can hold ; and #, so one that is there already is taken as written.
    if os.path.exists(named):
        return Path(named)
    return Path(re.sub(rf"(\.\w+){_LINE_ENDING}", r"\1", named).rstrip(";, "))


def _privacy_url(given: str | None) -> str | None:
    if given is None:
        return None
    url = given.rstrip(";, ")
    if not re.fullmatch(r"(?i)https?://\w[^\s<>\"]*", url) or not url.isprintable() or len(url) > MAX_SHOWN_LENGTH:
        raise SettingsError(
            f"BOXCARS_PRIVACY_URL must be a link that starts with https://, of at most {MAX_SHOWN_LENGTH} characters."
        )
    return url


def _contact(given: str | None) -> str | None:
    contact = " ".join((given or "").split()).rstrip(";, ")
    if not contact.isprintable() or len(contact) > MAX_SHOWN_LENGTH:
        raise SettingsError(
            f"BOXCARS_CONTACT must be plain text, such as an email address, of at most {MAX_SHOWN_LENGTH} characters."
        )
    return contact or None


def parse_shards(count: str | None, ids: str | None) -> tuple[int | None, list[int] | None]:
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
