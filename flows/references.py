"""The dated tables that a user extends in the home: `tables/<name>.csv`, under the header of the table's columns."""

from __future__ import annotations

import math
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from flows.home import Home
from ljp_engine.protocols import Tables
from warehouse.schema.factor import Factor
from warehouse.schema.records import InputError
from warehouse.schema.suit import SuitTables
from warehouse.schema.table import Column, Table

if TYPE_CHECKING:
    import pyarrow as pa


def read_references(home: Home, suit: SuitTables) -> Tables:
    """Those of the suit's that the home has."""
    paths = {table: home.tables / f"{table.name}.csv" for table in suit.references}
    return {table.name: _read(table, path) for table, path in paths.items() if path.exists()}


def _read(table: Table, path: Path) -> pa.Table:
    from warehouse.sources.tables import read_rows

    lines = iter(read_rows(path))
    header = [name.strip().lower() for name in next(lines, (0, []))[1]]
    if lacking := [name for name in table.names if name not in header]:
        raise InputError(f"{path}: its first row must name the column {' and '.join(lacking)}.")
    rows = [
        {
            column.name: _value(column, dict(zip(header, cells, strict=False)), f"{path}, row {number}")
            for column in table.columns
        }
        for number, cells in lines
    ]
    if len({tuple(row[name] for name in table.key) for row in rows}) < len(rows):
        raise InputError(f"{path}: two rows have the same {' and '.join(table.key)}.")
    return table.from_rows(rows).sort_by([(name, "ascending") for name in table.key])


def _value(column: Column | Factor, cells: dict[str, str], where: str) -> object:
    from warehouse.sources.dates import parse_date

    cell = cells.get(column.name, "").strip()
    number = cell.replace(",", "").removesuffix("%")
    with suppress(ValueError):
        if column.type == "VARCHAR" and cell:
            return cell
        if column.type == "DATE" and (day := parse_date(cell)):
            return day
        if column.type in ("BIGINT", "DOUBLE") and 0 <= float(number) < math.inf:
            return int(number) if column.type == "BIGINT" else float(number)
    wanted = {"VARCHAR": "filled", "DATE": "a date such as 2027-01-20"}.get(column.type, "a number")
    raise InputError(f"{where}: {column.name} is {cell[:40]!r}, and must be {wanted}.")
