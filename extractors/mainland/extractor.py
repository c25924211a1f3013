"""The extractor of mainland lending cases. Its rules are imported only by a process that extracts."""

from collections.abc import Mapping

from extractors.extractor import Extractor
from extractors.mainland.screen import screen_if_mainland
from warehouse.schema.records import Document, Extraction, Kind


def _extract(documents: list[tuple[Document, Kind]]) -> list[Extraction]:
    from extractors.mainland.extract import extract_case

    return extract_case(documents)


def cases_to_pool(kinds: Mapping[str, set[Kind | None]]) -> dict[str, None]:
    """Given each case's kinds of document, the cases to extract together, in order, since some may be one.

    A complaint is written before its case has a number, and its defence after: only the parties can join those two.
    """
    if {"cn_defence"} not in kinds.values():
        return {}
    return dict.fromkeys(case for case, held in kinds.items() if held <= {"cn_complaint", "cn_defence"})


MAINLAND = Extractor(
    kinds=("cn_judgment", "cn_hearing", "cn_complaint", "cn_defence", "cn_msjudge"),
    screen=screen_if_mainland,
    extract=_extract,
)
