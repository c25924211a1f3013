"""The text layer of a PDF, through PDFium."""

import re
import threading
from contextlib import closing
from typing import Any

from warehouse.schema.records import InputError
from warehouse.sources import limits

_CHINESE = re.compile("[\u4e00-\u9fff]")
_STAMP_CHARACTERS = 30
"""A scanned page may carry a stamp, a watermark or its number as text."""
_SCAN_COVERS = 0.5
_ONE_AT_A_TIME = threading.Lock()  # PDFium is not thread-safe.


def pdf_text(data: bytes) -> str:
    """A form feed ends each page but the last."""
    import pypdfium2

    pages, size = [], 0
    try:
        with _ONE_AT_A_TIME, closing(pypdfium2.PdfDocument(data)) as pdf:
            if len(pdf) > limits.PDF_PAGES:
                raise InputError(f"has more than the limit of {limits.PDF_PAGES:,} pages")
            for number, page in enumerate(pdf, 1):
                with closing(page):
                    pages.append(_page_text(page, number))
                size += len(pages[-1])
                if size > limits.DOCUMENT_BYTES:
                    raise limits.too_large("the PDF's text", limits.DOCUMENT_BYTES)
    except pypdfium2.PdfiumError as error:
        raise InputError("the PDF is damaged, cut short or protected by a password") from error
    text = "\n\f".join(pages)
    if not _CHINESE.search(text):
        raise InputError("the PDF has no Chinese text that can be copied: if it is a scan, run OCR on it first")
    return text


def _page_text(page: Any, number: int) -> str:
    text: str = page.get_textpage().get_text_range()
    if len("".join(text.split())) < _STAMP_CHARACTERS and _is_a_picture(page):
        raise InputError(f"page {number} of the PDF is a scan, with no text layer: run OCR on it, or take it out")
    return text.replace("\r\n", "\n").replace("\ufffe", "-")  # PDFium's mark for a hyphen that ends a line


def _is_a_picture(page: Any) -> bool:
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    boxes = (image.get_bounds() for image in page.get_objects([FPDF_PAGEOBJ_IMAGE]))
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return bool(covered > _SCAN_COVERS * page.get_width() * page.get_height())
