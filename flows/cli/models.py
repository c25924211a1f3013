"""`ljp models`: list the stored models, choose one, or go back to the one before."""

import json
from pathlib import Path
from typing import Annotated

import typer

from flows import suits
from flows.cli.options import HomeOption, JsonOption
from flows.home import Home
from flows.in_use import in_use
from ljp_engine.registry import STARTER, ModelInfo, Registry

app = typer.Typer(no_args_is_help=True, help="List, choose and roll back models.")

Model = Annotated[str, typer.Argument(help=f"One of {', '.join(suit.tables.model for suit in suits.SUITS)}.")]
Version = Annotated[str, typer.Argument(help=f"A version from `ljp models list`, or `{STARTER}`.")]


@app.command("list")
def list_models(
    model: Annotated[str | None, typer.Argument()] = None, home: HomeOption = None, as_json: JsonOption = False
) -> None:
    """Show every version; * marks those in use. --json gives their whole cards."""
    registry, cards = _registry(home), []
    for name in [_known(model)] if model else [suit.tables.model for suit in suits.SUITS]:
        used = in_use(Home.at(home), suits.of_model(name))
        for info in registry.versions(name):
            is_used = used is not None and used.info == info
            version = used.version if used and is_used else info.model_version
            cards.append({"in_use": is_used, "model_version": version, **info.card})
    if as_json:
        print(json.dumps(cards, ensure_ascii=False))
        return
    for card in cards:
        mark = "*" if card["in_use"] else " "
        print(f"{mark} {card['version']:<25} {card['trained_at'][:10]} {card['cases']:>7,} cases  {card['summary']}")
        if card["model_version"] != card["version"]:
            print(f"  scores as {card['model_version']}, for the code, tables or models that it now works with")


@app.command()
def use(model: Model, version: Version, home: HomeOption = None) -> None:
    """Put a version into use, whatever its trial showed."""
    _announce(_registry(home).use(_known(model), version))


@app.command()
def rollback(model: Model, home: HomeOption = None) -> None:
    """Go back to the version that was in use before."""
    _announce(_registry(home).roll_back(_known(model)))


def _known(model: str) -> str:
    return suits.of_model(model).tables.model


def _registry(home: Path | None) -> Registry:
    return Registry(Home.at(home).models)


def _announce(model: ModelInfo) -> None:
    print(f"{model.version} is in use. The next run scores with it.")
