"""A case's rows of `loans`, `loan_statements`, `loan_events` and `claim_parts`, from its masked rows."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from extractors.mainland.cues import by_case
from extractors.mainland.loans.claim_parts import read_parts
from extractors.mainland.loans.reading import read_loans
from extractors.mainland.loans.voices import Statement
from warehouse.schema.loans import CLAIM_PARTS, LOAN_EVENTS, LOAN_STATEMENTS, LOANS, TABLES
from warehouse.schema.mainland import CASES, CLAIMS, RELEASE, UTTERANCES
from warehouse.schema.table import Row

if TYPE_CHECKING:
    import pyarrow as pa


def loan_rows(case: Row, claims: Sequence[Row], utterances: Sequence[Row]) -> dict[str, list[Row]]:
    """The rows of each table by its name. Claims and utterances come in their order."""
    if not claims or case.get("source_kind") == RELEASE:  # the release hides its sums and dates
        return {table.name: [] for table in TABLES}
    key = {"doc_id": case["doc_id"]}
    parts = [
        key | {"claim_no": claim["claim_no"], "part_no": number} | part
        for claim in claims
        for number, part in enumerate(read_parts(claim), 1)
    ]
    claimed = sum(part["asked_cny"] or 0 for part in parts if part["head"] == "principal")
    loans, events = read_loans(claims, utterances, claimed or None)
    return {
        LOANS.name: [
            key | {"loan_no": number} | {factor: statement.value for factor, (statement, _) in loan.items()}
            for number, loan in enumerate(loans, 1)
        ],
        LOAN_STATEMENTS.name: [
            key | {"loan_no": number, "factor": factor, "value": _json(statement.value)} | _said(statement, standing)
            for number, loan in enumerate(loans, 1)
            for factor, (statement, standing) in loan.items()
            if not isinstance(statement.value, list)
        ],
        LOAN_EVENTS.name: [
            key
            | {"event_no": number, "loan_no": 1 if len(loans) == 1 else event.loan_no, "kind": event.kind}
            | {"happened_on": event.day, "paid_cny": event.paid, "purpose": event.purpose}
            | _said(event.statement, standing)
            for number, (event, standing) in enumerate(events, 1)
        ],
        CLAIM_PARTS.name: parts,
    }


def with_loans(tables: Mapping[str, pa.Table]) -> dict[str, pa.Table]:
    """`cases`, `claims` and `utterances` by name, with the loans' tables read afresh from them."""
    asked = by_case(tables[CLAIMS.name].to_pylist(), "claim_no")
    said = by_case(tables[UTTERANCES.name].to_pylist(), "utterance_no")
    read = [loan_rows(case, asked[case["doc_id"]], said[case["doc_id"]]) for case in tables[CASES.name].to_pylist()]
    return {
        **tables,
        **{table.name: table.from_rows([row for rows in read for row in rows[table.name]]) for table in TABLES},
    }


def _json(value: object) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    return str(value) if isinstance(value, int | float) else json.dumps(str(value))


def _said(statement: Statement, standing: str) -> Row:
    return {"said_by": statement.voice.side, "standing": standing, "quote": statement.quote}
