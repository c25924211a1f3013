"""`ljp status`."""

import json

import typer

from flows.cli.options import HomeOption, JsonOption


def register(app: typer.Typer) -> None:
    app.command()(status)


def status(home: HomeOption = None, as_json: JsonOption = False) -> None:
    """Show freshness, counts from read to scored, failures and the models in use."""
    from flows.status import describe, status

    found = status(home)
    typer.echo(json.dumps(found, ensure_ascii=False, default=str) if as_json else describe(found))
