"""The tables of one kind of suit: what its model reads, what it writes, and what is watched for drift."""

from dataclasses import dataclass
from typing import NamedTuple

from warehouse.schema.table import Table


class Watch(NamedTuple):
    """Figures that `ljp status` reports when they fall suddenly."""

    kind: str
    rows: str
    """SQL for rows that have a doc_id."""
    scores: dict[str, str]
    """By name, SQL for a number from 0 to 1 of which more is better."""

    @classmethod
    def of_coverage(cls, table: Table, condition: str = "true") -> "Watch":
        """How often each of the table's factors is stated."""
        scores = {f"{table.name}.{factor.name}": f'("{factor.name}" NOT NULL)::INT' for factor in table.factors}
        return cls("coverage", f"FROM {table.name} WHERE {condition}", scores)


@dataclass(frozen=True, kw_only=True)
class SuitTables:
    name: str
    model: str
    """The model's name in commands and in `models/`."""
    items: Table
    """The model makes one prediction for each of these rows that meets `condition`."""
    condition: str = "true"
    inputs: tuple[Table, ...]
    """The extracted tables that the model is given. Every document in the first is scored."""
    also_extracted: tuple[Table, ...] = ()
    """Extracted tables that it is not given."""
    references: tuple[Table, ...] = ()
    """Dated tables to which a user may add rows. The model is given those that the home has."""
    outputs: tuple[Table, ...]
    """The predictions first."""
    receipts: Table | None = None
    """Where a document may have no prediction: the output that has rows for it all the same."""
    importance: Table | None = None
    comparables: Table | None = None
    watches: tuple[Watch, ...] = ()

    @property
    def predictions(self) -> Table:
        return self.outputs[0]

    @property
    def item_no(self) -> str:
        return self.items.key[1]

    @property
    def scored(self) -> tuple[Table, ...]:
        """Every table in which the model has rows for a document."""
        return (*self.outputs, self.comparables) if self.comparables else self.outputs
