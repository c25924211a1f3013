"""Estimates for Taiwanese plaintiffs: each one's solatium and sum left to pay, and totals with ranges of their own."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from extractors.sheets.columns import SUIT_OF_HARM
from flows.home import Home
from ljp_engine.damages import Total, load
from ljp_engine.damages.contributions import main_factors
from ljp_engine.damages.payable import Account
from ljp_engine.damages.totals import AwardDistribution, solatium_and_left_to_pay
from ljp_engine.registry import Registry
from warehouse.query import CATALOG, query
from warehouse.schema.suit import SuitTables
from warehouse.schema.table import Row


@dataclass
class Plaintiff:
    case: str
    name: str
    harm: str
    factors: Row
    account: Account
    columns: Row
    """The cells of the user's row; for a complaint, the factors that were read, as a sheet would hold them."""
    prediction: Row = field(default_factory=dict)
    main_factors: list[tuple[str, int]] = field(default_factory=list)
    comparables: list[Row] = field(default_factory=list)
    """Rows of the factor table, the nearest first."""
    distribution: AwardDistribution = field(init=False, repr=False)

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
        distributions, accounts = [each.distribution for each in plaintiffs], [each.account for each in plaintiffs]
        return cls(plaintiffs, *solatium_and_left_to_pay(distributions, accounts))


def score(plaintiffs: Sequence[Plaintiff], home: Home) -> None:
    """Fill in what the models in use say of each, and its comparables among the home's decided cases."""
    for harm, suit in SUIT_OF_HARM.items():
        group = {_key(each.factors): each for each in plaintiffs if each.harm == harm}
        if not group:
            continue
        model = load(Registry(home.models).in_use(suit.model).path)
        factors = suit.items.from_rows([plaintiff.factors for plaintiff in group.values()])
        scored = model.score_tables({suit.items.name: factors})
        predictions, contributions = (scored[table.name] for table in suit.outputs)
        largest = main_factors(contributions)
        for row, distribution in zip(predictions.to_pylist(), model.distributions(factors), strict=True):
            plaintiff = group[_key(row)]
            plaintiff.prediction, plaintiff.distribution, plaintiff.main_factors = row, distribution, largest[_key(row)]
        if (pool := _decided(home, suit)).num_rows:
            found = model.comparables(factors, pool).to_pylist()
            decided = _rows_of(pool, {row["comparable_doc_id"] for row in found})
            for row in found:
                group[_key(row)].comparables.append(decided[row["comparable_doc_id"], row["comparable_plaintiff_no"]])


def _key(row: Row) -> tuple[str, int]:
    return row["doc_id"], row["plaintiff_no"]


def _decided(home: Home, suit: SuitTables) -> pa.Table:
    if not (home.published / CATALOG).exists():
        return suit.items.from_rows([])
    return query(home.published, f"FROM {suit.items.name} WHERE status = 'assessed'")


def _rows_of(pool: pa.Table, doc_ids: set[str]) -> dict[tuple[str, int], Row]:
    wanted = pool.filter(pc.is_in(pool["doc_id"], pa.array(doc_ids, pa.string())))
    return {_key(row): row for row in wanted.to_pylist()}
