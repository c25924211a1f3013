import codecs
import io
import json
from datetime import date

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tests.sources.samples import TAIWAN_TEXT, ids, jid, json_bytes, record, refusals, zip_bytes
from warehouse.sources import limits

TWO = [record(1), record(2)]


def lines(*values):
    return b"\r\n".join(value if isinstance(value, bytes) else json_bytes(value) for value in values)


def parquet_bytes(rows):
    file = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(rows), file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("array.json", json_bytes(TWO)),
        ("bom.JSON", codecs.BOM_UTF8 + json.dumps(TWO, indent=2).encode()),
        ("keyed.json", json_bytes({"a": TWO[0], "b": TWO[1]})),
        ("lines.jsonl", codecs.BOM_UTF8 + lines(TWO[0], b"", TWO[1])),
        ("array.jsonl", json.dumps(TWO, indent=2).encode()),
        ("lines.json", lines(*TWO)),
        ("lines.txt", lines(*TWO)),
        ("lower.jsonl", lines(*({key.lower(): value for key, value in row.items()} for row in TWO))),
        ("api.json", json_bytes([{"JID": row["JID"], "JFULLX": {"JFULLCONTENT": row["JFULL"]}} for row in TWO])),
        ("table.parquet", parquet_bytes(TWO)),
        ("typed.parquet", parquet_bytes([row | {"JDATE": date(2023, 5, 22)} for row in TWO])),
        ("table.zip", zip_bytes({"table.parquet": parquet_bytes(TWO)})),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_open_data_in_every_container(items, name, content):
    found = [(document.doc_id, document.text, document.decided_on) for document in items(name, content)]
    assert found == [(jid(number), TAIWAN_TEXT, date(2023, 5, 22)) for number in (1, 2)]


def test_broken_lines_are_refused_one_by_one_without_quotes(items):
    cut, big5 = json_bytes(record())[:-2], json_bytes(record()).decode().encode("cp950")
    found = items("a.jsonl", lines(cut, record(1), big5, record(JFULL=None), record(JID=" "), [1], record(2)))
    assert ids(found) == [jid(1), jid(2)]
    assert list(refusals(found)) == ["line 1", "line 3", "line 4", "line 5", "line 6"]
    assert "UTF-8" in refusals(found)["line 3"]
    assert "甲" not in str(refusals(found))


def test_a_withheld_text_is_still_a_document(items):
    assert [document.text for document in items("a.json", json_bytes(record(JFULL="")))] == [""]


def test_a_cut_array_gives_its_whole_records(items):
    found = items("a.json", json_bytes(TWO)[:-30])
    assert ids(found) == [jid(1)]
    assert "cut short" in refusals(found)[""]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("key.jsonl", lines(*[{"id": "a", "awarded_twd": 1}] * 2000)),
        ("key.json", json_bytes([{"id": "a"}] * 3)),
        ("settings.json", json_bytes({"a": {"b": 1}})),
        ("number.json", b"5"),
        ("key.parquet", parquet_bytes([{"id": "a"}])),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unknown_layout_is_one_refusal(items, name, content):
    (refusal,) = items(name, content)
    assert refusal.member == ""
    assert "no known layout" in refusal.cause


def test_wenshu(items):
    page = "<title>題</title><div>某某县人民法院</div><div>民事<b>判决书</b></div>借款&times;元<br>完"
    fields = {"s1": "题", "s2": "某某县人民法院", "s5": "ab" * 16, "s7": "（2019）测民初1号", "s9": "民事一审"}
    (document,) = items(
        "a.json", json_bytes(fields | {"s11": ["民间借贷纠纷"], "s31": "2019-03-25", "qwContent": page})
    )
    assert (document.doc_id, document.text) == ("ab" * 16, "某某县人民法院\n民事判决书\n借款×元\n完")
    assert (document.title, document.court, document.case_number) == ("题", "某某县人民法院", "（2019）测民初1号")
    assert (document.procedure, document.cause, document.decided_on) == ("民事一审", "民间借贷纠纷", date(2019, 3, 25))


def test_msjudge_is_streamed_and_its_ids_keep_the_order(items, monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 200_000)
    case = {"court_debate": "现在 开庭\n" * 100, "roles": ["审"], "fact_labels": {"Couple Debt": -1}}
    release = json_bytes({str(key): case for key in range(500, 0, -1)})
    found = items("release.zip", zip_bytes({"dataset.json": release}))
    assert ids(found)[:2] == ["dataset:000001:500", "dataset:000002:499"]
    assert sorted(ids(found)) == ids(found)
    assert [(document.form, json.loads(document.text)) for document in found] == [("msjudge", case)] * 500


def test_turns_gather_by_case(items):
    turns = [("甲案", "审", "开庭"), ("乙案", "审：", "核对"), ("甲案", "原告", "请求\n还款"), ("甲案", "被告", "")]
    found = items("庭审.jsonl", lines(*({"case_id": c, "Speaker": s, "text": t} for c, s, t in turns)))
    assert [(document.doc_id, document.form, document.case_number, document.text) for document in found] == [
        ("庭审:甲案", "turns", "甲案", "审：开庭\n原告：请求 还款"),
        ("庭审:乙案", "turns", "乙案", "审：核对"),
    ]
