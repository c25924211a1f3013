import os
import subprocess
import sys
import zipfile
from datetime import date, datetime

import pytest

from tests.sources.samples import (
    DUMP_HEADER,
    MAINLAND_TEXT,
    TAIWAN_TEXT,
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
from warehouse.sources import discover, limits, read, zip_members

PACKERS = {
    "zip": zip_bytes,
    "bzip2.zip": lambda members: zip_bytes(members, zipfile.ZIP_BZIP2),
    "rar": rar_bytes,
    "5.rar": lambda members: rar_bytes(members, "rar50"),
}
each_format = pytest.mark.parametrize(("suffix", "pack"), PACKERS.items())


@each_format
def test_a_month(items, suffix, pack):
    litter = {"__MACOSX/202305/._a.json": b"\0\5", "202305/.DS_Store": b"\0", "~$筆錄.docx": b"\0"}
    first, second = items(f"month.{suffix}", pack(month(2) | litter))
    assert (first.doc_id, first.text, first.title) == (jid(0), TAIWAN_TEXT, "損害賠償")
    assert (first.decided_on, first.named_by_file) == (date(2023, 5, 22), False)
    assert (second.member, second.file_name) == (f"202305/測試民事/{jid(1)}.json", f"{jid(1)}.json")


@each_format
def test_a_broken_member_costs_only_itself(items, suffix, pack):
    members = {"cut.json": json_bytes(record())[:-2], "scan.pdf": b"%PDF-1.7", "empty.json": b""} | month(2)
    found = items(f"month.{suffix}", pack(members))
    assert ids(found) == [jid(0), jid(1)]
    assert list(refusals(found)) == ["cut.json", "scan.pdf", "empty.json"]


@each_format
def test_a_cut_archive_gives_what_it_can_and_then_a_refusal(items, suffix, pack):
    whole = pack(month(20))
    found = items(f"month.{suffix}", whole[: len(whole) // 2])
    assert len(ids(found)) >= 9
    assert found[-1].member == ""
    assert "cut short" in found[-1].cause


@each_format
@pytest.mark.parametrize("rows", [1, 2000])
def test_a_flipped_bit_is_noticed(items, suffix, pack, rows):
    packed = bytearray(pack({"a.csv": csv_bytes([DUMP_HEADER, *map(dump_row, range(rows))])}))
    packed[len(packed) // 2] ^= 1
    assert refusals(items(f"month.{suffix}", bytes(packed)))


@pytest.mark.parametrize("inner", ["zip", "bzip2.zip", "rar"])
@each_format
def test_archives_in_archives(items, suffix, pack, inner):
    (document,) = items(f"year.{suffix}", pack({f"in/202305--(20230916Update).{inner}": PACKERS[inner](month(1))}))
    assert document.member == f"in/202305--(20230916Update).{inner}!202305/測試民事/{jid(0)}.json"
    assert document.issued_at == datetime(2023, 9, 16)


@pytest.mark.parametrize("solid", [False, True])
@pytest.mark.parametrize("nested", [False, True])
def test_valid_rar_that_libarchive_rejects(items, monkeypatch, solid, nested):
    monkeypatch.setattr(limits, "IN_MEMORY_BYTES", 1000)  # Several batches.
    short = TAIWAN_TEXT.encode()
    members = {
        "first.txt": short,
        **month(5),
        "民事/middle.txt": short,
        "b.json": json_bytes(record(9)),
        "last.txt": short,
    }
    packed = rar_bytes(members, solid=solid)
    found = items("a.zip", zip_bytes({"a.rar": packed})) if nested else items("a.rar", packed)
    assert sorted(item.member.removeprefix("a.rar!") for item in found) == sorted(members)
    assert [document.text for document in found] == [TAIWAN_TEXT] * len(members)


def test_a_cut_zip_is_not_mistaken_for_the_zip_inside_it(items):
    inner = zip_bytes(month(1))
    whole = zip_bytes({"a.txt": TAIWAN_TEXT, "b.zip": inner, "c.txt": TAIWAN_TEXT}, zipfile.ZIP_STORED)
    found = items("year.zip", whole[: whole.index(inner) + len(inner) + 50])
    assert ids(found) == ["a", jid(0)]
    assert "cut short" in refusals(found)[""]


def test_a_large_inner_zip_is_streamed(items, monkeypatch):
    monkeypatch.setattr(zip_members, "_NESTED_IN_MEMORY", 100)
    assert ids(items("year.zip", zip_bytes({"month.zip": zip_bytes(month(3))}))) == [jid(0), jid(1), jid(2)]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("民间借贷/庭审笔录", "gbk"),
        (f"臺灣測試地方法院民事/{jid()}", "cp950"),
        ("許功蓋判決書", "cp950"),
        ("笔录", "utf-8"),
    ],
)
def test_member_names_in_the_packers_code_page(items, name, encoding):
    raw = name.encode(encoding)
    packed = zip_bytes({"x" * len(raw) + ".txt": MAINLAND_TEXT}).replace(b"x" * len(raw), raw)
    (document,) = items("saved.zip", packed)
    assert (document.member, document.doc_id) == (f"{name}.txt", name.rpartition("/")[2])


def test_backslashes_separate_folders(items):
    assert ids(items("saved.zip", zip_bytes({"folder\\hearing.txt": MAINLAND_TEXT}))) == ["hearing"]


def test_names_survive_the_c_locale(save):
    path = save("判決.rar", rar_bytes({f"民事/{jid()}.txt": TAIWAN_TEXT.encode()}))
    script = "import sys; from warehouse.sources import read; print(ascii(next(read(sys.argv[1])).doc_id))"
    printed = subprocess.check_output([sys.executable, "-c", script, path], env=os.environ | {"LC_ALL": "C"}, text=True)
    assert printed.strip() == ascii(jid())


def test_without_libarchive_rar_is_refused_and_zip_is_read(items, monkeypatch):
    monkeypatch.setitem(sys.modules, "libarchive", None)
    assert "apt install libarchive13" in refusals(items("month.rar", rar_bytes(month(1))))[""]
    assert ids(items("month.zip", zip_bytes(month(1)))) == [jid(0)]


@pytest.mark.parametrize("format", ["rar40", "rar50"])
@pytest.mark.parametrize("encrypt_headers", [False, True])
def test_a_password_is_named(items, format, encrypt_headers):
    found = items("month.rar", rar_bytes(month(1), format, password="invented", encrypt_headers=encrypt_headers))
    assert not ids(found)
    assert "password" in found[0].cause


def test_an_archive_is_known_by_its_content(items):
    assert ids(items("month.rar", zip_bytes(month(1)))) == ids(items("month", rar_bytes(month(1)))) == [jid(0)]


@pytest.mark.parametrize(
    ("name", "content"), [("a.zip", zip_bytes({})), ("a.zip", b""), ("a.rar", b""), ("a.rar", b"x")]
)
def test_an_archive_with_nothing_in_it_is_refused(items, name, content):
    assert list(refusals(items(name, content))) == [""]


@pytest.mark.parametrize(
    ("name", "issued_at"),
    [
        ("202305.zip", datetime(2023, 5, 1)),
        ("202305 (1).ZIP", datetime(2023, 5, 1)),
        ("202305裁判書--(20230916Update).zip", datetime(2023, 9, 16)),
        ("202399.zip", datetime(2024, 2, 3, 4, 5, 6)),
        ("saved.zip", datetime(2024, 2, 3, 4, 5, 6)),
    ],
)
def test_date_of_issue(items, name, issued_at):
    assert items(name, zip_bytes(month(1)))[0].issued_at == issued_at


def test_a_loose_file_is_issued_when_it_was_modified(save):
    path = save("202305.json", json_bytes(record()))
    os.utime(path, (0, 86400))
    assert next(read(path)).issued_at == datetime(1970, 1, 2)


def test_folders_are_walked_in_order_and_once(save, tmp_path):
    for name in ["b.txt", "a/z.txt", "a/.DS_Store", "__MACOSX/x.txt", "a/~$z.docx", "a/Thumbs.db", "c.pdf"]:
        save(name, "x")
    (tmp_path / "a/loop").symlink_to(tmp_path)
    found = list(discover([tmp_path, tmp_path / "b.txt", tmp_path / "missing"]))
    assert [path.relative_to(tmp_path).as_posix() for path in found] == ["a/z.txt", "b.txt", "c.pdf", "missing"]
    assert "No such file" in next(read(found[-1])).cause


def test_a_pipe_is_refused_without_waiting(tmp_path):
    os.mkfifo(tmp_path / "pipe.txt")
    assert "not a regular file" in next(read(tmp_path / "pipe.txt")).cause
