"""`ljp similar`."""

import sys
from typing import Annotated

import typer

from flows.cli.options import FormatOption, HomeOption, LangOption
from flows.cli.telling import errors_in, tell
from flows.desk.lookup.setting import setting
from flows.desk.words.messages import NONE_FITS, NOT_COMPARED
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

    lang = lang or setting(home, "lang")
    with errors_in(lang):
        result = similar(case, home, top=top, where=where, words=" ".join(words or ()))
    choice, mainland = lang or "zh", not any("plaintiff_no" in each.asked for each in result.matches)
    if output == "table":
        typer.echo("\n".join(map(for_terminal, lines(result, choice))))
    else:
        flat = rows(result, choice)
        names = list(dict.fromkeys(name for row in flat for name in row)) or ["doc_id", "citation"]
        WRITERS[output](sys.stdout, names, ([row.get(name) for name in names] for row in flat))
        tell([] if flat else [NONE_FITS.message()], lang, mainland=mainland)
    tell([NOT_COMPARED.message(problem=each) for each in result.problems], lang, mainland=mainland)
    raise typer.Exit(SOME_REFUSED if result.problems else 0)
