import csv
import io
import random
import zipfile

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from warehouse.sources import portions, read

HEADER = ["原始链接", "案号", "裁判日期", "全文"]
ODD_ROWS = [
    ",（2020）示01民初1号,2020-01-02,no id\r\n",
    "docId={id},,01/02/2020,two readings\r\n",
    'docId={id},,,"unpaired\r\n',
    'docId={id},,,"closed" too soon\r\n',
    "docId={id},,,wide,,\r\n",
    "docId={id},narrow\r\n",
    "docId={id},,,a bare\rreturn\n",
    "docId={id},,,damaged \udcff\r\n",
    "\r\n",
    ",,,\r\n",
    ",".join(HEADER) + "\r\n",
]


def in_portions(path, size):
    """How many there are, once they are seen to give what the whole file does."""
    found = portions(path, size)
    assert not found or [item for portion in found for item in read(path, portion=portion)] == list(read(path))
    return len(found)


def dump_rows(chance, count):
    texts = ("".join(chance.choices(["借", '"', ",", "\n", "\r\n", "\r", " "], k=12)) for _ in range(count))
    return [[f"docId={n:032x}", "（2020）示01民初1号", "2020-01-02", text] for n, text in enumerate(texts)]


def line(cells):
    csv.writer(text := io.StringIO()).writerow(cells)
    return text.getvalue()


@pytest.mark.parametrize("odd_row", [None, *ODD_ROWS])
def test_a_csv_files_portions_give_its_rows_with_their_numbers_and_keys(tmp_path, odd_row):
    chance, path = random.Random(ascii(odd_row)), tmp_path / "dump.csv"
    for _ in range(5):
        lines = list(map(line, dump_rows(chance, 30)))
        for _ in range(3 if odd_row else 0):
            lines.insert(chance.randrange(10, len(lines) + 1), odd_row.format(id="f" * 32))
        path.write_text(line(HEADER) + "".join(lines), "utf-8-sig", "surrogateescape", newline="")
        assert in_portions(path, chance.randrange(150, 400)) > (-1 if "damaged" in (odd_row or "") else 1)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("案号,发言人,内容\n" + "甲案,审,开庭\n乙案,原,还钱\n" * 40, "utf-8"),
        ("案号,全文\n" + "（2020）示01民初1号,借款\n" * 40, "utf-8"),
        ("".join(map(line, [HEADER, *dump_rows(random.Random(0), 40)])), "utf-16"),
    ],
    ids=["hearings", "no ids", "utf-16"],
)
def test_a_table_whose_rows_depend_on_one_another_is_not_cut(tmp_path, text, encoding):
    (path := tmp_path / "table.csv").write_text(text, encoding)
    assert portions(path, 200) == []


@pytest.mark.parametrize(("without_id", "count"), [((), 6), ((12, 27), 3)])
def test_a_parquet_file_is_cut_between_row_groups(tmp_path, without_id, count):
    rows = [dict(zip(HEADER, cells, strict=True)) for cells in dump_rows(random.Random(0), 30)]
    for number in without_id:
        rows[number]["原始链接"] = None
    pq.write_table(pa.Table.from_pylist(rows), path := tmp_path / "dump.parquet", row_group_size=5)
    assert in_portions(path, 1) == count


@pytest.mark.parametrize(("method", "count"), [(zipfile.ZIP_DEFLATED, 8), (zipfile.ZIP_BZIP2, 0)])
def test_a_zip_is_cut_between_members_and_no_portion_is_litter_alone(tmp_path, method, count):
    with zipfile.ZipFile(path := tmp_path / "202401.zip", "w", method) as archive:
        for number in range(8):
            archive.writestr(f"__MACOSX/{number}", "litter")
            archive.writestr(f"{number}.{'txt' if number % 3 else 'json'}", f"text {number}")
    assert in_portions(path, 1) == count
