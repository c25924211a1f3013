"""Files that hold one document: plain text, web pages, PDF and word processors' files."""

import email
import io
import re
from collections.abc import Iterable, Iterator

from warehouse.schema.ids import parse_jid
from warehouse.schema.records import Document, InputError
from warehouse.sources import limits
from warehouse.sources.cleaning import clean_dump_text, html_text
from warehouse.sources.decoding import decode
from warehouse.sources.layouts import recognise
from warehouse.sources.office import office_text
from warehouse.sources.pdf import pdf_text
from warehouse.sources.source import Item, Source
from warehouse.sources.table_files import read_table
from warehouse.sources.word import docx_text

_MARKUP = re.compile(r"<(?:!doctype html|html|body)\b|</(?:div|p|pre|td|span)>|<br\s*/?>", re.IGNORECASE)


def read_text(source: Source) -> Iterable[Item]:
    data = limits.read_whole(source.stream, "the text", limits.DOCUMENT_BYTES)
    text = decode(data)
    first_line = text[:1000].partition("\n")[0]
    if "\t" in first_line and recognise(tuple(first_line.split("\t"))):  # Excel saves "Unicode text" as .txt.
        source.put_back(data)
        return read_table(source)
    if "<" in text and _MARKUP.search(text):
        return [_document(source, _page_text(text))]
    if first_line.startswith("<?xml"):
        raise InputError("XML is not read: save it as .docx or .txt")
    return [_document(source, text)]


def read_html(source: Source) -> Iterator[Document]:
    yield _document(source, _page_text(decode(limits.read_whole(source.stream, "the page", limits.DOCUMENT_BYTES))))


def read_mhtml(source: Source) -> Iterator[Document]:
    """Of a page and its frames, the one with the most text: the court's site shows a judgment in a frame."""
    message = email.message_from_bytes(limits.read_whole(source.stream, "the saved page", limits.MHTML_BYTES))
    if message.defects:
        raise InputError("the saved page is cut short or damaged")
    parts = (part.get_payload(decode=True) for part in message.walk() if part.get_content_type() == "text/html")
    pages = [part for part in parts if isinstance(part, bytes)]
    if sum(map(len, pages)) > limits.DOCUMENT_BYTES:
        raise limits.too_large("the page", limits.DOCUMENT_BYTES)
    yield _document(source, max((_page_text(decode(page)) for page in pages), key=len, default=""))


def read_pdf(source: Source) -> Iterator[Document]:
    yield _document(source, pdf_text(limits.read_whole(source.stream, "the PDF", limits.IN_MEMORY_BYTES)))


def read_docx(source: Source) -> Iterator[Document]:
    packed = limits.read_whole(source.stream, "the Word file", limits.IN_MEMORY_BYTES)
    yield _document(source, docx_text(io.BytesIO(packed)))


def read_office(source: Source) -> Iterator[Document]:
    yield _document(source, office_text(limits.read_whole(source.stream, "the document", limits.IN_MEMORY_BYTES)))


def _page_text(markup: str) -> str:
    return clean_dump_text(html_text(markup))


def _document(source: Source, text: str) -> Document:
    if not text.strip():
        raise InputError("holds no text")
    if len(text) > limits.DOCUMENT_BYTES:
        raise limits.too_large("the text", limits.DOCUMENT_BYTES)
    if "\0" in text:
        raise InputError("binary data, or UTF-16 without a byte-order mark: save it as UTF-8")
    if not (jid := parse_jid(source.stem)):
        return source.unnamed_document(text)
    document = source.document(source.stem, text)
    document.decided_on = jid.decided_on
    return document
