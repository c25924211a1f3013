"""Which plaintiffs may teach a model, how many each exclusion leaves, and how they are split by case."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ljp_engine.damages.arrays import Array, awards, claims, codes, count_cases, numbers
from ljp_engine.damages.entitlement import has_no_right
from warehouse.schema.records import InputError

MIN_CASES = 50
"""With fewer, the tails of an 80% range would each rest on under five cases."""
_NEWEST_SHARE = 0.8
FOLDS = 5
ORDER = [("case_id", "ascending"), ("doc_id", "ascending"), ("plaintiff_no", "ascending")]


class Step(NamedTuple):
    """How many were left by the condition that `kept` describes."""

    kept: str
    plaintiffs: int
    cases: int


@dataclass(frozen=True)
class Sample:
    rows: pa.Table
    steps: tuple[Step, ...]

    @classmethod
    def of(cls, factors: pa.Table, conditions: Mapping[str, Callable[[pa.Table], Array]] | None = None) -> "Sample":
        """The rows that may train, in their order: the paper's split depends on it."""
        sample = cls(factors, (Step("all rows", factors.num_rows, count_cases(factors)),))
        for label, passes in (conditions or _CONDITIONS).items():
            sample = sample.keep(label, passes(sample.rows))
        return sample

    def keep(self, label: str, mask: Array | pa.ChunkedArray) -> "Sample":
        rows = self.rows.filter(mask)
        return Sample(rows, (*self.steps, Step(label, rows.num_rows, count_cases(rows))))

    def with_claims(self) -> "Sample":
        """Sorted, so that a model does not depend on the order in which its rows were stored."""
        rows = self.rows.sort_by(ORDER)
        return Sample(rows, self.steps).keep("the claim is stated", rows["claimed_twd"].is_valid())

    def at_most(self, cases: int) -> "Sample":
        """Mostly the newest cases, which are most like those to be scored; enough others to learn the earlier years."""
        if count_cases(self.rows) <= cases:
            return self
        ranks, newest = case_ranks(self.rows), round(cases * _NEWEST_SHARE)
        years = np.zeros(ranks.max() + 1)
        np.maximum.at(years, ranks, np.nan_to_num(numbers(self.rows, "year"), nan=np.inf))
        by_year = np.argsort(-years, kind="stable")
        chosen = np.concatenate([by_year[:newest], np.sort(by_year[newest:])[: cases - newest]])
        label = f"the newest {newest:,} cases, and {cases - newest:,} others at random"
        return self.keep(label, np.isin(ranks, chosen))

    def refusal(self, cause: str) -> InputError:
        counts = "".join(
            f"\n  {step.kept}: {step.plaintiffs:,} plaintiffs in {step.cases:,} cases" for step in self.steps
        )
        return InputError(f"{cause} What each exclusion left:{counts}")

    def fingerprint(self) -> str:
        digest = hashlib.sha256()
        for column in self.rows.columns:
            digest.update(repr(column.to_pylist()).encode())
        return digest.hexdigest()


_CONDITIONS: dict[str, Callable[[pa.Table], Array]] = {
    "the court fixed a solatium": lambda rows: (
        np.asarray(pc.equal(rows["status"], "assessed").fill_null(False)) & (awards(rows) > 0)
    ),
    "has a right to one": lambda rows: ~has_no_right(rows),
    "not flagged for review": lambda rows: np.asarray(rows["review"].is_null()),
    "award not above the claim": lambda rows: ~(awards(rows) > claims(rows)),
}


def is_eligible(factors: pa.Table) -> Array:
    """Whether each row may train a model or serve as a comparable."""
    eligible: Array = np.logical_and.reduce([passes(factors) for passes in _CONDITIONS.values()])
    return eligible


def case_ranks(rows: pa.Table) -> Array:
    """For each row, its case's rank in a fixed pseudo-random order of the cases."""
    hashes = [hashlib.sha256(f"fold {case}".encode()).hexdigest() for case in rows["case_id"].unique().to_pylist()]
    ranks: Array = np.argsort(np.argsort(hashes))[codes(rows, "case_id")]
    return ranks


def case_folds(rows: pa.Table) -> Array:
    return case_ranks(rows) % FOLDS
