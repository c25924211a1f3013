"""Parquet files with a record a row."""

import io
from collections.abc import Iterator
from typing import IO, Any

from warehouse.schema.records import InputError
from warehouse.sources import limits
from warehouse.sources.layouts import KNOWN_LAYOUTS, deciding_fields, read_records, recognise, stands_alone
from warehouse.sources.source import Item, Portion, Source

_BATCH_ROWS = 32


def read_parquet(source: Source) -> Iterator[Item]:
    import pyarrow as pa

    stream, portion = source.stream, source.portion or Portion(0)
    if source.member:
        stream = io.BytesIO(limits.read_whole(stream, "a Parquet file in an archive", limits.IN_MEMORY_BYTES))
    try:
        file = _open(stream)
        groups = list(range(file.num_row_groups))[portion.start : portion.stop]
        rows = (row for batch in file.iter_batches(_BATCH_ROWS, groups, use_threads=False) for row in batch.to_pylist())
        yield from read_records(source, ((f"row {n}", row) for n, row in enumerate(rows, portion.rows_before + 1)))
    except (pa.ArrowException, OSError) as error:
        raise InputError("not a Parquet file, or cut short or damaged") from error


def parquet_portions(source: Source, size: int) -> Iterator[Portion]:
    """The last portion takes in all from the first row group that has a row which does not stand alone."""
    file = _open(source.stream)
    if not (found := deciding_fields(tuple(file.schema_arrow.names))):
        return
    layout, *names = filter(None, found)
    rows, filled = 0, size
    for number in range(file.num_row_groups):
        group = file.metadata.row_group(number)
        if filled >= size and group.num_rows:
            yield Portion(number, rows)
            filled = 0
        columns = file.read_row_group(number, names, use_threads=False).to_pydict()
        if not all(stands_alone(layout, *row) for row in zip(*map(columns.get, names), strict=True)):
            return
        rows, filled = rows + group.num_rows, filled + group.total_byte_size


def _open(stream: IO[bytes]) -> Any:
    import pyarrow.parquet as pq

    allowance = limits.Allowance(stream.seek(0, io.SEEK_END))
    file = pq.ParquetFile(stream, buffer_size=limits.MB, pre_buffer=False)
    if not recognise(tuple(file.schema_arrow.names)):
        raise InputError(f"no known layout: expected {KNOWN_LAYOUTS}")
    for group in map(file.metadata.row_group, range(file.num_row_groups)):
        allowance.spend(group.total_byte_size)
    return file
