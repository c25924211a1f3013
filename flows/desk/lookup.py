"""One publication's rows about one document."""

from collections.abc import Iterator
from contextlib import contextmanager

import pyarrow as pa

from flows import suits
from flows.file_names import NAMES, ids_for
from flows.home import Home
from warehouse.duck import Connection
from warehouse.query import CATALOG, open_published, records
from warehouse.schema.bookkeeping import IN_FORCE
from warehouse.schema.records import InputError
from warehouse.schema.suits.lending import LENDING
from warehouse.schema.table import Row


def suits_of(document: Row) -> list[suits.Suit]:
    """The kinds of suit that may have rows for a row of `documents`."""
    return [suit for suit in suits.SUITS if any(document["kind"] in each.kinds for each in suit.extractors)]


class Publication:
    """Every query sees the same state, whatever a run does meanwhile."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection

    def table(self, sql: str, *params: object) -> pa.Table:
        return self.connection.sql(sql, params=params or None).to_arrow_table()

    def rows(self, sql: str, *params: object) -> list[Row]:
        return records(self.connection, sql, params)

    def about(self, table: str, doc_id: str) -> list[Row]:
        return self.rows(f"FROM {table} WHERE doc_id = ? ORDER BY ALL", doc_id)

    def document(self, wanted: str) -> Row:
        """The document that has the rows, given its id, its file's name, its case's id, or that of a duplicate or of its hearing."""
        named = next((row for doc_id in ids_for(wanted) for row in self.about("documents", doc_id)), None)
        wanted = named["doc_id"] if named else wanted.strip()
        with_rows = " UNION ".join(
            f"SELECT doc_id, {'case_id' if 'case_id' in table.names else 'doc_id'} AS case_id FROM {table.name}"
            for table in (suit.tables.inputs[0] for suit in suits.SUITS)
        )
        candidates = [("doc_id", wanted), ("case_id", wanted), ("case_id", NAMES.doc_id(wanted))]
        if named:
            candidates.append(("doc_id", named["duplicate_of"]))
            if any(suit.tables is LENDING for suit in suits_of(named)):  # a case's documents share one set of rows
                candidates.append(("case_id", named["case_id"]))
        for column, value in candidates:
            found = self.rows(f"SELECT DISTINCT doc_id FROM ({with_rows}) WHERE {column} = ? ORDER BY 1", value)
            if len(found) == 1:
                return self.about("documents", found[0]["doc_id"])[0]
            if found:
                raise InputError(f"{wanted} has several documents. Name one: {'; '.join(r['doc_id'] for r in found)}")
        if named:
            raise InputError(f"{wanted} has no plaintiff or claim. Its status is {named['status']}: {named['reason']}.")
        near = self.rows(
            f"SELECT DISTINCT doc_id FROM ({with_rows}) WHERE contains(doc_id, ?) ORDER BY 1 LIMIT 3", wanted
        )
        hint = f"Do you mean {' or '.join(row['doc_id'] for row in near)}?" if near else "The ids are in `documents`."
        raise InputError(f"No document {wanted!r} is published. {hint}")

    def corrections_in_force(self, doc_id: str) -> list[Row]:
        """Oldest first."""
        return self.rows(f"FROM corrections WHERE doc_id = ? {IN_FORCE}", doc_id)


@contextmanager
def publication(home: Home) -> Iterator[Publication]:
    if not (home.published / CATALOG).exists():
        raise InputError(f"Nothing is published in {home.root} yet. See `ljp backfill`, or name a home with --home.")
    with open_published(home.published) as connection:
        yield Publication(connection)
