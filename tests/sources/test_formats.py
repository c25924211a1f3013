"""Each format gives the text that a reader sees, or a refusal that names the cause."""

import io
import json
import struct

import olefile
import pypdfium2
import pytest
import rars

from tests.sources.samples import FILES, MAINLAND_TEXT, TAIWAN_TEXT, ids, json_bytes, month, refusals, zip_bytes
from warehouse.sources import limits, reading


def docx_bytes(runs, styles=""):
    namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    return zip_bytes(
        {
            "word/document.xml": f"<w:document {namespace}><w:body><w:p>{runs}</w:p></w:body></w:document>",
            "word/styles.xml": f"<w:styles {namespace}>{styles}</w:styles>",
        }
    )


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def odt_bytes(paragraph):
    namespaces = " ".join(
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "text", "style")
    )
    style = '<style:style style:name="H" style:family="text"><style:text-properties text:display="none"/></style:style>'
    content = (
        f"<office:document-content {namespaces}><office:automatic-styles>{style}</office:automatic-styles>"
        f"<office:body><office:text><text:p>{paragraph}</text:p></office:text></office:body></office:document-content>"
    )
    return zip_bytes({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content})


SHOWING_100 = {
    "hidden.docx": docx_bytes(run(9, "<w:vanish/>") + run(8, "<w:dstrike/>") + run(100, '<w:strike w:val="0"/>')),
    "styled.docx": docx_bytes(
        run(9, '<w:rStyle w:val="b"/>') + run(100),
        '<w:style w:styleId="a"><w:rPr><w:vanish/></w:rPr></w:style>'
        '<w:style w:styleId="b"><w:basedOn w:val="a"/></w:style>',
    ),
    "tracked.docx": docx_bytes(
        f"<w:hyperlink><w:ins>{run(1)}</w:ins><w:moveFrom>{run(9)}</w:moveFrom></w:hyperlink>{run('00')}"
    ),
    "hidden.rtf": rb"{\rtf1\ansi {\strike 9}{\v 8}{\deleted 7}\v 6\v0 100}",
    "hidden.odt": odt_bytes(
        '<text:span text:style-name="H">9</text:span><office:annotation><text:p>8</text:p></office:annotation>'
        "<text:ruby><text:ruby-base>1</text:ruby-base><text:ruby-text>7</text:ruby-text></text:ruby>00"
    ),
    "hidden.html": '<nav>6</nav><s>9</s><i style="display: none"><b hidden>8</b></i><ruby>1<rt>7</rt></ruby>00',
    "plain.doc": "100",
}


@pytest.mark.parametrize("name", SHOWING_100)
def test_what_is_not_shown_is_not_read(items, name):
    assert [document.text for document in items(name, SHOWING_100[name])] == ["100"]


@pytest.mark.parametrize("code", [0x0800, 0x083C, 0x0837], ids=["deleted", "hidden", "struck"])
def test_what_a_binary_word_file_does_not_show_is_not_read(items, code):
    """The first two letters are given the property."""
    file = io.BytesIO((FILES / "a-judgment.doc").read_bytes())
    with olefile.OleFileIO(file, write_mode=True) as word:
        main = bytearray(word.openstream("WordDocument").read())
        start, size = struct.unpack_from("<II", main, 0xFA)
        first, last, page = struct.unpack("<III", word.openstream("1Table").read()[start : start + size])
        properties = struct.pack("<BHB", 3, code, 1)
        runs = struct.pack("<IIIBB", first, first + 4, last, 250, 0)
        main[page * 512 : (page + 1) * 512] = runs.ljust(500, b"\0") + properties.ljust(11, b"\0") + b"\2"
        word.write_stream("WordDocument", bytes(main))
        (document,) = items("a.doc", file.getvalue())
    assert document.text.startswith("彰化地方法院")


