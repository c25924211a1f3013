"""Training, validation and test cases. The unit is always the case."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from sklearn.model_selection import train_test_split

from ljp_engine.msjudge.cases import Case

TEST_PERCENT, VALIDATION_PERCENT = 10, 12
_AUTHORS_SEED = 2019
_FEWEST_RECORDS = 10


class Split(NamedTuple):
    train: list[Case]
    validation: list[Case]
    test: list[Case]


def split_cases(cases: Sequence[Case]) -> Split:
    """The authors' split for their release. Any other case goes by its id, so it stays put as the corpus grows."""
    by_record = _authors_parts([case.record_no for case in cases if case.record_no is not None])
    split = Split([], [], [])
    for case in cases:
        getattr(split, by_record.get(case.record_no) or _part_by_id(case.case_id)).append(case)
    return split


def _authors_parts(record_nos: list[int]) -> dict[int | None, str]:
    if len(record_nos) < _FEWEST_RECORDS:
        return {}
    # Records that we dropped as defective keep their numbers, or every later one would change sides.
    records = range(min(record_nos), max(record_nos) + 1)
    in_order = records if len(records) < 2 * len(record_nos) else sorted(record_nos)
    _, rest = train_test_split(in_order, test_size=0.2, random_state=_AUTHORS_SEED)
    test, validation = train_test_split(rest, test_size=0.5, random_state=_AUTHORS_SEED)
    return {
        **dict.fromkeys(record_nos, "train"),
        **dict.fromkeys(validation, "validation"),
        **dict.fromkeys(test, "test"),
    }


def _part_by_id(case_id: str) -> str:
    percentile = int.from_bytes(hashlib.sha256(f"msjudge {case_id}".encode()).digest()) % 100
    if percentile < TEST_PERCENT:
        return "test"
    return "validation" if percentile < TEST_PERCENT + VALIDATION_PERCENT else "train"
