"""Rebuild packaged starter models from court documents: `python -m flows.starters MODEL[,MODEL…] PATH…`."""

import sys
from pathlib import Path

import typer

from flows import suits
from flows.training import build_starters
from warehouse.schema.records import InputError


def rebuild(models: str, paths: list[Path]) -> None:
    """Extract the documents under PATHS, train MODELS (names joined by commas), and replace ljp_engine/starters/*."""
    for built in build_starters([suits.of_model(name) for name in models.split(",")], paths):
        print(f"{built.version}: {built.card['cases']:,} cases; {built.card['summary']}")


if __name__ == "__main__":
    try:
        typer.run(rebuild)
    except InputError as error:
        sys.exit(str(error))
