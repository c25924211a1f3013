"""The commands for the person with a case."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from flows.cli.estimate import estimate
from flows.cli.options import HomeOption, LangOption
from flows.cli.runs import conclude
from flows.errors import UsageError
from flows.tuning import keep_pandas_from_arrow

DocId = Annotated[str, typer.Argument(metavar="DOC_ID", help="A doc_id, a case_id or a citation.")]
Page = Annotated[Path, typer.Option(metavar="FILE", help="The HTML file to write.")]


def register(app: typer.Typer) -> None:
    for command in (estimate, explain, report, correct, export):
        app.command()(command)


def explain(doc_id: DocId, out: Page, lang: LangOption = None, home: HomeOption = None) -> None:
    """Write one page that explains the predictions for one case."""
    keep_pandas_from_arrow()
    from flows.desk.explain import explain

    _save(explain(doc_id, home, lang=lang), out)


def report(out: Page, lang: LangOption = None, home: HomeOption = None) -> None:
    """Write one page on what came in and how the predictions fare."""
    keep_pandas_from_arrow()
    from flows.desk.report import report

    _save(report(home, lang=lang), out)


def correct(
    doc_id: DocId,
    changes: Annotated[
        list[str],
        typer.Argument(metavar="FACTOR=VALUE...", help="As in victim_age=71 or 學歷=高中; `unknown` is not stated."),
    ],
    plaintiff: Annotated[int | None, typer.Option(metavar="N", min=1, help="The plaintiff_no it concerns.")] = None,
    loan: Annotated[int | None, typer.Option(metavar="N", min=1, help="The loan_no it concerns.")] = None,
    harm: Annotated[Literal["death", "injury"] | None, typer.Option(help="For one who claims for both.")] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Name factors alone, and return to what was read.")] = False,
    home: HomeOption = None,
) -> None:
    """Override an extracted factor or a predicted fact, and predict again."""
    from flows.desk.correct import correct

    if len(changes) == 2 and not undo and "=" not in "".join(changes):
        changes = ["=".join(changes)]
    pairs = [change.replace("＝", "=").partition("=") for change in changes]
    if any(bool(sign) == undo for _, sign, _ in pairs):
        raise UsageError("--undo takes factors without values." if undo else "Write each change as FACTOR=VALUE.")
    values = {} if undo else {factor.strip(): value for factor, _, value in pairs}
    conclude(
        correct(doc_id, values, home, plaintiff_no=plaintiff, harm=harm, undo=changes if undo else (), loan_no=loan)
    )


def export(
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new or empty folder.")] = Path("ljp-export"),
    anonymous: Annotated[bool, typer.Option("--anonymous", help="Drop ids, links, quotes and exact dates.")] = False,
    file_format: Annotated[Literal["parquet", "csv"], typer.Option("--format")] = "parquet",
    home: HomeOption = None,
) -> None:
    """Write each published table as one file."""
    from flows.desk.export import export

    typer.echo(
        f"Wrote {len(export(out, home, anonymous=anonymous, file_format=file_format))} tables to {out}.", err=True
    )


def _save(page: str, out: Path) -> None:
    from flows.desk.pages.rendering import save

    save(page, out)
    typer.echo(f"Wrote {out}.", err=True)
