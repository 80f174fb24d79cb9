import logging
from pathlib import Path

import pytest

from bot import logs, settings
from bot.settings import SettingsError

CLEAN = "DISCORD_TOKEN=abc.def\nBOXCARS_DB=C:\\new\\café.db\nBOXCARS_SHARD_COUNT=4\nBOXCARS_SHARD_IDS=0-1,3\n"


@pytest.fixture(autouse=True)
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in settings.NAMES:
        monkeypatch.delenv(name, raising=False)
    return tmp_path / ".env"


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("=", " = ").replace("\n", "  # a note\n\n").encode(),
        CLEAN.replace("=", '="').replace("\n", '"\n').encode(),
        CLEAN.replace("=", "=\u201c").replace("\n", "\u201d\n").encode(),
        CLEAN.replace("DISCORD_TOKEN=", "export discord_token=Bot ").replace("BOXCARS_DB", "set BOXCARS_DB").encode(),
    ],
)
def test_an_env_file_reads_the_same_however_it_was_saved(env_file, saved):
    env_file.write_bytes(saved)
    assert settings.load() == settings.Settings("abc.def", Path("C:\\new\\café.db"), 4, [0, 1, 3], "INFO")


def test_the_environment_comes_before_the_file(env_file, monkeypatch):
    env_file.write_text(CLEAN, "utf-8")
    monkeypatch.setenv("DISCORD_TOKEN", "other")
    assert settings.load().token == "other"


def test_the_example_file_names_every_setting_and_changes_none(env_file):
    defaults, example = settings.load(), (Path(__file__).parents[2] / ".env.example").read_text("utf-8")
    env_file.write_text(example, "utf-8")
    assert settings.load() == defaults
    assert all(f"{name}=" in example for name in settings.NAMES)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("DISCORD_TOKEN=secret half", "Copy it again"),
        ("DISCORD_TOKEN secret", "Line 2 of .env cannot be read"),
        ("BOXCARS_DATABASE=x", "Did you mean BOXCARS_DB"),
        ("BOXCARS_LOG_LEVEL=loud", "DEBUG, INFO"),
        ("BOXCARS_SHARD_COUNT=two", "whole number"),
        ("BOXCARS_SHARD_IDS=0", "needs BOXCARS_SHARD_COUNT"),
        ("BOXCARS_SHARD_COUNT=2\nBOXCARS_SHARD_IDS=2", "from 0 to 1"),
    ],
)
def test_a_bad_setting_is_named_and_the_token_is_not_repeated(env_file, line, reason):
    env_file.write_text(f"\n{line}\n")
    with pytest.raises(SettingsError, match=reason) as error:
        settings.load()
    assert "secret" not in str(error.value)


def test_saving_a_token_keeps_the_other_lines(env_file):
    env_file.write_bytes(f"# mine\n{CLEAN}".encode("utf-16"))
    settings.save_token("new.token")
    assert (settings.load().token, settings.load().shard_count) == ("new.token", 4)
    assert env_file.read_text("utf-8").startswith("# mine\nBOXCARS_DB")
    assert env_file.stat().st_mode & 0o077 == 0


def test_the_token_is_in_no_log_even_in_a_traceback():
    error = ValueError("Bot abc.def")
    record = logging.LogRecord("discord", logging.ERROR, "", 0, "sent %s", ("abc.def",), (ValueError, error, None))
    written = logs._Redacting("abc.def").format(record)
    assert "abc.def" not in written
    assert written.count("[token]") == 2
