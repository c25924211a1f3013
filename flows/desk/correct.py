"""A person's corrections: checked against what is published, stored, and followed by new predictions."""

import difflib
import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from extractors.sheets.header import COLUMNS, heading_of
from extractors.sheets.sheet import OF_THE_CASE, OF_THE_VICTIM, TABLE_OF
from extractors.sheets.values import Value, read_injuries, read_value
from flows import engine, requests
from flows.desk.lookup import Publication, publication
from flows.desk.wording import show
from flows.home import Home
from flows.run.summary import Summary
from warehouse.schema.labels import LABELS
from warehouse.schema.mainland import CASES, FACTS
from warehouse.schema.records import InputError
from warehouse.schema.suits.lending import FACT_PREDICTIONS
from warehouse.schema.table import Row, names
from warehouse.schema.taiwan import BODY_PARTS, DERIVED, INJURY_KINDS

_FACT_COLUMNS = {column.name: column for column in CASES.columns if column.name in FACTS}
_CORRECTABLE = {name for table in TABLE_OF.values() for name in table.names if name in LABELS} | {"review"}
_FOLLOWERS = {
    "awarded_twd": ("status",),
    "injury_description": ("injuries", "fractures", *names(BODY_PARTS), *names(INJURY_KINDS)),
}
"""Columns that are set, and undone, with another."""
_OF_ONE_HARM = ("claimed_twd", "awarded_twd", "relation", "medical_claimed_twd", "insurance_received_twd", "review")
"""One who is both bereaved and injured has two of each of these."""


def correct(
    doc_id: str,
    values: Mapping[str, str],
    home: str | Path | None = None,
    *,
    plaintiff_no: int | None = None,
    harm: str | None = None,
    undo: Sequence[str] = (),
) -> Summary:
    """Set factors or facts to values as a person types them, and predict again. `undo` restores what was read."""
    at = Home.at(home)
    with publication(at) as published:
        corrections, notes = plan(published, doc_id, values, plaintiff_no, harm, undo)
    requests.submit(at, corrections=corrections)
    summary = engine.carry_out_requests(at, "correct")
    summary.notes += notes
    return summary


def plan(
    published: Publication,
    doc_id: str,
    values: Mapping[str, str],
    plaintiff_no: int | None = None,
    harm: str | None = None,
    undo: Sequence[str] = (),
) -> tuple[list[Row], list[str]]:
    """The rows for `corrections`, and a line about each change. Raises unless every one of them can be made."""
    document = published.document(doc_id)
    if document["kind"] == "tw_sheet":
        raise InputError(f"{document['doc_id']} is a sheet: change the file itself, and load it again.")
    if document["kind"].startswith("cn_") and (plaintiff_no or harm):
        raise InputError("A mainland case has facts of the whole case: leave out --plaintiff and --harm.")
    case = _Case(published, document, plaintiff_no, harm)
    corrections, notes = [], []
    for typed, value in values.items():
        factor = case.factor(typed)
        rows = list(case.set(factor, str(value)))
        first = rows[0]
        before, after = (show(factor, json.loads(first[column])) for column in ("original", "value"))
        corrections += rows
        notes.append("The row is no longer flagged." if factor == "review" else f"{factor}: {before} → {after}.")
    for factor in map(case.factor, undo):
        corrections += case.undo(factor)
        notes.append(f"{factor}: the correction is undone.")
    if not corrections:
        raise InputError("Name what to correct, as in victim_age=71.")
    return [{"doc_id": document["doc_id"], **row} for row in corrections], notes


