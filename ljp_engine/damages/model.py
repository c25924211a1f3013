"""A stored solatium model, and all that it answers about a table of factors."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pyarrow as pa

from ljp_engine.damages import Total, storage
from ljp_engine.damages.arrays import Array, capped, claims
from ljp_engine.damages.contributions import whole_parts
from ljp_engine.damages.encoding import factors_of
from ljp_engine.damages.entitlement import NO_RIGHT, has_no_right
from ljp_engine.damages.factor_sets import FACTOR_SETS
from ljp_engine.damages.publishing import importance_table, versioned
from ljp_engine.damages.ranges import Ranges, stratum_coordinates, stretch
from ljp_engine.damages.regressor import Regressor
from ljp_engine.damages.scope import Scope, says_too_little
from ljp_engine.damages.totals import AwardDistribution, total_of
from ljp_engine.precedents.plaintiffs import Decided
from ljp_engine.protocols import Tables
from ljp_engine.registry import ModelInfo, read_model
from warehouse.schema.records import InputError
from warehouse.schema.suits.solatium import BASELINE, CLAIM_CAP, NEIGHBOURS
from warehouse.schema.table import Table

_BATCH_ROWS = 4096


@dataclass(frozen=True)
class Branch:
    """What serves one group of plaintiffs: those with a claim, or those without."""

    regressor: Regressor
    ranges: Ranges


@dataclass(frozen=True)
class Parts:
    """What training makes and a model's folder stores."""

    with_claim: Branch
    no_claim: Branch
    """Fitted and calibrated without any claim, for plaintiffs who have named no sum."""
    scope: Scope
    importance: dict[str, list[float]]
    """By factor: the mean and the standard deviation."""
    sparse: dict[str, Branch] = field(default_factory=dict)
    """The same two, by those names, for rows that state no costs. Deaths and models of format 1 have none."""


def read(path: Path) -> "Model":
    info = read_model(path)
    if info.name not in FACTOR_SETS:
        raise InputError(f"{path} holds a {info.name} model, which does not predict a solatium.")
    return Model(info, storage.read(Parts, info))


