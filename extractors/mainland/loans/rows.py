"""A case's rows of `loans`, `loan_statements`, `loan_events` and `claim_parts`, from its masked rows."""

from __future__ import annotations

import json
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import TYPE_CHECKING

from extractors.mainland.cues import by_case
from extractors.mainland.loans import events, liable
from extractors.mainland.loans.advances import Advance, find_advances
from extractors.mainland.loans.claims import read_parts
from extractors.mainland.loans.events import Event
from extractors.mainland.loans.loan import Said, complete
from extractors.mainland.loans.standing import ADMITTED, DISPUTED, Debate
from extractors.mainland.loans.terms import read_terms
from extractors.mainland.loans.voices import PLAINTIFF, Statement, Voice, hear
from extractors.mainland.loans.wordings import read_wordings
from warehouse.schema.loans import CLAIM_PARTS, DEFENCES, LOAN_EVENTS, LOAN_STATEMENTS, LOANS, TABLES
from warehouse.schema.mainland import CASES, CLAIMS, RELEASE, UTTERANCES
from warehouse.schema.table import Row

if TYPE_CHECKING:
    import pyarrow as pa

_TOTALS = {"principal": "principal_repaid_cny", "interest": "interest_paid_cny", None: "other_repaid_cny"}


def loan_rows(case: Row, claims: Sequence[Row], utterances: Sequence[Row]) -> dict[str, list[Row]]:
    """The rows of each table by its name. Claims and utterances come in their order."""
    rows: dict[str, list[Row]] = {table.name: [] for table in TABLES}
    if not claims or case.get("source_kind") == RELEASE:  # the release hides its sums and dates
        return rows
    key = {"doc_id": case["doc_id"]}
    for claim in claims:
        for number, part in enumerate(read_parts(claim), 1):
            rows[CLAIM_PARTS.name].append(key | {"claim_no": claim["claim_no"], "part_no": number} | part)
    claimed = sum(part["asked_cny"] or 0 for part in rows[CLAIM_PARTS.name] if part["head"] == "principal")

    plaintiff, defendant = voices = hear(utterances, claims)
    general = [each for voice in voices for each in read_wordings(voice)]
    debate = Debate(utterances, {each.factor for each in general if each.value} & {plea.name for plea in DEFENCES})
    particular = [each for voice in voices for each in (*read_terms(voice), *events.read_payment_terms(voice))]
    particular += (each for voice in voices for each in liable.read_guarantee(voice))
    particular += (*liable.read_borrowers(plaintiff), *liable.read_guarantee_day(plaintiff))
    if any(each.factor == "spouses" for each in general):
        general += (each for voice in voices for each in liable.read_marriage(voice))
    guarantors = {name for each in particular if each.factor == "guarantors" for name in each.value}

    conceded = events.read_repayments(plaintiff)
    unpaid = any(each.factor == "unpaid" and each.voice is plaintiff for each in particular)
    happened = list(_repayments(conceded, events.read_repayments(defendant), debate, unpaid=unpaid))
    demands = [each for voice in voices for each in events.read_demands(voice, guarantors)]
    general += (each.statement for each in demands)
    advances = find_advances(
        plaintiff, claimed or None, sum(each.paid or 0 for each in conceded if each.purpose != "interest")
    )
    advances = _renewed(advances, particular)

    loans = [
        complete(advance, plaintiff, [*general, *own], debate)
        for advance, own in zip(advances, _share_out(particular, advances), strict=True)
    ]
    first_day = min((each.lent_on for each in advances if each.lent_on), default=date.min)
    for event in (*demands, *(each for voice in voices for each in events.read_promises(voice))):
        if event.day and event.day > first_day:
            same = [each.statement for each in demands if each.kind == event.kind]
            refuted = any(each.value is False for each in same)
            standing = (
                ADMITTED
                if event.statement.voice is defendant
                else DISPUTED
                if refuted
                else debate.settle([event.statement])[1]
            )
            happened.append((event, standing))
    for number, (event, standing) in enumerate(happened, 1):
        loan_no = 1 if len(loans) == 1 else None
        _count(event, standing, loans)
        told = {"kind": event.kind, "happened_on": event.day, "paid_cny": event.paid, "purpose": event.purpose}
        rows[LOAN_EVENTS.name].append(
            key | {"event_no": number, "loan_no": loan_no} | told | _said(event.statement, standing)
        )
    for number, loan in enumerate(loans, 1):
        own = key | {"loan_no": number}
        rows[LOANS.name].append(own | {factor: statement.value for factor, (statement, _) in loan.items()})
        rows[LOAN_STATEMENTS.name] += (
            own | {"factor": factor, "value": _json(said[0].value)} | _said(*said)
            for factor, said in loan.items()
            if factor not in ("borrowers", "guarantors")
        )
    return rows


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


