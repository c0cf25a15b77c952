"""What all content shares: frozen models, stable ids, and TOML errors that name their cause."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError

BUILT_IN = Path(__file__).parent

# Ids are stored, and travel in buttons, so they are short and never change.
Id = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9-]*$", max_length=24)]
Label = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=40)]
Sentence = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=600)]


class ContentError(ValueError):
    """The text names the file, the key and the cause."""


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Named(Model):
    id: Id
    name: Label
    aliases: tuple[Label, ...] = ()


M = TypeVar("M", bound=Model)


def parse(model: type[M], name: str, data: bytes) -> M:
    try:
        fields = tomllib.loads(data.decode("utf-8-sig"))
    except ValueError as error:
        raise ContentError(f"{name}: not UTF-8 TOML: {error}") from None
    return validate(model, name, fields)


def validate(model: type[M], name: str, fields: Mapping[str, object]) -> M:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        # Entries are counted from 1, as an author counts them.
        key = ".".join(str(part + 1) if isinstance(part, int) else part for part in fault["loc"])
        cause = fault["msg"].removeprefix("Value error, ")
        raise ContentError(": ".join(filter(None, (name, key, cause)))) from None
