"""A model's parts on disk: their arrays in safetensors, all else in JSON. Loading runs no stored code."""

import json
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

import numpy as np
from safetensors.numpy import load_file, save

from ljp_engine.damages.arrays import Array
from ljp_engine.damages.encoding import Input
from ljp_engine.registry import ModelInfo

Part = TypeVar("Part")

_ARRAYS = "arrays.safetensors"
_SETTINGS = "model.json"


def write(part: Any, folder: Path) -> None:
    """`part` is a dataclass whose fields are arrays, JSON values or further dataclasses."""
    flat = _flatten(part, "")
    arrays = {name: np.ascontiguousarray(value) for name, value in flat.items() if isinstance(value, np.ndarray)}
    settings = {name: value for name, value in flat.items() if name not in arrays}
    (folder / _ARRAYS).write_bytes(save(arrays))
    (folder / _SETTINGS).write_bytes(json.dumps(settings, ensure_ascii=False).encode())


def read(kind: type[Part], info: ModelInfo) -> Part:
    arrays: dict[str, Array] = load_file(info.file(_ARRAYS))
    return _assemble(kind, arrays | json.loads(info.file(_SETTINGS).read_bytes()), "")


def _flatten(part: Any, prefix: str) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for field in fields(part):
        name, value = prefix + field.name, getattr(part, field.name)
        flat |= _flatten(value, f"{name}.") if is_dataclass(value) else {name: value}
    return flat


def _assemble(kind: type[Part], flat: dict[str, Any], prefix: str) -> Part:
    values: dict[str, Any] = {}
    for name, hint in get_type_hints(kind).items():
        if isinstance(hint, type) and is_dataclass(hint):
            values[name] = _assemble(hint, flat, f"{prefix}{name}.")
        elif hint == tuple[Input, ...]:
            values[name] = tuple(
                Input(factor, how, tuple(among), fill) for factor, how, among, fill in flat[prefix + name]
            )
        else:
            values[name] = flat[prefix + name]
    return kind(**values)
