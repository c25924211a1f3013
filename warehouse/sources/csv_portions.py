"""Cutting a CSV file between rows, and reading one portion as the whole file would have given it."""

import io
import re
from collections.abc import Iterator

from warehouse.sources import limits
from warehouse.sources.decoding import SAMPLE_BYTES, encoding_of
from warehouse.sources.layouts import deciding_fields, stands_alone
from warehouse.sources.source import Portion, Source, resumed
from warehouse.sources.tables import Rows, csv_rows, separator_of


def csv_portions(source: Source, size: int) -> Iterator[Portion]:
    """Only UTF-8 with its header on the first line is cut.

    The last portion takes in all from the first row that is irregular or does not stand alone, since the reading of
    such a row depends on others.
    """
    sample, stream = source.peek(SAMPLE_BYTES), source.stream
    first_line = stream.readline(SAMPLE_BYTES)
    if encoding_of(sample) != "utf_8" or b"\r" in first_line[:-2]:
        return
    _, header = next(csv_rows(io.BytesIO(first_line), sample), (0, None))
    if not isinstance(header, list) or not (found := deciding_fields(tuple(header))):
        return
    layout, *names = found
    separator = re.escape(separator_of(sample, "utf_8"))
    cell = rf'("[^"]*+(?:""[^"]*+)*+"|(?!")[^{separator}\r\n]*+)'
    row = re.compile((separator.join([cell] * len(header)) + r"\r?\n").encode())
    groups = {name: number for number, name in enumerate(header, 1)}
    start, rows = stream.tell(), 0
    while True:
        stream.seek(start)
        chunk, end, rows_before = stream.read(size), 0, rows
        while (cells := row.match(chunk, end)) and cells.end() - end <= limits.DOCUMENT_BYTES:
            values = (cells[groups[name]].decode(errors="replace").strip('"') if name else "" for name in names)
            if not stands_alone(layout, *values):
                break
            end, rows = cells.end(), rows + 1
        if not end:
            return
        yield Portion(start, rows_before)
        start += end


def portion_rows(source: Source, portion: Portion) -> Rows:
    """The header, then the portion's rows under their numbers in the file."""
    sample, stream = source.peek(SAMPLE_BYTES), source.stream
    header = stream.readline()
    stream.seek(portion.start)

    def read(size: int) -> bytes:
        return stream.read(size if portion.stop is None else min(size, portion.stop - stream.tell()))

    return ((number + portion.rows_before, cells) for number, cells in csv_rows(resumed(header, read), sample))
