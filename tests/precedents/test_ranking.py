import numpy as np
import pytest

from ljp_engine.precedents.ranking import Ranking


@pytest.mark.parametrize("rows", [0, 5, 200, 201, 1000])
def test_rows_come_as_a_stable_sort_gives_them(rows):
    distances = np.random.default_rng(rows).integers(0, 30, rows).astype(float)
    assert [row for row, _ in Ranking(rows, None)(distances)] == np.argsort(distances, kind="stable").tolist()


def test_a_refused_row_is_asked_about_once():
    asked = []
    ranking = Ranking(500, lambda row: asked.append(row) or row == 400)
    for distances in (np.arange(500.0), np.arange(500.0)[::-1]):
        assert list(ranking(distances)) == [(400, distances[400])]
    assert sorted(asked) == sorted([*range(500), 400])
