"""A model's parts on disk: their arrays in safetensors, all else in JSON. Loading runs no stored code."""

import json
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

import numpy as np
from safetensors.numpy import load_file, save

from ljp_engine.damages.arrays import Array
from ljp_engine.damages.encoding import Input
from ljp_engine.registry import ModelInfo

Part = TypeVar("Part")

_ARRAYS = "arrays.safetensors"
_SETTINGS = "model.json"


def write(part: Any, folder: Path) -> None:
    """`part` is a dataclass whose fields are arrays, JSON values, further dataclasses or dicts of them."""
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
        if isinstance(value, dict) and any(map(is_dataclass, value.values())):
            flat[name] = list(value)
            for key, each in value.items():
                flat |= _flatten(each, f"{name}.{key}.")
        else:
            flat |= _flatten(value, f"{name}.") if is_dataclass(value) else {name: value}
    return flat


def _assemble(kind: type[Part], flat: dict[str, Any], prefix: str) -> Part:
    values: dict[str, Any] = {}
    for name, hint in get_type_hints(kind).items():
        if isinstance(hint, type) and is_dataclass(hint):
            values[name] = _assemble(hint, flat, f"{prefix}{name}.")
        elif prefix + name not in flat:  # a field added since, which has a default
            continue
        elif get_origin(hint) is dict and isinstance(inner := get_args(hint)[1], type) and is_dataclass(inner):
            values[name] = {key: _assemble(inner, flat, f"{prefix}{name}.{key}.") for key in flat[prefix + name]}
        elif hint == tuple[Input, ...]:
            values[name] = tuple(
                Input(factor, how, tuple(among), fill) for factor, how, among, fill in flat[prefix + name]
            )
        else:
            values[name] = flat[prefix + name]
    return kind(**values)
