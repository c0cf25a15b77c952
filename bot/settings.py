"""Configuration, from the environment or a `.env` file."""

from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    HttpUrl,
    NonNegativeInt,
    SecretStr,
    ValidationError,
)
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.errors import OperatorError

Folder = Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())]
Token = Annotated[SecretStr, BeforeValidator(str.strip)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="MARGIN_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
        hide_input_in_errors=True,
    )

    telegram_token: Token | None = None
    discord_token: Token | None = None
    home: Folder = Field(default_factory=lambda: user_data_path("margin", appauthor=False))
    access: Annotated[Literal["invite", "open"], BeforeValidator(str.lower)] = "invite"
    telegram_api_url: HttpUrl | None = None
    datasets: Folder | None = None
    download: bool = True
    content: Folder | None = None
    backups: NonNegativeInt = 7

    @property
    def tokens(self) -> list[str]:
        tokens = (self.telegram_token, self.discord_token)
        return [token.get_secret_value() for token in tokens if token]

    @property
    def datasets_folder(self) -> Path:
        return self.datasets or self.home / "datasets"

    @property
    def database(self) -> Path:
        return self.home / "margin.db"


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        faults = (f"MARGIN_{str(e['loc'][0]).upper()}: {e['msg']}." for e in error.errors())
        raise OperatorError("\n".join(faults)) from None
    except UnicodeDecodeError:
        raise OperatorError(".env is not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise OperatorError(f"Cannot read .env: {error.strerror}.") from None
