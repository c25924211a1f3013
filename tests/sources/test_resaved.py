"""Files that went through Word, Notepad, PowerShell or Excel."""

import io
import json

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from tests.sources.samples import TAIWAN_TEXT, jid, record, zip_bytes
from warehouse.schema.records import Refusal


def word_file(word):
    file = io.BytesIO()
    word.save(file)
    return file.getvalue()


def test_word_numbers_a_list_by_its_style(items):
    word = docx.Document()
    for words, style in [("还本", "List Number"), ("附注", "List Bullet"), ("付息", "List Number")]:
        word.add_paragraph(words, style)
    assert items("a.docx", word_file(word))[0].text == "1. 还本\n附注\n2. 付息"


def test_word_lists_nest_go_on_and_restart(items):
    word = docx.Document()
    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{form}"/><w:lvlText w:val="{shown}"/></w:lvl>'
        for depth, (form, shown) in enumerate([("chineseCountingThousand", "%1、"), ("decimal", "（%2）")])
    )
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="11"/></w:lvlOverride>'
    for markup in (
        f'<w:abstractNum {nsdecls("w")} w:abstractNumId="70">{levels}</w:abstractNum>',
        f'<w:num {nsdecls("w")} w:numId="71"><w:abstractNumId w:val="70"/></w:num>',
        f'<w:num {nsdecls("w")} w:numId="72"><w:abstractNumId w:val="70"/>{restart}</w:num>',
    ):
        word.part.numbering_part.element.append(parse_xml(markup))
    for list_id, depth in [(71, 0), (71, 1), (71, 1), (71, 0), (71, 1), (72, 0), (0, 0)]:
        numbered = word.add_paragraph("项")._p.get_or_add_pPr().get_or_add_numPr()
        numbered.get_or_add_numId().val, numbered.get_or_add_ilvl().val = list_id, depth
    lines = items("a.docx", word_file(word))[0].text.splitlines()
    assert lines == ["一、 项", "（1） 项", "（2） 项", "二、 项", "（1） 项", "十一、 项", "项"]


@pytest.mark.parametrize("encoding", ["utf-16", "cp950", "gb18030"])
@pytest.mark.parametrize("shape", ["one.json", "array.json", "lines.jsonl", "lines.json"])
@pytest.mark.parametrize("packed", [False, True])
def test_json_in_another_encoding(items, encoding, shape, packed):
    lines = [json.dumps(record(number), ensure_ascii=False) for number in range(1, 2 if shape == "one.json" else 200)]
    content = (f"[{','.join(lines)}]" if shape == "array.json" else "\r\n".join(lines)).encode(encoding)
    found = items("a.zip", zip_bytes({shape: content})) if packed else items(shape, content)
    assert [(each.doc_id, each.text) for each in found] == [(jid(n + 1), TAIWAN_TEXT) for n in range(len(lines))]


def test_cut_json_in_another_encoding_is_refused(items):
    (refusal,) = items("a.json", json.dumps(record(), ensure_ascii=False).encode("utf-16")[:-9])
    assert "cut short" in refusal.cause


@pytest.mark.parametrize(("text", "messages"), [("判决如下", 1), ("判决如下。二〇二四年一月二日", 0)])
def test_a_date_with_two_readings_is_reported_unless_the_text_has_one(items, text, messages):
    found = items("a.csv", f"案号,裁判日期,全文\n甲,01/02/2024,{text}\n乙,01/02/2024,{text}\n")
    assert [document.decided_on for document in found[:2]] == [None, None]
    assert [type(item) for item in found[2:]] == [Refusal] * messages


def test_a_turn_with_both_a_role_and_a_speaker(items):
    (document,) = items("a.csv", "案号,角色,发言人,内容\n甲,原告,尤思远,请求还款。\n甲,,审,休庭。\n")
    assert document.text == "原告（尤思远）：请求还款。\n审：休庭。"
