"""The extractor of mainland lending cases. Its rules are imported only by a process that extracts."""

from extractors.extractor import Extractor
from extractors.mainland.screen import screen_if_mainland
from warehouse.schema.records import Document, Extraction, Kind


def _extract(documents: list[tuple[Document, Kind]]) -> list[Extraction]:
    from extractors.mainland.extract import extract_case

    return extract_case(documents)


MAINLAND = Extractor(
    kinds=("cn_judgment", "cn_hearing", "cn_complaint", "cn_defence", "cn_msjudge"),
    screen=screen_if_mainland,
    extract=_extract,
)
