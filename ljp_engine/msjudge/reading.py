"""The warehouse's tables as one `Case` each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from ljp_engine.lending.assessment import Assessment, assess, decided_outcome
from ljp_engine.lending.lawsuit import read_lawsuits
from ljp_engine.msjudge.cases import NO_DEBATE, UNLABELLED, Case, Claim, Utterance
from ljp_engine.msjudge.law import UNDECIDED, law_features, risk_weights
from ljp_engine.msjudge.words import cut
from ljp_engine.protocols import Tables
from warehouse.schema.mainland import CASES, CLAIMS, FACTS, OUTCOMES, RELEASE, ROLES, UTTERANCES
from warehouse.schema.table import Row, Table


def read_cases(cases: pa.Table, claims: pa.Table, utterances: pa.Table, fact_summary: bool = False) -> list[Case]:
    """The cases in their table's order, less their claims for costs. `fact_summary` replaces the debate by it."""
    rows = cases.to_pylist()
    spaced = {row["doc_id"] for row in rows if row["source_kind"] == RELEASE}
    wanted = [row for row in claims.to_pylist() if row["kind"] != "costs"]
    turns = list(
        ((row["doc_id"], 0, "judge", row["fact_summary"]) for row in rows)
        if fact_summary
        else _rows(utterances, "doc_id", "utterance_no", "role", "text")
    )
    texts = [(row["doc_id"], row["text"]) for row in wanted] + [(doc_id, text) for doc_id, _, _, text in turns]
    words = {
        is_spaced: cut((text or "" for doc_id, text in texts if (doc_id in spaced) == is_spaced), is_spaced)
        for is_spaced in (False, True)
    }

    asked = defaultdict(list)
    for row in wanted:
        label = UNLABELLED if row["outcome"] is None else OUTCOMES.index(row["outcome"])
        if fact_summary and row.get("date_cues"):
            row["date_cues"] = ["states_start"]  # the others compare the claim with the debate
        text, is_spaced = row["text"] or "", row["doc_id"] in spaced
        length = len(text.replace(" ", "") if is_spaced else text)
        asked[row["doc_id"]].append(Claim(row["claim_no"], words[is_spaced][text], length, _inputs(CLAIMS, row), label))

    said = defaultdict(list)
    for doc_id, number, role, text in turns:
        if text:
            said[doc_id].append(Utterance(number, ROLES.index(role), words[doc_id in spaced][text]))

    return [
        Case(
            doc_id=row["doc_id"],
            case_id=row["case_id"] or row["doc_id"],
            record_no=row["record_no"],
            input_kind="fact_summary" if fact_summary else row["input_kind"],
            factors=_inputs(CASES, row | NO_DEBATE if fact_summary else row),
            utterances=sorted(said[row["doc_id"]], key=attrgetter("number")),
            claims=sorted(asked[row["doc_id"]], key=attrgetter("number")),
            facts=tuple(row[fact] for fact in FACTS),
        )
        for row in rows
    ]


def with_law(case: Case, assessment: Assessment) -> Case:
    outcomes = map(decided_outcome, assessment.findings)
    claims = [
        claim._replace(law=features, decided=OUTCOMES.index(outcome) if outcome else UNDECIDED, risks=risks)
        for claim, features, outcome, risks in zip(
            case.claims, law_features(assessment), outcomes, risk_weights(assessment), strict=True
        )
    ]
    return replace(case, claims=claims)


def read_decided(tables: Tables, fact_summary: bool = False, among: Sequence[str] | None = None) -> list[Case]:
    """The decided cases in the order of their ids, or those of them whose doc_id is `among` these."""
    cases = tables[CASES.name].filter(pc.field("status") == "decided").sort_by("doc_id")
    if among is not None:
        cases = cases.filter(pc.field("doc_id").isin(among))
    wanted = pc.field("doc_id").isin(cases["doc_id"].combine_chunks())
    chosen = {name: rows.filter(wanted) if "doc_id" in rows.column_names else rows for name, rows in tables.items()}
    read = read_cases(cases, chosen[CLAIMS.name], chosen[UTTERANCES.name], fact_summary)
    if fact_summary:  # the loans are read from the debate
        return read
    lawsuits = read_lawsuits(chosen | {CASES.name: cases})
    return [with_law(case, assess(lawsuit)) for case, lawsuit in zip(read, lawsuits, strict=True)]


def _inputs(table: Table, row: Row) -> Row:
    return {factor.name: row.get(factor.name) for factor in table.inputs}


def _rows(table: pa.Table, *columns: str) -> Iterator[tuple[Any, ...]]:
    return zip(*(table[column].to_pylist() for column in columns), strict=True)
