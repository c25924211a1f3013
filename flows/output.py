"""Rows as an aligned table, as CSV for Excel, or as JSON Lines. Each writer streams, and keeps text as text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import chain, islice
from types import SimpleNamespace
from typing import Any, TextIO

Rows = Iterable[Sequence[Any]]
Writer = Callable[[TextIO, Sequence[str], Rows], None]

_BATCH = 2000
_BOM = "\ufeff"  # without it, Excel reads UTF-8 in the system's code page
_FORMULA = re.compile(r"[\t\r\n]|\s*+[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[+-]?\d[\d,]*+(?:\.\d+)?", re.ASCII)
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


class Figure(str):
    """A number that is already formatted, and still belongs on the right of its column."""


def figure(amount: int | None) -> Figure:
    return Figure("" if amount is None else f"{amount:,}")


def indented(lines: Iterable[str], depth: int = 2) -> str:
    return "\n".join(" " * depth + for_terminal(line) for line in lines)


def indented_table(names: Sequence[str], rows: Rows, depth: int = 2) -> str:
    """Without the columns that have no value."""
    columns = [column for column in zip(names, *rows, strict=True) if any(map(_text, column[1:]))]
    names, *rows = zip(*columns, strict=True)
    write_table(text := io.StringIO(), names, rows)
    return indented(text.getvalue().splitlines(), depth)


def write_table(out: TextIO, names: Sequence[str], rows: Rows) -> None:
    """The first rows set the widths, so that a large result starts at once."""
    from rich.cells import cell_len

    rows = iter(rows)
    first = list(islice(rows, _BATCH))
    columns = list(zip(names, *first, strict=True))
    widths = [max(cell_len(_shown(value)) for value in column) for column in columns]
    right = [any(type(value) in (int, float, Decimal, Figure) for value in column) for column in columns]
    for row in chain([names, ["─" * width for width in widths]], first, rows):
        cells = []
        for value, width, is_number in zip(row, widths, right, strict=True):
            text = _shown(value)
            padding = " " * (width - (len(text) if text.isascii() else cell_len(text)))
            cells.append(padding + text if is_number else text + padding)
        out.write("  ".join(cells).rstrip() + "\n")


def write_csv(out: TextIO, names: Sequence[str], rows: Rows) -> None:
    """A text that a spreadsheet would run as a formula gets a leading apostrophe."""
    out.write(_BOM)
    for batch in _batches(chain([names], rows)):
        columns = map(_escaped_column, zip(*batch, strict=True))
        # Lines end in a line feed alone, for scripts. Told so, the library would not quote a cell's carriage return.
        lines: list[str] = []
        csv.writer(SimpleNamespace(write=lines.append)).writerows(zip(*columns, strict=True))
        out.write("".join([line[:-2] + "\n" for line in lines]))


def write_json_lines(out: TextIO, names: Sequence[str], rows: Rows) -> None:
    import orjson

    def other(value: object) -> object:
        return orjson.Fragment(str(value)) if isinstance(value, Decimal) else str(value)

    def line(row: Sequence[Any]) -> bytes:
        try:
            return orjson.dumps(dict(zip(keys, row, strict=True)), other, options)
        except TypeError:  # orjson stops at 64 bits, and DuckDB's sums have 128
            exact = (Decimal(value) if type(value) is int else value for value in row)
            return orjson.dumps(dict(zip(keys, exact, strict=True)), other, options)

    keys, options = distinct(names), orjson.OPT_APPEND_NEWLINE | orjson.OPT_NON_STR_KEYS
    for batch in _batches(rows):
        out.write(b"".join(map(line, batch)).decode())


WRITERS: dict[str, Writer] = {"table": write_table, "csv": write_csv, "json": write_json_lines}


def fetched(result: Any) -> tuple[list[str], Rows]:
    """The names and rows of a query that a DuckDB connection has executed, read as they are needed."""
    return [column[0] for column in result.description], chain.from_iterable(iter(lambda: result.fetchmany(_BATCH), []))


def distinct(names: Iterable[str]) -> list[str]:
    """A repeated name gets a suffix, as in DuckDB: doc_id, doc_id_1."""
    taken: dict[str, None] = {}
    repeats: Counter[str] = Counter()
    for name in names:
        unique = name
        while unique in taken:
            repeats[name] += 1
            unique = f"{name}_{repeats[name]}"
        taken[unique] = None
    return list(taken)


def for_terminal(text: str) -> str:
    """With control characters spelled out, so that a text can neither break a line nor steer the terminal."""
    return _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def _batches(rows: Rows) -> Iterator[list[Sequence[Any]]]:
    rows = iter(rows)
    return iter(lambda: list(islice(rows, _BATCH)), [])


def _text(value: object) -> str:
    if value is None:
        return ""
    return str(value).lower() if isinstance(value, bool) else str(value)


def _shown(value: object) -> str:
    text = _text(value)
    return text if text.isprintable() else for_terminal(text)


def _escaped_column(values: Sequence[Any]) -> Iterable[object]:
    types = set(map(type, values)) - {type(None)}
    if types <= {int, float, Decimal}:
        return values
    if types <= {str, bool}:  # most such columns repeat a few values
        return map({value: _escaped(value) for value in set(values)}.__getitem__, values)
    return map(_escaped, values)


def _escaped(value: object) -> str:
    text = value if type(value) is str else _text(value)
    is_formula = _FORMULA.match(text) and not isinstance(value, int | float | Decimal) and not _NUMBER.fullmatch(text)
    return "'" + text if is_formula else text
