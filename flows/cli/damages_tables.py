"""The Taiwanese models' evaluations, and the paper's comparison tables, laid out for a terminal."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table

Report = dict[str, Any]

_LABELS = {
    "model": "model",
    "model_no_claim": "model, no claim",
    "diagnosis_and_claim": "diagnosis and claim",
    "diagnosis_alone": "diagnosis alone",
    "fault_given": "told the fault",
    "sheet": "heads, diagnosis, insurance",
    "median": "median",
    "claim_only": "claim only",
    "paper_forest": "paper's forest",
}
_STAGES = {
    "untuned": "test, untuned",
    "test": "test, tuned",
    "training": "training, tuned",
    "by_case": "by case, tuned",
}
_PIPE_WIDTH = 120


def print_evaluation(report: Report) -> None:
    _print_splits(report, f"{report['method']}, by", _print_split, "claim only")


def print_order_evaluation(report: Report) -> None:
    _print_splits(report, "By", _print_order_split, "share of the prayer")


def _print_splits(report: Report, by: str, print_split: Callable[[str, Report], None], baseline: str) -> None:
    _print_sample(report["sample"])
    by_time, in_use = report["by_time"], report.get("in_use")
    tested = f", tested from {by_time['from_year']} on" if "from_year" in by_time else ""
    splits = {f"{by} case": report["by_case"], f"{by} time{tested}": by_time}
    if in_use:
        splits[f"In use: {in_use['version']}, on cases new to it"] = in_use
    for title, split in splits.items():
        if "unavailable" in split:
            print(f"{title}: not measured; {split['unavailable']}.\n")
        else:
            print_split(f"{title}: {split['plaintiffs']:,} plaintiffs in {split['cases']:,} cases", split)
            _print_eras(split.get("eras"), baseline)
    print("In brackets: 95% intervals from a bootstrap over cases.\n")


def _print_order_split(title: str, split: Report) -> None:
    forms = {"mae_twd": ",.0f", "mae_reduction": ".0%", "coverage": ".0%", "sum_ratio": ".2f"}
    labels = _LABELS | {"share_of_prayer": f"{split['best_share']:.0%} of the prayer"}
    _print_table(
        title,
        ("", "MAE, TWD", "lower by", "80% range covers", "means ÷ ordered"),
        (
            (labels[name], *(_figure(scores[key], form) if key in scores else "" for key, form in forms.items()))
            for name, scores in split["models"].items()
        ),
        labels=1,
    )


def print_paper(report: Report) -> None:
    _print_sample(report["sample"])
    learners = [(name, ours, report["published"][name]) for name, ours in report["ours"].items()]
    print(f"Split {report['split']}.")
    print(f"{report['training_plaintiffs']} plaintiffs train and {report['test_plaintiffs']} test.\n")
    _print_table(
        "Feature selection, scored on the test set (Tables 6-8)",
        ("learner", "factors", "R²", "paper", "count", "paper"),
        (
            (name, how, f"{found['r2']:.4f}", f"{theirs['r2']:.4f}", str(found["count"]), str(theirs["count"]))
            for name, ours, paper in learners
            for how, found in ours["selection"].items()
            for theirs in [paper["selection"][how]]
        ),
    )
    for name, ours, paper in learners:
        print(f"{name}: factors by {ours['chosen']} (Table 9); best of {ours['settings_tried']:,} settings (Table 11)")
        for source, found in (("ours: ", ours), ("paper:", paper)):
            print(f"  {source} {', '.join(found['factors'])}")
            print(f"         {', '.join(f'{key}={value}' for key, value in found['settings'].items())}")
    print()
    _print_table(
        f"Errors in units of {report['unit_twd']:,} TWD (Tables 10 and 12-15)",
        ("learner", "on", "MSE", "paper", "RMSE", "paper", "R²", "paper"),
        (
            (name, label, *_beside(ours[stage], paper.get(stage, {})))
            for name, ours, paper in learners
            for stage, label in _STAGES.items()
            if ours[stage]
        ),
    )
    ranking = sorted(report["ours"], key=lambda name: report["ours"][name]["test"]["mse"])
    print(f"Best first: {', '.join(ranking)}. In the paper: RF, CART, KNN.\n")
    _print_table(
        "Permutation importance on the test set, 100 repeats (Table 16)",
        ("learner", "factor", "fall in R²", "±", "paper"),
        (
            (name, factor, *(_number(each.get(factor), ".4f") for each in columns))
            for name, ours, paper in learners
            for columns in [(ours["importance"], ours["importance_std"], paper["importance"])]
            for factor in ours["importance"] | paper["importance"]
        ),
    )


def _print_sample(steps: list[Report]) -> None:
    rows = ((step["kept"], f"{step['plaintiffs']:,}", f"{step['cases']:,}") for step in steps)
    _print_table("The sample after each exclusion", ("kept", "plaintiffs", "cases"), rows, labels=1)


def _print_split(title: str, split: Report) -> None:
    models, reductions = split["models"], split["mae_reduction"]
    _print_table(
        title,
        ("", "MAE, TWD", "RMSE, TWD", "R²", "model's MAE is lower by"),
        (
            (
                _LABELS[name],
                _figure(scores["mae_twd"], ",.0f"),
                _number(scores["rmse_twd"]["value"], ",.0f"),
                _figure(scores["r2"], ".2f"),
                _figure(reductions[name], ".1%") if name in reductions else "",
            )
            for name, scores in models.items()
        ),
        labels=1,
    )
    coverages = [key for key in models["model"] if key.startswith("coverage")]
    _print_table(
        "Its 80% ranges",
        ("", *(key.replace("_", ", ") for key in coverages), "median width, TWD", "sum ÷ awarded"),
        (
            (
                _LABELS[name],
                *(_figure(scores[key], ".0%") for key in coverages),
                f"{scores['median_width_twd']:,}",
                _number(scores["sum_ratio"]["value"], ".2f"),
            )
            for name, scores in models.items()
            if "coverage" in scores
        ),
        labels=1,
    )


def _print_eras(eras: Report | None, baseline: str) -> None:
    forms = {"plaintiffs": ",", "mae_twd": ",", "baseline_mae_twd": ",", "sum_ratio": ".2f", "coverage": ".0%"}
    if eras and len(eras) > 1:
        _print_table(
            "The same, by era",
            ("years", "plaintiffs", "MAE, TWD", baseline, "sum ÷ actual", "covered"),
            ((years, *(_number(era[key], form) for key, form in forms.items())) for years, era in eras.items()),
            labels=1,
        )


def _beside(ours: Report, paper: Report) -> list[str]:
    shown = (("mse", ".1f"), ("rmse", ".2f"), ("r2", ".4f"))
    return [_number(errors.get(key), form) for key, form in shown for errors in (ours, paper)]


def _figure(figure: Report, form: str) -> str:
    if figure["value"] is None:
        return "-"
    return f"{figure['value']:{form}} [{figure['low']:{form}}, {figure['high']:{form}}]"


def _number(value: float | None, form: str) -> str:
    return "-" if value is None else format(value, form)


def _print_table(title: str, headings: Sequence[str], rows: Iterable[Sequence[str]], labels: int = 2) -> None:
    """The first `labels` columns are text, and the rest figures."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False)
    for column, heading in enumerate(headings):
        table.add_column(heading, justify="left" if column < labels else "right", overflow="fold")
    for row in rows:
        table.add_row(*row)
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = _PIPE_WIDTH
    print(title)
    console.print(table)
    print()
