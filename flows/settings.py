"""The home's optional `ljp.toml`. Secrets never go there: they come from the environment."""

import os
import tomllib
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from flows.errors import UsageError
from flows.home import Home


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class CourtSettings(_Section):
    daily_url: str | None = None
    monthly_url: str | None = None
    """The addresses of the two services, where they are not the court's own."""
    pause_seconds: float = Field(default=0.25, ge=0, le=60)
    attempts: int = Field(default=5, ge=1, le=20)
    backoff_seconds: float = Field(default=2.0, ge=0, le=300)


class Settings(_Section):
    sources: list[Path] = Field(default_factory=list)
    """Files and folders that `ljp nightly` reads besides the inbox; relative ones start at the home."""
    workers: int = Field(default_factory=_cores, ge=1)
    cluster: str | None = None
    """A Dask scheduler's address."""
    document_seconds: int = Field(default=120, ge=1)
    """How long a worker may spend on one case before it is set aside."""
    warehouse_memory_mb: int = Field(default=256, ge=256)
    """Beyond this DuckDB spills to disk. It uses a thread for each 128."""
    device: Literal["cpu", "cuda"] = "cpu"
    """Where MSJudge scores."""
    lang: Literal["en", "zh"] | None = None
    """Of estimates, pages and workbooks; by default that of the input."""
    headers: dict[str, str] = Field(default_factory=dict)
    """A sheet's own headers, each with the column that it stands for; an empty one is only kept."""
    cron: str = "0 1 * * *"
    timezone: str = "Asia/Taipei"
    """When `ljp serve` runs the nightly flow."""
    retrain_cron: str = "0 12 * * 0"
    """When it retrains; empty for never."""
    port: int | None = Field(default=None, ge=0, le=65535)
    """Of the Prefect server that `ljp serve` starts."""
    court: CourtSettings = CourtSettings()


def load_settings(home: Home, **overrides: object) -> Settings:
    """The home's settings, with the `overrides` that are not None."""
    try:
        written = tomllib.loads(home.settings.read_text(encoding="utf-8-sig")) if home.settings.exists() else {}
        return Settings.model_validate(written | {name: v for name, v in overrides.items() if v is not None})
    except ValidationError as error:
        faults = "; ".join(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors())
        raise UsageError(f"{home.settings}: {faults}") from None
    except ValueError as error:
        raise UsageError(f"{home.settings} is not TOML in UTF-8: {error}") from None
