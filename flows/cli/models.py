"""`ljp models`: list the stored models, choose one, or go back to the one before."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from flows.cli.options import HomeOption, JsonOption
from flows.home import Home
from ljp_engine.registry import FORMATS, STARTER, ModelInfo, Registry

app = typer.Typer(no_args_is_help=True, help="List, choose and roll back models.")


class ModelName(StrEnum):
    damages = "damages"
    injury = "injury"
    msjudge = "msjudge"


Version = Annotated[str, typer.Argument(help=f"A version from `ljp models list`, or `{STARTER}`.")]


@app.command("list")
def list_models(
    model: Annotated[ModelName | None, typer.Argument()] = None, home: HomeOption = None, as_json: JsonOption = False
) -> None:
    """Show every version; * marks those in use. --json gives their whole cards."""
    registry, cards = _registry(home), []
    for name in [model.value] if model else FORMATS:
        in_use = registry.in_use(name).version
        cards += [{"in_use": info.version == in_use, **info.card} for info in registry.versions(name)]
    if as_json:
        print(json.dumps(cards, ensure_ascii=False))
        return
    for card in cards:
        mark = "*" if card["in_use"] else " "
        print(f"{mark} {card['version']:<25} {card['trained_at'][:10]} {card['cases']:>7,} cases  {card['summary']}")


@app.command()
def use(model: ModelName, version: Version, home: HomeOption = None) -> None:
    """Put a version into use, whatever its trial showed."""
    _announce(_registry(home).use(model.value, version))


@app.command()
def rollback(model: ModelName, home: HomeOption = None) -> None:
    """Go back to the version that was in use before."""
    _announce(_registry(home).roll_back(model.value))


def _registry(home: Path | None) -> Registry:
    return Registry(Home.at(home).models)


def _announce(model: ModelInfo) -> None:
    print(f"{model.version} is in use. The next run scores with it.")
