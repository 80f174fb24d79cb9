"""Discord's own description of its API, and the limits that it leaves out."""

import json
import re
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator, validators
from jsonschema.exceptions import best_match

ROUTES = {
    r"PUT /applications/\d+/commands": "commands",
    r"POST /interactions/.+/callback": "callback",
    r"POST /webhooks/\d+/[^/]+": "follow_up",
    r"POST /channels/\d+/messages": "message",
}


VALID_PARTS = set()


def check_part_once(validator, ref, part, schema):
    """Follow a `$ref`, unless the same part has passed it before. Most buttons are sent many times."""
    key = ref, json.dumps(part)
    if key not in VALID_PARTS:
        errors = list(Draft202012Validator.VALIDATORS["$ref"](validator, ref, part, schema))
        if not errors:
            VALID_PARTS.add(key)
        yield from errors


Validator = validators.extend(Draft202012Validator, {"$ref": check_part_once})


@cache
def validator(body):
    described = json.loads((Path(__file__).parents[1] / "fixtures" / "discord-openapi.json").read_text("utf-8"))
    return Validator({**described["requests"][body], "components": described["components"]})


@cache
def first_error(body, payload):
    return best_match(validator(body).iter_errors(json.loads(payload)))


def check_request(method, path, payload):
    """Returns whether the request is of a kind that is checked."""
    body = next((body for route, body in ROUTES.items() if re.fullmatch(route, f"{method} {path}")), None)
    if body:
        error = first_error(body, json.dumps(ids_as_strings(payload)))
        assert error is None, f"{path}: {error.message[:300]} at {error.json_path}"
        # A deferred answer has no message yet, and the edit that clears a menu changes nothing.
        is_empty_edit = body == "callback" and payload["type"] == 7 and "content" not in payload["data"]
        if body != "commands" and payload.get("type") not in (5, 6) and not is_empty_edit:
            check_message(payload.get("data", payload))
    return body is not None


def ids_as_strings(payload):
    """discord.py sends some ids as numbers, which Discord accepts and its description does not."""
    if isinstance(payload, list):
        return [ids_as_strings(item) for item in payload]
    if not isinstance(payload, dict):
        return payload
    spell = {"id": str, "users": lambda ids: list(map(str, ids))}
    return {key: spell.get(key, ids_as_strings)(value) for key, value in payload.items()}


def check_message(message):
    if "choices" in message:
        assert len(message["choices"]) <= 25
        return
    assert 0 < len(message["content"].encode("utf-16-le")) // 2 <= 2000
    assert message["allowed_mentions"]["parse"] == []
    check_rows(message.get("components") or [])


def check_rows(rows):
    assert len(rows) <= 5
    ids = [component["custom_id"] for row in rows for component in row["components"]]
    assert len(set(ids)) == len(ids), ids
    for row in rows:
        assert 1 <= len(row["components"]) <= 5
        for component in row["components"]:
            assert len(component["custom_id"]) <= 100
            assert len(component.get("label", "")) <= 80
            if options := component.get("options"):
                assert component["max_values"] <= len({option["value"] for option in options}) == len(options) <= 25
                assert all(len(str(field)) <= 100 for option in options for field in option.values())
