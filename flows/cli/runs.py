"""The commands that write to the warehouse."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from flows.cli.options import HomeOption

if TYPE_CHECKING:
    from flows.run.summary import Summary

Workers = Annotated[int | None, typer.Option(min=1, help="Worker processes; by default one for each core.")]
Cluster = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Compute on this Dask scheduler instead.")]


def register(app: typer.Typer) -> None:
    for command in (nightly, backfill, withdraw, retry, retrain):
        app.command()(command)


def nightly(home: HomeOption = None, workers: Workers = None, cluster: Cluster = None) -> None:
    """Pull the inbox and the configured sources; extract, score and publish."""
    from flows import engine

    conclude(engine.nightly(home, workers=workers, cluster=cluster))


def backfill(
    paths: Annotated[list[Path] | None, typer.Argument(metavar="PATH...", help="Files, folders and archives.")] = None,
    first: Annotated[str | None, typer.Option("--from", metavar="YYYY-MM", help="The first month to load.")] = None,
    last: Annotated[str | None, typer.Option("--to", metavar="YYYY-MM", help="The last month to load.")] = None,
    home: HomeOption = None,
    workers: Workers = None,
    cluster: Cluster = None,
) -> None:
    """Load historical archives; extract, score and publish.

    Without paths, download the months --from to --to from the court, as far as they are missing or re-issued.
    """
    from flows import engine

    conclude(engine.backfill(paths or (), home, first_month=first, last_month=last, workers=workers, cluster=cluster))


def withdraw(
    doc_ids: Annotated[list[str], typer.Argument(metavar="DOC_ID...", help="Ids, citations or files' names.")],
    home: HomeOption = None,
) -> None:
    """Erase documents for good, with all that was made from them."""
    from flows import engine

    conclude(engine.withdraw(doc_ids, home))


def retry(home: HomeOption = None) -> None:
    """Take up again the documents that were set aside as failed."""
    from flows import engine

    conclude(engine.retry(home))


def retrain(home: HomeOption = None) -> None:
    """Train each model that has enough new cases, and put it into use if it wins its trial."""
    from flows import engine

    conclude(engine.retrain(home, lambda line: typer.echo(line, err=True)))


def conclude(summary: Summary) -> None:
    typer.echo(str(summary), err=True)
    raise typer.Exit(summary.exit_status)
