"""What holds of any forecast, shown on the packaged model."""

import subprocess
import sys
from collections import Counter

import numpy as np
import pyarrow as pa
import pytest

from extractors.taiwan.factors.diagnosis import read_typed_diagnosis
from ljp_engine import damages
from ljp_engine.order import load
from ljp_engine.registry import STARTERS
from tests.damages.invented import changed
from tests.order.invented import accounts, typed
from warehouse.schema.accounts import ACCOUNTS, HEADS_OF_DAMAGE
from warehouse.schema.taiwan import FACTORS, INJURY_FACTORS

HURT = {"medical_claimed_twd": 213_450, "care_claimed_twd": 180_000, "solatium_claimed_twd": 800_000}
ODD = (
    HURT,
    HURT | {"prayed_twd": 100_000},
    HURT | {"insurance_received_twd": 2_000_000},
    HURT | {"prayed_twd": 10**12, "paid_received_twd": 5},
    {"prayed_twd": 900_000},
    {"harm": "death", "funeral_claimed_twd": 300_000, "solatium_claimed_twd": 2_000_000},
    {"harm": "property", "property_claimed_twd": 1},
)


@pytest.fixture(scope="module")
def model():
    return load(STARTERS / "order")


@pytest.fixture(scope="module")
def tables():
    return {"accounts": pa.concat_tables([accounts(40)["accounts"], typed(*ODD)["accounts"]])}


def test_the_heads_and_the_contributions_add_up_to_the_order(model, tables):
    predictions, heads, contributions = (table.to_pylist() for table in model.score_tables(tables).values())
    gross, explained = Counter(), Counter()
    claims = {(row["doc_id"], row["plaintiff_no"]): row for row in tables["accounts"].to_pylist()}
    for row in heads:
        gross[key := (row["doc_id"], row["plaintiff_no"])] += row["predicted_twd"]
        assert 0 <= row["low_twd"] <= row["predicted_twd"] <= row["high_twd"]
        assert row["head"] == "other" or row["high_twd"] <= claims[key][f"{row['head']}_claimed_twd"]
    for row in contributions:
        explained[row["doc_id"], row["plaintiff_no"]] += row["contribution_twd"]
    for row, (key, account) in zip(predictions, claims.items(), strict=True):
        prayed = account["prayed_twd"] or np.inf
        left = gross[key] * (1 - row["predicted_fault_percent"] / 100) - row["predicted_deduction_twd"]
        assert row["predicted_twd"] == explained[key] == round(min(max(left, 0), prayed))
        assert 0 <= row["low_twd"] <= row["predicted_twd"] <= row["high_twd"] <= prayed
        assert 0 <= row["expected_twd"] <= prayed


def test_the_prayer_caps_and_insurance_can_leave_nothing(model):
    _, capped, insured = model.forecast(typed(*ODD[:3])).orders
    assert capped.predicted == capped.high == 100_000
    assert insured == (0, 0, 0, 0)


def test_an_account_with_no_sums_gets_no_figure(model):
    (row,) = model.score_tables(typed({}))["account_predictions"].to_pylist()
    assert (row["predicted_twd"], row["out_of_range_factors"]) == (None, "nothing_claimed")


def test_what_the_court_decided_changes_nothing(model, tables):
    decided = {
        factor.name: factor.type == "BOOLEAN" or 77 for factor in ACCOUNTS.factors if factor.known == "at_ruling"
    }
    other = changed(tables["accounts"], **decided, status="no_account", review="check")
    assert model.score_tables({"accounts": other}) == model.score_tables(tables)


def test_a_typed_share_of_fault_is_used_as_given(model):
    rows = typed(*(HURT | {"victim_fault_percent": share} for share in (0, 33.3, 100, None)))
    forecast = model.forecast(rows, assumed=True)
    assert forecast.working.fault_percent[:3].tolist() == [0, 33.3, 100]
    blameless, third, all_of_it, _ = forecast.orders
    assert third.predicted == pytest.approx(0.667 * blameless.predicted, rel=0.07) and all_of_it == (0, 0, 0, 0)
    assert forecast.at_fault(0).orders[3] == blameless


