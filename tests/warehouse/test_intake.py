from contextlib import closing
from datetime import datetime
from itertools import permutations
from pathlib import Path

import pytest

from warehouse import intake as intake_module
from warehouse.batch import Batch
from warehouse.extracted import Extracted
from warehouse.extraction_backlog import ExtractionBacklog
from warehouse.file_names import FileNames
from warehouse.intake import Intake
from warehouse.schema.catalog import HASHED
from warehouse.schema.records import Document, Extraction, Screening, Withdrawal
from warehouse.store import Store
from warehouse.text_upkeep import sweep_texts


def seen(doc_id, text, origin="a.zip", year=2020, case=None, kind="cn_hearing", **fields):
    fields.setdefault("member", "m")
    document = Document(doc_id, text, issued_at=datetime(year, 1, 1), **fields)
    return document, Screening(kind, "because", case), origin


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def batch_of(arrivals=(), withdrawals=()):
    batch = Batch(withdrawals=list(withdrawals))
    for arrival in arrivals:
        batch.add(*arrival)
    batch.close(Path("batch.parquet"))
    return batch


def named(text, origin, case=None):
    return seen("庭审笔录", text, origin, case=case, named_by_file=True, member="")


def stored(store, texts):
    rows = store.rows("SELECT doc_id, shard FROM kept")
    return {doc_id: document.text for doc_id, shard in rows for document in texts.read(shard, [doc_id])}


def test_the_latest_issue_counts_in_any_order_of_arrival(intake, store, texts):
    issues = [("same", "a", 2020), ("other", "b", 2021), ("same", "c", 2022)]
    for number, order in enumerate(permutations(issues)):
        for text, origin, year in order:
            intake.commit(batch_of([seen(f"apart-{number}", text, origin, year)]))
        intake.commit(batch_of([seen(f"together-{number}", *issue) for issue in order]))
    assert set(stored(store, texts).values()) == {"same"}
    assert store.rows("SELECT origin, count(*) FROM documents GROUP BY 1") == [("c", 12)]


def test_documents_stored_before_there_were_hashes_are_found_by_id_case_and_text(intake, store, texts, tmp_path):
    intake.commit(batch_of([seen("a", "one", case="first"), seen("b", "two", case="second")]))
    store.rows("UPDATE kept SET extractor_version = 'v'")
    for table, names in HASHED.items():
        for name in names:
            store.rows(f"ALTER TABLE {table} DROP {name}_number")
    store.close()
    with closing(Store(store.path, tmp_path, 256)) as later:
        arrivals = [seen("b", "two", case="second"), seen("c", "three", case="first"), seen("d", "two")]
        assert Intake(later, texts, "screen-1", FileNames(lambda _: False)).commit(batch_of(arrivals)).new == 2
        assert later.rows("SELECT doc_id, extractor_version, duplicate_of FROM kept ORDER BY 1") == [
            ("a", None, None),
            ("b", "v", None),
            ("c", None, None),
            ("d", None, "b"),
        ]


def test_a_document_whose_name_was_hidden_later_is_found_by_its_new_id(intake, store, texts):
    arrival = seen("李某", "text", "李某.txt", named_by_file=True, member="")
    intake.commit(batch_of([arrival]))
    Intake(store, texts, "screen-2", FileNames(lambda name: "李" in name)).commit(batch_of([arrival]))
    assert store.rows("SELECT doc_id[:5], count(*) FROM documents GROUP BY 1") == [("file-", 1)]


def test_files_that_share_a_name_do_not_replace_each_other(intake, store, texts):
    batch = [named("one", "x/庭审笔录.txt"), named("two", "y/庭审笔录.txt"), named("one", "copy/庭审笔录.txt")]
    assert intake.commit(batch_of(batch)).new == 2
    assert intake.commit(batch_of(batch)).new == 0
    intake.commit(batch_of([named("one, edited", "x/庭审笔录.txt"), named("two, edited", "y/庭审笔录.txt")]))
    assert sorted(stored(store, texts).values()) == ["one, edited", "two, edited"]


def test_another_case_saved_over_the_same_file_is_another_document(intake, store, texts):
    for text, case in (("one", "case 1"), ("two", "case 2"), ("two, edited", "case 2")):
        intake.commit(batch_of([named(text, "inbox/庭审笔录.txt", case)]))
    assert sorted(stored(store, texts).values()) == ["one", "two, edited"]


def test_a_text_counts_once_however_it_wraps(intake, store):
    intake.commit(batch_of([seen("z", "some\r\ntext"), seen("a", "sometext")]))
    assert store.rows("SELECT doc_id, duplicate_of FROM kept ORDER BY 1") == [("a", "z"), ("z", None)]
    intake.commit(batch_of([seen("z", "amended", year=2021)]))
    assert store.rows("SELECT DISTINCT duplicate_of FROM kept") == [(None,)]


