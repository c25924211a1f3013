import io
from datetime import date

import docx
import pytest

from tests.sources.samples import MAINLAND_TEXT, TAIWAN_TEXT, jid
from warehouse.sources.cleaning import clean_dump_text
from warehouse.sources.dates import parse_date


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp950", "gb18030"])
@pytest.mark.parametrize("text", [TAIWAN_TEXT, TAIWAN_TEXT[:12]])
def test_text_in_each_encoding(items, encoding, text):
    (document,) = items("判決.TXT", text.encode(encoding))
    assert (document.doc_id, document.text, document.named_by_file) == ("判決", text, True)


@pytest.mark.parametrize("name", [jid(), jid()[:-2]])
def test_a_jid_as_the_name_is_the_id(items, name):
    (document,) = items(f"{name}.txt", TAIWAN_TEXT)
    assert (document.doc_id, document.named_by_file, document.decided_on) == (name, False, date(2023, 5, 22))


@pytest.mark.parametrize("name", ["笔录.docx", "笔录.doc"])
def test_word_keeps_the_order_of_paragraphs_and_tables(items, name):
    word, file = docx.Document(), io.BytesIO()
    word.add_paragraph("审：").add_run("现在开庭。\n审：核对身份。")
    for row, cells in zip(word.add_table(2, 2).rows, [("原告", "请求还款。"), ("被告：", "没有借。")], strict=True):
        row.cells[0].text, row.cells[1].text = cells
    word.add_paragraph("审：休庭。")
    word.save(file)
    (document,) = items(name, file.getvalue())
    assert document.text == "审：现在开庭。\n审：核对身份。\n原告\t请求还款。\n被告：\t没有借。\n审：休庭。"


@pytest.mark.parametrize("name", ["判决.html", "判决.doc"])
@pytest.mark.parametrize("encoding", ["utf-8", "gb18030"])
def test_a_web_page_is_its_visible_text(items, name, encoding):
    body = "".join(f"<p>&nbsp;<span>{line[:2]}</span>{line[2:]}</p>" for line in MAINLAND_TEXT.splitlines())
    page = f"<!DOCTYPE html><html><head><title>下载</title></head><body><script>go()</script>{body}</body></html>"
    assert [document.text for document in items(name, page.encode(encoding))] == [MAINLAND_TEXT]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", b"%PDF-1.7", "PDF"),
        ("a.txt", b"%PDF-1.7", "PDF"),
        ("a.doc", b"\xd0\xcf\x11\xe0", ".doc"),
        ("a.docx", b"\xd0\xcf\x11\xe0", "password"),
        ("a.png", b"\x89PNG", ".png"),
        ("notes", b"x", "without a suffix"),
        ("a.txt", b" \n", "no text"),
        ("a.txt", b"", "no text"),
        ("a.txt", TAIWAN_TEXT.encode()[:-1], "damaged"),
        ("a.txt", "plain".encode("utf-16-le"), "UTF-16"),
        ("a.parquet", b"PAR1", "Parquet"),
    ],
)
def test_refused_by_name(items, name, content, cause):
    (refusal,) = items(name, content)
    assert cause in refusal.cause


@pytest.mark.parametrize(
    ("saved", "clean"),
    [
        ("文书内容某某法院", "某某法院"),
        ("车牌&times;&amp;times;&#xD7;&lt担保法&gt", "车牌×××<担保法>"),
        ("适用<担保法>，见a?b&copy=1", "适用<担保法>，见a?b&copy=1"),
        ("某某法院<br/>适用<担保法>", "某某法院\n适用<担保法>"),
        ("书记员张某 关注公众号“马 克 数 据 网”", "书记员张某"),
        ("书记员张某 更多数据：搜索“马克数据网”来源：www.macrodatas.cn", "书记员张某"),
        ("书记员张某 来 源：w w w.m a c r o d a t a s.c n", "书记员张某"),
        ("书记员张某\n\n©北大法宝：一段广告", "书记员张某"),
        ("书 记 员 张 某", "书 记 员 张 某"),
    ],
)
def test_cleaning(saved, clean):
    assert clean_dump_text(saved) == clean


@pytest.mark.parametrize(
    "spelling",
    [
        *("20230522", "2023-05-22 00:00:00", "2023/5/22", "2023年5月22日", "２０２３．５．２２"),
        *("45068", "1120522", "民國112年5月22日", "112/05/22", "22/05/2023", "5/22/2023", "22 May 2023"),
    ],
)
def test_date_spellings(spelling):
    assert parse_date(spelling) == date(2023, 5, 22)


@pytest.mark.parametrize("spelling", ["01/02/2024", "2023-02-30", "May 2023", "202305", "22/05/23", "无", ""])
def test_a_doubtful_date_is_left_out(spelling):
    assert parse_date(spelling) is None