def test_the_boxes_of_a_form(items):
    box = "<w:r><w:fldChar><w:ffData><w:checkBox>{}</w:checkBox></w:ffData></w:fldChar></w:r>"
    runs = '<w:r><w:t>是</w:t><w:sym w:char="0052"/><w:t>否</w:t></w:r>' + box.format("<w:checked/>") + box.format("")
    assert [document.text for document in items("a.docx", docx_bytes(runs))] == ["是\uf052否☑□"]


def test_a_scanned_page_is_refused_by_its_number(items):
    pdf, file = pypdfium2.PdfDocument(FILES / "a-judgment.pdf"), io.BytesIO()
    page, image = pdf.new_page(100, 100), pypdfium2.PdfImage.new(pdf)
    image.set_bitmap(pypdfium2.PdfBitmap.new_native(8, 8, pypdfium2.raw.FPDFBitmap_BGR))
    image.set_matrix(pypdfium2.PdfMatrix().scale(100, 100))
    page.insert_obj(image)
    page.gen_content()
    pdf.save(file)
    assert "page 3 of the PDF is a scan" in refusals(items("a.pdf", file.getvalue()))[""]


def test_a_pdf_has_a_limit_of_pages(items, monkeypatch):
    monkeypatch.setattr(limits, "PDF_PAGES", 1)
    assert "limit" in refusals(items("a.pdf", (FILES / "a-judgment.pdf").read_bytes()))[""]


@pytest.mark.parametrize("path", [*sorted(FILES.glob("a-judgment.*")), FILES / "a-page.mhtml"], ids=lambda p: p.suffix)
def test_whole_in_an_archive_under_any_name_and_refused_when_cut(items, path):
    data = path.read_bytes()
    assert len(ids(items("a.zip", zip_bytes({"judgment": data})))) == 1
    cut = items(path.name, data[: len(data) // 2])
    assert (ids(cut), len(cut)) == ([], 1)


@pytest.mark.parametrize("version", ["rar40", "rar50"])
def test_no_volume_of_a_rar_is_partly_loaded(tmp_path, version):
    builder = rars.RarBuilder(format=version, store=True, volume_size=1000)
    for name, content in ({"a.txt": TAIWAN_TEXT.encode() * 20} if version == "rar40" else month(8)).items():
        builder.add_bytes(content, name)
    builder.write_volumes(tmp_path / "a.part1.rar")
    volumes = [list(reading.read(path)) for path in tmp_path.glob("*.rar")]
    assert volumes
    assert all("several volumes" in refusal.cause for (refusal,) in volumes)


PAGE = {"Title": "判决书", "Html": MAINLAND_TEXT.replace("\n", "<br>")}
SECTIONS = dict(zip(("s22", "s23", "s25", "s27"), MAINLAND_TEXT.splitlines(), strict=True))


@pytest.mark.parametrize(
    "record", [[PAGE], json.dumps(PAGE), {"code": 1, "result": {"s1": "判决书", "s5": "1", "s7": "1号"} | SECTIONS}]
)
def test_wenshu_layouts(items, record):
    assert [(each.title, each.text) for each in items("a.json", json_bytes(record))] == [("判决书", MAINLAND_TEXT)]


@pytest.mark.parametrize("own", [b"\x81\x41", b"\x8e\xa4", b"\xfa\x5c"])
def test_a_vendor_character_costs_only_itself(items, own):
    (document,) = items("a.txt", TAIWAN_TEXT.encode("cp950").replace("甲".encode("cp950"), own))
    assert document.text == TAIWAN_TEXT.replace("甲", "\ufffd")


@pytest.mark.parametrize("failure", [RecursionError, MemoryError, type("PanicException", (BaseException,), {})])
def test_a_reader_that_breaks_costs_only_its_file(items, monkeypatch, failure):
    def broken(_):
        raise failure

    monkeypatch.setitem(reading._READERS, "pdf", broken)
    found = items("a.zip", zip_bytes({"a.pdf": "", "b.txt": TAIWAN_TEXT}))
    assert (list(refusals(found)), ids(found)) == (["a.pdf"], ["b"])
