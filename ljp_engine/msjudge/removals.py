"""Explains a case's predictions by making them again without each turn, fact and finding."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date

import numpy as np
import pyarrow as pa

from ljp_engine.lending.assessment import Assessment, assess
from ljp_engine.msjudge.arrays import Floats
from ljp_engine.msjudge.cases import Case
from ljp_engine.msjudge.corrections import by_fact, corrected_facts_of
from ljp_engine.msjudge.model import Model
from ljp_engine.msjudge.reading import with_law
from ljp_engine.protocols import Tables
from warehouse.schema.loans import LOANS
from warehouse.schema.mainland import CASES, FACTS, OUTCOMES, UTTERANCES
from warehouse.schema.table import Row

MOST_TURNS = 80
"""Each costs a reading of the whole case, so of a longer hearing only the longest turns are tried."""

_Variant = tuple[Row, Case, Floats]


def removals(model: Model, tables: Tables, reread: Callable[[Tables], Tables], on: date | None = None) -> list[Row]:
    """For each claim of the one case in `tables`, what each removal changes; the greatest change first.

    `reread` reads the cues and the loans afresh from the texts. `change` is how far the probability of the claim's
    predicted `outcome` falls without the item: it is negative for an item that speaks against that outcome.
    """
    [case], [corrections], [assessment] = model.read(tables, corrected_facts_of(tables), on)
    if not case.claims:
        return []
    [whole] = model.predictor.predict([case], corrections[None])
    holding = np.where(np.isnan(corrections), whole.fact_probabilities[0], corrections) > 0.5
    [as_told] = model.read(tables, None, on)[2]
    variants = [
        *_without_turns(model, tables, reread, on),
        *_without_facts(case, corrections, holding, as_told),
        *_without_findings(case, corrections, assessment),
    ]
    if not variants:
        return []
    items, cases, given = zip(*variants, strict=True)
    predicted = np.concatenate([each.probabilities for each in model.predictor.predict(cases, np.stack(given))])
    rows = []
    for item, without in zip(items, predicted.reshape(len(items), -1, len(OUTCOMES)), strict=True):
        for claim, before, after in zip(case.claims, whole.probabilities, without, strict=True):
            if item.get("claim_no", claim.number) == claim.number:
                best = before.argmax()
                rows.append(
                    {"claim_no": claim.number, "source_no": None, "label": None, **item, "outcome": OUTCOMES[best]}
                    | {"change": round(float(before[best] - after[best]), 4)}
                    | {f"p_{outcome}": round(float(p), 4) for outcome, p in zip(OUTCOMES, after, strict=True)}
                )
    return sorted(rows, key=lambda row: (row["claim_no"], -abs(row["change"])))


def _without_turns(
    model: Model, tables: Tables, reread: Callable[[Tables], Tables], on: date | None
) -> Iterator[_Variant]:
    turns = tables[UTTERANCES.name].to_pylist()
    longest = sorted(turns, key=lambda turn: -len(turn["text"] or ""))[:MOST_TURNS]
    removed = [None, *sorted(turn["utterance_no"] for turn in longest)]
    copies = {name: _copies(rows, len(removed)) for name, rows in tables.items()}
    copies[UTTERANCES.name] = UTTERANCES.from_rows(
        [
            turn | {"doc_id": str(copy)}
            for copy, gone in enumerate(removed)
            for turn in turns
            if turn["utterance_no"] != gone
        ]
    )
    copies[CASES.name] = CASES.from_rows([row | {"plaintiff_cues": None} for row in copies[CASES.name].to_pylist()])
    read = dict(reread(copies))
    if LOANS.name in tables:
        read[LOANS.name] = _as_corrected(read[LOANS.name].to_pylist(), tables[LOANS.name].to_pylist())
    cases, corrections, _ = model.read(read, corrected_facts_of(read), on)
    for number, case, given in list(zip(removed, cases, corrections, strict=True))[1:]:
        yield {"source": "utterance", "source_no": number}, case, given


def _copies(rows: pa.Table, count: int) -> pa.Table:
    """One for each variant of the case, whose number is its doc_id."""
    if "doc_id" not in rows.column_names:
        return rows
    column = rows.column_names.index("doc_id")
    return pa.concat_tables(rows.set_column(column, "doc_id", pa.repeat(str(n), len(rows))) for n in range(count))


def _as_corrected(read: list[Row], stored: Sequence[Row]) -> pa.Table:
    """Where the stored loans differ from a reading of the whole case, a person set them: that holds in every copy."""
    whole = {row["loan_no"]: row for row in read if row["doc_id"] == "0"}
    corrected = {
        row["loan_no"]: {name: row[name] for name in LOANS.names[2:] if row[name] != whole[row["loan_no"]][name]}
        for row in stored
        if row["loan_no"] in whole
    }
    return LOANS.from_rows([row | corrected.get(row["loan_no"], {}) for row in read])


def _without_facts(case: Case, corrections: Floats, holding: Floats, as_told: Assessment) -> Iterator[_Variant]:
    for index in np.flatnonzero(holding):
        given = corrections.copy()
        given[index] = 0
        assessment = assess(as_told.lawsuit.given(by_fact(given)))
        yield {"source": "fact", "label": FACTS[index]}, with_law(case, assessment), given


def _without_findings(case: Case, corrections: Floats, assessment: Assessment) -> Iterator[_Variant]:
    for claim, own in zip(case.claims, assessment.findings, strict=True):
        for number, finding in enumerate(own, 1):
            left = [
                [each for each in findings if each is not finding or findings is not own]
                for findings in assessment.findings
            ]
            item = {"claim_no": claim.number, "source": "finding", "source_no": number, "label": finding.reason}
            yield item, with_law(case, assessment._replace(findings=left)), corrections
