"""A table's definition, from which its DDL, Arrow schema, audit and codebook entry all follow."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from warehouse.schema.factor import Factor, SqlType

if TYPE_CHECKING:
    import pyarrow as pa

Row = dict[str, Any]


@dataclass(frozen=True)
class Column:
    """A column that is no factor: an id, a text, bookkeeping or a prediction."""

    name: str
    type: SqlType
    description: str
    identifying: bool = False
    """An id, link or quote that could lead back to a person; an anonymous export drops it."""
    id_of: Literal["document", "case"] | None = None
    """An anonymous export replaces such an id by a random number."""


def names(columns: Iterable[Column | Factor]) -> tuple[str, ...]:
    return tuple(column.name for column in columns)


@dataclass(frozen=True)
class Table:
    name: str
    row: str
    """What one row is."""
    key: tuple[str, ...]
    """The columns that are unique together."""
    columns: tuple[Column | Factor, ...]

    @cached_property
    def names(self) -> tuple[str, ...]:
        return names(self.columns)

    @cached_property
    def factors(self) -> tuple[Factor, ...]:
        return tuple(column for column in self.columns if isinstance(column, Factor))

    @cached_property
    def inputs(self) -> tuple[Factor, ...]:
        """The factors that a model may read."""
        return tuple(factor for factor in self.factors if factor.known == "before_ruling")

    def before_ruling(self, rows: pa.Table) -> pa.Table:
        """These rows of the table, with null for all that the court decided."""
        import pyarrow as pa

        for name in (factor.name for factor in self.factors if factor.known == "at_ruling"):
            position = rows.schema.get_field_index(name)
            rows = rows.set_column(position, name, pa.nulls(rows.num_rows, rows.schema.field(position).type))
        return rows

    @cached_property
    def arrow(self) -> pa.Schema:
        import pyarrow as pa  # `ljp sql` reads the schema and must start quickly

        types = {
            "VARCHAR": pa.string(),
            "BIGINT": pa.int64(),
            "DOUBLE": pa.float64(),
            "BOOLEAN": pa.bool_(),
            "DATE": pa.date32(),
            "TIMESTAMP": pa.timestamp("us"),
            "VARCHAR[]": pa.list_(pa.string()),
        }
        return pa.schema([(column.name, types[column.type]) for column in self.columns])

    def check(self, rows: Sequence[Mapping[str, Any]]) -> None:
        """Fail one document's rows now, rather than the batch that stores them or the audit that follows."""
        if len({tuple(row[name] for name in self.key) for row in rows}) < len(rows):
            raise ValueError(f"{self.name} repeats a key")
        stated = (filter(None, row.values()) for row in rows)
        if any(type(value) is int and value.bit_length() > 63 for values in stated for value in values):
            raise OverflowError(f"{self.name} has a number that is too large")

    def from_rows(self, rows: Sequence[Mapping[str, Any]]) -> pa.Table:
        """Columns that a row leaves out are null; keys that are not columns, such as a name, are dropped."""
        import pyarrow as pa

        return pa.Table.from_pylist(list(rows), schema=self.arrow)


DOC_ID = Column(
    "doc_id",
    "VARCHAR",
    "The document: its JID, its docId, or else its file's name.",
    identifying=True,
    id_of="document",
)
CASE_ID = Column(
    "case_id", "VARCHAR", "Court and case number, else the doc_id: the unit of splits.", identifying=True, id_of="case"
)
PLAINTIFF_NO = Column("plaintiff_no", "BIGINT", "The plaintiff's place in the document, from 1.")
CLAIM_NO = Column("claim_no", "BIGINT", "The claim's place in the final prayer, from 1.")
MODEL_VERSION = Column("model_version", "VARCHAR", "The model that made this row.")
IN_TRAINING = Column("in_training", "BOOLEAN", "The model was trained on this case: never count it as accuracy.")
