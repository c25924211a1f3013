"""A person's corrections: checked against what is published, stored, and followed by new predictions."""

import json
from collections.abc import Mapping, Sequence

from extractors.corrections.rules import Corrector
from extractors.corrections.values import REVIEW
from extractors.sheets.columns import SUIT_OF_HARM
from extractors.sheets.extractor import SHEETS
from flows import engine, requests
from flows.desk.lookup.documents import find_document, suits_of
from flows.desk.lookup.publication import Publication, publication
from flows.desk.words.values import show
from flows.errors import refuse_on_windows
from flows.home import Home, HomeLike
from flows.run.summary import Summary
from warehouse.schema.accounts import ACCOUNTS
from warehouse.schema.loans import LOANS
from warehouse.schema.records import InputError
from warehouse.schema.suits.lending import FACT_PREDICTIONS, LENDING
from warehouse.schema.table import Row


def correct(
    doc_id: str,
    values: Mapping[str, str],
    home: HomeLike = None,
    *,
    plaintiff_no: int | None = None,
    harm: str | None = None,
    undo: Sequence[str] = (),
    loan_no: int | None = None,
) -> Summary:
    """Set factors or facts to values as a person types them, and predict again. `undo` restores what was read."""
    refuse_on_windows()
    at = Home.at(home)
    with publication(at) as published:
        corrections, notes = plan(published, doc_id, values, plaintiff_no, harm, undo, loan_no)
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
    loan_no: int | None = None,
) -> tuple[list[Row], list[str]]:
    """The rows for `corrections`, and a line about each change. Raises unless every one of them can be made."""
    document = find_document(published, doc_id)
    doc_id = document["doc_id"]
    rows = {
        table: published.about(table, doc_id) for table in _correctable_tables(document, plaintiff_no, harm, loan_no)
    }
    corrector = Corrector(doc_id, rows, published.corrections_in_force(doc_id), plaintiff_no or loan_no)
    corrections, notes = [], []
    for typed, value in values.items():
        factor = corrector.factor(typed)
        new = list(corrector.set(factor, str(value)))
        before, after = (show(factor, json.loads(new[0][column])) for column in ("original", "value"))
        corrections += new
        notes.append("The row is no longer flagged." if factor == REVIEW else f"{factor}: {before} → {after}.")
    for factor in map(corrector.factor, undo):
        corrections += corrector.undo(factor)
        notes.append(f"{factor}: the correction is undone.")
    if not corrections:
        raise InputError("Name what to correct, as in victim_age=71.")
    return corrections, notes


def _correctable_tables(document: Row, plaintiff_no: int | None, harm: str | None, loan_no: int | None) -> list[str]:
    own = [suit.tables for suit in suits_of(document)]
    if document["kind"] in SHEETS.kinds:
        raise InputError(f"{document['doc_id']} is a sheet: change the file itself, and load it again.")
    if document["text_lost"]:
        raise InputError(f"The text of {document['doc_id']} is lost. Load {document['source']} again first.")
    if LENDING in own:
        if plaintiff_no or harm:
            raise InputError("A mainland case has facts and loans: leave out --plaintiff and --harm.")
        return [FACT_PREDICTIONS.name, LOANS.name]
    if loan_no:
        raise InputError("--loan goes with a mainland case.")
    if not any(suit.name in SUIT_OF_HARM for suit in own):
        raise InputError(f"{document['doc_id']} is of a kind that cannot be corrected: {document['kind']}.")
    return [suit.items.name for suit in own if suit.name in SUIT_OF_HARM and harm in (None, suit.name)] + (
        [] if harm else [ACCOUNTS.name]
    )
