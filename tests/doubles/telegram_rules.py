"""What Telegram's server checks in a request."""

import functools
import html
import json
import re
from pathlib import Path

SPEC = Path(__file__).parents[2] / ".." / "shared" / "specs" / "telegram-bot-api.json"

_TAGS = {"b", "i", "u", "s", "code", "pre", "blockquote", "tg-spoiler"}
_TOKEN = re.compile(r"<(/?)([a-z-]+)>|(&(?:lt|gt|amp|quot|#\d+);|[^<>&]+)|(.)", re.DOTALL)
_SCALARS = {"Integer": int, "String": str, "Boolean": bool, "Float": float, "InputFile": tuple}


class ApiError(Exception):
    def __init__(self, status, description, **parameters):
        super().__init__(description)
        self.status = status
        self.body = {"ok": False, "error_code": status, "description": description}
        if parameters:
            self.body["parameters"] = parameters


class RuleError(ApiError):
    """A request that a correct bot never makes."""


def require(condition, complaint):
    if not condition:
        raise RuleError(400, f"Bad Request: {complaint}")


def visible(markup, parse_mode, limit):
    """The text that a person would see."""
    require(parse_mode in (None, "HTML"), "unsupported parse_mode")
    require(len(markup.encode()) <= 32_768, "text is too long")
    text = (_strip_html(markup) if parse_mode else markup).strip()
    require(len(text.encode("utf-16-le")) // 2 <= limit, "message is too long")
    return text


def _strip_html(markup):
    text, open_tags, entities = "", [], 0
    for closing, tag, words, stray in _TOKEN.findall(markup):
        require(not stray and (words or tag in _TAGS), "can't parse entities")
        if words:
            text += html.unescape(words)
        elif closing:
            require(open_tags and open_tags.pop() == tag, "can't parse entities: unmatched end tag")
        else:
            open_tags.append(tag)
            entities += 1
    require(not open_tags, "can't parse entities: can't find end tag")
    require(entities <= 100, "too many entities")
    return text


def check_keyboard(rows):
    require(sum(map(len, rows)) <= 100 and all(len(row) <= 8 for row in rows), "too many buttons")
    for button in (button for row in rows for button in row):
        require(button["text"], "button text is empty")
        require(1 <= len(button["callback_data"].encode()) <= 64, "BUTTON_DATA_INVALID")


def check_photo(data):
    require(data.startswith(b"\x89PNG"), "IMAGE_PROCESS_FAILED")
    width, height = int.from_bytes(data[16:20]), int.from_bytes(data[20:24])
    require(len(data) <= 10_000_000, "file is too big")
    ratio = max(width, height) / min(width, height)
    require(width + height <= 10_000 and ratio <= 20, "PHOTO_INVALID_DIMENSIONS")


def check_commands(commands):
    require(len(commands) <= 100, "BOT_COMMANDS_TOO_MUCH")
    for command in commands:
        require(re.fullmatch(r"[a-z0-9_]{1,32}", command["command"]), "BOT_COMMAND_INVALID")
        require(1 <= len(command["description"]) <= 256, "BOT_COMMAND_DESCRIPTION_INVALID")


def check_against_spec(method, parameters):
    """Names, types and required fields, at every depth. Does nothing without the reference."""
    if spec := _spec():
        require(method in spec["methods"], f"no method {method}")
        require(_has_fields(parameters, spec["methods"][method]), f"wrong fields for {method}")


@functools.cache
def _spec():
    return json.loads(SPEC.read_bytes()) if SPEC.exists() else None


def _has_fields(value, definition):
    fields = {field["name"]: field for field in definition.get("fields", ())}
    required = {name for name, field in fields.items() if field["required"]}
    return required <= value.keys() <= fields.keys() and all(
        any(_is_a(inner, kind) for kind in fields[name]["types"]) for name, inner in value.items()
    )


def _is_a(value, kind):
    if kind.startswith("Array of "):
        inner = kind.removeprefix("Array of ")
        return isinstance(value, list) and all(_is_a(each, inner) for each in value)
    if kind in _SCALARS:
        return isinstance(value, _SCALARS[kind])
    definition = _spec()["types"][kind]
    if subtypes := definition.get("subtypes"):
        return any(_is_a(value, subtype) for subtype in subtypes)
    return isinstance(value, dict) and _has_fields(value, definition)
