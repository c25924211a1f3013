import pytest
from threadpoolctl import threadpool_limits

from ljp_engine.damages import importance, load
from ljp_engine.damages.factor_sets import DEATH, INJURY
from ljp_engine.damages.paper import pipelines
from ljp_engine.damages.sample import Sample
from ljp_engine.damages.training import Training
from ljp_engine.registry import Registry
from tests.damages.invented import deaths, injuries


@pytest.fixture(scope="package", autouse=True)
def small_fits():
    with pytest.MonkeyPatch.context() as patch, threadpool_limits(1):
        patch.setitem(pipelines.BEST_FOREST, "n_estimators", 8)
        patch.setattr(importance, "REPEATS", 5)
        yield


def stored(tmp_path_factory, factor_set, rows):
    draft = Training(factor_set, Sample.of(rows)).draft()
    return load(Registry(tmp_path_factory.mktemp("models")).add(draft).path)


@pytest.fixture(scope="package")
def death_model(tmp_path_factory, small_fits):
    return stored(tmp_path_factory, DEATH, deaths(250))


@pytest.fixture(scope="package")
def injury_model(tmp_path_factory, small_fits):
    return stored(tmp_path_factory, INJURY, injuries(400))
