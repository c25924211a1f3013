"""Linking appeals, and giving each plaintiff a fate, on rows alone."""

from collections import defaultdict
from contextlib import closing
from datetime import date

import pytest

from benchmarks import appeals_accuracy as measure
from benchmarks.keys import DATA
from warehouse.appeal_links import link_appeals
from warehouse.store import Store, with_parts
from warehouse.views import VIEWS

FIRST, DAY = "TCEV,112,中簡,1", date(2024, 3, 15)


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    folder = tmp_path_factory.mktemp("links")
    with closing(Store(folder / "warehouse.duckdb", folder, 256)) as store:
        store.rows(f"CREATE VIEW award_appeals AS {next(v.sql for v in VIEWS if v.name == 'award_appeals')}")
        yield store


@pytest.fixture
def store(warehouse):
    for name in ("documents", "appeals", "appeal_awards", "factors"):
        warehouse.rows(f"DELETE FROM {name}")
    return warehouse


def add(store, name, *rows):
    table = store.catalog.published[name]
    store.insert(table, with_parts(table.from_rows(rows), defaultdict(int)))


def judgment(store, doc_id, case_id=FIRST, day=DAY):
    add(store, "documents", {"doc_id": doc_id, "case_id": case_id, "decided_on": day, "kind": "tw_judgment"})


def appeal(store, doc_id="appeal", appealed=FIRST, on=DAY, case_id="TCDV,113,簡上,1", day=date(2024, 11, 20), **row):
    judgment(store, doc_id, case_id, day)
    row = {"instance": 2, "result": "changed"} | row
    add(store, "appeals", {"doc_id": doc_id, "appealed_case_id": appealed, "appealed_on": on, **row})


def links(store):
    link_appeals(store)
    return dict(store.rows("SELECT doc_id, first_instance_doc_id FROM appeals"))


@pytest.mark.parametrize(
    ("judgments", "stated", "linked"),
    [
        ([("a", "TCDV,112,中簡,1", DAY)], DAY, "a"),
        ([("a", "TPEV,112,中簡,1", DAY)], DAY, None),
        ([("a", FIRST, DAY)], date(2024, 2, 15), "a"),
        ([("a", FIRST, DAY)], date(2023, 8, 2), None),
        ([("a", FIRST, date(2025, 3, 15))], DAY, None),
        ([("a", FIRST, date(2024, 1, 15)), ("b", FIRST, DAY)], DAY, "b"),
        ([("a", FIRST, date(2024, 1, 15)), ("b", FIRST, DAY)], None, None),
        ([("Saved", FIRST, DAY), (f"{FIRST},20240315,1", FIRST, DAY)], DAY, f"{FIRST},20240315,1"),
    ],
)
def test_court_number_and_date_must_fit(store, judgments, stated, linked):
    for each in judgments:
        judgment(store, *each)
    appeal(store, on=stated)
    assert links(store) == {"appeal": linked}


def test_a_third_instance_is_linked_through_the_second(store):
    judgment(store, "first")
    add(store, "factors", {"doc_id": "first", "plaintiff_no": 1, "awarded_twd": 100})
    appeal(
        store, "third", "TCHV,113,上更(一),1", None, "TPSV,114,台上,1", date(2025, 5, 1), instance=3, result="remanded"
    )
    assert links(store) == {"third": None}
    appeal(store, "second", case_id="TCHV,113,上更㈠,1", result="dismissed")
    assert links(store) == {"second": "first", "third": "first"}
    assert store.rows("SELECT appeal, appeal_doc_id FROM award_appeals") == [("remanded", "third")]


@pytest.mark.parametrize(
    ("result", "first", "second", "fates"),
    [
        ("changed", [("child", 100)], [(None, 150)], [("changed", 150)]),
        ("changed", [("child", 100)], [(None, 100)], [("upheld", 100)]),
        ("changed", [("child", 100)], [], [("unread", None)]),
        ("dismissed", [("child", 100)], [], [("upheld", None)]),
        ("changed", [("child", 100), ("spouse", 200)], [(None, 150)], [("unread", None)] * 2),
        ("changed", [("child", 100), ("spouse", 200)], [(None, 200), (None, 100)], [("upheld", 100), ("upheld", 200)]),
        (
            "changed",
            [("child", 90), ("spouse", 90)],
            [("spouse", 80), ("child", 90)],
            [("upheld", 90), ("changed", 80)],
        ),
        ("changed", [("child", 100), ("child", 100)], [("child", 150), ("child", 100)], [("unread", None)] * 2),
    ],
)
def test_a_sum_goes_to_a_plaintiff_only_where_it_is_surely_theirs(store, result, first, second, fates):
    def rows(doc_id, key, sums):
        common = {"doc_id": doc_id, "harm": "death", "claimed_twd": 300}
        return [common | {key: n, "relation": each, "awarded_twd": twd} for n, (each, twd) in enumerate(sums, 1)]

    judgment(store, "first")
    appeal(store, result=result)
    add(store, "factors", *rows("first", "plaintiff_no", first))
    add(store, "appeal_awards", *rows("appeal", "award_no", second))
    links(store)
    assert store.rows("SELECT appeal, appeal_awarded_twd FROM award_appeals ORDER BY plaintiff_no") == fates


@pytest.mark.skipif(not DATA.is_dir(), reason="needs the real judgments")
def test_real_pairs_are_linked_and_none_falsely(tmp_path):
    documents = measure.judgments(("death.zip", "injury.parquet"))
    pairs = measure.true_pairs(documents)
    documents = {doc_id: documents[doc_id] for pair in sorted(pairs) for doc_id in pair}
    with closing(measure.linked(documents, tmp_path, to_extract={each for each, _ in pairs})) as store:
        found, _, doubtful = measure.score_links(documents, pairs, store)
    assert len(found) >= 0.95 * len(pairs) > 150
    assert not doubtful
