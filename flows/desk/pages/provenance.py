"""A value as a page shows it: where it was read, and whether a person has corrected it."""

import json
from dataclasses import dataclass, field

from flows.desk.lookup.publication import Publication
from warehouse.schema.table import Row

Key = tuple[str, int | None, str]
"""A table, the number of a plaintiff or a loan (None for the whole case), and a column."""


@dataclass(frozen=True)
class Value:
    name: str
    value: object
    passage: int | None = None
    """The `evidence_no` of the words that it was read from."""
    is_corrected: bool = False
    original: object = None


@dataclass(frozen=True)
class Provenance:
    passages: dict[Key, int] = field(default_factory=dict)
    originals: dict[Key, object] = field(default_factory=dict)
    """What was read, for each value that is corrected."""

    def value(self, name: str, value: object, *keys: Key) -> Value:
        """`keys` are the places where the value may have been read or corrected, the likeliest first."""
        passage = next((self.passages[key] for key in keys if key in self.passages), None)
        originals = [self.originals[key] for key in keys if key in self.originals]
        return Value(name, value, passage, bool(originals), next(iter(originals), None))


def key_of(row: Row) -> Key:
    """Of a row of `evidence` or `corrections`."""
    return row["subject"], row.get("plaintiff_no") or row.get("loan_no"), row["factor"]


def originals(published: Publication, doc_id: str) -> dict[Key, object]:
    # A value's first correction holds what was extracted.
    first = {key_of(row): json.loads(row["original"]) for row in reversed(published.about("corrections", doc_id))}
    return {key_of(row): first[key_of(row)] for row in published.corrections_in_force(doc_id)}
