import json
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pytest

from extractors.taiwan.factors.diagnosis import read_typed_diagnosis
from flows.demo.judgments import STORIES, record
from flows.extract import extract_tables
from ljp_engine.damages import load
from ljp_engine.damages.arrays import awards, claims, numbers
from ljp_engine.damages.crossfit import hide_claims
from ljp_engine.damages.factor_sets import INJURY
from ljp_engine.damages.totals import total_of
from ljp_engine.registry import STARTERS
from tests.damages.invented import changed, deaths, injuries
from warehouse.schema.prices import price_level

ENDS = ("low_twd", "predicted_twd", "high_twd")


def sums(model, rows):
    predictions = model.predict(rows)
    return np.array([numbers(predictions, name) for name in ENDS])


def covered(model, rows):
    low, _, high = sums(model, rows)
    return (low <= awards(rows)) & (awards(rows) <= high)


@pytest.fixture(params=["death", "injury", "death starter", "injury starter"])
def scored(request):
    """A model, and rows of which some have no claim."""
    harm, _, starter = request.param.partition(" ")
    name, rows = ("damages", deaths(12, seed=1)) if harm == "death" else ("injury", injuries(30, seed=1))
    model = load(STARTERS / name) if starter else request.getfixturevalue(f"{harm}_model")
    return model, pa.concat_tables([rows.slice(0, 5), hide_claims(rows.slice(5, 5)), rows.slice(10)])


def test_each_row_gets_a_prediction_within_its_range_and_its_claim(scored):
    model, rows = scored
    predictions = model.score(rows)[model.factor_set.suit.predictions.name]
    assert predictions.select(["doc_id", "plaintiff_no"]) == rows.select(["doc_id", "plaintiff_no"])
    assert predictions["basis"].to_pylist()[4:11] == ["with_claim", *["no_claim"] * 5, "with_claim"]
    for some in (rows, changed(rows, claimed_twd=500), changed(rows, claimed_twd=0), changed(rows, claimed_twd=10**15)):
        low, predicted, high = sums(model, some)
        assert ((low >= 0) & (low <= predicted) & (predicted <= high) & ~(high > claims(some))).all()


def test_contributions_add_up_to_the_prediction(scored):
    model, rows = scored
    predictions, contributions = model.score(rows).values()
    added = Counter()
    for row in contributions.to_pylist():
        added[row["doc_id"], row["plaintiff_no"]] += row["contribution_twd"]
    assert added == {(row["doc_id"], row["plaintiff_no"]): row["predicted_twd"] for row in predictions.to_pylist()}


def test_rounding_is_all_that_contributions_leave_over(scored):
    model, rows = scored
    regressor = model.parts.with_claim.regressor
    assert regressor.baseline + regressor.contributions(rows).sum(axis=1) == pytest.approx(
        regressor.predict(rows), abs=1
    )


def test_what_the_court_decided_changes_nothing(scored):
    model, rows = scored
    decided = {factor.name: 77 for factor in model.factor_set.table.factors if factor.known == "at_ruling"}
    assert model.score(changed(rows, **decided, status="open", review="check")) == model.score(rows)


def test_a_judgment_with_another_award_and_fault_finding_gets_the_same_prediction(tmp_path):
    story = STORIES[0]
    other = replace(
        story, victim_fault_percent=60, relatives=tuple(replace(r, awarded_wan=55) for r in story.relatives)
    )
    tables = []
    for version in (story, other):
        (tmp_path / "judgment.json").write_text(json.dumps(record(version, 1)), encoding="utf-8")
        tables.append(extract_tables([tmp_path / "judgment.json"])["factors"])
    assert tables[1]["awarded_twd"].to_pylist() == [550_000] * 3 != tables[0]["awarded_twd"].to_pylist()
    assert tables[1]["victim_fault_percent"] != tables[0]["victim_fault_percent"]
    model = load(STARTERS / "damages")
    assert model.score(tables[0]) == model.score(tables[1])


def test_a_row_scores_alone_as_in_a_batch(scored):
    model, rows = scored
    order = [(name, "ascending") for name in ("doc_id", "plaintiff_no")]
    apart = [model.score(rows.slice(0, 1)), model.score(rows.slice(0, 0)), model.score(rows.slice(1))]
    for name, together in model.score(rows).items():
        assert pa.concat_tables(each[name] for each in apart).sort_by(order) == together.sort_by(order)


def test_without_a_claim_no_claim_is_read(death_model):
    rows = changed(deaths(20, seed=1), claimed_twd=None)
    scored = death_model.score(rows)
    assert scored == death_model.score(changed(rows, total_claimed_twd=9_000_000))
    assert not {"claimed_twd", "claim_cap"} & set(scored["damages_contributions"]["factor"].to_pylist())


def test_ranges_cover_four_in_five_new_cases(death_model, injury_model):
    rows = deaths(600, seed=2)
    assert 0.73 < covered(death_model, rows).mean() < 0.87
    assert 0.73 < covered(death_model, hide_claims(rows)).mean() < 0.87
    rows = injuries(1500, seed=2)
    for grave in (False, True):
        assert 0.73 < covered(injury_model, rows)[INJURY.is_grave(rows) == grave].mean() < 0.87


