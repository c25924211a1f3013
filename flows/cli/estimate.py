"""`ljp estimate`."""

import gc
import sys
from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from flows.cli.options import FormatOption, HomeOption, LangOption
from flows.cli.telling import errors_in, tell
from flows.desk.lookup.setting import setting
from flows.desk.words.messages import NOT_ESTIMATED, TEMPLATE_WRITTEN, WROTE
from flows.errors import SOME_REFUSED, UsageError
from flows.tuning import keep_pandas_from_arrow

_PROBLEMS_SHOWN = 1000
_ALLOCATIONS_BETWEEN_COLLECTIONS = 200_000
"""A large sheet's rows all stay alive, so that looking for garbage among them is wasted."""


def estimate(
    files: Annotated[
        list[Path] | None, typer.Argument(metavar="FILE...", help="Sheets of plaintiffs, complaints or hearings.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write it all, as .xlsx, .html, .csv or .parquet.")
    ] = None,
    on: Annotated[
        str | None, typer.Option(metavar="DATE", help="Interest runs to this day, and an undated draft is filed on it.")
    ] = None,
    lang: LangOption = None,
    headers: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your sheet's headers and ours, as .toml or two columns.")
    ] = None,
    sheet: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="The worksheet to read, by name or number; repeatable.")
    ] = None,
    fault: Annotated[
        str | None, typer.Option(metavar="SHARE", help="The victim's fault, such as 30%, where FILE states none.")
    ] = None,
    output: FormatOption = "table",
    template: Annotated[bool, typer.Option("--template", help="Write a blank sheet to FILE, or print it.")] = False,
    injury: Annotated[bool, typer.Option("--injury", help="With --template: for injuries, not deaths.")] = False,
    chinese: Annotated[bool, typer.Option("--chinese", help="With --template: Chinese headers.")] = False,
    home: HomeOption = None,
) -> None:
    """Score open cases now, without storing them."""
    if template:
        _write_template([*(files or ()), *filter(None, [out])], injury=injury, chinese=chinese or lang == "zh")
        return
    if injury or chinese:
        raise UsageError("--injury and --chinese go with --template.")
    if not files:
        raise UsageError("Name a sheet, a complaint or a hearing. `ljp estimate --template FILE` writes a blank sheet.")
    read = [*files, *filter(None, [headers])]
    if missing := [str(file) for file in read if not file.exists()]:
        raise UsageError(f"No such file: {', '.join(missing)}")
    if out and out.exists() and any(out.samefile(file) for file in read):
        raise UsageError(f"--out would overwrite {out}, which is being read. Choose another name.")

    keep_pandas_from_arrow()
    from flows.desk import estimate_table
    from flows.desk.cases.worksheets import read_headers
    from flows.desk.estimate import estimate
    from flows.desk.estimate_text import describe
    from flows.output import WRITERS

    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    if out:
        estimate_table.check_destination(out)
    lang = lang or setting(home, "lang")
    with errors_in(lang):
        result = estimate(
            files,
            home,
            fault_percent=_share(fault) if fault else None,
            on=_day(on) if on else None,
            lang=lang,
            headers=read_headers(headers) if headers else None,
            worksheets=sheet or (),
        )
    if out:
        estimate_table.write(result, out)
    if output == "table":
        typer.echo(describe(result))
    else:
        WRITERS[output](sys.stdout, *estimate_table.as_rows(result))
    mainland = not result.plaintiffs
    tell(result.notes, lang, mainland=mainland)
    problems = [NOT_ESTIMATED.message(problem=each) for each in result.problems]
    tell(problems, lang, mainland=mainland, most=_PROBLEMS_SHOWN)
    tell([WROTE.message(path=out)] if out else [], lang, mainland=mainland)
    raise typer.Exit(SOME_REFUSED if result.problems else 0)


def _write_template(paths: list[Path], *, injury: bool, chinese: bool) -> None:
    from extractors.sheets.template import template
    from flows.output import write_csv

    header = template(injury=injury, chinese=chinese)
    if not paths:
        write_csv(sys.stdout, header, ())
        return
    path, *others = paths
    if others or path.suffix.lower() != ".csv":
        raise UsageError("--template writes one .csv file. Excel opens it, and may save it as .xlsx.")
    if path.exists():
        raise UsageError(f"{path} exists already, and is left as it is.")
    with path.open("x", encoding="utf-8", newline="") as file:
        write_csv(file, header, ())
    tell([TEMPLATE_WRITTEN.message(path=path)], "zh" if chinese else "en")


def _share(typed: str) -> float | None:
    from extractors.sheets.columns import COLUMNS
    from extractors.sheets.values import read_value
    from warehouse.schema.records import InputError

    try:
        share = read_value(COLUMNS["victim_fault_percent"], typed)
    except InputError as error:
        raise UsageError(f"--fault {typed!r} {error}") from None
    return share if isinstance(share, float) else None


def _day(typed: str) -> date:
    from warehouse.sources.dates import parse_date

    if not (day := parse_date(typed)):
        raise UsageError(f"--on {typed!r} is no date, or could be read two ways: type it as 2027-03-01.")
    return day
