"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from extractors.language import Choice

HomeOption = Annotated[
    Path | None,
    typer.Option("--home", help="The home folder; else LJP_HOME, else ./ljp-home.", show_default=False),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
LangOption = Annotated[
    Choice | None,
    typer.Option("--lang", help="English or Chinese; else the setting `lang`.", show_default=False),
]
FormatOption = Annotated[
    Literal["table", "csv", "json"],
    typer.Option("--format", case_sensitive=False, help="csv opens in Excel; json is JSON Lines."),
]
