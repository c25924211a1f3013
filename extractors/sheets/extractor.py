"""The extractor of sheets. Its readers are imported only by a process that extracts."""

from extractors.extractor import Extractor
from extractors.sheets.screen import screen
from warehouse.schema.records import Document, Extraction, Kind


def _extract(documents: list[tuple[Document, Kind]]) -> list[Extraction]:
    from extractors.sheets.sheet import extract_sheet

    return [extract_sheet(document) for document, _ in documents]


SHEETS = Extractor(kinds=("tw_sheet",), screen=screen, extract=_extract)
