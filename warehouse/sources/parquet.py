"""Parquet files with a record a row."""

import io
from collections.abc import Iterator

from warehouse.schema.records import InputError
from warehouse.sources import limits
from warehouse.sources.layouts import KNOWN_LAYOUTS, read_records, recognise
from warehouse.sources.source import Item, Source

_BATCH_ROWS = 32


def read_parquet(source: Source) -> Iterator[Item]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    stream = source.stream
    if source.member:
        stream = io.BytesIO(limits.read_whole(stream, "a Parquet file in an archive", limits.IN_MEMORY_BYTES))
    allowance = limits.Allowance(stream.seek(0, io.SEEK_END))
    try:
        file = pq.ParquetFile(stream, buffer_size=limits.MB, pre_buffer=False)
        if not recognise(tuple(file.schema_arrow.names)):
            raise InputError(f"no known layout: expected {KNOWN_LAYOUTS}")
        for group in map(file.metadata.row_group, range(file.num_row_groups)):
            allowance.spend(group.total_byte_size)
        rows = (row for batch in file.iter_batches(_BATCH_ROWS, use_threads=False) for row in batch.to_pylist())
        yield from read_records(source, ((f"row {number}", row) for number, row in enumerate(rows, 1)))
    except (pa.ArrowException, OSError) as error:
        raise InputError("not a Parquet file, or cut short or damaged") from error
