"""An estimate as a table: a row for each plaintiff or claim, after the user's own columns."""

import re
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa

from flows.desk.estimate import Estimate
from flows.desk.estimate_solatium import Plaintiff, Totals
from flows.desk.lending import LendingCase
from flows.desk.wording import citation, stated
from flows.errors import UsageError
from flows.output import distinct, write_csv
from ljp_engine.damages import Total
from warehouse.files import whole_file
from warehouse.schema.mainland import OUTCOMES
from warehouse.schema.table import Row

_SUFFIXES = (".csv", ".parquet")
_COUNTS = ("plaintiffs", "parent_plaintiffs", "spouse_plaintiffs", "child_plaintiffs", "total_claimed_twd")
_WHOLE_NUMBER = re.compile(r"0|[1-9][0-9]{0,14}")


def as_rows(estimate: Estimate) -> tuple[list[str], list[list[object]]]:
    """The names and the rows. An earlier estimate's results give way; any other column of the same name is renamed."""
    pairs = [(each.columns, _results(each, estimate)) for each in estimate.plaintiffs]
    pairs += [({}, row) for case in estimate.lending for row in _claims(case)]
    ours = list({name: None for _, results in pairs for name in results})
    theirs = list({name: None for columns, _ in pairs for name in columns})
    if {"predicted_twd", "model_version"} <= set(theirs):
        theirs = [name for name in theirs if name not in ours]
    ours = [name for name in ours if not (name in _COUNTS and name in theirs)]
    renamed = distinct([*ours, *theirs])[len(ours) :]
    return [*renamed, *ours], [[*map(columns.get, theirs), *map(results.get, ours)] for columns, results in pairs]


def as_table(estimate: Estimate) -> pa.Table:
    names, rows = as_rows(estimate)
    return pa.table([_array(column) for column in zip(*rows, strict=True)], names=names)


def check_destination(out: Path) -> None:
    if out.suffix.lower() not in _SUFFIXES:
        raise UsageError(f"{out} must end in {' or '.join(_SUFFIXES)}. Excel opens the CSV.")


def write(estimate: Estimate, out: str | Path) -> None:
    """As CSV or Parquet, by the suffix of `out`."""
    out = Path(out)
    check_destination(out)
    out.parent.mkdir(parents=True, exist_ok=True)
    with whole_file(out) as draft:
        if out.suffix.lower() == ".parquet":
            import pyarrow.parquet as pq

            pq.write_table(as_table(estimate), draft)
        else:
            with draft.open("w", encoding="utf-8", newline="") as file:
                write_csv(file, *as_rows(estimate))


def _array(values: tuple[object, ...]) -> pa.Array:
    """A user's column stays as typed, but one of plain whole numbers is stored as numbers."""
    if not any(isinstance(value, str) for value in values):
        return pa.array(values)
    texts = [None if value in (None, "") else str(value) for value in values]
    are_numbers = any(texts) and all(text is None or _WHOLE_NUMBER.fullmatch(text) for text in texts)
    return pa.array(texts, pa.string()).cast(pa.int64() if are_numbers else pa.string())


def _results(plaintiff: Plaintiff, estimate: Estimate) -> Row:
    factors, prediction = plaintiff.factors, plaintiff.prediction
    assert estimate.total
    row = {name: factors[name] for name in _COUNTS if name in factors}
    row |= _sums("", Totals.of([plaintiff]))
    row |= {f"account_{name}": value for name, value in plaintiff.account._asdict().items()}
    row |= _sums("case_", estimate.cases[factors["case_id"]]) | _sums("total_", estimate.total)
    row["main_factors"] = "; ".join(f"{stated(name, factors)} ({part:+,})" for name, part in plaintiff.main_factors)
    row["comparables"] = "; ".join(f"{citation(each)} ({each['awarded_twd']:,})" for each in plaintiff.comparables)
    return row | {name: prediction[name] for name in ("basis", "out_of_range", "out_of_range_factors", "model_version")}


def _sums(prefix: str, totals: Totals) -> Row:
    left = ("left_to_pay", "left_to_pay_low", "left_to_pay_high")
    sums = zip((*Total._fields, *left), (*totals.solatium, *totals.left_to_pay), strict=True)
    return {f"{prefix}{name}_twd": amount for name, amount in sums}


def _claims(case: LendingCase) -> Iterator[Row]:
    for claim in case.claims:
        if prediction := claim.prediction:
            yield {
                "doc_id": case.row["doc_id"],
                "case_id": case.row["case_id"],
                **{name: claim.row[name] for name in ("claim_no", "kind", "text", "amount_cny")},
                **{
                    name: prediction[name]
                    for name in ("outcome", "balanced_outcome", *(f"p_{outcome}" for outcome in OUTCOMES))
                },
                "facts": "; ".join(fact["fact"] for fact in case.facts if fact["value"]),
                "uncertain_facts": "; ".join(fact["fact"] for fact in case.facts if fact["band"] == "uncertain"),
                **{name: prediction[name] for name in ("trained_on_input_kind", "trained_on_period", "model_version")},
            }
