import logging
import os
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot import logs, settings
from bot.cli import main
from bot.settings import SettingsError

CLEAN = "DISCORD_TOKEN=abc.def\nBOXCARS_DB=C:\\new\\café.db\nBOXCARS_SHARD_COUNT=4\nBOXCARS_SHARD_IDS=0-1,3\n"
SHAPED = f"{'secret' * 4}.secret.{'secret' * 6}"


@pytest.fixture(autouse=True)
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name in settings.NAMES or "TOKEN" in name.upper()]:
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
        "".join(f'"{line}" \r\n' for line in CLEAN.splitlines()).encode(),
        "".join(f'set "{line}"\n' for line in CLEAN.splitlines()).encode(),
        CLEAN.replace("=", "=<").replace("\n", ">\n").encode(),
        CLEAN.replace("=", "=\u2039").replace("\n", ">\n").encode(),
        CLEAN.replace("\n", ";\n").encode(),
        CLEAN.replace("\n", ".\n").encode(),
        CLEAN.replace("=4", "=\uff14").replace("abc", "\uff41bc").encode(),
        CLEAN.replace("=", '="').replace("\n", '"; # a note\n').encode(),
        CLEAN.replace("\n", "#a note\n").encode(),
        f"{CLEAN}DISCORD_TOKEN=\nBOXCARS_DB=''\n".encode(),
    ],
)
def test_an_env_file_reads_the_same_however_it_was_saved(env_file, saved):
    env_file.write_bytes(saved)
    assert settings.load() == settings.Settings("abc.def", Path("C:\\new\\café.db"), 4, [0, 1, 3], "INFO")


@pytest.mark.parametrize(
    ("contact", "encoding"), [("🎲🎲", "utf-8"), ("日本語", "utf-16"), ("ÅÄÖ åäö", "cp1252"), ("“Zoë” €", "cp1252")]
)
def test_a_short_file_of_odd_letters_is_read_as_it_was_written(env_file, contact, encoding):
    env_file.write_text(f"BOXCARS_CONTACT={contact}\n", encoding)
    assert settings.load().contact == contact


def test_a_file_that_is_not_text_is_refused(env_file):
    env_file.write_bytes(b"DISCORD_TOKEN=\x81\xff")
    with pytest.raises(SettingsError, match="Save it as UTF-8"):
        settings.load()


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
        ("BOXCARS_TOKEN=secret", "Did you mean DISCORD_TOKEN"),
        ("BOXCARS_PRIVACY=x", "Did you mean BOXCARS_PRIVACY_URL"),
        ("DISCORD_TOKEN=<your token here>", "still a placeholder"),
        ("DISCORD_TOKEN=<secret", "Copy it again"),
        ("BOXCARS_PRIVACY_URL=example.com/privacy", "starts with https://"),
        ("BOXCARS_PRIVACY_URL=https://example.com/our privacy", "must be a link"),
        (f"BOXCARS_CONTACT={'x' * 201}", "at most 200"),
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


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        (".env", "TOKEN=secret", "Line 1 of .env sets TOKEN"),
        (".env", "DISCORD_TOKEN=\nbot_token=secret", "Line 2 of .env sets BOT_TOKEN"),
        (".env", "DISCORD_BOT_TOKEN=secret", "sets DISCORD_BOT_TOKEN"),
        (".env", f"DISCORD_TOKEN=\n{SHAPED}", "Line 2 of .env seems to hold a token"),
        (".env", f"# DISCORD_TOKEN={SHAPED}", "with no #"),
        (".env.txt", "DISCORD_TOKEN=secret", "The token is in .env.txt"),
        (".env.example", "DISCORD_TOKEN=secret", "The token is in .env.example"),
    ],
)
@pytest.mark.parametrize("arguments", [["run"], []])
def test_a_token_in_the_wrong_place_is_pointed_out_and_not_used(monkeypatch, file, text, cause, arguments):
    monkeypatch.setattr("bot.terminal.run.play", lambda *args, **kwargs: None)
    monkeypatch.setattr("bot.discord_app.run.run_bot", lambda given: pytest.fail("the token was used"))
    Path(file).write_text(text)
    said = CliRunner().invoke(main, arguments).stderr
    assert cause in said
    assert "secret" not in said


def test_only_a_name_for_a_bots_token_is_taken_for_a_misplaced_one(env_file, monkeypatch):
    env_file.write_text("GITHUB_TOKEN=other\nDISCORD_TOKEN=\n")
    Path(".env.example").write_text("DISCORD_TOKEN=\n")
    assert settings.misplaced_token() is None
    monkeypatch.setenv("BOT_TOKEN", "secret")
    assert "The environment sets BOT_TOKEN" in settings.misplaced_token()


def test_a_database_whose_name_ends_oddly_is_still_found(env_file):
    env_file.write_text("BOXCARS_DB=casino.db#2")
    Path("casino.db#2").touch()
    assert settings.database_path() == Path("casino.db#2")


@pytest.mark.parametrize("contact", ["host@example.com", "Ask in #help", "Zoë <zoe@example.com>", "#help"])
@pytest.mark.parametrize("form", ["{}", '"{}";', "{} # a note"])
def test_the_privacy_link_and_the_contact_are_kept_whole(env_file, contact, form):
    url = "https://example.com/terms?a=1#privacy"
    env_file.write_text(f"BOXCARS_PRIVACY_URL={form.format(url)}\nBOXCARS_CONTACT={form.format(contact)}\n", "utf-8")
    assert (settings.load().privacy_url, settings.load().contact) == (url, contact)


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
