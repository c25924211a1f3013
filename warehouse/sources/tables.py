"""The rows of a CSV file or a workbook, as text."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from itertools import count, islice
from pathlib import Path
from typing import IO

from warehouse.schema.records import InputError
from warehouse.sources import limits
from warehouse.sources.decoding import UNDECODABLE, encoding_of, text_stream
from warehouse.sources.source import Source
from warehouse.sources.workbooks import is_workbook, worksheets

TABLE_SUFFIXES = ("csv", "tsv", "xlsx", "xlsm", "xls", "ods")
Rows = Iterator[tuple[int, list[str] | InputError]]
"""Rows that are not empty, numbered as a spreadsheet shows them. An error stands for a row that cannot be read."""

_SEPARATORS = ",\t;|"
_SAMPLE_BYTES = 1 << 18
_SAMPLE_ROWS = 50


def read_rows(path: Path | str) -> Iterator[tuple[int, list[str]]]:
    """The number and cells of each row that is not empty; for a workbook, of its first sheet that has any."""
    path = Path(path)
    try:
        with path.open("rb") as stream:
            for _, rows in islice(tables_in(Source(stream, path.name, "", datetime.min)), 1):
                yield from intact(rows)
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
    """Each worksheet by name, or a CSV file's one table with no name."""
    sample = source.peek(_SAMPLE_BYTES)
    if is_workbook(sample):
        yield from worksheets(source.stream)
    elif source.name.lower().endswith(TABLE_SUFFIXES[2:]) and sample.lstrip().startswith(b"<"):
        raise InputError("a web page or XML under a workbook's name: save it as .xlsx or CSV")
    else:
        yield "", _csv_rows(source.stream, sample)


def _csv_rows(stream: IO[bytes], sample: bytes) -> Rows:
    if len(sample) == _SAMPLE_BYTES and not sample.startswith((b"\xff\xfe", b"\xfe\xff")):
        sample = sample[: max(sample.rfind(b"\n"), sample.rfind(b"\r")) + 1] or sample  # Not inside a character.
    encoding = encoding_of(sample)
    csv.field_size_limit(limits.DOCUMENT_BYTES)
    separator = _separator(text_stream(io.BytesIO(sample), encoding).read())
    reader = csv.reader(_lines(text_stream(stream, encoding)), delimiter=separator, strict=True)
    last_filled = 0
    for number in count(1):
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            yield number, InputError(f"not valid CSV: a quotation mark is unpaired, or the file is cut short ({error})")
            continue
        if any(UNDECODABLE in cell for cell in cells):
            yield number, InputError(f"has bytes that are not {encoding}, the encoding of the file's start")
        elif any(cell and not cell.isspace() for cell in cells):
            last_filled = number
            if not (number == 1 and cells[0].lower().startswith("sep=")):  # Excel's hint.
                yield number, cells
        elif number - last_filled > limits.EMPTY_ROWS:
            raise InputError(f"has more than the limit of {limits.EMPTY_ROWS:,} empty rows in a row")


def _lines(text: IO[str]) -> Iterator[str]:
    while line := text.readline(limits.DOCUMENT_BYTES):
        if len(line) == limits.DOCUMENT_BYTES:
            raise limits.too_large("a line", limits.DOCUMENT_BYTES)
        yield line


def _separator(sample: str) -> str:
    """The one that gives the most rows of equal width. csv.Sniffer is misled by titles, and by the commas in JIDs."""

    def regularity(separator: str) -> tuple[int, int]:
        rows = (row for row in csv.reader(io.StringIO(sample, newline=""), delimiter=separator) if any(row))
        widths = Counter(len(row) for row in islice(rows, _SAMPLE_ROWS))
        return max(((rows, width) for width, rows in widths.items() if width > 1), default=(0, 0))

    return max(_SEPARATORS, key=regularity)
