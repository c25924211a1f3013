"""All the tables, and which of them each model reads and writes."""

from dataclasses import dataclass

from warehouse.schema import bookkeeping as books
from warehouse.schema import damages, mainland, msjudge, taiwan
from warehouse.schema.evidence import EVIDENCE
from warehouse.schema.table import Column, Table

EXTRACTED = (taiwan.FACTORS, taiwan.INJURY_FACTORS, *mainland.TABLES, EVIDENCE)
PUBLISHED = {
    table.name: table
    for table in (
        books.DOCUMENTS,
        *EXTRACTED,
        *damages.TABLES,
        *msjudge.TABLES,
        books.PREDICTION_HISTORY,
        books.CORRECTIONS,
        books.RUNS,
    )
}
INTERNAL = (books.KEPT, books.SOURCES, books.WITHDRAWALS, books.DIRTY, books.PUBLISHED_FILES, books.META)


@dataclass(frozen=True)
class Scoring:
    """One model's place among the tables."""

    model: str
    items: Table
    """The model makes one prediction for each of these rows that meets `condition`."""
    condition: str
    inputs: tuple[Table, ...]
    """Every document in the first is scored."""
    outputs: tuple[Table, ...]
    """The predictions first."""
    receipts: Table
    """The output that has rows for every scored document, even for a case without claims."""
    importance: Table | None = None
    comparables: Table | None = None

    @property
    def predictions(self) -> Table:
        return self.outputs[0]

    @property
    def item_no(self) -> str:
        return self.items.key[1]

    @property
    def derived(self) -> tuple[Table, ...]:
        """Every table in which the model has rows for a document."""
        return (*self.outputs, self.comparables) if self.comparables else self.outputs


def _solatium(model: str, factors: Table, comparables: str) -> Scoring:
    outputs = (PUBLISHED[f"{model}_predictions"], PUBLISHED[f"{model}_contributions"])
    return Scoring(
        model,
        factors,
        "true",
        (factors,),
        outputs,
        outputs[0],
        PUBLISHED[f"{model}_importance"],
        PUBLISHED[comparables],
    )


SCORINGS = (
    _solatium("damages", taiwan.FACTORS, "comparables"),
    _solatium("injury", taiwan.INJURY_FACTORS, "injury_comparables"),
    Scoring(
        "msjudge",
        mainland.CLAIMS,
        "kind IS DISTINCT FROM 'costs'",
        (mainland.CASES, mainland.CLAIMS, mainland.UTTERANCES),
        (msjudge.CLAIM_PREDICTIONS, msjudge.FACT_PREDICTIONS, msjudge.CLAIM_IMPORTANCE),
        msjudge.FACT_PREDICTIONS,
    ),
)


def stored_columns(table: Table) -> tuple[Column, ...]:
    """A table's columns in the warehouse, which has a few more than are published."""
    if table.name not in PUBLISHED:
        return table.columns
    versions = (books.ORIGIN, books.ISSUED_AT) if table is books.DOCUMENTS else ()
    return (*table.columns, *versions, books.PART)


def ddl(table: Table) -> str:
    # No primary keys: their indexes must fit in memory. The audit checks the keys instead.
    columns = ", ".join(f'"{column.name}" {column.type}' for column in stored_columns(table))
    return f"CREATE TABLE {table.name} ({columns})"
