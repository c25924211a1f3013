"""Files that hold one document: plain text, Word and web pages."""

import io
import zipfile
from collections.abc import Iterator

from warehouse.schema.records import Document, InputError
from warehouse.sources import limits
from warehouse.sources.cleaning import clean_dump_text, html_text
from warehouse.sources.decoding import decode
from warehouse.sources.jid import JID, date_of
from warehouse.sources.source import Source


def read_text(source: Source) -> Iterator[Document]:
    yield _document(source, decode(limits.read_whole(source.stream, "the text", limits.DOCUMENT_BYTES)))


def read_html(source: Source) -> Iterator[Document]:
    markup = decode(limits.read_whole(source.stream, "the page", limits.DOCUMENT_BYTES))
    yield _document(source, clean_dump_text(html_text(markup)))


def read_docx(source: Source) -> Iterator[Document]:
    from docx.oxml import parse_xml

    packed = io.BytesIO(limits.read_whole(source.stream, "the Word file", limits.IN_MEMORY_BYTES))
    try:
        # Only the body is unpacked: scanned exhibits can make the other parts large.
        with zipfile.ZipFile(packed) as package, package.open("word/document.xml") as part:
            body = parse_xml(limits.read_whole(part, "the Word file's text", limits.WORD_XML_BYTES))
    except (zipfile.BadZipFile, KeyError) as error:
        raise InputError("not a .docx file: it is damaged, protected by a password, or a renamed .doc") from error
    lines = (
        "".join(run.text for run in paragraph.xpath("./w:r | ./*[not(self::w:moveFrom)]/w:r"))
        for paragraph in body.xpath(".//w:p")
    )
    yield _document(source, "\n".join(lines))


def _document(source: Source, text: str) -> Document:
    if not text.strip():
        raise InputError("holds no text")
    if "\0" in text:
        raise InputError("binary data, or UTF-16 without a byte-order mark: save it as UTF-8")
    if not JID.fullmatch(source.stem):
        return source.unnamed_document(text)
    document = source.document(source.stem, text)
    document.decided_on = date_of(source.stem)
    return document
