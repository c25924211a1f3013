"""Which documents a person means to withdraw, and what they should know of it."""

from collections.abc import Container, Sequence
from pathlib import Path

from flows.desk.lookup.citations import ambiguous, documents_cited, is_citation
from flows.file_names import ids_for
from flows.home import Home
from warehouse.query import open_published, query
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
    if cited := {name: _cited(home, name) for name, ids in meanings.items() if _is_citation(name, ids, copies)}:
        return plan_withdrawal(home, [cited.get(name, name) for name in meanings])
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


def _is_citation(name: str, ids: list[str], published: Container[str]) -> bool:
    """A JID, or a file's name with its suffix, may be barred before it arrives."""
    return not any(i in published for i in ids) and not parse_jid(name) and not Path(name).suffix and is_citation(name)


def _cited(home: Home, citation: str) -> str:
    with open_published(home.published) as connection:
        found = documents_cited(connection, citation)
    # Erasing a text erases its copies too.
    found = [row for row in found if row["duplicate_of"] not in {each["doc_id"] for each in found}]
    if len(found) > 1:
        raise ambiguous(citation, found, "Nothing was withdrawn. ")
    if not found:
        raise InputError(f"No document is cited as {citation}. Nothing was withdrawn. To keep one out, give its id.")
    return str(found[0]["doc_id"])
