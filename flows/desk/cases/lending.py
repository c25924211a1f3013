"""A mainland case with its predictions, gathered from the tables for an estimate or a page."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import pyarrow as pa

from warehouse.schema import mainland
from warehouse.schema.suits.lending import CLAIM_IMPORTANCE, LENDING
from warehouse.schema.table import Row

TABLES = tuple(table for table in (*LENDING.inputs, *LENDING.outputs) if table is not CLAIM_IMPORTANCE)


@dataclass(frozen=True)
class Claim:
    row: Row
    prediction: Row | None
    """None for court costs, which are not predicted."""


@dataclass(frozen=True)
class LendingCase:
    row: Row
    rows: Mapping[str, list[Row]]
    """By the name of each of `TABLES`, in the order of its key."""

    @property
    def number(self) -> str | None:
        """The court and the case's number, where it has one."""
        row = self.row
        return None if row["case_id"] == row["doc_id"] else f"{row['court'] or ''}{row['case_id']}"

    @property
    def claims(self) -> list[Claim]:
        predictions = {row["claim_no"]: row for row in self.rows["claim_predictions"]}
        return [Claim(row, predictions.get(row["claim_no"])) for row in self.rows["claims"]]

    @property
    def predicted(self) -> list[Claim]:
        return [claim for claim in self.claims if claim.prediction]

    @property
    def debt(self) -> Row:
        """Its row of `debts`; empty where it has none."""
        return next(iter(self.rows["debts"]), {})

    @property
    def facts(self) -> list[Row]:
        return sorted(self.rows["fact_predictions"], key=lambda row: mainland.FACTS.index(row["fact"]))


def lending_cases(tables: Mapping[str, pa.Table]) -> list[LendingCase]:
    """`tables` holds `TABLES` by name."""
    rows: defaultdict[str, defaultdict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for table in TABLES:
        for row in tables[table.name].sort_by([(name, "ascending") for name in table.key]).to_pylist():
            rows[row["doc_id"]][table.name].append(row)
    return [LendingCase(case, rows[case["doc_id"]]) for case in tables["cases"].to_pylist()]