def test_a_copy_that_was_given_its_case_number_is_the_one_that_counts(intake, store):
    intake.commit(batch_of([seen("unnumbered", "text")]))
    intake.commit(batch_of([seen("numbered", "text", case="case")]))
    assert store.rows("SELECT doc_id FROM kept WHERE duplicate_of IS NULL") == [("numbered",)]


def test_a_withdrawn_file_stays_out_but_another_case_under_its_name_does_not(intake, store, texts):
    intake.commit(batch_of([named("one", "inbox/庭审笔录.txt", "case 1")]))
    intake.commit(batch_of(withdrawals=[Withdrawal("庭审笔录")]))
    for text, case in (("one, edited", "case 1"), ("two", "case 2")):
        intake.commit(batch_of([named(text, "inbox/庭审笔录.txt", case)]))
    assert (list(stored(store, texts).values()), intake.barred) == (["two"], 1)


def test_a_withdrawal_leaves_the_same_row_before_or_after_its_document(intake, store):
    intake.commit(
        batch_of([seen("a", "text", case="case"), seen("b", "text", case="case")], withdrawals=[Withdrawal("a")])
    )
    intake.commit(batch_of(withdrawals=[Withdrawal("b")]))
    assert len(store.rows("SELECT DISTINCT * EXCLUDE (doc_id, doc_id_number) FROM documents")) == 1


def test_nothing_but_the_id_source_and_reason_is_kept_of_what_is_screened_out(intake, store, texts):
    intake.commit(batch_of([seen("a", "kept"), seen("b", "also kept")]))
    intake.commit(batch_of([seen("a", "now irrelevant", year=2021, kind=None, case="case")]))
    sweep_texts(store, texts)
    assert [texts.count(path.name) for path in texts.folder.iterdir()] == [1]
    assert store.rows("SELECT status, case_id, source FROM documents WHERE doc_id = 'a'") == [
        ("screened_out", "a", "a.zip")
    ]


def test_a_case_that_changes_while_it_is_extracted_stays_missing(intake, store, texts):
    backlog = ExtractionBacklog(store, texts, {"cn_hearing": "1"})
    intake.commit(batch_of([seen("a", "first sitting", case="case")]))
    cases = backlog.next_cases(10, besides=())
    intake.commit(batch_of([seen("b", "second sitting", case="case")]))
    assert backlog.commit(cases, Extracted.of([("case", [Extraction("a", "open", "")])], {})) == []
    [(documents, _)] = backlog.order(backlog.next_cases(10, besides=())).inputs(type(texts).read).values()
    assert [document.doc_id for document, _ in documents] == ["a", "b"]


def test_a_night_touches_only_the_parts_that_it_changes(intake, store, monkeypatch):
    monkeypatch.setattr(intake_module, "PART_WEIGHT", 10)
    intake.commit(batch_of([seen(f"{n}", "", kind=None) for n in range(35)]))
    store.rows("DELETE FROM dirty")
    intake.commit(batch_of([seen("12", "changed", year=2021, kind=None), seen("new", "", kind=None)]))
    assert store.column("SELECT DISTINCT part FROM dirty ORDER BY 1") == [1, 3]


JID = "TCDV,112,示訴,1,20240101"


def kept(store):
    return store.column("SELECT doc_id FROM kept ORDER BY 1")


def test_a_withdrawn_text_stays_out_under_any_name_but_another_jid(intake, store):
    intake.commit(batch_of([seen("a", "some text"), seen("copy", "some\ntext"), seen(f"{JID},1", "some text")]))
    assert intake.commit(batch_of(withdrawals=[Withdrawal("a")])).withdrawn == 2
    intake.commit(batch_of([seen("saved again", "sometext"), seen(f"{JID},2", "some text")]))
    assert kept(store) == [f"{JID},1", f"{JID},2"]


def test_what_the_api_lacks_is_that_id_alone_and_returns_only_from_the_court(intake, store):
    intake.commit(batch_of([seen(JID, "one"), seen(f"{JID},1", "two")]))
    intake.commit(batch_of(withdrawals=[Withdrawal(JID, datetime(2022, 1, 1))]))
    intake.commit(batch_of([seen(JID, "one", "mine.zip", 2023), seen(JID, "one", "court:202101", 2021)]))
    assert kept(store) == [f"{JID},1"]
    intake.commit(batch_of([seen(JID, "one", "court:daily", 2024)]))
    assert kept(store) == [JID, f"{JID},1"]
    intake.commit(batch_of(withdrawals=[Withdrawal(JID), Withdrawal(JID, datetime(2024, 6, 1))]))
    intake.commit(batch_of([seen(JID, "one", "court:daily", 2025)]))
    assert kept(store) == []
