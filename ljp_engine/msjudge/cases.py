"""The warehouse's tables as one record a case, with its texts cut into words."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ljp_engine.lending.assessment import Assessment, assess, decided_outcome
from ljp_engine.lending.lawsuit import read_lawsuits
from ljp_engine.msjudge.arrays import Floats, Ints
from ljp_engine.msjudge.law import UNDECIDED, law_features, risk_weights
from ljp_engine.msjudge.words import cut
from ljp_engine.protocols import Tables
from warehouse.schema.mainland import CASES, CLAIMS, FACTS, OUTCOMES, RELEASE, ROLES, UTTERANCES
from warehouse.schema.records import InputError
from warehouse.schema.suits.lending import FACT_PREDICTIONS
from warehouse.schema.table import Row, Table

UNLABELLED = -1
DEFENDANT, OTHER = ROLES.index("defendant"), ROLES.index("other")
NO_DEBATE: Row = {"plaintiff_cues": [], "plaintiff_characters": 0, "defence_cues": [], "defence_characters": 0}


class Utterance(NamedTuple):
    number: int
    role: int
    words: tuple[str, ...]


class Claim(NamedTuple):
    number: int
    words: tuple[str, ...]
    characters: int
    factors: Row
    """Those known before the ruling."""
    outcome: int
    """The label: an index into OUTCOMES, or UNLABELLED."""
    law: Mapping[str, float] = {}
    """Features from its findings and its loans."""
    decided: int = UNDECIDED
    """The outcome that a finding settles."""
    risks: tuple[float, ...] = (0.0,) * len(OUTCOMES)


@dataclass(frozen=True, slots=True)
class Case:
    doc_id: str
    case_id: str
    record_no: int | None
    """Its number in the authors' release, if it comes from there."""
    input_kind: str
    factors: Row
    """Those known before the ruling."""
    utterances: list[Utterance]
    claims: list[Claim]
    facts: tuple[bool | None, ...]
    """Labels, in the order of FACTS."""

    @property
    def decided(self) -> bool:
        return any(claim.outcome != UNLABELLED for claim in self.claims)

    @property
    def labelled(self) -> bool:
        return self.decided or any(fact is not None for fact in self.facts)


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


def read_corrections(cases: Sequence[Case], corrected_facts: pa.Table | None) -> Floats:
    """[cases, facts]: 1 or 0 where a person set the fact, else NaN."""
    corrections = np.full((len(cases), len(FACTS)), np.nan)
    if corrected_facts is not None:
        row_of = {case.doc_id: index for index, case in enumerate(cases)}
        for doc_id, fact, value in _rows(corrected_facts, "doc_id", "fact", "value"):
            if fact not in FACTS:
                raise InputError(f"There is no fact {fact!r}. The facts are {', '.join(FACTS)}.")
            if doc_id in row_of:
                corrections[row_of[doc_id], FACTS.index(fact)] = value
    return corrections


def corrected_facts_of(tables: Tables) -> pa.Table | None:
    """From the warehouse's `corrections`, if they are among the tables."""
    if "corrections" not in tables:
        return None
    made = tables["corrections"].filter(pc.field("subject") == FACT_PREDICTIONS.name)
    return pa.table({"doc_id": made["doc_id"], "fact": made["factor"], "value": made["value"].cast("bool")})


def set_facts(corrections: Floats) -> dict[str, bool]:
    """From one case's row of `read_corrections`."""
    return {fact: value == 1 for fact, value in zip(FACTS, corrections.tolist(), strict=True) if value in (0, 1)}


def outcome_labels(cases: Sequence[Case]) -> Ints:
    return np.array([claim.outcome for case in cases for claim in case.claims], dtype=np.int64)


def findings_of(cases: Sequence[Case]) -> tuple[Ints, Floats]:
    """Each claim's settled outcome, and [claims, outcomes] the weights of its risks."""
    claims = [claim for case in cases for claim in case.claims]
    risks = np.array([claim.risks for claim in claims]).reshape(-1, len(OUTCOMES))
    return np.array([claim.decided for claim in claims], dtype=np.int64), risks


def fact_labels(cases: Sequence[Case]) -> Floats:
    """[cases, facts]: 1, 0, or NaN where unknown."""
    return np.array([case.facts for case in cases], dtype=np.float64).reshape(-1, len(FACTS))


def as_classes(facts: Floats) -> Ints:
    return np.nan_to_num(facts, nan=UNLABELLED).astype(np.int64)


def case_of_claim(cases: Sequence[Case]) -> Ints:
    return np.repeat(np.arange(len(cases)), [len(case.claims) for case in cases])


def _inputs(table: Table, row: Row) -> Row:
    return {factor.name: row.get(factor.name) for factor in table.inputs}


def _rows(table: pa.Table, *columns: str) -> Iterator[tuple[Any, ...]]:
    return zip(*(table[column].to_pylist() for column in columns), strict=True)