def _renewed(advances: list[Advance], statements: list[Statement]) -> list[Advance]:
    return advances


def _share_out(statements: Iterable[Statement], advances: list[Advance]) -> list[list[Statement]]:
    """Each loan's statements: those within its story, and those that are made of all or by a defendant."""
    shares: list[list[Statement]] = [[] for _ in advances]
    if len(advances) == 1:
        return [list(statements)]
    starts = [each.starts for each in advances]
    for statement in statements:
        voice: Voice = statement.voice
        if voice.side != PLAINTIFF:
            owners = [] if statement.factor.endswith("_cny") or statement.factor == "due_on" else shares
        else:
            start = starts[max(0, bisect_right(starts, statement.start) - 1)]
            told = voice.marked.text[voice.marked.sentence_start(statement.start) : statement.end]
            of_all = any(word in told for word in ("均", "上述", "以上", "两笔", "三笔", "两份", "两张"))
            owners = [share for share, own in zip(shares, starts, strict=True) if of_all or own == start]
            if (len(owners) > 1 and statement.factor.endswith("_cny")) or (
                "分别" in told and statement.factor == "due_on"
            ):
                owners = []
        for share in owners:
            share.append(statement)
    return shares


def _repayments(
    conceded: list[Event], pleaded: list[Event], debate: Debate, *, unpaid: bool
) -> Iterator[tuple[Event, str]]:
    """A payment that both sides tell of is one payment."""
    left = list(conceded)
    for payment in pleaded:
        reply = debate.reply_to(payment.statement)
        same = next(
            (each for each in left if each.paid == payment.paid and (not each.day or payment.day in (None, each.day))),
            None,
        )
        if same is None:
            yield payment, DISPUTED if unpaid and reply != ADMITTED else reply
            continue
        left.remove(same)
        if same.statement.turn < payment.statement.turn:
            yield same._replace(day=same.day or payment.day), ADMITTED
        else:
            agreed = (
                None
                if same.purpose and payment.purpose and same.purpose != payment.purpose
                else same.purpose or payment.purpose
            )
            yield (
                payment._replace(day=payment.day or same.day, purpose=agreed),
                DISPUTED if reply == DISPUTED and not same.purpose else ADMITTED,
            )
    yield from ((payment, ADMITTED) for payment in left)


def _count(event: Event, standing: str, loans: list[Said]) -> None:
    """Enter an event in the totals and the days that sum events up."""
    if event.paid:
        total = _TOTALS[event.purpose]
        earlier, was = loans[0].get(total, (None, ADMITTED))
        value = event.paid + (earlier.value if earlier else 0)
        shown = earlier if earlier and was != ADMITTED else event.statement
        loans[0][total] = shown._replace(factor=total, value=value), was if was != ADMITTED else standing
    if not event.day:
        return
    firsts = {"demand": "first_demand_on", "guarantor_demand": "guarantor_demanded_on"}
    for loan in loans:
        if (first := firsts.get(event.kind)) and (first not in loan or event.day < loan[first][0].value):
            loan[first] = event.statement._replace(factor=first, value=event.day), standing
        last = "last_interrupted_on"
        if event.kind != "guarantor_demand" and (last not in loan or event.day > loan[last][0].value):
            loan[last] = event.statement._replace(factor=last, value=event.day), standing
