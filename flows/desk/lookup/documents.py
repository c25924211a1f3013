"""The published document that a person means."""

from flows import suits
from flows.desk.lookup.citations import ambiguous, documents_cited
from flows.desk.lookup.publication import Publication
from flows.file_names import NAMES, ids_for
from warehouse.schema.records import InputError
from warehouse.schema.suits.lending import LENDING
from warehouse.schema.table import Row


def suits_of(document: Row) -> list[suits.Suit]:
    """The kinds of suit that may have rows for a row of `documents`."""
    return [suit for suit in suits.SUITS if any(document["kind"] in each.kinds for each in suit.extractors)]


def find_document(published: Publication, wanted: str) -> Row:
    """The document that has the rows, given its id, citation or case, its file's name, or a copy's id."""
    named = next((row for doc_id in ids_for(wanted) for row in published.about("documents", doc_id)), None)
    named = named or _cited(published, wanted)
    wanted = named["doc_id"] if named else wanted.strip()
    candidates = [("doc_id", wanted), ("case_id", wanted), ("case_id", NAMES.doc_id(wanted))]
    if named:
        candidates.append(("doc_id", named["duplicate_of"]))
        if any(suit.tables is LENDING for suit in suits_of(named)):  # a case's documents share one set of rows
            candidates.append(("case_id", named["case_id"]))
    for column, value in candidates:
        found = published.rows(f"SELECT DISTINCT doc_id FROM ({_with_rows()}) WHERE {column} = ? ORDER BY 1", value)
        if len(found) == 1:
            return published.about("documents", found[0]["doc_id"])[0]
        if found:
            raise InputError(f"{wanted} has several documents. Name one: {'; '.join(r['doc_id'] for r in found)}")
    raise _why_not_found(published, wanted, named)


def _cited(published: Publication, typed: str) -> Row | None:
    found = documents_cited(published.connection, typed)
    with_rows = [row for row in found if row["kind"] and not row["duplicate_of"]] or found
    # A mainland case's documents share one set of rows.
    if len({row["case_id"] if (row["kind"] or "").startswith("cn_") else row["doc_id"] for row in with_rows}) > 1:
        raise ambiguous(typed, with_rows)
    return next(iter(with_rows), None)


def _why_not_found(published: Publication, wanted: str, named: Row | None) -> InputError:
    if named and (appeal := published.about("appeals", wanted)):
        first = appeal[0]["first_instance_doc_id"]
        way_out = f"Its first instance is {first}." if first else "Its first instance is not in this home."
        return InputError(f"{named['citation'] or wanted} is a judgment on appeal, and has no rows. {way_out}")
    if named:
        return InputError(f"{wanted} has no plaintiff or claim. Its status is {named['status']}: {named['reason']}.")
    near = published.rows(
        f"SELECT DISTINCT doc_id FROM ({_with_rows()}) WHERE contains(doc_id, ?) ORDER BY 1 LIMIT 3", wanted
    )
    hint = f"Do you mean {' or '.join(row['doc_id'] for row in near)}?" if near else "The ids are in `documents`."
    return InputError(f"No document {wanted!r} is published. {hint}")


def _with_rows() -> str:
    """The query for the doc_id and case_id of everything that has plaintiffs or claims."""
    return " UNION ".join(
        f"SELECT doc_id, {'case_id' if 'case_id' in table.names else 'doc_id'} AS case_id FROM {table.name}"
        for table in (suit.tables.inputs[0] for suit in suits.SUITS)
    )
