"""Extracting the documents of one case, each by the extractor for its kind."""

from collections.abc import Sequence

from extractors.corrections import correct
from warehouse.schema.catalog import PUBLISHED
from warehouse.schema.records import Document, Extraction, InputError, Kind
from warehouse.schema.table import Row


def extract_case(documents: Sequence[tuple[Document, Kind]], corrections: Sequence[Row] = ()) -> list[Extraction]:
    """One extraction for each document, with any corrections laid over its rows."""
    groups = [[pair] for pair in documents if pair[1].startswith("tw_")]
    if mainland := [pair for pair in documents if pair[1].startswith("cn_")]:
        groups.append(mainland)
    extractions = [extraction for group in groups for extraction in _extract(group)]
    for extraction in extractions:
        correct(extraction, [row for row in corrections if row["doc_id"] == extraction.doc_id])
        for name, rows in extraction.rows.items():
            PUBLISHED[name].check(rows)
    return extractions


def _extract(group: list[tuple[Document, Kind]]) -> list[Extraction]:
    # Imported on demand: a run on one jurisdiction never compiles the other's rules.
    document, kind = group[0]
    try:
        if kind.startswith("cn_"):
            from extractors.mainland import extract as mainland

            return mainland.extract_case(group)
        if kind == "tw_sheet":
            from extractors.taiwan.sheet import extract_sheet

            return [extract_sheet(document)]
        from extractors.taiwan.extract import extract

        return [extract(document, kind)]
    except InputError as error:
        return [Extraction(member.doc_id, "refused", str(error)) for member, _ in group]
