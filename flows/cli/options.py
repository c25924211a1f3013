"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

HomeOption = Annotated[
    Path | None,
    typer.Option("--home", help="The home folder; else LJP_HOME, else ./ljp-home.", show_default=False),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
LangOption = Annotated[
    Literal["en", "zh"] | None,
    typer.Option("--lang", help="English or Chinese; else the setting `lang`, else as the input.", show_default=False),
]
