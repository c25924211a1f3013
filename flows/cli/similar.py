"""`ljp similar`."""

import os
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from flows.cli.options import HomeOption, LangOption
from flows.cli.sql import FormatOption
from flows.errors import SOME_REFUSED
from flows.tuning import keep_pandas_from_arrow


def register(app: typer.Typer) -> None:
    app.command()(similar)


def similar(
    case: Annotated[str, typer.Argument(metavar="FILE|DOC_ID", help="A complaint or sheet, an id, or a citation.")],
    top: Annotated[int, typer.Option(metavar="N", min=1, help="How many for each plaintiff or lending case.")] = 10,
    where: Annotated[
        str | None,
        typer.Option(metavar="SQL", help="A condition, such as \"year >= 2022 AND court_name LIKE '%臺中%'\"."),
    ] = None,
    words: Annotated[
        list[str] | None,
        typer.Option("--words", "--word", metavar="WORDS", help="The judgment holds them all. Part them by spaces."),
    ] = None,
    output: FormatOption = "table",
    lang: LangOption = None,
    home: HomeOption = None,
) -> None:
    """List the nearest decided cases, with citations, awards and their fate on appeal."""
    keep_pandas_from_arrow()
    from flows.desk.outputs.similar import lines, rows
    from flows.desk.similar import similar
    from flows.output import WRITERS, for_terminal

    result = similar(case, home, top=top, where=where, words=" ".join(words or ()))
    choice = lang or _language_set(home) or "zh"
    if output == "table":
        typer.echo("\n".join(map(for_terminal, lines(result, choice))))
    else:
        flat = rows(result, choice)
        names = list(dict.fromkeys(name for row in flat for name in row)) or ["doc_id", "citation"]
        WRITERS[output](sys.stdout, names, ([row.get(name) for name in names] for row in flat))
        if not flat:
            typer.echo("No decided case fits.", err=True)
    for problem in result.problems:
        typer.echo(for_terminal(f"Not compared: {problem}"), err=True)
    raise typer.Exit(SOME_REFUSED if result.problems else 0)


def _language_set(home: Path | None) -> Literal["en", "zh"] | None:
    from flows.home import Home

    if not (Home.at(home).settings.exists() or "LJP_LANG" in os.environ):
        return None  # importing the settings takes a tenth of the command's time
    from flows.settings import load_settings

    return load_settings(Home.at(home)).lang
