"""Extracting without a home, and comparing two extractions."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from flows.errors import SOME_REFUSED

Existing = typer.Argument(exists=True, dir_okay=False)


def register(app: typer.Typer) -> None:
    for command in (extract, diff):
        app.command()(command)


def extract(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", exists=True)],
    trace: Annotated[
        bool, typer.Option("--trace", help="Add the readings that were weighed, and why each lost.")
    ] = False,
) -> None:
    """Print what is read from each document, as JSON Lines. Needs no home."""
    import orjson

    from flows.extract import extractions

    status = 0
    for extraction in extractions(paths):
        line = extraction.line() | ({"trace": extraction.details.trace()} if trace else {})
        sys.stdout.buffer.write(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE))
        if extraction.status in ("refused", "failed"):
            typer.echo(f"{extraction.status.capitalize()} {extraction.doc_id}: {extraction.reason}", err=True)
            status = SOME_REFUSED
    raise typer.Exit(status)


def diff(
    before: Annotated[Path, Existing],
    after: Annotated[Path, Existing],
    examples: Annotated[int, typer.Option(min=0, help="Differences to list for each field.")] = 3,
) -> None:
    """Show the gains and losses between two outputs of `ljp extract`."""
    from flows.extraction_diff import compare, describe

    typer.echo(describe(compare(before, after), examples))
