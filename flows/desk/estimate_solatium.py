"""Estimates for Taiwanese plaintiffs: each one's solatium and sum left to pay, and totals with ranges of their own."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from flows.home import Home
from ljp_engine.damages import Total, load
from ljp_engine.damages.payable import Account
from ljp_engine.damages.totals import Outlook, total_of
from ljp_engine.registry import Registry
from warehouse.query import CATALOG, query
from warehouse.schema.suit import SuitTables
from warehouse.schema.suits.solatium import BASELINE, DEATH, INJURY
from warehouse.schema.table import Row

SCORING_OF = {suit.name: suit for suit in (DEATH, INJURY)}
_MAIN_FACTORS = 5
_KEY = ("doc_id", "plaintiff_no")


@dataclass
class Plaintiff:
    case: str
    name: str
    harm: str
    factors: Row
    account: Account
    columns: Row
    """The user's own, or for a complaint a sheet's worth of what was read."""
    prediction: Row = field(default_factory=dict)
    main_factors: list[tuple[str, int]] = field(default_factory=list)
    comparables: list[Row] = field(default_factory=list)
    """Rows of the factor table, the nearest first."""
    outlook: Outlook = field(init=False, repr=False)

    @property
    def solatium(self) -> Total:
        return Total(*(self.prediction[f"{part}_twd"] for part in Total._fields))

    @property
    def left_to_pay(self) -> Total:
        return Total(*map(self.account.left_to_pay, self.solatium))


class Totals(NamedTuple):
    plaintiffs: Sequence[Plaintiff]
    solatium: Total
    left_to_pay: Total

    @classmethod
    def of(cls, plaintiffs: Sequence[Plaintiff]) -> "Totals":
        if len(plaintiffs) == 1:
            return cls(plaintiffs, plaintiffs[0].solatium, plaintiffs[0].left_to_pay)
        outlooks = [plaintiff.outlook for plaintiff in plaintiffs]
        solatium = total_of(outlooks)
        if not any(any(plaintiff.account) for plaintiff in plaintiffs):
            return cls(plaintiffs, solatium, solatium)
        left = total_of(outlooks, [plaintiff.account.terms for plaintiff in plaintiffs])
        to_the_dollar = sum(plaintiff.left_to_pay.predicted for plaintiff in plaintiffs)
        return cls(
            plaintiffs, solatium, Total(to_the_dollar, min(left.low, to_the_dollar), max(left.high, to_the_dollar))
        )


def score(plaintiffs: Sequence[Plaintiff], home: Home) -> None:
    """Fill in what the models in use say of each, and its comparables among the home's decided cases."""
    for harm, scoring in SCORING_OF.items():
        group = {_key(each.factors): each for each in plaintiffs if each.harm == harm}
        if not group:
            continue
        model = load(Registry(home.models).in_use(scoring.model).path)
        factors = scoring.items.from_rows([plaintiff.factors for plaintiff in group.values()])
        scored = model.score(factors)
        predictions, contributions = (scored[table.name] for table in scoring.outputs)
        for plaintiff, row, outlook in zip(
            group.values(), predictions.to_pylist(), model.outlooks(factors), strict=True
        ):
            plaintiff.prediction, plaintiff.outlook = row, outlook
        for key, factor, amount in _largest_first(contributions):
            if len(group[key].main_factors) < _MAIN_FACTORS:
                group[key].main_factors.append((factor, amount))
        if (pool := _decided(home, scoring)).num_rows:
            found = model.comparables(factors, pool).to_pylist()
            decided = _rows_of(pool, {row["comparable_doc_id"] for row in found})
            for row in found:
                group[_key(row)].comparables.append(decided[row["comparable_doc_id"], row["comparable_plaintiff_no"]])


def _key(row: Row) -> tuple[str, int]:
    return row["doc_id"], row["plaintiff_no"]


def _largest_first(contributions: pa.Table) -> Iterator[tuple[tuple[str, int], str, int]]:
    parts = contributions.filter(pc.not_equal(contributions["factor"], BASELINE))
    parts = parts.take(pc.sort_indices(pc.negate(pc.abs(parts["contribution_twd"]))))
    for batch in parts.to_batches(65_536):
        doc_ids, numbers, factors, amounts = (batch[name].to_pylist() for name in (*_KEY, "factor", "contribution_twd"))
        yield from zip(zip(doc_ids, numbers, strict=True), factors, amounts, strict=True)


def _decided(home: Home, scoring: SuitTables) -> pa.Table:
    if not (home.published / CATALOG).exists():
        return scoring.items.from_rows([])
    return query(home.published, f"FROM {scoring.items.name} WHERE status = 'assessed'")


def _rows_of(pool: pa.Table, doc_ids: set[str]) -> dict[tuple[str, int], Row]:
    wanted = pool.filter(pc.is_in(pool["doc_id"], pa.array(doc_ids, pa.string())))
    return {_key(row): row for row in wanted.to_pylist()}
