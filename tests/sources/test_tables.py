import io
import json
from datetime import date, datetime

import openpyxl
import pytest

from tests.sources.samples import DUMP_HEADER, MAINLAND_TEXT, csv_bytes, dump_row, ids, jid, refusals, zip_bytes
from warehouse.schema.records import InputError, Withdrawal
from warehouse.sources.tables import read_rows

DUMP = [DUMP_HEADER, dump_row(1), dump_row(2)]


def workbook_bytes(**sheets):
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    workbook.save(file)
    return file.getvalue()


SAVED = {
    "plain.csv": csv_bytes(DUMP),
    "bom.CSV": csv_bytes(DUMP, "utf-8-sig"),
    "gbk.csv": csv_bytes(DUMP, "gb18030"),
    "unicode.txt": csv_bytes(DUMP, "utf-16", delimiter="\t"),
    "semicolons.csv": b"sep=;\r\n" + csv_bytes(DUMP, delimiter=";"),
    "mac.csv": csv_bytes(DUMP, lineterminator="\r", quoting=1),
    "title.csv": csv_bytes([["三月, 民事"], [], DUMP[0], [""] * 8, *DUMP[1:], []], delimiter="|"),
    "joined.csv": csv_bytes(DUMP[:2], "utf-8-sig") + csv_bytes(DUMP[::2], "utf-8-sig"),
    "reordered.csv": csv_bytes([[f" {name} " for name in DUMP[0][::-1]], DUMP[1][::-1], DUMP[2][::-1]]),
    "excel.xlsx": workbook_bytes(one=[["三月"], [], *DUMP[:2]], two=[DUMP[0], dump_row(2, day=datetime(2019, 3, 25))]),
    "packed.zip": zip_bytes({"2019/三月.csv": csv_bytes(DUMP, "gb18030")}),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_dump_however_it_was_saved(items, name):
    first, second = items(name, SAVED[name])
    assert (first.doc_id, first.text, first.case_number) == (f"{1:032x}", MAINLAND_TEXT, "（2019）测0101民初1号")
    assert (first.court, first.cause, first.procedure) == ("某某县人民法院", "民间借贷纠纷", "一审")
    assert (second.doc_id, second.decided_on, second.named_by_file) == (f"{2:032x}", date(2019, 3, 25), False)


def test_rows_without_a_link_are_named_by_their_case_number(items):
    found = items("三月.csv", csv_bytes([["案号", "全文"], ["甲1号", "一"], ["甲1号", "二"], ["", "三"]]))
    assert ids(found) == ["三月:甲1号", "三月:甲1号#2", "三月:#1"]
    assert all(document.named_by_file for document in found)


def test_a_broken_row_costs_only_itself(items):
    damaged = csv_bytes([dump_row(4)]).replace("借款".encode(), b"\xff")
    good = csv_bytes([dump_row(5)])
    found = items("a.csv", csv_bytes([*DUMP, ["too", "short"]]) + damaged + good + good[:-20])
    assert ids(found) == [f"{number:032x}" for number in (1, 2, 5)]
    causes = refusals(found)
    assert list(causes) == ["row 4", "row 5", "row 7"]
    assert ("2 cells" in causes["row 4"], "bytes" in causes["row 5"], "cut short" in causes["row 7"]) == (True,) * 3


@pytest.mark.parametrize("quote", ['"', ""])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp950"])
def test_withdrawals(items, quote, encoding):
    rows = "".join(f"20240101,202305,測試法院,{quote}{cell}{quote}\r\n" for cell in (jid(1), jid(2)[:-2], "TSEV,112"))
    *withdrawals, refusal = items(
        "Delete-Infor.csv", f"刪除日期,裁判日期年月,法院名稱,裁判ID\r\n{rows}".encode(encoding)
    )
    assert withdrawals == [Withdrawal(jid(1)), Withdrawal(jid(2)[:-2])]
    assert refusal.member == "row 4"


def test_a_header_alone_is_refused_unless_it_lists_withdrawals(items):
    assert refusals(items("a.csv", csv_bytes(DUMP[:1]))) == {"": "holds no records"}
    assert items("Delete-Infor.csv", "刪除日期,裁判日期年月,法院名稱,裁判ID\r\n") == []


def test_a_mere_list_of_ids_withdraws_nothing(items):
    (document,) = items("picked.csv", csv_bytes([["裁判ID", "備註"], [jid(), "重要"]]))
    assert document.form == "sheet"


def test_a_hearing_with_merged_case_cells(items):
    rows = [["案号", "发言人", "发言内容"], [7, "审", "开庭"], [None, "原告", 50000]]
    (document,) = items("笔录.xlsx", workbook_bytes(one=rows))
    assert (document.doc_id, document.text) == ("笔录:7", "审：开庭\n原告：50000")


def test_another_table_is_one_sheet(items):
    rows = [["case", "claimed", "share", "filed", "drunk"], [], ["a", 2_000_000, 0.1 + 0.2, date(2024, 1, 2), True]]
    document, refusal = items("open.xlsx", workbook_bytes(cover=[["Exported today"]], cases=rows, notes=[["a", "b"]]))
    assert (document.doc_id, document.form, refusal.member) == ("open", "sheet", "notes")
    assert json.loads(document.text) == [[1, rows[0]], [3, ["a", "2000000", "0.3", "2024-01-02", "true"]]]


def test_read_rows_numbers_rows_as_a_spreadsheet_does(save):
    path = save("a.csv", '案件;關係\n\n"甲\n乙";配偶,母親\n丙;父親\n'.encode("cp950"))
    assert list(read_rows(path)) == [(1, ["案件", "關係"]), (3, ["甲\n乙", "配偶,母親"]), (4, ["丙", "父親"])]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", 'a,b\n1,"2', "a.csv: row 2: not valid CSV"),
        ("a.xlsx", b"PK\3\4...", "not a workbook"),
        ("a.xlsx", "", "holds no rows"),
        ("a.xls", "<html><table>", "web page"),
        ("a.pdf", "%PDF-1.7", "not a CSV file or a workbook"),
    ],
)
def test_read_rows_names_the_cause(save, name, content, cause):
    with pytest.raises(InputError, match=cause):
        list(read_rows(save(name, content)))