class Model:
    """Methods take rows of `factors` or `injury_factors`, and read nothing that the court decided about them."""

    def __init__(self, info: ModelInfo, parts: Parts) -> None:
        self.info = info
        self.version = info.model_version
        self.factor_set = FACTOR_SETS[info.name]
        self.parts = parts

    def score(self, factors: pa.Table) -> dict[str, pa.Table]:
        """The predictions and their contributions, by table name."""
        predictions = self.predict(factors)
        contributions = self._contributions(factors, np.asarray(predictions["predicted_twd"]))
        return {self.factor_set.suit.predictions.name: predictions, self.factor_set.contributions.name: contributions}

    def score_tables(self, tables: Tables) -> Tables:
        return self.score(tables[self.factor_set.table.name])

    def predict(self, factors: pa.Table) -> pa.Table:
        """A prediction with its range for each row, in the rows' order."""
        sums = np.zeros((3, factors.num_rows))
        for branch, indices, rows in self._batches(factors):
            uncapped = branch.regressor.predict(rows)
            sums[:, indices] = capped(uncapped, rows), *branch.ranges.around(self.factor_set, rows, uncapped)
        predicted, low, high = np.rint(sums).astype(np.int64)
        too_little = says_too_little(self.factor_set, factors, serves_sparse=bool(self.parts.sparse))
        barred = has_no_right(factors)
        outside = pa.array(self.parts.scope.reasons_outside(factors, too_little), pa.string(), mask=barred)
        basis = np.where(barred, 2, np.asarray(factors["claimed_twd"].is_valid()))
        return self._table(
            self.factor_set.suit.predictions,
            doc_id=factors["doc_id"],
            plaintiff_no=factors["plaintiff_no"],
            predicted_twd=predicted,
            low_twd=low,
            high_twd=high,
            basis=pa.array(["no_claim", "with_claim", "no_right"]).take(basis),
            reason=pa.array([None, None, NO_RIGHT[self.factor_set.suit.name]]).take(basis),
            out_of_range=outside.is_valid(),
            out_of_range_factors=outside,
            in_training=self.info.trained_on(_case_ids(factors)),
        )

    def total(self, factors: pa.Table) -> Total:
        """The sum over a family or a whole sheet, with an 80% range of its own. Rows of one case share a `case_id`."""
        return total_of(self.distributions(factors))

    def distributions(self, factors: pa.Table) -> list[AwardDistribution]:
        """For each row in order, what `total_of` needs. Deaths and injuries may be added up together."""
        cases, nothing = _case_ids(factors), self.parts.with_claim.ranges.errors[0]
        distributions = {
            index: AwardDistribution(cases[index], 0, 0, 0, 0, nothing, 0, 0)
            for index in np.flatnonzero(has_no_right(factors)).tolist()
        }
        for branch, indices, rows in self._batches(factors):
            uncapped, ranges = branch.regressor.predict(rows), branch.ranges
            sums = np.rint([capped(uncapped, rows), *ranges.around(self.factor_set, rows, uncapped), claims(rows)])
            errors = ranges.errors[ranges.strata(stratum_coordinates(self.factor_set, rows, uncapped))]
            errors = errors * stretch(rows)[:, None]
            for index, *own in zip(indices.tolist(), _case_ids(rows), *sums.tolist(), errors, strict=True):
                distributions[index] = AwardDistribution._make([*own, ranges.correlation, ranges.shared_error])
        return [distributions[index] for index in range(factors.num_rows)]

    def comparables(self, queries: pa.Table, pool: pa.Table) -> pa.Table:
        """For each query the five nearest eligible rows of `pool`, each from another case; ties go to the lesser id."""
        shown = ("doc_id", "plaintiff_no", "case_id", "claimed_twd", "awarded_twd")
        decided = Decided(self.factor_set.table, pool)
        query, rank, match, distance = np.array(list(decided.nearest(queries, NEIGHBOURS))).reshape(-1, 4).T
        asked = queries.select(["doc_id", "plaintiff_no"]).take(query.astype(int))
        assert self.factor_set.suit.comparables
        return self._table(
            self.factor_set.suit.comparables,
            doc_id=asked["doc_id"],
            plaintiff_no=asked["plaintiff_no"],
            rank=rank.astype(int),
            distance=distance,
            **{f"comparable_{name}": decided.rows[name].take(match.astype(int)) for name in shown},
        )

    def least_distances(self, queries: pa.Table, pool: pa.Table) -> pa.Table:
        """doc_id, plaintiff_no and a distance that no comparable from `pool` can beat. Far faster than finding them."""
        distances = Decided(self.factor_set.table, pool).least_distances(queries)
        return queries.select(["doc_id", "plaintiff_no"]).append_column("distance", pa.array(distances))

    def importance(self) -> pa.Table:
        assert self.factor_set.suit.importance
        return importance_table(self.factor_set.suit.importance, self.version, self.parts.importance)

    def _contributions(self, factors: pa.Table, predicted: Array) -> pa.Table:
        tables = [self.factor_set.contributions.from_rows([])]
        for branch, indices, rows in self._batches(factors):
            parts = whole_parts(branch.regressor, rows, predicted[indices])
            row, column = np.nonzero(parts)
            tables.append(
                self._table(
                    self.factor_set.contributions,
                    doc_id=rows["doc_id"].take(row),
                    plaintiff_no=rows["plaintiff_no"].take(row),
                    factor=pa.array([BASELINE, *factors_of(branch.regressor.inputs), CLAIM_CAP]).take(column),
                    contribution_twd=parts[row, column],
                )
            )
        return pa.concat_tables(tables)

    def _branches(self, factors: pa.Table) -> Iterator[tuple[Branch, Array]]:
        """A plaintiff with no right to a solatium is in none."""
        claimed, entitled = ~np.isnan(claims(factors)), ~has_no_right(factors)
        sparse = self.factor_set.is_sparse(factors) & bool(self.parts.sparse)
        for name, mask in (("with_claim", claimed & entitled), ("no_claim", ~claimed & entitled)):
            if (mask & ~sparse).any():
                yield getattr(self.parts, name), np.flatnonzero(mask & ~sparse)
            if (mask & sparse).any():
                yield self.parts.sparse[name], np.flatnonzero(mask & sparse)

    def _batches(self, factors: pa.Table) -> Iterator[tuple[Branch, Array, pa.Table]]:
        factors = factors.combine_chunks()
        for branch, indices in self._branches(factors):
            for start in range(0, len(indices), _BATCH_ROWS):
                batch = indices[start : start + _BATCH_ROWS]
                yield branch, batch, factors.take(batch)

    def _table(self, table: Table, **columns: object) -> pa.Table:
        return versioned(table, self.version, **columns)


def _case_ids(factors: pa.Table) -> list[str]:
    return [
        case or doc for case, doc in zip(factors["case_id"].to_pylist(), factors["doc_id"].to_pylist(), strict=True)
    ]
