"""Extractions on their way from the process that made them to the one that writes the warehouse."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import pyarrow as pa

from warehouse.schema.records import Extraction
from warehouse.schema.table import Table

_CASES_AT_ONCE = 100


class Extracted(NamedTuple):
    verdicts: dict[str, list[Extraction]]
    """By case, without their rows."""
    rows: dict[str, pa.Table]
    """By table."""

    @classmethod
    def of(cls, cases: Iterable[tuple[str, Sequence[Extraction]]], tables: Mapping[str, Table]) -> "Extracted":
        """Rows take far more memory as dictionaries, so only those of a few cases are held at once."""
        verdicts, pieces, left = dict[str, list[Extraction]](), defaultdict(list), iter(cases)
        while some := dict(islice(left, _CASES_AT_ONCE)):
            verdicts |= {case_id: [replace(each, rows={}) for each in case] for case_id, case in some.items()}
            for name, table in tables.items():
                if rows := [row for case in some.values() for each in case for row in each.rows.get(name, ())]:
                    pieces[name].append(table.from_rows(rows))
        return cls(verdicts, {name: pa.concat_tables(own).combine_chunks() for name, own in pieces.items()})
