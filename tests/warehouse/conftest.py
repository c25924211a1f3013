from contextlib import closing

import pytest

from warehouse.file_names import FileNames
from warehouse.intake import Intake
from warehouse.store import Store
from warehouse.texts import Texts


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "warehouse.duckdb", tmp_path, 256)) as opened:
        yield opened


@pytest.fixture
def texts(tmp_path):
    return Texts(tmp_path / "texts")


@pytest.fixture
def intake(store, texts):
    return Intake(store, texts, "screen-1", FileNames(lambda name: "王" in name))
