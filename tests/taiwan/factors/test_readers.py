"""A factor is a declaration and a reader, and neither stands without the other."""

from collections import Counter

import pytest

from extractors.taiwan.accounts.derived import shared_columns
from extractors.taiwan.claimants import read_claimants
from extractors.taiwan.document.claimant import Claimant
from extractors.taiwan.document.judgment import Judgment
from extractors.taiwan.factors.diagnosis import read_diagnosis
from extractors.taiwan.factors.readers import READERS
from extractors.taiwan.factors.subjects import Subjects
from extractors.text.rules import Finding
from tests.taiwan.examples import NAMES, text_of
from warehouse.schema.taiwan import DEFENDANT_PREFIX, FACTORS, HEADING, INJURY_FACTORS

DECLARED = {*FACTORS.factors, *INJURY_FACTORS.factors}


def with_followers(names):
    return {*names, *(factor.name for factor in DECLARED if factor.follows in names)}


def test_each_declared_factor_has_one_reader_and_the_reverse():
    found = Finding(1, 0, 1, "given")
    of_a_claimant = Claimant(None, "injury", found, found, found, found).values()
    read = Counter([*of_a_claimant, *(name for factors in READERS.values() for name in factors.split())])
    read.update({name for table in (FACTORS, INJURY_FACTORS) for name in shared_columns(table)})
    to_read = (factor for factor in DECLARED if not (factor.derived or factor.follows or factor in HEADING))
    assert read == Counter({factor.name.removeprefix(DEFENDANT_PREFIX) for factor in to_read})


def test_the_diagnosis_gives_all_that_follows_it():
    assert set(read_diagnosis("鎖骨骨折")) == with_followers(["injury_description"])


@pytest.mark.parametrize("name", NAMES)
def test_a_reader_gives_only_what_it_is_listed_for(name):
    judgment = Judgment(text_of(name))
    subjects = Subjects(judgment, read_claimants(judgment))
    for read, factors in READERS.items():
        assert {statement.factor for _, statement in read(subjects)} <= with_followers(factors.split())
