"""The `ljp` command. Modules here import nothing heavy until a command runs, so that it starts at once."""

import io
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from flows.cli import damages, desk, extract, models, msjudge, runs, serve, similar, sql, status
from flows.errors import FAILED
from flows.tuning import tune_process
from warehouse.schema.records import InputError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
train = typer.Typer(no_args_is_help=True, help="Train a model on the warehouse.")
evaluate = typer.Typer(no_args_is_help=True, help="Measure a model beside its baselines.")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"ljp {version('ljp-engine')}")
        raise typer.Exit


@app.callback()
def _root(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the release.")
    ] = False,
    home: Annotated[Path | None, typer.Option(help="The home folder; else LJP_HOME, else ./ljp-home.")] = None,
) -> None:
    """Score court archives in batches: road-accident damages in Taiwan, private-lending claims in mainland China."""
    if home:
        os.environ["LJP_HOME"] = str(home)


for commands in (runs, serve, sql, status, extract, desk, similar):
    commands.register(app)
for model_commands in (damages, msjudge):
    model_commands.register(train, evaluate)
for name, group in (("train", train), ("evaluate", evaluate), ("models", models.app)):
    app.add_typer(group, name=name)


def main() -> None:
    tune_process()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # whatever cron's locale says
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app(prog_name="ljp")
    except Exception as error:
        # DuckDB's errors include a full disk and a damaged warehouse.
        if not isinstance(error, InputError | OSError) and "duckdb" not in type(error).__module__:
            raise
        print(f"ljp: {error}", file=sys.stderr)
        sys.exit(getattr(error, "exit_status", FAILED))
