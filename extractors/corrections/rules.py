"""What a person may correct, and the rows of `corrections` that a typed change becomes."""

import difflib
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from extractors.corrections.values import REVIEW, followers, read_correction
from extractors.sheets.columns import FACTORS
from extractors.sheets.header import heading_of
from warehouse.schema.accounts import ACCOUNTS
from warehouse.schema.loans import DEFENCES, LOANS
from warehouse.schema.mainland import FINDINGS
from warehouse.schema.records import InputError
from warehouse.schema.suits.lending import FACT_PREDICTIONS
from warehouse.schema.table import Row, names

_OF_A_PLAINTIFF = {factor.name: factor for factor in ACCOUNTS.factors} | FACTORS
_OF_LENDING = {factor.name: factor for factor in (*LOANS.factors, *FINDINGS)}
_OF_THE_WHOLE_CASE = {*names(DEFENCES), *(name for name, f in _OF_A_PLAINTIFF.items() if f.level != "plaintiff")}
_OF_ONE_HARM = ("claimed_twd", "awarded_twd", "relation", "medical_claimed_twd", "insurance_received_twd", REVIEW)
"""One who is both bereaved and injured has two of each of these, beside their sum in `accounts`."""


@dataclass(frozen=True)
class Corrector:
    """Turns changes to one document into corrections. Each method raises InputError for one that cannot be made."""

    doc_id: str
    rows: Mapping[str, list[Row]]
    """The document's rows in each table that may be corrected: its plaintiffs', or its loans and predicted facts."""
    in_force: list[Row]
    number: int | None = None
    """Of the plaintiff, or the loan."""

    def factor(self, typed: str) -> str:
        """The factor or fact that a person means by `typed`."""
        factors = _OF_LENDING if self._is_lending else _OF_A_PLAINTIFF
        labelled = {word.lower(): name for name, factor in factors.items() for word in factor.label[:2]}
        heading = None if self._is_lending else heading_of(typed)
        if typed.lower() in factors or (typed == REVIEW and not self._is_lending):
            name = typed.lower()
        elif heading and not heading.loose and heading.column in factors:
            name = heading.column
        elif not (name := labelled.get(typed.lower(), "")):
            settable = sorted(name for name, factor in factors.items() if not factor.derived)
            near = difflib.get_close_matches(heading.column if heading else typed, settable, cutoff=0.7)
            listed = f"The codebook lists them under {', '.join(self.rows)}."
            hint = f"Do you mean {' or '.join(near)}?" if near else listed
            raise InputError(f"{typed!r} is no factor of this case that can be corrected. {hint}")
        if name in factors and factors[name].derived:
            raise InputError(f"{name} is computed. Correct what it follows from, such as relation or claimed_twd.")
        return name

    def set(self, name: str, typed: str) -> Iterator[Row]:
        """The factor's own correction first, then those of its followers that change."""
        try:
            values = read_correction((_OF_LENDING if self._is_lending else _OF_A_PLAINTIFF).get(name), typed)
        except InputError as error:
            raise InputError(f"{name}: {typed!r} {error}.") from None
        if name in names(FINDINGS):
            facts = {row["fact"]: row["value"] for row in self.rows[FACT_PREDICTIONS.name]}
            if name not in facts:
                raise InputError(f"{self.doc_id} has no predicted facts, because no claim was found in it.")
            yield self._correction(FACT_PREDICTIONS.name, None, name, values[name], facts[name])
            return
        for subject, row in self._rows_with(name):
            if row.get("status") == "open" and name.endswith(("awarded_twd", "allowed_twd", "ordered_twd")):
                raise InputError(f"{self.doc_id} is not decided, so it has no {name}. Load the judgment instead.")
            for column, value in values.items():
                if column == name or value != row[column]:
                    yield self._correction(subject, row[self._key], column, value, row[column])

    def undo(self, name: str) -> list[Row]:
        made = [
            row
            for row in self.in_force
            if row["factor"] in (name, *followers(name))
            and row["subject"] in self.rows
            and self.number in (None, row[self._key])
        ]
        if not made:
            raise InputError(f"{name} has no correction to undo.")
        kept = ("doc_id", "subject", self._key, "factor")
        return [{column: row[column] for column in kept} | {"value": None, "original": row["value"]} for row in made]

    @property
    def _is_lending(self) -> bool:
        return FACT_PREDICTIONS.name in self.rows

    @property
    def _key(self) -> str:
        return "loan_no" if self._is_lending else "plaintiff_no"

    def _rows_with(self, name: str) -> list[tuple[str, Row]]:
        rows = [(subject, row) for subject, own in self.rows.items() for row in own if name in row]
        item = self._key.removesuffix("_no")
        if not rows:
            raise InputError(f"No such {item} of {self.doc_id} has the factor {name}.")
        numbers = sorted({row[self._key] for _, row in rows})
        listed = f"Its {item}s are {', '.join(map(str, numbers))}, as `ljp explain` numbers them."
        if self.number is not None:
            if self.number not in numbers:
                raise InputError(f"{self.doc_id} has no {item} {self.number} with {name}. {listed}")
            rows = [(subject, row) for subject, row in rows if row[self._key] == self.number]
        elif len(numbers) > 1 and name not in _OF_THE_WHOLE_CASE:
            raise InputError(f"{name} is each {item}'s own: add --{item} N. {listed}")
        if name in _OF_ONE_HARM and sum(subject != ACCOUNTS.name for subject, _ in rows) > 1:
            raise InputError("This plaintiff claims for a death and for an injury: add --harm death or --harm injury.")
        return rows

    def _correction(self, subject: str, number: int | None, name: str, value: object, original: object) -> Row:
        key = {"doc_id": self.doc_id, "subject": subject, self._key: number, "factor": name}
        as_json = (json.dumps(each, ensure_ascii=False, default=str) for each in (value, original))
        return key | dict(zip(("value", "original"), as_json, strict=True))
