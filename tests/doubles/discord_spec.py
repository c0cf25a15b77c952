"""Requests against Discord's OpenAPI description. Finds nothing without that file."""

import functools
import json
import re

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from tests.doubles.telegram_rules import SPEC as TELEGRAM_SPEC

SPEC = TELEGRAM_SPEC.with_name("discord-openapi.json")


def mismatches(method, path, body):
    if not SPEC.exists():
        return []
    return list(_mismatches(method, path, json.dumps(body)))


# Every login sends the same commands, and checking them is most of its cost.
@functools.cache
def _mismatches(method, path, sent):
    body = json.loads(sent)
    operation = _operations().get((method.lower(), _shape(path)))
    if operation is None:
        return ["no such operation"]
    expected = operation.get("requestBody")
    if body is None or expected is None:
        return [] if bool(body) == bool(expected) else ["a body is missing or unwanted"]
    validator = _validator().evolve(schema=expected["content"]["application/json"]["schema"])
    error = best_match(validator.iter_errors(body))
    return [f"{error.json_path}: {error.message}"] if error else []


def _shape(path):
    return re.sub(r"\{\w+\}", "{}", path)


@functools.cache
def _validator():
    spec = json.loads(SPEC.read_bytes())
    # The one liberty: discord.py sends an attachment's index and a recipient's id as numbers.
    spec["components"]["schemas"]["SnowflakeType"]["type"] = ["string", "integer"]
    return Draft202012Validator(spec)


@functools.cache
def _operations():
    paths = _validator().schema["paths"]
    return {(method, _shape(path)): each for path in paths for method, each in paths[path].items()}
