"""The rows of a CSV file or a workbook, as text."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterator
from datetime import datetime
from itertools import chain, count, islice
from pathlib import Path
from typing import IO

from warehouse.schema.records import InputError
from warehouse.sources import limits
from warehouse.sources.cells import Hidden
from warehouse.sources.decoding import SAMPLE_BYTES, UNDECODABLE, encoding_of, text_stream
from warehouse.sources.source import Source
from warehouse.sources.workbooks import is_workbook, worksheets

TABLE_SUFFIXES = ("csv", "tsv", "xlsx", "xlsm", "xls")
Rows = Iterator[tuple[int, list[str] | InputError]]
"""Rows that are not empty, numbered as a spreadsheet shows them. An error stands for a row that cannot be read."""

_NOT_A_TABLE = re.compile(rb"%PDF-|(?:\xef\xbb\xbf)?\s*<(?:!doctype|html|table|\?xml)", re.IGNORECASE)
_SEPARATORS = ",\t;|"
_SAMPLE_ROWS = 50


def read_rows(path: Path | str) -> Iterator[tuple[int, list[str]]]:
    """The number and cells of each row that is not empty or hidden; for a workbook, of its first table."""
    path = Path(path)
    try:
        with path.open("rb") as stream:
            _, rows = next(tables_in(Source(stream, path.name, "", datetime.min)))
            yield from ((number, cells) for number, cells in intact(rows) if not isinstance(cells, Hidden))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def intact(rows: Rows) -> Iterator[tuple[int, list[str]]]:
    for number, cells in rows:
        if isinstance(cells, InputError):
            raise InputError(f"row {number}: {cells}")
        yield number, cells


def tables_in(source: Source) -> Iterator[tuple[str, Rows]]:
    """Each worksheet that has rows, by name, or a CSV file's one table with no name."""
    sample = source.peek(SAMPLE_BYTES)
    if _NOT_A_TABLE.match(sample):
        raise InputError("a PDF, web page or XML, not a CSV file or a workbook: save it as .xlsx or CSV")
    empty = True
    for name, rows in worksheets(source.stream) if is_workbook(sample) else [("", csv_rows(source.stream, sample))]:
        if first := next(rows, None):
            empty = False
            yield name, chain([first], rows)
    if empty:
        raise InputError("holds no rows")


def csv_rows(stream: IO[bytes], sample: bytes) -> Rows:
    encoding = encoding_of(sample)
    csv.field_size_limit(limits.IN_MEMORY_BYTES)  # `_Lines` holds the tighter limit.
    separator = separator_of(sample, encoding)
    lines = _Lines(text_stream(stream, encoding))
    reader = csv.reader(lines, delimiter=separator, strict=True)
    last_filled = width = 0
    for number in count(1):
        lines.start_row()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except _RowTooLong:
            yield number, limits.too_large("the row", limits.DOCUMENT_BYTES)
            lines.give_back_rows(separator, width)
            continue
        except csv.Error as error:
            yield number, InputError(f"not valid CSV: a quotation mark is unpaired, or the file is cut short ({error})")
            lines.give_back_rows(separator, width)
            continue
        filled = "".join(cells)
        if UNDECODABLE in filled:
            yield number, InputError(f"has bytes that are not {encoding}, the encoding of the file's start")
        elif filled and not filled.isspace():
            last_filled, width = number, max(width, len(cells))
            if not (number == 1 and cells[0].lower().startswith("sep=")):  # Excel's hint.
                yield number, cells
        elif number - last_filled > limits.EMPTY_ROWS:
            raise InputError(f"has more than the limit of {limits.EMPTY_ROWS:,} empty rows in a row")


class _RowTooLong(Exception):
    pass


class _Lines:
    """Feeds the CSV parser, and passes over the rest of a line that takes its row past the limit."""

    def __init__(self, text: IO[str]) -> None:
        self._text, self._room = text, 0
        self._row: list[str] = []
        self._given_back: deque[str] = deque()

    def start_row(self) -> None:
        self._room = limits.DOCUMENT_BYTES
        self._row = []

    def give_back_rows(self, separator: str, width: int) -> None:
        """An unpaired quotation mark swallows the rows below it. They start at a line with a whole row's separators."""
        starts = (at for at, line in enumerate(self._row) if at and line.count(separator) >= max(width - 1, 1))
        self._given_back.extendleft(reversed(self._row[next(starts, len(self._row)) :]))

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        line = self._given_back.popleft() if self._given_back else self._text.readline(limits.DOCUMENT_BYTES + 1)
        if not line:
            raise StopIteration
        self._room -= len(line)
        if len(line) <= limits.DOCUMENT_BYTES:
            self._row.append(line)
        else:
            while line and not line.endswith(("\n", "\r")):
                line = self._text.readline(limits.MB)
        if self._room < 0:
            raise _RowTooLong
        return line


def separator_of(sample: bytes, encoding: str) -> str:
    """The one that gives the most rows of equal width. csv.Sniffer is misled by titles, and by the commas in JIDs."""
    text = text_stream(io.BytesIO(sample), encoding).read()

    def regularity(separator: str) -> tuple[int, int]:
        rows = (row for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator) if any(row))
        widths = Counter(len(row) for row in islice(rows, _SAMPLE_ROWS))
        return max(((rows, width) for width, rows in widths.items() if width > 1), default=(0, 0))

    return max(_SEPARATORS, key=regularity)
