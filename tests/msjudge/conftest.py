from dataclasses import replace

import pytest
import torch

from ljp_engine import msjudge
from ljp_engine.msjudge.training import train
from ljp_engine.registry import Registry
from tests.msjudge import invented


@pytest.fixture(scope="package", autouse=True)
def one_thread():
    """More only slow networks as small as these."""
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(before)


@pytest.fixture(scope="package")
def trained():
    """An ensemble that has learned that a time-barred claim fails."""
    config = replace(invented.TINY, linear=True, claim_features=True, balance=0.5, epochs=4)
    return train(invented.split(invented.by_fact), config, "cpu")


@pytest.fixture(scope="package")
def model(trained, tmp_path_factory):
    return msjudge.load(Registry(tmp_path_factory.mktemp("models")).add(trained.draft()).path, "cpu")
