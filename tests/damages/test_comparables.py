import pyarrow as pa
import pyarrow.compute as pc
import pytest

from ljp_engine.damages.crossfit import hide_claims
from ljp_engine.precedents import plaintiffs as neighbours
from tests.damages.invented import changed, deaths


def listed(table):
    return [(row["comparable_doc_id"], row["comparable_plaintiff_no"], row["distance"]) for row in table.to_pylist()]


@pytest.mark.parametrize("claimed", [True, False])
def test_the_search_finds_what_measuring_each_case_alone_finds(death_model, monkeypatch, claimed):
    monkeypatch.setattr(neighbours, "_BLOCK_ROWS", 4)
    pool = deaths(40, seed=1)
    query = pool.slice(7, 1) if claimed else hide_claims(pool.slice(7, 1))
    cases = (pool.filter(pc.equal(pool["case_id"], case)) for case in pool["case_id"].unique())
    alone = [match for case in cases for match in listed(death_model.comparables(query, case))]
    assert len(alone) == 39
    nearest = sorted(alone, key=lambda match: (match[2], match[0]))[:5]
    assert listed(death_model.comparables(query, pool)) == nearest
    assert listed(death_model.comparables(pa.concat_tables([query] * 9), pool)) == nearest * 9


def test_each_plaintiff_gets_five_other_cases(death_model):
    pool = deaths(30, seed=1)
    lists = death_model.comparables(pool, pool).group_by(["doc_id", "plaintiff_no"])
    found = lists.aggregate([("comparable_case_id", "distinct")]).to_pylist()
    assert len(found) == pool.num_rows
    assert all(len(set(row["comparable_case_id_distinct"]) - {row["doc_id"]}) == 5 for row in found)


def test_ties_go_to_the_lesser_id(death_model, monkeypatch):
    monkeypatch.setattr(neighbours, "_BLOCK_ROWS", 1)
    query = deaths(1).slice(0, 1)
    twins = pa.concat_tables(changed(query, doc_id=name, case_id=name) for name in "jihgfedcba")
    assert listed(death_model.comparables(query, twins)) == [(name, 1, 0) for name in "abcde"]


@pytest.mark.parametrize("values", [{"status": "open"}, {"review": "check"}, {"awarded_twd": None}, {"claimed_twd": 1}])
def test_only_sound_decided_rows_serve(death_model, values):
    assert death_model.comparables(deaths(2), changed(deaths(9, seed=1), **values)).num_rows == 0


def test_the_querys_award_plays_no_part(death_model):
    queries, pool = deaths(3), deaths(30, seed=1)
    assert death_model.comparables(changed(queries, awarded_twd=1), pool) == death_model.comparables(queries, pool)


def test_the_least_distance_is_that_of_the_first_comparable(death_model):
    plaintiffs = deaths(60, seed=1)
    is_new = pc.is_in(plaintiffs["case_id"], plaintiffs["case_id"].unique()[:10])
    queries, pool = plaintiffs.filter(pc.invert(is_new)), plaintiffs.filter(is_new)
    first = death_model.comparables(queries, pool).filter(pc.field("rank") == 1)
    least = death_model.least_distances(queries, pool)
    assert least["distance"].to_pylist() == pytest.approx(first["distance"].to_pylist(), abs=1e-9)
