"""Extracting the documents of one case, each by the extractor for its kind."""

from collections.abc import Mapping, Sequence

from extractors.corrections.overlay import correct
from extractors.extractor import Extractor
from warehouse.schema.records import Document, Extraction, InputError, Kind
from warehouse.schema.table import Row, Table


def extract_case(
    extractors: Sequence[Extractor],
    tables: Mapping[str, Table],
    documents: Sequence[tuple[Document, Kind]],
    corrections: Sequence[Row] = (),
) -> list[Extraction]:
    """One extraction for each document, with any corrections laid over its rows, which are rows of `tables`."""
    extractions = []
    for extractor in extractors:
        group = [(document, kind) for document, kind in documents if kind in extractor.kinds]
        for extraction in _extract(extractor, group) if group else ():
            if own := [row for row in corrections if row["doc_id"] == extraction.doc_id]:
                correct(extraction, own, tables)
                if extractor.derive:
                    extractor.derive(extraction.rows)
            for name, rows in extraction.rows.items():
                tables[name].check(rows)
            extractions.append(extraction)
    return extractions


def _extract(extractor: Extractor, group: list[tuple[Document, Kind]]) -> list[Extraction]:
    try:
        return extractor.extract(group)
    except InputError as error:
        return [Extraction(document.doc_id, "refused", str(error)) for document, _ in group]