def test_the_official_opinion_moves_the_fault(model):
    opinions = ("defendant_only", "defendant_main", "equal", "victim_main")
    shares = model.forecast(typed(*(HURT | {"fault_opinion": each} for each in opinions))).working.fault_percent
    assert (np.diff(shares) > 5).all()


def test_a_head_known_by_formula_is_not_cut_again(model):
    forecast = model.forecast(typed(HURT | {"support_allowed_twd": 1_207_180}), assumed=True)
    support = [head.name for head in HEADS_OF_DAMAGE].index("support")
    assert forecast.working.heads[0, support] == 1_207_180 == forecast.head_ranges()[1][0, support]


def test_a_solatium_counts_for_those_who_have_one(model):
    key = {"doc_id": "sheet", "plaintiff_no": 1}
    unnamed = {INJURY_FACTORS.name: INJURY_FACTORS.from_rows([key | read_typed_diagnosis("左脛骨骨折")])}
    assert 0 < model.forecast(typed({}) | unnamed).orders[0].predicted < 400_000
    brother = {FACTORS.name: FACTORS.from_rows([key | {"relation": "other", "claimed_twd": 2_000_000}])}
    assert model.forecast(typed({"harm": "death"}) | brother).orders == [(0, 0, 0, 0)]


def test_a_solatium_with_no_figure_is_the_solatium_models_in_runs_and_estimates_alike(model):
    factors = INJURY_FACTORS.from_rows([{"doc_id": "sheet", "plaintiff_no": 2} | read_typed_diagnosis("植物人")])
    tables = typed(HURT, {}) | {INJURY_FACTORS.name: factors}
    forecast = model.forecast(tables, assumed=True)
    [solatium] = damages.load(STARTERS / "injury").predict(factors)["predicted_twd"].to_pylist()
    assert forecast.expectation.gross[1] == solatium
    assert model.score_tables(tables)["account_predictions"] == model.predictions(tables, forecast)


def test_means_add_up_and_relatives_widen_a_total_more_than_strangers(model):
    strangers, family = (model.forecast(typed(*[HURT | case] * 12)) for case in ({}, {"case_id": "one"}))
    (by_case, apart), ([together], _) = strangers.totals(), family.totals()
    assert by_case == strangers.orders
    assert apart.expected == together.expected == 12 * by_case[0].expected
    assert apart.low < apart.expected < apart.high and together.high - together.low > 2 * (apart.high - apart.low)
    assert model.forecast(typed(ODD[5], *[HURT | {"case_id": "one"}] * 12)).totals()[0][1] == together


def test_the_models_own_error_does_not_cancel(model):
    total = model.forecast(typed(*[HURT] * 3000)).totals()[1]
    assert (total.high - total.low) / total.expected > 2.5 * model.parts.uncertainty.shared_error > 0.04


def test_a_policy_limit_caps_a_plaintiff_or_a_case(model):
    forecast = model.forecast(typed(HURT | {"case_id": "a"}, HURT | {"case_id": "a"}, HURT))
    limited, free, _ = forecast.limited(np.array([200_000, np.nan, np.nan])).orders
    assert limited.expected < limited.high == 200_000 and free == forecast.orders[1]
    (family, single), total = forecast.totals(np.array([500_000, np.nan]))
    assert family.expected < family.high == 500_000 and total.expected == family.expected + single.expected


def test_no_plaintiffs_give_empty_tables(model):
    assert [table.num_rows for table in model.score_tables(typed()).values()] == [0, 0, 0]


def test_scoring_imports_no_learning_library():
    script = (
        "import sys; from ljp_engine.order import load; from ljp_engine.registry import STARTERS\n"
        "from warehouse.schema.accounts import ACCOUNTS\n"
        "rows = ACCOUNTS.from_rows([{'doc_id': 'a', 'plaintiff_no': 1, 'prayed_twd': 50_000}])\n"
        "load(STARTERS / 'order').score_tables({'accounts': rows})\n"
        "assert not {'sklearn', 'scipy', 'shap', 'torch'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
