"""`ljp train` and `ljp evaluate` for the solatium models, `damages` and `injury`."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from flows.cli.options import HomeOption, JsonOption
from flows.errors import UsageError
from flows.home import Home


class Method(StrEnum):
    blend = "blend"
    paper_forest = "paper-forest"


Where = Annotated[
    list[str] | None,
    typer.Option(metavar="SQL", help="Keep the rows that meet this condition. Repeat it for a count after each."),
]
TableFile = Annotated[
    Path | None,
    typer.Option("--table", metavar="FILE", help="Use this CSV or Excel table of factors, not the warehouse."),
]
MethodOption = Annotated[Method, typer.Option(help="Our blend, or the paper's random forest.")]


def register(train: typer.Typer, evaluate: typer.Typer) -> None:
    train.command("damages")(_train_damages)
    train.command("injury")(_train_injury)
    evaluate.command("damages")(_evaluate_damages)
    evaluate.command("injury")(_evaluate_injury)


def _train_damages(
    where: Where = None,
    table: TableFile = None,
    method: MethodOption = Method.blend,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    """Train the model of solatium for a death."""
    _train("damages", where, table, method, home, as_json)


def _train_injury(
    where: Where = None, table: TableFile = None, home: HomeOption = None, as_json: JsonOption = False
) -> None:
    """Train the model of solatium for an injury."""
    _train("injury", where, table, Method.blend, home, as_json)


def _train(
    name: str, where: list[str] | None, table: Path | None, method: Method, home: Path | None, as_json: bool
) -> None:
    from flows.cli.damages_tables import print_evaluation
    from flows.damages import train

    trained = train(Home.at(home), name, where=where or (), table=table, method=method.value)
    version = trained.model.version
    if as_json:
        _print_json({"in_use": trained.in_use, "trial": vars(trained.trial), **trained.model.card})
        return
    print_evaluation(trained.model.card["evaluation"])
    if trained.trial.against == version:
        print(f"The data and the method are unchanged, so {version} stays in use.")
    elif trained.in_use:
        print(f"{version} is now in use: {trained.trial}. The next run scores with it.")
    else:
        print(f"{version} is stored but not in use: {trained.trial}.\nTo use it: ljp models use {name} {version}")


def _evaluate_damages(
    where: Where = None,
    table: TableFile = None,
    method: MethodOption = Method.blend,
    paper: Annotated[bool, typer.Option("--paper", help="Repeat the paper's experiment. Takes minutes.")] = False,
    exhaustive: Annotated[
        bool, typer.Option("--exhaustive", help="With --paper: all 9,216 forests, on all rows. Takes hours.")
    ] = False,
    workers: Annotated[int | None, typer.Option(min=1, help="With --paper: processes; default all cores.")] = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    """Measure the model of solatium for a death, by case and by time; or repeat the paper's experiment."""
    if not paper:
        if exhaustive or workers:
            raise UsageError("--exhaustive and --workers go with --paper.")
        _evaluate("damages", where, table, method, home, as_json)
        return
    from flows.cli.damages_tables import print_paper
    from flows.damages import reproduce_paper

    report = reproduce_paper(
        Home.at(home), where=where or (), table=table, exhaustive=exhaustive, workers=workers or -1
    )
    (_print_json if as_json else print_paper)(report)


def _evaluate_injury(
    where: Where = None,
    table: TableFile = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    """Measure the model of solatium for an injury, by case and by time."""
    _evaluate("injury", where, table, Method.blend, home, as_json)


def _evaluate(
    name: str, where: list[str] | None, table: Path | None, method: Method, home: Path | None, as_json: bool
) -> None:
    from flows.cli.damages_tables import print_evaluation
    from flows.damages import evaluate

    report = evaluate(Home.at(home), name, where=where or (), table=table, method=method.value)
    (_print_json if as_json else print_evaluation)(report)


def _print_json(report: dict[str, Any]) -> None:
    print(json.dumps(report, ensure_ascii=False))
