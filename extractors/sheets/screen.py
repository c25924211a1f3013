"""Any table of no known layout may be a sheet: only reading its header can tell."""

from warehouse.schema.records import Document, Screening


def screen(document: Document) -> Screening | None:
    return Screening("tw_sheet", "a table that may list open cases") if document.form == "sheet" else None
