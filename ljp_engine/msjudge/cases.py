"""The warehouse's three tables as one record a case, with its words cut."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ljp_engine.msjudge.words import cut
from warehouse.schema.mainland import FACTS, OUTCOMES, ROLES
from warehouse.schema.records import InputError

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

UNLABELLED = -1
JUDGE, PLAINTIFF, DEFENDANT, OTHER = map(ROLES.index, ("judge", "plaintiff", "defendant", "other"))
_RELEASE = "cn_msjudge"


class Utterance(NamedTuple):
    number: int
    role: int
    text: str
    words: tuple[str, ...]


class Claim(NamedTuple):
    number: int
    kind: str | None
    text: str
    words: tuple[str, ...]
    amount_cny: int | None
    annual_rate_pct: float | None
    benchmark_multiple: float | None
    outcome: int
    """A label: the place in OUTCOMES, or UNLABELLED."""


@dataclass(frozen=True, slots=True)
class Case:
    doc_id: str
    case_id: str
    record_no: int | None
    """Its place in the authors' release, if it comes from there."""
    input_kind: str
    pending_on: date | None
    defendant_absent: bool | None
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
    spaced = {row["doc_id"] for row in rows if row["source_kind"] == _RELEASE}
    read = cache(_text_and_words)  # hearings repeat their formulas

    asked = defaultdict(list)
    columns = ("claim_no", "kind", "text", "amount_cny", "annual_rate_pct", "benchmark_multiple", "outcome")
    for doc_id, number, kind, text, amount, rate, multiple, outcome in _rows(claims, "doc_id", *columns):
        if kind != "costs":
            label = UNLABELLED if outcome is None else OUTCOMES.index(outcome)
            asked[doc_id].append(
                Claim(number, kind, *read(text or "", doc_id in spaced), amount, rate, multiple, label)
            )

    turns = (
        ((row["doc_id"], 0, "judge", row["fact_summary"]) for row in rows)
        if fact_summary
        else _rows(utterances, "doc_id", "utterance_no", "role", "text")
    )
    said = defaultdict(list)
    for doc_id, number, role, text in turns:
        if text:
            said[doc_id].append(Utterance(number, ROLES.index(role), *read(text, doc_id in spaced)))

    return [
        Case(
            doc_id=row["doc_id"],
            case_id=row["case_id"] or row["doc_id"],
            record_no=row["record_no"],
            input_kind="fact_summary" if fact_summary else row["input_kind"],
            pending_on=row["pending_on"],
            defendant_absent=row["defendant_absent"],
            utterances=sorted(said[row["doc_id"]], key=attrgetter("number")),
            claims=sorted(asked[row["doc_id"]], key=attrgetter("number")),
            facts=tuple(row[fact] for fact in FACTS),
        )
        for row in rows
    ]


def read_corrections(cases: Sequence[Case], corrected_facts: pa.Table | None) -> Floats:
    """[cases, facts]: 1 or 0 where a person set the fact, else NaN."""
    corrections = np.full((len(cases), len(FACTS)), np.nan)
    if corrected_facts is not None:
        place = {case.doc_id: index for index, case in enumerate(cases)}
        for doc_id, fact, value in _rows(corrected_facts, "doc_id", "fact", "value"):
            if fact not in FACTS:
                raise InputError(f"There is no fact {fact!r}. The facts are {', '.join(FACTS)}.")
            if doc_id in place:
                corrections[place[doc_id], FACTS.index(fact)] = value
    return corrections


def outcome_labels(cases: Sequence[Case]) -> Ints:
    return np.array([claim.outcome for case in cases for claim in case.claims], dtype=np.int64)


def fact_labels(cases: Sequence[Case]) -> Floats:
    """[cases, facts]: 1, 0, or NaN where unknown."""
    return np.array([case.facts for case in cases], dtype=np.float64).reshape(-1, len(FACTS))


def as_classes(facts: Floats) -> Ints:
    return np.nan_to_num(facts, nan=UNLABELLED).astype(np.int64)


def case_of_claim(cases: Sequence[Case]) -> Ints:
    return np.repeat(np.arange(len(cases)), [len(case.claims) for case in cases])


def _text_and_words(text: str, spaced: bool) -> tuple[str, tuple[str, ...]]:
    return text.replace(" ", "") if spaced else text, cut(text, spaced)


def _rows(table: pa.Table, *columns: str) -> Iterator[tuple[Any, ...]]:
    return zip(*(table[column].to_pylist() for column in columns), strict=True)