class _Case:
    def __init__(self, published: Publication, document: Row, plaintiff_no: int | None, harm: str | None) -> None:
        self._published, self._doc_id, self._plaintiff_no = published, document["doc_id"], plaintiff_no
        self._is_mainland = document["kind"].startswith("cn_")
        self._subjects = [table.name for name, table in TABLE_OF.items() if harm in (None, name)]

    def factor(self, typed: str) -> str:
        if self._is_mainland:
            known = {word: fact for fact in FACTS for word in (fact, *LABELS[fact][:2])}
            if typed.lower() not in known:
                raise InputError(f"{typed!r} is no fact of a lending case. They are: {', '.join(FACTS)}.")
            return known[typed.lower()]
        heading = heading_of(typed)
        name = heading.column if heading and not heading.loose else typed
        if name in names(DERIVED):
            raise InputError(f"{name} is computed. Correct what it follows from, such as relation or claimed_twd.")
        if name not in _CORRECTABLE:
            near = difflib.get_close_matches(
                heading.column if heading else typed, sorted(_CORRECTABLE - {*names(DERIVED)}), cutoff=0.7
            )
            hint = f" Do you mean {' or '.join(near)}?" if near else " `ljp sql 'DESCRIBE factors'` lists them."
            raise InputError(f"{typed!r} is no factor that can be corrected.{hint}")
        return name

    def set(self, factor: str, typed: str) -> Iterator[Row]:
        try:
            values = _read(factor, typed)
        except InputError as error:
            raise InputError(f"{factor}: {typed!r} {error}.") from None
        if self._is_mainland:
            facts = {row["fact"]: row["value"] for row in self._published.about(FACT_PREDICTIONS.name, self._doc_id)}
            if factor not in facts:
                raise InputError(f"{self._doc_id} has no predicted facts, because no claim was found in it.")
            yield _correction(FACT_PREDICTIONS.name, None, factor, values[factor], facts[factor])
            return
        for subject, row in self._targets(factor):
            if factor == "awarded_twd" and row["status"] == "open":
                raise InputError(f"{self._doc_id} is not decided, so it has no award. Load the judgment instead.")
            for name, value in values.items():
                if name == factor or value != row[name]:
                    yield _correction(subject, row["plaintiff_no"], name, value, row[name])

    def undo(self, factor: str) -> list[Row]:
        subjects = [FACT_PREDICTIONS.name] if self._is_mainland else self._subjects
        made = [
            row
            for row in self._published.corrections_in_force(self._doc_id)
            if row["factor"] in (factor, *_FOLLOWERS.get(factor, ()))
            and row["subject"] in subjects
            and self._plaintiff_no in (None, row["plaintiff_no"])
        ]
        if not made:
            raise InputError(f"{factor} has no correction to undo.")
        kept = ("subject", "plaintiff_no", "factor")
        return [{name: row[name] for name in kept} | {"value": None, "original": row["value"]} for row in made]

    def _targets(self, factor: str) -> list[tuple[str, Row]]:
        rows = [(subject, row) for subject in self._subjects for row in self._published.about(subject, self._doc_id)]
        if not (rows := [(subject, row) for subject, row in rows if factor in row]):
            raise InputError(f"No such plaintiff of {self._doc_id} has the factor {factor}.")
        numbers = sorted({row["plaintiff_no"] for _, row in rows})
        listed = f"Its plaintiffs are {', '.join(map(str, numbers))}, as `ljp explain` numbers them."
        if self._plaintiff_no is not None:
            if self._plaintiff_no not in numbers:
                raise InputError(f"{self._doc_id} has no plaintiff {self._plaintiff_no} with {factor}. {listed}")
            rows = [(subject, row) for subject, row in rows if row["plaintiff_no"] == self._plaintiff_no]
        elif len(numbers) > 1 and factor not in (*OF_THE_CASE, *OF_THE_VICTIM):
            raise InputError(f"{factor} is each plaintiff's own: add --plaintiff N. {listed}")
        if len(rows) > 1 and factor in _OF_ONE_HARM:
            raise InputError("This plaintiff claims for a death and for an injury: add --harm death or --harm injury.")
        return rows


def _read(factor: str, typed: str) -> dict[str, Value]:
    """The factor's value, then those of its followers."""
    if not typed.strip():
        raise InputError("is empty: type a value, or `unknown` for not stated")
    if factor == "review":
        if typed.lower() not in ("none", "null", "checked", "無"):
            raise InputError("cannot be set: review=checked clears the flag")
        return {factor: None}
    value = read_value(_FACT_COLUMNS.get(factor) or COLUMNS[factor], typed)
    if value is None and factor in FACTS:
        raise InputError("is neither yes nor no: --undo returns to the model's own prediction")
    if factor == "awarded_twd":
        return {factor: value, "status": "not_assessed" if value is None else "assessed"}
    if factor == "injury_description":
        return read_injuries(str(value)) if value else dict.fromkeys((factor, *_FOLLOWERS[factor]))
    return {factor: None if value == "self" else value}


def _correction(subject: str, plaintiff_no: int | None, factor: str, value: Value, original: Value) -> Row:
    written = {"value": json.dumps(value, ensure_ascii=False), "original": json.dumps(original, ensure_ascii=False)}
    return {"subject": subject, "plaintiff_no": plaintiff_no, "factor": factor, **written}
