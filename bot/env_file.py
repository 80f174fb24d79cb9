"""Reading and writing `.env`, however an editor or a shell saved it."""

import re
from dataclasses import dataclass, field
from io import StringIO
from pathlib import Path

import charset_normalizer
from dotenv.parser import parse_stream

ENV_FILE = Path(".env")
# Those that Notepad and PowerShell save in, the likeliest first.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_QUOTES = "\"'`\u2018\u2019\u201c\u201d"
_OPENING, _CLOSING = f"{_QUOTES}<\u2039\u00ab", f"{_QUOTES}>\u203a\u00bb"
# These stand in while dotenv reads, or "C:\new" would gain a line break, and "Ask in #help" would lose its end.
_BACKSLASH, _HASH = "\ue000", "\ue001"
_COMMENT = r"[ \t]*(?:#.*)?$"
# What shells and other languages put around NAME=value, and what is left without it.
_REPAIRS = (
    (r"^[ \t]*(?:set[ \t]+|\$env:)(?=[\"']?\w+\s*=)", ""),
    (rf"^[ \t]*[{_QUOTES}](\w+[ \t]*=.*?)[{_QUOTES}][;,]?{_COMMENT}", r"\1"),
    (rf"^([ \t]*(?:export[ \t]+)?\w+[ \t]*=[ \t]*[{_OPENING}].*[{_CLOSING}])[ \t]*[;,]?{_COMMENT}", r"\1"),
)


class SettingsError(Exception):
    """A setting is missing or wrong. The message is one line for the host, and never holds the token."""


@dataclass(frozen=True)
class Line:
    number: int
    # In capitals. It is empty for a comment.
    name: str
    # None unless the line reads as NAME=value.
    value: str | None = field(repr=False)
    text: str = field(repr=False)


def read(path: Path = ENV_FILE) -> list[Line]:
    """Parse a file of settings into its lines."""
    text = _text(path).replace("\\", _BACKSLASH)
    text = re.sub(r"(?im)^.*CONTACT[ \t]*=.*", lambda line: re.sub(r"#(?=\w)", _HASH, line[0]), text)
    lines = []
    for binding in parse_stream(StringIO(text)):
        written = binding.original.string
        number = binding.original.line + written[: len(written) - len(written.lstrip())].count("\n")
        value = binding.value and bare(binding.value).replace(_BACKSLASH, "\\").replace(_HASH, "#")
        lines.append(Line(number, (binding.key or "").upper(), value, written.strip()))
    return lines


def save(name: str, value: str) -> None:
    """Set one name. The file's other lines are kept, and only its owner can read it."""
    bindings = parse_stream(StringIO(_text(ENV_FILE)))
    kept = "".join(b.original.string for b in bindings if (b.key or "").upper() != name).strip()
    partial = ENV_FILE.with_name(".env.partial")
    try:
        partial.touch(mode=0o600)
        partial.write_text(f"{kept}\n{name}={value}\n".lstrip(), encoding="utf-8")
        partial.replace(ENV_FILE)
    except OSError as error:
        raise SettingsError(f"Cannot write {ENV_FILE.resolve()}: {error.strerror}.") from None


def bare(value: str) -> str:
    """Take off the quotes or angle brackets around a value."""
    value = value.strip()
    if len(value) > 1 and value[0] in _OPENING and value[-1] in _CLOSING:
        return bare(value[1:-1])
    return value


def _text(path: Path) -> str:
    """Return the file's text, tidied into plain NAME=value lines. A missing file is empty."""
    try:
        raw = path.read_bytes() if path.is_file() else b""
    except OSError as error:
        raise SettingsError(f"Cannot read {path.resolve()}: {error.strerror}.") from None
    # Settings are not prose, so no reading is dropped or preferred for how much it looks like a language.
    readings = charset_normalizer.from_bytes(raw, cp_isolation=_ENCODINGS, threshold=1)
    decoded = min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding), default=None)
    if decoded is None:
        raise SettingsError(f"Cannot read {path.resolve()} as text. Save it as UTF-8.")
    text = re.sub(r"\r\n?", "\n", re.sub("[\0\x1a\ufeff\u200b]", "", str(decoded)))
    for pattern, repaired in _REPAIRS:
        text = re.sub(pattern, repaired, text, flags=re.IGNORECASE | re.MULTILINE)
    return text
