"""Rebuild a packaged starter model from court documents: `python -m flows.starters MODEL PATH…`."""

import sys
from pathlib import Path

import typer

from flows import suits
from flows.training import build_starter
from warehouse.schema.records import InputError


def rebuild(model: str, paths: list[Path]) -> None:
    """Extract the documents under PATHS, train MODEL on them, and replace ljp_engine/starters/MODEL."""
    built = build_starter(suits.of_model(model), paths)
    print(f"{built.version}: {built.card['cases']:,} cases; {built.card['summary']}")


if __name__ == "__main__":
    try:
        typer.run(rebuild)
    except InputError as error:
        sys.exit(str(error))
