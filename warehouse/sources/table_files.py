"""Reads a table as the records under a header of a known layout, or else as one sheet of open cases."""

from collections.abc import Iterator
from datetime import datetime
from itertools import chain, islice
from pathlib import Path

import orjson

from warehouse.schema.records import Document, InputError, Refusal
from warehouse.sources import limits
from warehouse.sources.cells import Hidden
from warehouse.sources.csv_portions import portion_rows
from warehouse.sources.discovery import printable
from warehouse.sources.layouts import read_records, recognise
from warehouse.sources.source import Item, Source
from warehouse.sources.tables import Rows, intact, tables_in

ONLY_THE_FIRST = "of a workbook's sheets of no known layout, only the first is read"

_HEADER_WITHIN = 20
_NESTED_LAYOUT = "msjudge"
"""Its records hold lists, so it is never a table's: there, "Court Debate" is only a title."""


def read_table(source: Source) -> Iterator[Item]:
    has_sheet = False
    for name, rows in [("", portion_rows(source, source.portion))] if source.portion else tables_in(source):
        opening = list(islice(rows, _HEADER_WITHIN))
        for index, (_, header) in enumerate(opening):
            if isinstance(header, list) and (found := recognise(tuple(header))) and found[0] != _NESTED_LAYOUT:
                records = _records(name, header, chain(opening[index + 1 :], rows), found[0] == "withdrawal")
                yield from read_records(source, records, found[0])
                break
        else:
            if has_sheet:
                yield Refusal(source.at(name), ONLY_THE_FIRST)
            else:
                has_sheet = True
                yield _sheet(source, chain(opening, rows))


def sheets_by_name(path: Path) -> dict[str, Document]:
    """Every worksheet of a workbook that `read` accepts, each as a sheet."""
    with path.open("rb") as stream:
        source = Source(stream, printable(path.name), "", datetime.min)
        return {name: _sheet(source, rows) for name, rows in tables_in(source)}


def _records(sheet: str, header: list[str], rows: Rows, ends_in_jid: bool) -> Iterator[tuple[str, object]]:
    width = len(header)
    for number, cells in rows:
        location = f"{sheet} row {number}".lstrip()
        if isinstance(cells, InputError):
            yield location, cells
            continue
        if cells[1:] == header[1:]:  # Files joined end to end; the first cell may hold a byte-order mark.
            continue
        if ends_in_jid:  # A JID's commas need not be quoted.
            cells = [*cells[: width - 1], ",".join(cells[width - 1 :])]
        if len(cells) < width or any(cells[width:]):
            yield location, InputError(f"has {len(cells)} cells where the header has {width}")
        else:
            yield location, dict(zip(header, cells, strict=False))


def _sheet(source: Source, rows: Rows) -> Document:
    """A hidden row has no cells."""
    encoded, size = [], 0
    for number, cells in intact(rows):
        encoded.append(orjson.dumps((number, [] if isinstance(cells, Hidden) else cells)))
        size += len(encoded[-1])
        if len(encoded) > limits.SHEET_ROWS:
            raise InputError(f"a table of no known layout has more than the limit of {limits.SHEET_ROWS:,} rows")
        if size > limits.DOCUMENT_BYTES:
            raise limits.too_large("a table of no known layout", limits.DOCUMENT_BYTES)
    return source.unnamed_document(f"[{b','.join(encoded).decode()}]", "sheet")
