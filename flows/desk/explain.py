"""One page for one case."""

import json
from dataclasses import dataclass
from pathlib import Path

from extractors.taiwan.masking import name_spans
from flows.desk import lending
from flows.desk.estimate_solatium import SCORING_OF
from flows.desk.highlight import pieces
from flows.desk.lookup import Publication, publication
from flows.desk.pages import render
from flows.home import Home
from warehouse.schema.labels import LABELS
from warehouse.schema.records import InputError
from warehouse.schema.suits.solatium import BASELINE
from warehouse.schema.table import Row, names
from warehouse.schema.taiwan import DERIVED, PAPER_FACTORS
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


def explain(doc_id: str, home: str | Path | None = None) -> str:
    """The page, as HTML. A sheet holds many cases, and one is named by its case_id."""
    at = Home.at(home)
    with publication(at) as published:
        document = published.document(doc_id)
        if document["kind"].startswith("tw_"):
            return _solatium_page(at, published, document, doc_id.strip())
        tables = {
            table.name: published.table(f"FROM {table.name} WHERE doc_id = ?", document["doc_id"])
            for table in lending.TABLES
        }
    [case] = lending.lending_cases(tables)
    return render("lending", case=case)


def _solatium_page(home: Home, published: Publication, document: Row, wanted: str) -> str:
    doc_id, is_sheet = document["doc_id"], document["kind"] == "tw_sheet"
    rows = [(harm, row) for harm, scoring in SCORING_OF.items() for row in published.about(scoring.items.name, doc_id)]
    if is_sheet:
        rows = [(harm, row) for harm, row in rows if row["case_id"] == wanted] or rows
        if len(rows) > _MOST_PLAINTIFFS:
            raise InputError(f"{wanted} has {len(rows):,} plaintiffs. Name one of its cases, such as {doc_id}#1.")
    evidence = published.about("evidence", doc_id)
    # The first correction of a value holds what was read; those in force say which values are still a person's.
    originals = {_place(row): json.loads(row["original"]) for row in reversed(published.about("corrections", doc_id))}
    corrected = {_place(row): originals[_place(row)] for row in published.corrections_in_force(doc_id)}
    cards = [_card(published, harm, row, evidence, corrected) for harm, row in rows]
    source = None if is_sheet else Texts(home.texts).find(doc_id, document["content_hash"])
    return render(
        "solatium",
        document=document,
        cards=sorted(cards, key=lambda card: card.factors["plaintiff_no"]),
        pieces=list(pieces(source.text, name_spans(source.text), evidence)) if source else None,
    )


def _place(row: Row) -> tuple[str, int | None, str]:
    return row["subject"], row["plaintiff_no"], row["factor"]


def _card(
    published: Publication,
    harm: str,
    factors: Row,
    evidence: list[Row],
    corrected: dict[tuple[str, int | None, str], object],
) -> Card:
    scoring, number = SCORING_OF[harm], factors["plaintiff_no"]
    assert scoring.comparables
    subject, key, own = scoring.items.name, (factors["doc_id"], number), "WHERE doc_id = ? AND plaintiff_no = ?"
    [prediction] = published.rows(f"FROM {scoring.predictions.name} {own}", *key)
    parts = published.rows(f"FROM {scoring.outputs[1].name} {own} ORDER BY abs(contribution_twd) DESC, factor", *key)
    contributions = {row["factor"]: row["contribution_twd"] for row in parts}
    baseline = contributions.pop(BASELINE, 0)
    comparables = published.rows(
        f"""SELECT f.* FROM (FROM {scoring.comparables.name} {own}) c
            JOIN {subject} f ON f.doc_id = comparable_doc_id AND f.plaintiff_no = comparable_plaintiff_no
            ORDER BY rank""",
        *key,
    )
    sources = {_place(row): row for row in evidence}
    values = []
    for name in (name for name in factors if name in LABELS and name not in names(DERIVED)):
        places = (subject, number, name), (subject, None, name)
        source = next((sources[place] for place in places if place in sources), None)
        originals = [corrected[place] for place in places if place in corrected]
        # A diagnosis denies some twenty body parts and kinds of injury, which need no line each.
        is_denied = factors[name] is False and harm == "injury" and name not in PAPER_FACTORS
        if originals or not (factors[name] is None or is_denied):
            values.append(Value(name, factors[name], source, bool(originals), next(iter(originals), None)))
    shown = list(contributions.items())[:_CONTRIBUTIONS_SHOWN]
    return Card(harm, factors, prediction, baseline, shown, comparables, values)
