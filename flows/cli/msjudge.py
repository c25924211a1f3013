"""`ljp train msjudge` and `ljp evaluate msjudge`."""

import json
import sys
from enum import StrEnum
from typing import Annotated, Any

import typer

from flows.cli.options import HomeOption, JsonOption
from flows.output import Figure, write_table
from ljp_engine.msjudge.config import MAX_HOPS


class Preset(StrEnum):
    auto = "auto"
    paper = "paper"
    wide = "wide"
    small = "small"


class Part(StrEnum):
    roles = "roles"
    utterance_memory = "utterance-memory"
    fact_memory = "fact-memory"
    self_attention = "self-attention"
    fact_task = "fact-task"
    claim_features = "claim-features"
    linear = "linear"


class Device(StrEnum):
    auto = "auto"
    cpu = "cpu"
    cuda = "cuda"


_CLAIM_SCORES = ("micro_f1", "macro_f1", "f1_reject", "f1_partial", "f1_support")
_FACT_SCORES = tuple((by, f1) for by in ("msjudge", "tf_idf") for f1 in ("micro_f1", "macro_f1"))

DeviceOption = Annotated[Device, typer.Option(help="auto is CUDA where there is one.")]


def register(train: typer.Typer, evaluate: typer.Typer) -> None:
    train.command("msjudge")(train_msjudge)
    evaluate.command("msjudge")(evaluate_msjudge)


def train_msjudge(
    home: HomeOption = None,
    preset: Annotated[
        Preset, typer.Option(help="auto is paper for the authors' release, small under 10,000 cases, else wide.")
    ] = Preset.auto,
    without: Annotated[list[Part] | None, typer.Option(help="Leave a part out; may be repeated.")] = None,
    hops: Annotated[int | None, typer.Option(min=1, max=MAX_HOPS, help="Rounds of interaction; else 3.")] = None,
    fact_summary: Annotated[
        bool, typer.Option("--fact-summary", help="Read the court's findings in place of the debate: an upper bound.")
    ] = False,
    epochs: Annotated[int | None, typer.Option(min=1, help="The most epochs.")] = None,
    patience: Annotated[int | None, typer.Option(min=1, help="Stop after so many epochs without a gain.")] = None,
    balance: Annotated[float | None, typer.Option(min=0, max=1, help="Class balancing: 0 is none, 1 is full.")] = None,
    seed: Annotated[
        int | None, typer.Option(min=0, max=2**32 - 1, help="For weights and order, not the split.")
    ] = None,
    device: DeviceOption = Device.cpu,
    as_json: JsonOption = False,
) -> None:
    """Train the model of claims' outcomes on the decided mainland cases. Run it again to resume."""
    from flows import msjudge

    given = {"hops": hops, "epochs": epochs, "patience": patience, "balance": balance, "seed": seed}
    settings = {
        **{name: value for name, value in given.items() if value is not None},
        **{part.name: False for part in without or ()},
        "fact_summary": fact_summary,
    }
    result = msjudge.train(home, preset.value, settings, device.value, lambda line: typer.echo(line, err=True))
    evaluation, version = result.model.card["evaluation"], result.model.version
    if as_json:
        report = {"model_version": version, "in_use": result.promoted, "reason": result.reason, **evaluation}
        typer.echo(json.dumps(report))
        return
    _show(evaluation)
    if result.promoted:
        typer.echo(f"{version} is now in use: {result.reason}. The next run scores every case with it.")
    else:
        typer.echo(f"{version} is stored but not in use: {result.reason}. To use it: ljp models use msjudge {version}")


def evaluate_msjudge(
    home: HomeOption = None,
    version: Annotated[str | None, typer.Option(help="A stored model; else the one in use.")] = None,
    device: DeviceOption = Device.cpu,
    as_json: JsonOption = False,
) -> None:
    """Micro and macro F1 for claims and facts beside the baselines', and how past forecasts turned out."""
    from flows import msjudge

    report = msjudge.evaluate(home, version, device.value)
    if as_json:
        typer.echo(json.dumps(report))
        return
    typer.echo(f"{report['model_version']}, measured on {report['measured_on']}\n")
    _show(report)
    history = report["history"]
    typer.echo(f"Forecasts for open cases: {history['claims']:,} claims, {history['decided']:,} of them since decided")
    if history["decided"]:
        _outcomes(history["scores"])


def _show(evaluation: dict[str, Any]) -> None:
    kinds = ", ".join(f"{count:,} with {kind}" for kind, count in evaluation["input_kinds"].items())
    typer.echo(f"{evaluation['labelled_claims']:,} claims of {evaluation['cases']:,} cases ({kinds})")
    _outcomes(evaluation["claims"])
    (low, high), own = evaluation["macro_f1_interval"], evaluation["claims"]["msjudge"]
    typer.echo(f"Macro F1, 90% interval: {low:.3f} to {high:.3f}. Calibration error: {own['calibration_error']:.3f}.")
    typer.echo(f"TF-IDF: {evaluation['tf_idf'] or 'too few cases to train it'}.\n")
    if evaluation["facts"]:
        rows = [
            (fact, found["labelled"], found["true"], *(_figure(found.get(by, {}).get(f1)) for by, f1 in _FACT_SCORES))
            for fact, found in evaluation["facts"].items()
        ]
        write_table(sys.stdout, ("fact", "cases", "true", "micro F1", "macro F1", "TF-IDF micro", "TF-IDF macro"), rows)
        typer.echo()


def _outcomes(by_method: dict[str, dict[str, float]]) -> None:
    rows = [(method, *(_figure(scores[name]) for name in _CLAIM_SCORES)) for method, scores in by_method.items()]
    write_table(sys.stdout, ("claims", "micro F1", "macro F1", "F1 reject", "F1 partial", "F1 support"), rows)


def _figure(score: float | None) -> Figure:
    return Figure("" if score is None else f"{score:.3f}")
