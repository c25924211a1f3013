"""Versions that nobody has to remember to raise: fingerprints of source code.

A module's fingerprint covers the engine's modules that it imports, at any depth and also inside functions, and the
data files beside them that they name. Comments, docstrings and layout do not count. Nothing is imported.
"""

import ast
import hashlib
import json
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

_ROOT = Path(__file__).parents[2]
_PACKAGES = ("flows", "warehouse", "extractors", "ljp_engine")
_DATA_FILE = re.compile(r"[\w/-]+\.(?:csv|tsv|txt|json|safetensors)")


class _Source(NamedTuple):
    digest: str
    imports: list[str]
    data_files: list[str]


@cache
def fingerprint(*modules: str) -> str:
    digests: dict[str, list[str]] = {}
    waiting = {name: _file_of(name) or Path(sys.modules[name].__file__ or "") for name in modules}
    while waiting:
        name, path = waiting.popitem()
        source = _read(path)
        data = (file for file in map(path.parent.joinpath, source.data_files) if file.is_file())
        digests[name] = [source.digest, *(_digest(file.read_bytes()) for file in data)]
        imported = (*source.imports, name.rpartition(".")[0])
        waiting |= {other: file for other in imported if other not in digests and (file := _file_of(other))}
    return _digest(json.dumps(digests, sort_keys=True).encode())[:12]


@cache
def _file_of(module: str) -> Path | None:
    if module.partition(".")[0] not in _PACKAGES:
        return None
    stem = _ROOT.joinpath(*module.split("."))
    return next((path for path in (stem.with_suffix(".py"), stem / "__init__.py") if path.is_file()), None)


@cache
def _read(path: Path) -> _Source:
    """Parsing all the extractors takes most of a second, so the result is kept beside Python's own cache."""
    code = path.read_bytes()
    kept, key = path.parent / "__pycache__" / f"{path.stem}.fingerprint", _digest(code + _own_code())
    with suppress(OSError, ValueError):
        if stored := json.loads(kept.read_bytes()).get(key):
            return _Source(*stored)
    source = _parse(code)
    with suppress(OSError):
        kept.parent.mkdir(exist_ok=True)
        kept.write_text(json.dumps({key: source}), encoding="ascii")
    return source


@cache
def _own_code() -> bytes:
    return _digest(Path(__file__).read_bytes()).encode() + sys.implementation.cache_tag.encode()


def _parse(code: bytes) -> _Source:
    tree, imports, data_files = ast.parse(code), set(), set()
    for node in _without_remarks(tree):
        if isinstance(node, ast.Import):
            imports |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            imports |= {str(node.module), *(f"{node.module}.{alias.name}" for alias in node.names)}
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and _DATA_FILE.fullmatch(node.value):
            data_files.add(node.value)
    return _Source(_digest(ast.dump(tree).encode()), sorted(imports), sorted(data_files))


def _without_remarks(node: ast.AST) -> Iterator[ast.AST]:
    """Every node, once its docstrings and the imports that only serve type checkers have been taken out of it."""
    if isinstance(body := getattr(node, "body", None), list):
        body[:] = [statement for statement in body if not _is_remark(statement)]
    yield node
    for child in ast.iter_child_nodes(node):
        yield from _without_remarks(child)


def _is_remark(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(value=ast.Constant()) | ast.If(test=ast.Name(id="TYPE_CHECKING"), orelse=[]):
            return True
    return False


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
