from dataclasses import replace
from functools import partial

import pytest

from flows import suits
from flows.home import Home
from flows.in_use import in_use, order_model
from ljp_engine.damages import load, storage
from ljp_engine.order.expectation import SOLATIUM
from ljp_engine.registry import STARTERS, Draft, Registry
from tests.order.invented import typed
from warehouse.schema.taiwan import INJURY_FACTORS


def test_the_order_follows_the_solatium_model_in_use_in_value_and_in_version(tmp_path):
    def solatium_and_version():
        factors = INJURY_FACTORS.from_rows([{"doc_id": "sheet", "plaintiff_no": 1, "medical_claimed_twd": 50_000}])
        forecast = order_model(home).forecast(typed({}) | {INJURY_FACTORS.name: factors})
        return forecast.expectation.allowed[0, SOLATIUM], in_use(home, suits.of_model("order")).version

    home, parts = Home.at(tmp_path), load(STARTERS / "injury").parts
    before, version = solatium_and_version()
    doubled = replace(parts, no_claim=replace(parts.no_claim, regressor=parts.no_claim.regressor.times(2)))
    registry = Registry(home.models)
    registry.use("injury", registry.add(Draft("injury", partial(storage.write, doubled), [], "", {}, "")).version)
    after, new_version = solatium_and_version()
    assert after == pytest.approx(2 * before, abs=2) and new_version != version
