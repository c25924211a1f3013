import itertools
import random

from extractors.taiwan.accounts.search import Scored, choices, fit

NO_FAULT = [(0.0, 0.0)]


def test_choices_are_every_subset_once_with_the_cheapest_first():
    chance = random.Random(0)
    for size in range(7):
        candidates = [Scored(chance.randrange(1, 10**6), chance.uniform(-5, 5)) for _ in range(size)]
        found = list(choices(candidates))
        assert sorted(choice.taken for choice in found) == list(range(2**size))
        assert all(first.cost <= second.cost + 1e-9 for first, second in itertools.pairwise(found))
        for choice in found:
            assert choice.total == sum(c.value for i, c in enumerate(candidates) if choice.taken >> i & 1)


def test_the_arithmetic_overrules_the_scores():
    heads = [Scored(81_230, 1.0), Scored(71_230, -1.0), Scored(200_000, 5.0)]
    found = fit(heads, [Scored(41_300, 2.0)], [(0.0, 0.0), (30.0, 2.0)], [(148_561, 0.0)])
    assert (found.heads, found.deductions, found.fault) == (0b110, 1, 30)


def test_a_round_total_must_fit_more_cheaply_than_an_odd_one():
    assert fit([Scored(200_000, 5.0), Scored(100_000, -9.0)], [], NO_FAULT, [(300_000, 0.0)]) is None
    assert fit([Scored(200_000, 5.0), Scored(100_123, -9.0)], [], NO_FAULT, [(300_123, 0.0)])
