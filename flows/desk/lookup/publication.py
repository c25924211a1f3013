"""One publication's rows about one document."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext

import duckdb
import pyarrow as pa

from flows import suits
from flows.desk.lookup.citations import ambiguous, documents_cited
from flows.errors import UsageError
from flows.file_names import NAMES, ids_for
from flows.home import Home
from warehouse.duck import Connection
from warehouse.query import CATALOG, open_published, records
from warehouse.schema.bookkeeping import IN_FORCE
from warehouse.schema.records import InputError
from warehouse.schema.suits.lending import LENDING
from warehouse.schema.table import Row


def joining(table: str, key: str, *columns: str) -> dict[str, tuple[str, ...]]:
    """One of the `joins` of `Publication.narrowed`."""
    return {f"LEFT JOIN (SELECT {key}, {', '.join(columns)} FROM {table}) USING ({key})": columns}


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

    def narrowed(self, sql: str, joins: Mapping[str, tuple[str, ...]], condition: str, columns: str) -> pa.Table:
        """Columns of a query's rows that meet a person's condition, which is parsed as one expression and no more.

        Each of `joins` brings more columns, and is made only if the condition may name one.
        """
        needed = (join for join, names in joins.items() if any(name in condition.lower() for name in names))
        rows = self.connection.sql(f"FROM ({sql}) {' '.join(needed)}")
        try:
            return rows.filter(duckdb.SQLExpression(condition)).select(columns).to_arrow_table()
        except (duckdb.ProgrammingError, duckdb.DataError) as error:
            known = dict.fromkeys([*rows.columns, *(name for names in joins.values() for name in names)])
            raise UsageError(f"--where {condition}: {error}\nThe columns are {', '.join(known)}.") from error

    def about(self, table: str, doc_id: str) -> list[Row]:
        return self.rows(f"FROM {table} WHERE doc_id = ? ORDER BY ALL", doc_id)

    def document(self, wanted: str) -> Row:
        """The document that has the rows, given its id, citation or case, its file's name, or a copy's id."""
        named = next((row for doc_id in ids_for(wanted) for row in self.about("documents", doc_id)), None)
        named = named or self._cited(wanted)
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
        if named and (appeal := self.about("appeals", wanted)):
            first = appeal[0]["first_instance_doc_id"]
            way_out = f"Its first instance is {first}." if first else "Its first instance is not in this home."
            raise InputError(f"{named['citation'] or wanted} is a judgment on appeal, and has no rows. {way_out}")
        if named:
            raise InputError(f"{wanted} has no plaintiff or claim. Its status is {named['status']}: {named['reason']}.")
        near = self.rows(
            f"SELECT DISTINCT doc_id FROM ({with_rows}) WHERE contains(doc_id, ?) ORDER BY 1 LIMIT 3", wanted
        )
        hint = f"Do you mean {' or '.join(row['doc_id'] for row in near)}?" if near else "The ids are in `documents`."
        raise InputError(f"No document {wanted!r} is published. {hint}")

    def _cited(self, typed: str) -> Row | None:
        found = documents_cited(self.connection, typed)
        with_rows = [row for row in found if row["kind"] and not row["duplicate_of"]] or found
        # A mainland case's documents share one set of rows.
        if len({row["case_id"] if (row["kind"] or "").startswith("cn_") else row["doc_id"] for row in with_rows}) > 1:
            raise ambiguous(typed, with_rows)
        return next(iter(with_rows), None)

    def corrections_in_force(self, doc_id: str) -> list[Row]:
        """Oldest first."""
        return self.rows(f"FROM corrections WHERE doc_id = ? {IN_FORCE}", doc_id)


@contextmanager
def publication(home: Home) -> Iterator[Publication]:
    if not (home.published / CATALOG).exists():
        raise InputError(f"Nothing is published in {home.root} yet. See `ljp backfill`, or name a home with --home.")
    with open_published(home.published) as connection:
        connection.execute("SET parquet_metadata_cache = true")  # the files never change
        yield Publication(connection)


def publication_if_any(home: Home) -> AbstractContextManager[Publication | None]:
    return publication(home) if (home.published / CATALOG).exists() else nullcontext()
