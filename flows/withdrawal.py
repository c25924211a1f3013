"""Which documents a person means to withdraw, and what they should know of it."""

from collections.abc import Sequence

from flows.file_names import ids_for
from flows.home import Home
from warehouse.query import query
from warehouse.schema.ids import parse_jid, without_check_sql
from warehouse.schema.records import InputError

_FOUND = f"""
    SELECT id, list(DISTINCT copy.doc_id) FILTER (copy.doc_id <> d.doc_id) AS copies
    FROM (SELECT unnest(?) AS id)
    JOIN documents d ON id IN (d.doc_id, {without_check_sql("d.doc_id")})
    LEFT JOIN documents copy ON coalesce(d.duplicate_of, d.doc_id) = coalesce(copy.duplicate_of, copy.doc_id)
    GROUP BY id"""
_NAMESAKES = "SELECT doc_id, source FROM documents WHERE status <> 'withdrawn' AND split_part(doc_id, '~', 1) = ?"


def plan_withdrawal(home: Home, typed: Sequence[str]) -> tuple[list[str], list[str]]:
    """The doc_ids, and notes for the person."""
    meanings = {name.strip(): ids_for(name) for name in typed}
    try:
        rows = query(home.published, _FOUND, [[doc_id for ids in meanings.values() for doc_id in ids]]).to_pylist()
    except InputError:  # a damaged publication must not hold up a withdrawal
        return [doc_id for ids in meanings.values() for doc_id in ids], []
    copies = {row["id"]: row["copies"] or [] for row in rows}
    doc_ids, notes = {name: next((i for i in ids if i in copies), name) for name, ids in meanings.items()}, []
    for name, doc_id in doc_ids.items():
        if doc_id not in copies:
            notes.append(f"{name} was not in the warehouse. It will be kept out if it ever arrives.")
        elif others := sorted(set(filter(parse_jid, copies[doc_id])) - set(doc_ids.values())):
            notes.append(f"The court also publishes the text of {name} as {', '.join(others)}, which stays.")
        if doc_id in copies and doc_id != name and len(same := query(home.published, _NAMESAKES, [doc_id])) > 1:
            listed = "; ".join(f"{row['doc_id']} ({row['source']})" for row in same.to_pylist())
            raise InputError(f"Several files are called {name}. Nothing was withdrawn. Give an id: {listed}")
    return list(doc_ids.values()), notes
