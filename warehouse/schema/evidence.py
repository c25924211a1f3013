"""Where each extracted value came from, in either jurisdiction."""

from warehouse.schema.table import DOC_ID, Column, Table

EVIDENCE = Table(
    "evidence",
    "an extracted value",
    ("doc_id", "evidence_no"),
    (
        DOC_ID,
        Column("evidence_no", "BIGINT", "The row's place among its document's evidence, from 1."),
        Column("subject", "VARCHAR", "The table that holds the value."),
        Column("plaintiff_no", "BIGINT", "The plaintiff that it concerns; null for the whole case."),
        Column("claim_no", "BIGINT", "The claim that it concerns, if any."),
        Column("factor", "VARCHAR", "The column that holds the value."),
        Column("value", "VARCHAR", "The value as it was read, before any correction."),
        Column(
            "start_offset",
            "BIGINT",
            "Where the passage starts in the original text, in characters from 0.",
            identifying=True,
        ),
        Column("end_offset", "BIGINT", "Where it ends, exclusive.", identifying=True),
        Column("rule", "VARCHAR", "The rule that read it."),
        Column("quote", "VARCHAR", "The passage, with names masked.", identifying=True),
    ),
)