def test_only_training_cases_are_marked(death_model):
    for seed, marked in ((0, True), (1, False)):
        assert set(death_model.predict(deaths(5, seed))["in_training"].to_pylist()) == {marked}


@pytest.mark.parametrize(
    ("values", "strays"),
    [
        ({"year": None, "court": None}, None),
        ({"court": "FYEV"}, None),
        ({"claimed_twd": 90_000_000}, "claimed_twd"),
        ({"victim_age": 104}, "victim_age"),
        ({"year": 2035, "court": "HLDV"}, "year,court"),
    ],
)
def test_a_case_outside_the_training_data_is_flagged(death_model, values, strays):
    (row,) = death_model.predict(changed(deaths(3).slice(3, 1), **values)).to_pylist()
    assert (row["out_of_range"], row["out_of_range_factors"]) == (bool(strays), strays)


def typed(*diagnoses, **stated):
    rows = [{"doc_id": "a", "plaintiff_no": 1, **read_typed_diagnosis(each), **stated} for each in diagnoses]
    return INJURY.table.from_rows(rows)


def test_a_diagnosis_that_is_not_understood_flags_and_widens_its_row():
    model, rows = load(STARTERS / "injury"), typed("左脛骨骨折", "左脛骨骨折、庫欣氏症", "庫欣氏症")
    flags = model.predict(rows)["out_of_range_factors"].to_pylist()
    assert flags == [None, "diagnosis_not_understood", "no_main_factor,diagnosis_not_understood"]
    low, _, high = sums(model, rows)
    assert (low[1:] < low[0]).all() and (high[1:] > high[0]).all()


@pytest.mark.parametrize("stated", [{}, {"medical_claimed_twd": 300_000, "hospital_days": 20, "operations": 2}])
def test_grave_conditions_are_priced_as_catastrophic(stated):
    rows = typed(
        "植物人狀態",
        "頸椎脊髓損傷併四肢癱瘓",
        "右下肢膝上截肢",
        "雙眼失明",
        "左脛骨骨折",
        relative_claim=False,
        **stated,
    )
    *grave, fracture = sums(load(STARTERS / "injury"), rows)[1]
    assert min(grave) > max(400_000, 2.5 * fracture)


@pytest.mark.parametrize(("name", "article"), [("damages", "art. 194"), ("injury", "art. 195(3)")])
def test_a_brother_has_no_solatium_and_adds_nothing_to_a_total(name, article):
    model = load(STARTERS / name)
    stated = {"doc_id": "a", "claimed_twd": 2_000_000, "relative_claim": True}
    rows = model.factor_set.table.from_rows(
        [stated | {"plaintiff_no": 1, "relation": "other"}, stated | {"plaintiff_no": 2, "relation": "parent"}]
    )
    brother, mother = model.predict(rows).to_pylist()
    assert [brother[end] for end in ENDS] == [0, 0, 0] and article in brother["reason"]
    assert mother["reason"] is None and model.total(rows) == model.total(rows.slice(1))


def test_an_earlier_year_has_its_own_prices(death_model):
    regressor, rows = death_model.parts.with_claim.regressor, changed(deaths(3), year=2005)
    nominal = replace(regressor, in_todays_prices=False)
    assert regressor.predict(rows) == pytest.approx(nominal.predict(rows) * price_level(2005))


def test_importance_finds_the_factors_of_the_invented_rule(death_model):
    assert set(death_model.importance()["factor"].to_pylist()[:2]) == {"claimed_twd", "victim_age"}


def test_relatives_widen_a_total_more_than_strangers(death_model):
    one = changed(deaths(1, seed=3).slice(0, 1), claimed_twd=4_000_000)
    low, predicted, high = sums(death_model, one)[:, 0]
    assert death_model.total(one) == (predicted, low, high)
    family = death_model.total(pa.concat_tables([one] * 16))
    sheet = death_model.total(pa.concat_tables(changed(one, case_id=str(number)) for number in range(16)))
    assert family.predicted == sheet.predicted == 16 * predicted
    assert family.high - family.low > 12 * (high - low) > 2 * (sheet.high - sheet.low)


def test_family_totals_cover_four_in_five(death_model):
    rows = deaths(300, seed=4)
    families = {}
    for distribution, award in zip(death_model.distributions(rows), awards(rows), strict=True):
        families.setdefault(distribution.case_id, []).append((distribution, award))
    totals = [
        (total_of([each for each, _ in family]), sum(award for _, award in family)) for family in families.values()
    ]
    assert 0.72 < np.mean([total.low <= actual <= total.high for total, actual in totals]) < 0.88


def test_a_total_ignores_the_order_of_rows_and_applies_terms(death_model):
    distributions = death_model.distributions(deaths(6, seed=5))
    whole = total_of(distributions)
    assert total_of(distributions[::-1]) == whole


def test_the_trainer_imports_nothing_heavy():
    script = "import sys, ljp_engine.damages.trainer; assert not {'numpy', 'pyarrow'} & {*sys.modules}"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_scoring_imports_no_learning_library():
    script = (
        "import sys; from ljp_engine.damages import load; from ljp_engine.registry import STARTERS\n"
        "model = load(STARTERS / 'injury')\n"
        "model.score(model.factor_set.table.from_rows([{'doc_id': 'a', 'plaintiff_no': 1}]))\n"
        "assert not {'sklearn', 'scipy', 'shap', 'torch'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
