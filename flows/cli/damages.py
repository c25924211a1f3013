"""`ljp train` and `ljp evaluate` for the Taiwanese models: `damages`, `injury` and `order`."""

import json
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from flows.cli.options import HomeOption, JsonOption
from flows.errors import UsageError
from warehouse.schema.suits.order import ORDER
from warehouse.schema.suits.solatium import DEATH, INJURY

if TYPE_CHECKING:
    from flows.training import Trained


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
    """Each command is named after its model. Only the death model has a paper to repeat."""
    for suit, harm, evaluation in ((DEATH, "a death", _evaluate_or_reproduce), (INJURY, "an injury", _evaluate)):
        train.command(suit.model, help=f"Train the model of solatium for {harm}.")(_train)
        evaluate.command(suit.model, help=f"Measure the model of solatium for {harm}, by case and by time.")(evaluation)
    train.command(ORDER.model, help="Train the model of the sum that a court orders.")(_train_order)
    evaluate.command(ORDER.model, help="Measure the model of the sum ordered, by case and by time.")(_evaluate_order)


def _train(
    context: typer.Context,
    where: Where = None,
    table: TableFile = None,
    method: MethodOption = Method.blend,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    from flows.cli.damages_tables import print_evaluation
    from flows.damages import train

    trained = train(home, str(context.info_name), where=where or (), table=table, method=method.value)
    _announce(trained, print_evaluation, as_json)


def _train_order(home: HomeOption = None, as_json: JsonOption = False) -> None:
    from flows import suits, training
    from flows.cli.damages_tables import print_order_evaluation

    _announce(training.train(home, suits.of_model(ORDER.model)), print_order_evaluation, as_json)


def _evaluate_order(home: HomeOption = None, as_json: JsonOption = False) -> None:
    from flows.cli.damages_tables import print_order_evaluation
    from flows.order import evaluate

    (_print_json if as_json else print_order_evaluation)(evaluate(home))


def _announce(trained: "Trained", print_evaluation: Callable[[dict[str, Any]], None], as_json: bool) -> None:
    name, version = trained.model.name, trained.model.version
    assert trained.trial  # these models have starters
    if as_json:
        _print_json(
            {
                "in_use": trained.in_use,
                "trial": vars(trained.trial) | {"doubt": trained.trial.doubt, "reason": str(trained.trial)},
                **trained.model.card,
            }
        )
        return
    print_evaluation(trained.model.card["evaluation"])
    if trained.trial.against == version:
        print(f"The data and the method are unchanged, so {version} stays in use.")
    elif trained.in_use:
        print(f"{version} is now in use: {trained.trial}. The next run scores with it.")
    else:
        print(f"{version} is stored but not in use: {trained.trial}.\nTo use it: ljp models use {name} {version}")


def _evaluate_or_reproduce(
    context: typer.Context,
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
    if not paper:
        if exhaustive or workers:
            raise UsageError("--exhaustive and --workers go with --paper.")
        _evaluate(context, where, table, method, home, as_json)
        return
    from flows.cli.damages_tables import print_paper
    from flows.damages import reproduce_paper

    report = reproduce_paper(home, where=where or (), table=table, exhaustive=exhaustive, workers=workers or -1)
    (_print_json if as_json else print_paper)(report)


def _evaluate(
    context: typer.Context,
    where: Where = None,
    table: TableFile = None,
    method: MethodOption = Method.blend,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    from flows.cli.damages_tables import print_evaluation
    from flows.damages import evaluate

    report = evaluate(home, str(context.info_name), where=where or (), table=table, method=method.value)
    (_print_json if as_json else print_evaluation)(report)


def _print_json(report: dict[str, Any]) -> None:
    print(json.dumps(report, ensure_ascii=False))
