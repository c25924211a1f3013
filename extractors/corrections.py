"""A person's corrections, laid over freshly extracted rows. The evidence keeps what was read."""

import json
from collections.abc import Sequence

from warehouse.schema.records import Extraction
from warehouse.schema.table import Row


def correct(extraction: Extraction, corrections: Sequence[Row]) -> None:
    """`corrections` are the document's rows of that table, oldest first."""
    latest: dict[tuple[str, int | None, str], str | None] = {}
    for correction in corrections:
        key = correction["subject"], correction["plaintiff_no"], correction["factor"]
        latest.pop(key, None)  # so that it is applied in its own turn
        latest[key] = correction["value"]
    for (subject, plaintiff_no, factor), value in latest.items():
        for row in extraction.rows.get(subject, ()):
            if value is not None and plaintiff_no in (None, row["plaintiff_no"]):
                row[factor] = json.loads(value)
