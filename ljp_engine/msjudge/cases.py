"""A case as the model sees it, with its texts cut into words; and the labels of many cases as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ljp_engine.msjudge.arrays import Floats, Ints
from ljp_engine.msjudge.law import UNDECIDED
from ljp_engine.msjudge.sequences import owners
from warehouse.schema.mainland import FACTS, OUTCOMES, ROLES
from warehouse.schema.table import Row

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
    law: tuple[str, ...] = ()
    """The features of its findings and its loans that hold."""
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
    return owners(np.array([len(case.claims) for case in cases], np.int64))
