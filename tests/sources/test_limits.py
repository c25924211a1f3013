import io
import subprocess
import sys
import zipfile

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.sources.samples import (
    DUMP_HEADER,
    FILES,
    csv_bytes,
    dump_row,
    ids,
    jid,
    json_bytes,
    month,
    rar_bytes,
    record,
    refusals,
    zip_bytes,
)
from warehouse.schema.records import Document
from warehouse.sources import limits
from warehouse.sources.dates import parse_date

CAPPED = """
import resource, sys
from warehouse.sources import read
resource.setrlimit(resource.RLIMIT_AS, (400 << 20, 400 << 20))
print([item.cause for item in read(sys.argv[1])])
"""


def bomb(member, opening, filler, megabytes):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive, archive.open(member, "w") as file:
        file.write(opening)
        for _ in range(megabytes):
            file.write(filler * limits.MB)
    return packed.getvalue()


def far_cell():
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    workbook.active["A1"] = workbook.active["XFD1048576"] = 1
    workbook.save(file)
    return file.getvalue()


BOMBS = {
    "text.zip": lambda: bomb("a.txt", b"", b"a", 20),
    "string.zip": lambda: bomb("a.json", b'{"JID":"a","JFULL":"', b"a", 20),
    "record.zip": lambda: bomb("a.json", b'[{"JFULL":"', b"a", 20),
    "brackets.zip": lambda: bomb("a.json", b"", b"[", 20),
    "line.zip": lambda: bomb("a.jsonl", b"", b"a", 20),
    "row.zip": lambda: bomb("a.csv", b"", b"a", 20),
    "blank.zip": lambda: bomb("a.csv", b"", b"\n", 2),
    "writer.odt": lambda: zip_bytes(
        {"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": " " * (17 << 20)}
    ),
    "shared.xlsx": (FILES / "one-long-string-shared.xlsx").read_bytes,
    "word.docx": lambda: bomb("word/document.xml", b"", b" ", 20),
    "nested.html": lambda: b"<div>" * 100_000,
    "tags.html": lambda: b"<p>" * 2_000_000,
    "far.xlsx": far_cell,
}


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is Linux's")
@pytest.mark.parametrize("name", BOMBS)
def test_a_bomb_is_refused_under_a_memory_cap(save, name):
    printed = subprocess.check_output([sys.executable, "-c", CAPPED, save(name, BOMBS[name]())], text=True)
    assert "the limit of" in printed


@pytest.mark.parametrize("pack", [zip_bytes, rar_bytes])
def test_nested_archives_share_one_allowance(items, monkeypatch, pack):
    monkeypatch.setattr(limits, "UNPACKED_BASE_BYTES", 250_000)
    monkeypatch.setattr(limits, "UNPACKED_RATIO", 0)
    inner = pack({"a.txt": b"word " * 20_000})
    found = items("a.zip", pack({"1.zip": inner, "2.zip": inner, "3.zip": inner} | month(1)))
    assert ids(found) == ["a", "a", jid(0)]
    assert "unpacked size" in refusals(found)["3.zip!a.txt"]


def test_nesting(items):
    packed = zip_bytes(month(1))
    for _ in range(limits.NESTING - 1):
        packed = zip_bytes({"a.zip": packed})
    assert ids(items("a.zip", packed)) == [jid(0)]
    assert "nested deeper" in items("a.zip", zip_bytes({"a.zip": packed}))[0].cause


def test_an_oversized_record_costs_only_itself(items, monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 1000)
    found = items("a.jsonl", json_bytes(record(JFULL="長" * 1000)) + b"\n" + json_bytes(record(2)))
    assert (list(refusals(found)), ids(found)) == (["line 1"], [jid(2)])
    found = items("a.csv", csv_bytes([DUMP_HEADER, dump_row(1, "长" * 2000), dump_row(2)]))
    assert (list(refusals(found)), ids(found)) == (["row 2"], [f"{2:032x}"])


def test_rows_of_a_sheet(items, monkeypatch):
    monkeypatch.setattr(limits, "SHEET_ROWS", 3)
    assert ids(items("a.csv", "a,b\n" * 3)) == ["a"]
    assert "limit of 3 rows" in items("a.csv", "a,b\n" * 4)[0].cause


FILES = {
    "a.zip": zip_bytes(month(2)),
    "a.rar": rar_bytes(month(2)),
    "a.json": json_bytes([record(1), record(2)]),
    "a.csv": csv_bytes([DUMP_HEADER, dump_row(1), dump_row(2)]),
}


@settings(
    derandomize=True, max_examples=300, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture]
)
@given(st.sampled_from(list(FILES)), st.integers(0, 1200), st.integers(0, 30), st.binary(max_size=8))
def test_damage_never_raises_or_passes_in_silence(items, name, start, length, noise):
    found = items(name, FILES[name][:start] + noise + FILES[name][start + length :])
    assert found
    assert "被告" not in str(refusals(found))
    assert all((item.doc_id + item.text + item.member).encode() for item in found if isinstance(item, Document))


@settings(derandomize=True, deadline=None)
@given(st.text("0123456789-/.: T年月日May", max_size=25))
def test_any_spelling_gives_a_plausible_date_or_none(spelling):
    found = parse_date(spelling)
    assert found is None or 1911 < found.year < 2100
