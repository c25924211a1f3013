"""Published tables without what could identify a case, as their columns declare it.

An id becomes a random number, an identifying column is dropped, and a date becomes its year.
"""

from collections.abc import Collection

from warehouse.duck import Connection
from warehouse.schema.bookkeeping import DOCUMENTS
from warehouse.schema.factor import Factor
from warehouse.schema.table import Column, Table

_KEPT_DOCUMENTS = "(FROM documents WHERE kind IS NOT NULL)"


def anonymous_queries(connection: Connection, tables: Collection[Table]) -> dict[str, str]:
    """By table, SQL for its anonymous rows. They join through numbers that are drawn afresh, in this connection."""
    with_cases = (table.name for table in tables if "case_id" in table.names and table is not DOCUMENTS)
    cases = " UNION ".join(f"SELECT case_id AS id FROM {name}" for name in (_KEPT_DOCUMENTS, *with_cases))
    for id_of, ids in (("document", f"SELECT doc_id AS id FROM {_KEPT_DOCUMENTS}"), ("case", cases)):
        # In random order: a number that followed from the id, or from its rank, could be traced back.
        connection.execute(
            f"""CREATE TEMP TABLE {id_of}_numbers AS SELECT id, row_number() OVER (ORDER BY lot) AS n
                FROM (SELECT id, uuid() AS lot FROM ({ids}))"""
        )
    return {table.name: _query(table) for table in tables}


def _query(table: Table) -> str:
    selected = ", ".join(filter(None, map(_expression, table.columns)))
    renamed = {column.name: _number_name(column) for column in table.columns if column.id_of}
    key = ", ".join(f'"{renamed.get(name, name)}"' for name in table.key)
    kept = "WHERE doc_no IS NOT NULL" if "doc_id" in table.names else ""
    return f"FROM (SELECT {selected} FROM {table.name} t) {kept} ORDER BY {key}"


def _expression(column: Column | Factor) -> str | None:
    name = column.name
    if column.id_of:
        return f"(SELECT n FROM {column.id_of}_numbers WHERE id = t.{name}) AS {_number_name(column)}"
    if column.identifying:
        return None
    return f"year({name}) AS {name.removesuffix('_on')}_year" if column.type == "DATE" else f'"{name}"'


def _number_name(column: Column | Factor) -> str:
    return column.name.removesuffix("_id") + "_no"
