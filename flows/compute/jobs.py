"""What workers compute. Each function takes one item, and imports only what its stage needs."""

from __future__ import annotations

from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from warehouse.schema.records import InputError

if TYPE_CHECKING:
    import pyarrow as pa

    from warehouse.schema.records import Document, Extraction, Kind
    from warehouse.schema.table import Row

_PACKAGES = {"damages": "ljp_engine.damages", "injury": "ljp_engine.damages", "msjudge": "ljp_engine.msjudge"}


def extract(case: tuple[list[tuple[Document, Kind]], list[Row]]) -> list[Extraction]:
    from extractors.cases import extract_case

    extractions = extract_case(*case)
    for extraction in extractions:
        extraction.answer = {}  # it holds names
    return extractions


class Call(NamedTuple):
    """A call of a stored model's method."""

    model: str
    folder: Path
    method: str
    arguments: list[pa.Table]


def call_model(call: Call) -> Any:
    return getattr(_load(call.model, call.folder), call.method)(*call.arguments)


@lru_cache(maxsize=len(_PACKAGES))
def _load(model: str, folder: Path) -> Any:
    try:
        return import_module(_PACKAGES[model]).load(folder)
    except InputError:
        raise
    except Exception as error:  # or every document would be set aside for the model's fault
        raise InputError(f"The model in {folder} cannot be loaded: {error!r}") from error
