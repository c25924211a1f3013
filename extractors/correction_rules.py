"""What a person may correct, and the rows of `corrections` that a typed change becomes."""

import difflib
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from extractors.sheets.columns import DERIVED, FACTORS, stated_of
from extractors.sheets.header import heading_of
from extractors.sheets.values import Value, read_injuries, read_value
from warehouse.schema.mainland import FINDINGS
from warehouse.schema.records import InputError
from warehouse.schema.suits.lending import FACT_PREDICTIONS
from warehouse.schema.table import Row

REVIEW = "review"

_FACTS = {factor.name: factor for factor in FINDINGS}
_CORRECTABLE = sorted({*FACTORS, REVIEW} - {*DERIVED})
_OF_ONE_HARM = ("claimed_twd", "awarded_twd", "relation", "medical_claimed_twd", "insurance_received_twd", REVIEW)
"""One who is both bereaved and injured has two of each of these."""


@dataclass(frozen=True)
class Corrector:
    """Turns changes to one document into corrections. Each method raises InputError for one that cannot be made."""

    doc_id: str
    rows: Mapping[str, list[Row]]
    """The document's rows in each table that may be corrected: its plaintiffs' factors, or its predicted facts."""
    in_force: list[Row]
    plaintiff_no: int | None = None

    def factor(self, typed: str) -> str:
        """The factor or fact that a person means by `typed`."""
        if FACT_PREDICTIONS.name in self.rows:
            known = {word: name for name, fact in _FACTS.items() for word in (name, *fact.label[:2])}
            if typed.lower() not in known:
                raise InputError(f"{typed!r} is no fact of a lending case. They are: {', '.join(_FACTS)}.")
            return known[typed.lower()]
        heading = heading_of(typed)
        name = heading.column if heading and not heading.loose else typed
        if name in DERIVED:
            raise InputError(f"{name} is computed. Correct what it follows from, such as relation or claimed_twd.")
        if name not in _CORRECTABLE:
            near = difflib.get_close_matches(heading.column if heading else typed, _CORRECTABLE, cutoff=0.7)
            hint = f" Do you mean {' or '.join(near)}?" if near else " `ljp sql 'DESCRIBE factors'` lists them."
            raise InputError(f"{typed!r} is no factor that can be corrected.{hint}")
        return name

    def set(self, factor: str, typed: str) -> Iterator[Row]:
        """The factor's own correction first, then those of its followers that change."""
        try:
            values = _read(factor, typed)
        except InputError as error:
            raise InputError(f"{factor}: {typed!r} {error}.") from None
        if factor in _FACTS:
            facts = {row["fact"]: row["value"] for row in self.rows[FACT_PREDICTIONS.name]}
            if factor not in facts:
                raise InputError(f"{self.doc_id} has no predicted facts, because no claim was found in it.")
            yield self._correction(FACT_PREDICTIONS.name, None, factor, values[factor], facts[factor])
            return
        for subject, row in self._rows_with(factor):
            if factor == "awarded_twd" and row["status"] == "open":
                raise InputError(f"{self.doc_id} is not decided, so it has no award. Load the judgment instead.")
            for name, value in values.items():
                if name == factor or value != row[name]:
                    yield self._correction(subject, row["plaintiff_no"], name, value, row[name])

    def undo(self, factor: str) -> list[Row]:
        made = [
            row
            for row in self.in_force
            if row["factor"] in (factor, *_followers(factor))
            and row["subject"] in self.rows
            and self.plaintiff_no in (None, row["plaintiff_no"])
        ]
        if not made:
            raise InputError(f"{factor} has no correction to undo.")
        kept = ("doc_id", "subject", "plaintiff_no", "factor")
        return [{name: row[name] for name in kept} | {"value": None, "original": row["value"]} for row in made]

    def _rows_with(self, factor: str) -> list[tuple[str, Row]]:
        rows = [(subject, row) for subject, own in self.rows.items() for row in own if factor in row]
        if not rows:
            raise InputError(f"No such plaintiff of {self.doc_id} has the factor {factor}.")
        numbers = sorted({row["plaintiff_no"] for _, row in rows})
        listed = f"Its plaintiffs are {', '.join(map(str, numbers))}, as `ljp explain` numbers them."
        if self.plaintiff_no is not None:
            if self.plaintiff_no not in numbers:
                raise InputError(f"{self.doc_id} has no plaintiff {self.plaintiff_no} with {factor}. {listed}")
            rows = [(subject, row) for subject, row in rows if row["plaintiff_no"] == self.plaintiff_no]
        elif len(numbers) > 1 and factor not in stated_of("case", "defendant", "victim"):
            raise InputError(f"{factor} is each plaintiff's own: add --plaintiff N. {listed}")
        if len(rows) > 1 and factor in _OF_ONE_HARM:
            raise InputError("This plaintiff claims for a death and for an injury: add --harm death or --harm injury.")
        return rows

    def _correction(self, subject: str, plaintiff_no: int | None, factor: str, value: Value, original: Value) -> Row:
        key = {"doc_id": self.doc_id, "subject": subject, "plaintiff_no": plaintiff_no, "factor": factor}
        as_json = (json.dumps(each, ensure_ascii=False) for each in (value, original))
        return key | dict(zip(("value", "original"), as_json, strict=True))


def _followers(factor: str) -> list[str]:
    """The columns that are set, and undone, with it."""
    return ["status"] if factor == "awarded_twd" else [name for name in FACTORS if FACTORS[name].follows == factor]


def _read(factor: str, typed: str) -> dict[str, Value]:
    """The factor's value, then those of its followers."""
    if not typed.strip():
        raise InputError("is empty: type a value, or `unknown` for not stated")
    if factor == REVIEW:
        if typed.lower() not in ("none", "null", "checked", "無"):
            raise InputError("cannot be set: review=checked clears the flag")
        return {factor: None}
    value = read_value(_FACTS.get(factor) or FACTORS[factor], typed)
    if value is None and factor in _FACTS:
        raise InputError("is neither yes nor no: --undo returns to the model's own prediction")
    if factor == "awarded_twd":
        return {factor: value, "status": "not_assessed" if value is None else "assessed"}
    if factor == "injury_description":
        return read_injuries(str(value)) if value else dict.fromkeys((factor, *_followers(factor)))
    return {factor: None if value == "self" else value}
