import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV, ParameterGrid

from flows.cli.damages_tables import print_paper
from ljp_engine.damages.paper import experiment, pipelines, search
from ljp_engine.damages.paper.pipelines import pipeline
from ljp_engine.damages.paper.search import GRIDS, Search
from ljp_engine.damages.sample import Sample
from tests.damages.invented import deaths
from warehouse.schema.records import InputError

FACTORS = ("victim_age", "education", "cars", "claimed_twd")


@pytest.fixture
def data():
    random = np.random.default_rng(0)
    matrix = random.integers(0, 6, (80, 4)).astype(float) + random.normal(0, 0.01, (80, 4))
    target = 3 * matrix[:, 0] + 2 * matrix[:, 3]
    matrix[::9, 1] = np.nan
    return matrix, target


def test_the_grids_are_the_papers():
    assert {name: len(ParameterGrid(grid)) for name, grid in GRIDS.items()} == {"KNN": 1352, "CART": 1024, "RF": 9216}


def test_gaps_get_the_mean_the_mode_or_zero():
    factors = ("victim_age", "defendant_education", "defendant_cars", "disadvantaged")
    prepare = pipeline("CART", factors)[:-1].fit([[10, 1, 2, 1], [20, 1, 2, 1], [60, 7, 2, 1]])
    assert prepare.transform([[np.nan] * 4]).tolist() == [[30, 1, 0, 0]]


@pytest.mark.parametrize("forward", [True, False])
def test_sequential_selection_keeps_the_factors_that_matter(data, forward):
    assert Search("KNN", FACTORS, *data, workers=1).sequential(forward=forward) == [0, 3]


def test_the_grid_search_agrees_with_scikit_learns(data, monkeypatch):
    grid = {"n_neighbors": [1, 3, 20], "weights": ["uniform", "distance"]}
    monkeypatch.setitem(GRIDS, "KNN", grid)
    theirs = GridSearchCV(pipeline("KNN", FACTORS), {f"learn__{key}": grid[key] for key in grid}, cv=10).fit(*data)
    ours, tried = Search("KNN", FACTORS, *data, workers=1).whole_grid(range(4))
    assert ({f"learn__{key}": ours[key] for key in ours}, tried) == (theirs.best_params_, 6)


@pytest.mark.parametrize(("exhaustive", "forests"), [(False, 3), (True, 4)])
def test_the_experiment_runs_from_end_to_end(monkeypatch, capsys, exhaustive, forests):
    monkeypatch.setattr(experiment, "PAPER_FACTORS", FACTORS[::3])
    monkeypatch.setattr(experiment, "MAX_PLAINTIFFS", 100)
    monkeypatch.setattr(experiment, "REPEATS", 3)
    monkeypatch.setattr(pipelines, "FOREST_DEFAULTS", {"n_estimators": 3})
    monkeypatch.setattr(search, "HALVING", ((3, 2), (2, 10)))
    for name, grid in (
        ("KNN", {"n_neighbors": [3, 300]}),
        ("CART", {"max_depth": [3]}),
        ("RF", {"max_depth": [1, 2, 3, 4]}),
    ):
        monkeypatch.setitem(GRIDS, name, grid)
    report = experiment.reproduce(Sample.of(deaths(60)), exhaustive=exhaustive)
    size = report["sample"][-1]["plaintiffs"]
    assert (size > 100) is exhaustive
    assert report["test_plaintiffs"] == np.ceil(0.3 * size)
    assert [found["settings_tried"] for found in report["ours"].values()] == [1, 1, forests]
    assert all(
        found["test"]["rmse"] ** 2 == pytest.approx(found["test"]["mse"], rel=1e-3) for found in report["ours"].values()
    )
    print_paper(report)
    assert "0.7253" in capsys.readouterr().out


def test_too_few_plaintiffs_are_refused():
    with pytest.raises(InputError, match="at least 50 plaintiffs"):
        experiment.reproduce(Sample.of(deaths(5)))
