"""Rebuild a packaged starter model from court documents: `python -m flows.starters MODEL PATH…`."""

import sys
from pathlib import Path

import typer

from flows.cli.models import ModelName
from warehouse.schema.records import InputError


def rebuild(model: ModelName, paths: list[Path]) -> None:
    """Extract the documents under PATHS, train MODEL on them, and replace ljp_engine/starters/MODEL."""
    if model == ModelName.msjudge:
        from flows import msjudge

        built = msjudge.build_starter(paths)
    else:
        from flows import damages

        built = damages.build_starter(model.value, paths)
    print(f"{built.version}: {built.card['cases']:,} cases; {built.card['summary']}")


if __name__ == "__main__":
    try:
        typer.run(rebuild)
    except InputError as error:
        sys.exit(str(error))
