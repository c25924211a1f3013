"""A case's rows of `loans`, `loan_statements`, `loan_events` and `claim_parts`, from its masked rows."""

from __future__ import annotations

import json
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from datetime import date
from typing import TYPE_CHECKING

from extractors.mainland.cues import by_case
from extractors.mainland.loans.advances import Advance, find_advances
from extractors.mainland.loans.claim_parts import read_parts
from extractors.mainland.loans.events import Event, read_demands, read_promises
from extractors.mainland.loans.history import enter, loan_repaid, weigh_interruptions, weigh_repayments
from extractors.mainland.loans.interest import read_interest
from extractors.mainland.loans.liable import read_borrowers, read_guarantee, read_marriage
from extractors.mainland.loans.loan import Said, settle_loan
from extractors.mainland.loans.patterns import any_of
from extractors.mainland.loans.repayments import read_arrears, read_balance, read_repayments
from extractors.mainland.loans.standing import Debate
from extractors.mainland.loans.terms import read_terms
from extractors.mainland.loans.voices import Statement, hear
from extractors.mainland.loans.wordings import read_wordings
from warehouse.schema.loans import CLAIM_PARTS, LOAN_EVENTS, LOAN_STATEMENTS, LOANS, TABLES
from warehouse.schema.mainland import CASES, CLAIMS, RELEASE, UTTERANCES
from warehouse.schema.table import Row

if TYPE_CHECKING:
    import pyarrow as pa

OF_ALL_LOANS = any_of("of_all_loans", "均 上述 以上 两笔 三笔 两份 两张")
_MOST_STATEMENTS = 600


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
    loans, events = _read(claims, utterances, claimed or None)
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


def _read(
    claims: Sequence[Row], utterances: Sequence[Row], claimed: int | None
) -> tuple[list[Said], list[tuple[Event, str]]]:
    plaintiff, defendant = hear(utterances, claims)
    voices = [voice for voice in (plaintiff, defendant) if voice.marked.text]
    of_the_case = [each for voice in voices for each in read_wordings(voice)]
    debate = Debate(utterances, of_the_case, defendant.turns[0] if defendant.turns else len(utterances))
    if any(each.factor == "spouses" for each in of_the_case):
        of_the_case += (each for voice in voices for each in read_marriage(voice))
    readers = (read_terms, read_interest, read_arrears, read_guarantee)
    of_a_loan = [each for voice in voices for read in readers for each in read(voice)]
    of_a_loan += read_borrowers(plaintiff)
    guarantors = {name for each in of_a_loan if each.factor == "guarantors" for name in each.value}
    demands = [each for voice in voices for each in read_demands(voice, guarantors)]
    of_the_case += (each.statement for each in demands)

    # A sum that is both claimed and "repaid", on no day, is what is left of a prayer.
    conceded = read_repayments(plaintiff)
    if conceded and conceded[0].paid == claimed and not conceded[0].day and conceded[0].statement.start < 24:
        conceded = []
    advances = find_advances(plaintiff, claimed, sum(each.paid or 0 for each in conceded if each.purpose != "interest"))
    loans = [
        settle_loan(advance, plaintiff, [*of_the_case[:_MOST_STATEMENTS], *own], debate)
        for advance, own in zip(advances, _share_out(of_a_loan[:_MOST_STATEMENTS], advances), strict=True)
    ]
    unpaid = any(each.factor == "unpaid" and each.by_plaintiff for each in of_a_loan)
    since = min((each.lent_on for each in advances if each.lent_on), default=date.min)
    promises = [each for voice in voices for each in read_promises(voice)]
    pleaded = read_repayments(defendant)
    if claimed and not conceded and not pleaded and len(advances) == 1:
        conceded = read_balance(plaintiff, claimed, debate.first_defence)
    events = list(weigh_repayments(conceded, pleaded, debate, unpaid=unpaid))
    if len(advances) > 1:
        events = [(each._replace(loan_no=loan_repaid(each, advances)), standing) for each, standing in events]
    events += weigh_interruptions(demands + promises, debate, since)
    for event, standing in events:
        enter(event, standing, loans)
    return loans, events


def _share_out(statements: list[Statement], advances: list[Advance]) -> list[list[Statement]]:
    """Each loan's statements: those within its story, and those that are made of all or by a defendant."""
    if len(advances) == 1:
        return [statements]
    shares: list[list[Statement]] = [[] for _ in advances]
    starts = [each.starts for each in advances]
    for statement in statements:
        marked, of_one = statement.voice.marked, statement.factor.endswith("_cny")
        if not statement.by_plaintiff:
            owners = [] if of_one or statement.factor == "due_on" else shares
        else:
            start = starts[max(0, bisect_right(starts, statement.start) - 1)]
            told = marked.sentence_to(statement.end)
            of_all = OF_ALL_LOANS.search(told) or ("分别" in told and statement.start > advances[-1].at)
            owners = [share for share, each in zip(shares, advances, strict=True) if of_all or each.starts == start]
            if (len(owners) > 1 and of_one) or ("分别" in told and statement.factor == "due_on"):
                owners = []
        for share in owners:
            share.append(statement)
    return shares
