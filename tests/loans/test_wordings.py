"""Invented wordings and near misses, each with the values that must and must not be read from it."""

from pathlib import Path

import pytest

from tests.loans.telling import misread

LINES = (Path(__file__).parent / "wordings.tsv").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("line", LINES, ids=range(1, len(LINES) + 1))
def test_wording(line):
    assert not misread(*line.split("\t")), line
