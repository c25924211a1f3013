"""Extractions on their way from the process that made them to the one that writes the warehouse."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import pyarrow as pa

from warehouse.schema.records import Extraction
from warehouse.schema.table import Table


class Extracted(NamedTuple):
    verdicts: dict[str, list[Extraction]]
    """By case, without their rows."""
    rows: dict[str, pa.Table]
    """By table."""

    @classmethod
    def of(cls, cases: Mapping[str, Sequence[Extraction]], tables: Mapping[str, Table]) -> "Extracted":
        extractions = [extraction for case in cases.values() for extraction in case]
        rows = {name: [row for each in extractions for row in each.rows.get(name, ())] for name in tables}
        return cls(
            {case_id: [replace(each, rows={}) for each in case] for case_id, case in cases.items()},
            {name: tables[name].from_rows(own) for name, own in rows.items() if own},
        )
