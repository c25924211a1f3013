"""A person's corrections, laid over freshly extracted rows. The evidence keeps what was read."""

import json
from collections.abc import Mapping, Sequence
from datetime import date

from warehouse.schema.records import Extraction
from warehouse.schema.table import Row, Table


def correct(extraction: Extraction, corrections: Sequence[Row], tables: Mapping[str, Table]) -> None:
    """`corrections` are those in force for the document, oldest first."""
    for correction in corrections:
        subject, name, value = correction["subject"], correction["factor"], json.loads(correction["value"])
        for row in extraction.rows.get(subject, ()):
            if all(correction.get(key) in (None, row[key]) for key in tables[subject].key):
                is_date = any(column.name == name and column.type == "DATE" for column in tables[subject].factors)
                row[name] = date.fromisoformat(value) if value and is_date else value
