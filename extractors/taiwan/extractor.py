"""The extractor of Taiwanese judgments and complaints. Its rules are imported only by a process that extracts."""

from extractors.extractor import Extractor
from extractors.taiwan.accounts.derived import carry_corrections, derive_heads
from extractors.taiwan.derived import derive
from extractors.taiwan.screen import screen_if_taiwanese
from warehouse.schema.records import Document, Extraction, Kind
from warehouse.schema.table import Row
from warehouse.schema.taiwan import FACTORS


def _extract(documents: list[tuple[Document, Kind]]) -> list[Extraction]:
    from extractors.taiwan.citing import cited
    from extractors.taiwan.extract import extract

    return [cited(document, kind, extract(document, kind)) for document, kind in documents]


def _derive(rows: dict[str, list[Row]]) -> None:
    carry_corrections(rows)
    derive(rows.get(FACTORS.name, []))
    derive_heads(rows)


TAIWAN = Extractor(kinds=("tw_judgment", "tw_complaint"), screen=screen_if_taiwanese, extract=_extract, derive=_derive)
