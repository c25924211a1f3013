"""The command that keeps the schedule."""

import signal
from contextlib import suppress
from typing import Annotated

import typer

from flows.cli.options import HomeOption
from flows.cli.runs import Cluster, Workers


def register(app: typer.Typer) -> None:
    app.command()(serve)


def serve(
    home: HomeOption = None,
    cron: Annotated[str | None, typer.Option(help="When to run; by default '0 1 * * *'.")] = None,
    timezone: Annotated[str | None, typer.Option(help="The time zone of --cron; by default Asia/Taipei.")] = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="Of its own Prefect server; by default 4200, if that is free.")
    ] = None,
    workers: Workers = None,
    cluster: Cluster = None,
) -> None:
    """Keep the schedule: run the nightly flow and the weekly retraining as Prefect deployments."""
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        from flows.serve import serve

        serve(home, cron=cron, timezone=timezone, port=port, workers=workers, cluster=cluster, ready=typer.echo)
