"""Files that hold one document: plain text, Word and web pages."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any

from warehouse.schema.ids import parse_jid
from warehouse.schema.records import Document, InputError
from warehouse.sources import limits
from warehouse.sources.cleaning import clean_dump_text, html_text
from warehouse.sources.decoding import decode
from warehouse.sources.layouts import recognise
from warehouse.sources.source import Item, Source
from warehouse.sources.table_files import read_table
from warehouse.sources.word_numbering import Numbering

_RUNS = "w:r | *[not(self::w:moveFrom or self::w:del)]/w:r | w:sdt/w:sdtContent/w:r"
"""With tracked changes accepted."""
_CONTINUES_A_ROW = "parent::w:tc/preceding-sibling::w:tc[1] and not(preceding-sibling::w:p[1])"


def read_text(source: Source) -> Iterable[Item]:
    data = limits.read_whole(source.stream, "the text", limits.DOCUMENT_BYTES)
    text = decode(data)
    first_line = text[:1000].partition("\n")[0]
    if "\t" in first_line and recognise(tuple(first_line.split("\t"))):  # Excel saves "Unicode text" as .txt.
        source.put_back(data)
        return read_table(source)
    return [_document(source, text)]


def read_html(source: Source) -> Iterator[Document]:
    markup = decode(limits.read_whole(source.stream, "the page", limits.DOCUMENT_BYTES))
    yield _document(source, clean_dump_text(html_text(markup)))


def read_docx(source: Source) -> Iterator[Document]:
    from docx.oxml.ns import qn

    packed = io.BytesIO(limits.read_whole(source.stream, "the Word file", limits.IN_MEMORY_BYTES))
    try:
        # Only these parts are unpacked: scanned exhibits can make the others large.
        with zipfile.ZipFile(packed) as package:
            numbering = None
            if {"word/numbering.xml", "word/styles.xml"} <= set(package.namelist()):
                numbering = Numbering(_word_part(package, "numbering"), _word_part(package, "styles"))
            body = _word_part(package, "document")
    except (zipfile.BadZipFile, KeyError) as error:
        raise InputError("not a .docx file: it is damaged, protected by a password, or a renamed .doc") from error
    pieces = []
    for paragraph in body.iter(qn("w:p")):
        pieces.append("\t" if paragraph.xpath(_CONTINUES_A_ROW) else "\n")
        words = "".join(run.text for run in paragraph.xpath(_RUNS))
        label = numbering.label(paragraph) if numbering else ""
        pieces.append(words and label + words)
    yield _document(source, "".join(pieces[1:]))


def _word_part(package: zipfile.ZipFile, name: str) -> Any:
    from docx.oxml import parse_xml

    with package.open(f"word/{name}.xml") as part:
        markup = limits.read_whole(part, "the Word file's text", limits.DOCUMENT_BYTES)
    limits.check_tags(markup.count(b"<"))
    return parse_xml(markup)


def _document(source: Source, text: str) -> Document:
    if not text.strip():
        raise InputError("holds no text")
    if "\0" in text:
        raise InputError("binary data, or UTF-16 without a byte-order mark: save it as UTF-8")
    if not (jid := parse_jid(source.stem)):
        return source.unnamed_document(text)
    document = source.document(source.stem, text)
    document.decided_on = jid.decided_on
    return document
