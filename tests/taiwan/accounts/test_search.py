import itertools
import random

from extractors.taiwan.accounts.candidates import Candidate
from extractors.taiwan.accounts.scores import score, weights
from extractors.taiwan.accounts.search import choices, fit

NO_FAULT = [(0.0, 0.0)]


def test_choices_are_every_subset_once_with_the_cheapest_first():
    chance = random.Random(0)
    for size in range(7):
        candidates = [(chance.randrange(1, 10**6), chance.uniform(-5, 5)) for _ in range(size)]
        found = list(choices(candidates))
        assert sorted(taken for _, _, taken in found) == list(range(2**size))
        assert all(first[0] <= second[0] + 1e-9 for first, second in itertools.pairwise(found))
        for _, total, taken in found:
            assert total == sum(value for i, (value, _) in enumerate(candidates) if taken >> i & 1)


def test_a_score_does_not_depend_on_the_order_of_its_features():
    known = list(weights()["allowed"])[:300]
    candidates = [Candidate(1000, "care", [], set(known[:size])) for size in range(0, 300, 10)]
    score("", candidates, "allowed", frozenset())
    assert [candidate.score for candidate in candidates] == [round(candidate.score, 2) for candidate in candidates]


def test_the_arithmetic_overrules_the_scores():
    heads = [(81_230, 1.0), (71_230, -1.0), (200_000, 5.0)]
    found = fit(heads, [(41_300, 2.0)], [(0.0, 0.0), (30.0, 2.0)], [(148_561, 0.0)])
    assert (found.heads, found.deductions, found.fault) == (0b110, 1, 30)


def test_a_round_total_must_fit_more_cheaply_than_an_odd_one():
    assert fit([(200_000, 5.0), (100_000, -9.0)], [], NO_FAULT, [(300_000, 0.0)]) is None
    assert fit([(200_000, 5.0), (100_123, -9.0)], [], NO_FAULT, [(300_123, 0.0)])
