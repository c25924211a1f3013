"""The `ljp` command. Modules here import nothing heavy until a command runs, so that it starts at once."""

import importlib
import io
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from flows.cli import extract, runs, status
from flows.errors import FAILED
from warehouse.schema.records import InputError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
train = typer.Typer(no_args_is_help=True, help="Train a model on the warehouse.")
evaluate = typer.Typer(no_args_is_help=True, help="Measure a model beside its baselines.")


@app.callback()
def _root(
    home: Annotated[Path | None, typer.Option(help="The home folder; else LJP_HOME, else ./ljp-home.")] = None,
) -> None:
    """Score court archives in batches: solatium in Taiwan, private-lending claims in mainland China."""
    if home:
        os.environ["LJP_HOME"] = str(home)


for commands in (runs, status, extract):
    commands.register(app)
app.add_typer(train, name="train")
app.add_typer(evaluate, name="evaluate")
for name in ("sql", "desk", "serve", "damages", "msjudge", "models"):  # TEMPORARY
    try:
        module = importlib.import_module(f"flows.cli.{name}")
    except ModuleNotFoundError:
        continue
    if name == "models":
        app.add_typer(module.app, name="models")
    else:
        module.register(*((train, evaluate) if name in ("damages", "msjudge") else (app,)))


def main() -> None:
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
