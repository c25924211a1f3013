"""What workers compute. The last argument of each function is one item of a batch."""

from __future__ import annotations

import signal
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from extractors.cases import extract_case
from ljp_engine.protocols import FindsComparables, Model, RanksFactors, Tables, Trainer
from warehouse.extracted import Extracted
from warehouse.schema.records import Details, Extraction, InputError
from warehouse.texts import Texts

if TYPE_CHECKING:
    from extractors.extractor import Extractor
    from warehouse.extraction_backlog import CaseInput, Order
    from warehouse.schema.table import Table


def extract(extractors: Sequence[Extractor], tables: Mapping[str, Table], case: CaseInput) -> list[Extraction]:
    """Without their details, which hold names."""
    return [replace(each, details=Details()) for each in extract_case(extractors, tables, *case)]


def extract_stored(
    extract_one: Callable[[CaseInput], list[Extraction]], tables: Mapping[str, Table], seconds: int, order: Order
) -> Extracted:
    """From the stored texts to Arrow. A case that raises an error is left out; each may take `seconds`."""

    def each_case() -> Iterator[tuple[str, list[Extraction]]]:
        for case_id, case in order.inputs(Texts.read_or_raise).items():
            signal.alarm(seconds)
            with suppress(Exception):
                yield case_id, extract_one(case)
        signal.alarm(seconds)

    return Extracted.of(each_case(), tables)


class StoredModel(NamedTuple):
    trainer: Trainer
    folder: Path


def score(stored: StoredModel, tables: Tables) -> Tables:
    return _load(*stored).score_tables(tables)


def importance(stored: StoredModel) -> pa.Table:
    model = _load(*stored)
    assert isinstance(model, RanksFactors)
    return model.importance()


def comparables(stored: StoredModel, pool: Path, queries: pa.Table) -> pa.Table:
    model = _load(*stored)
    assert isinstance(model, FindsComparables)
    return model.comparables(queries, _read_pool(pool))


def least_distances(stored: StoredModel, pool: Path, queries: pa.Table) -> pa.Table:
    model = _load(*stored)
    assert isinstance(model, FindsComparables)
    return model.least_distances(queries, _read_pool(pool))


def _read_pool(path: Path) -> pa.Table:
    with pq.ParquetFile(path) as file:  # `read_table` would import Arrow's datasets
        return file.read().combine_chunks()


@lru_cache(maxsize=8)
def _load(trainer: Trainer, folder: Path) -> Model:
    try:
        return trainer.load(folder)
    except InputError:
        raise
    except Exception as error:  # or every document would be set aside for the model's fault
        raise InputError(f"The model in {folder} cannot be loaded: {error!r}") from error
