"""One page for one case."""

import json
from dataclasses import dataclass

from extractors.highlight import pieces
from extractors.sheets.extractor import SHEETS
from extractors.taiwan.masking import name_spans
from flows.desk import lending
from flows.desk.lookup import Publication, publication, suits_of
from flows.desk.pages import render
from flows.home import Home, HomeLike
from warehouse.schema.records import InputError
from warehouse.schema.suit import SuitTables
from warehouse.schema.suits.solatium import BASELINE, INJURY
from warehouse.schema.table import Row
from warehouse.schema.taiwan import PAPER_FACTORS
from warehouse.texts import Texts

_MOST_PLAINTIFFS = 200
_CONTRIBUTIONS_SHOWN = 6


@dataclass(frozen=True)
class Value:
    factor: str
    value: object
    evidence: Row | None
    is_corrected: bool
    original: object


@dataclass(frozen=True)
class Card:
    """One plaintiff's claim for one harm."""

    harm: str
    factors: Row
    prediction: Row
    baseline: int
    contributions: list[tuple[str, int]]
    comparables: list[Row]
    values: list[Value]


def explain(doc_id: str, home: HomeLike = None) -> str:
    """The page, as HTML. A sheet holds many cases, and one is named by its case_id."""
    at = Home.at(home)
    with publication(at) as published:
        document = published.document(doc_id)
        page = next((suit.page for suit in suits_of(document) if suit.page), None)
        if page not in _CONTENTS:
            raise InputError(
                f"{document['doc_id']} is of a kind that has no page: {document['kind']}. `ljp sql` shows its rows."
            )
        return render(page, **_CONTENTS[page](at, published, document, doc_id.strip()))


def _lending(home: Home, published: Publication, document: Row, wanted: str) -> Row:
    tables = {
        table.name: published.table(f"FROM {table.name} WHERE doc_id = ?", document["doc_id"])
        for table in lending.TABLES
    }
    return {"case": lending.lending_cases(tables)[0]}


def _solatium(home: Home, published: Publication, document: Row, wanted: str) -> Row:
    doc_id, is_sheet = document["doc_id"], document["kind"] in SHEETS.kinds
    own = [suit.tables for suit in suits_of(document) if suit.page == "solatium"]
    rows = [(suit, row) for suit in own for row in published.about(suit.items.name, doc_id)]
    if is_sheet:
        rows = [(suit, row) for suit, row in rows if row["case_id"] == wanted] or rows
        if len(rows) > _MOST_PLAINTIFFS:
            raise InputError(f"{wanted} has {len(rows):,} plaintiffs. Name one of its cases, such as {doc_id}#1.")
    evidence = published.about("evidence", doc_id)
    # A value's first correction holds what was extracted.
    originals = {_key(row): json.loads(row["original"]) for row in reversed(published.about("corrections", doc_id))}
    corrected = {_key(row): originals[_key(row)] for row in published.corrections_in_force(doc_id)}
    cards = [_card(published, suit, row, evidence, corrected) for suit, row in rows]
    source = None if is_sheet else Texts(home.texts).find(doc_id, document["content_hash"])
    return {
        "document": document,
        "is_sheet": is_sheet,
        "cards": sorted(cards, key=lambda card: card.factors["plaintiff_no"]),
        "pieces": list(pieces(source.text, name_spans(source.text), evidence)) if source else None,
    }


_CONTENTS = {"solatium": _solatium, "lending": _lending}
"""By `Suit.page`, what its template is given."""


def _key(row: Row) -> tuple[str, int | None, str]:
    return row["subject"], row["plaintiff_no"], row["factor"]


def _card(
    published: Publication,
    suit: SuitTables,
    factors: Row,
    evidence: list[Row],
    corrected: dict[tuple[str, int | None, str], object],
) -> Card:
    number = factors["plaintiff_no"]
    assert suit.comparables
    subject, key, own = suit.items.name, (factors["doc_id"], number), "WHERE doc_id = ? AND plaintiff_no = ?"
    [prediction] = published.rows(f"FROM {suit.predictions.name} {own}", *key)
    parts = published.rows(f"FROM {suit.outputs[1].name} {own} ORDER BY abs(contribution_twd) DESC, factor", *key)
    contributions = {row["factor"]: row["contribution_twd"] for row in parts}
    baseline = contributions.pop(BASELINE, 0)
    comparables = published.rows(
        f"""SELECT f.* FROM (FROM {suit.comparables.name} {own}) c
            JOIN {subject} f ON f.doc_id = comparable_doc_id AND f.plaintiff_no = comparable_plaintiff_no
            ORDER BY rank""",
        *key,
    )
    sources = {_key(row): row for row in evidence}
    values = []
    for factor in (factor for factor in suit.items.factors if not factor.derived):
        name = factor.name
        keys = (subject, number, name), (subject, None, name)
        source = next((sources[key] for key in keys if key in sources), None)
        originals = [corrected[key] for key in keys if key in corrected]
        # A diagnosis denies some twenty body parts and kinds of injury, which need no line each.
        is_denied = factors[name] is False and suit is INJURY and name not in PAPER_FACTORS
        if originals or not (factors[name] is None or is_denied):
            values.append(Value(name, factors[name], source, bool(originals), next(iter(originals), None)))
    shown = list(contributions.items())[:_CONTRIBUTIONS_SHOWN]
    return Card(suit.name, factors, prediction, baseline, shown, comparables, values)
