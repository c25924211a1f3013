"""A mainland case with its predictions, gathered from the tables for an estimate or a page."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import pyarrow as pa

from flows.desk.wording import claim_cautions
from warehouse.schema import mainland
from warehouse.schema.suits.lending import LENDING
from warehouse.schema.table import Row

TABLES = (*LENDING.inputs, *LENDING.outputs)
_PALEST = 0.08
_STANDS_OUT = 0.25


@dataclass(frozen=True)
class Claim:
    row: Row
    prediction: Row | None
    """None for court costs, which are not predicted."""
    weights: dict[str, dict[int | str, float]]
    """By source, then by the number or label attended to; the heaviest first."""


@dataclass(frozen=True)
class LendingCase:
    row: Row
    claims: list[Claim]
    facts: list[Row]
    utterances: list[Row]

    @property
    def predicted(self) -> list[Claim]:
        return [claim for claim in self.claims if claim.prediction]

    @property
    def cautions(self) -> list[str]:
        return list(claim_cautions([claim.prediction for claim in self.claims if claim.prediction]))

    def shades(self, claim: Claim, source: str) -> dict[int | str, float]:
        """From 0 to 1, by how far each weight exceeds an even share, so that flat attention stays pale."""
        weights = claim.weights[source]
        items = {"utterance": len(self.utterances), "fact": len(self.facts), "claim": len(self.predicted)}
        even = 1 / (items[source] or 1)
        heaviest = max([*weights.values(), 2 * even])
        return {item: round(max(_PALEST, (weight - even) / (heaviest - even)), 2) for item, weight in weights.items()}

    def most_attended_turn(self, claim: Claim) -> Row | None:
        """The utterance that a claim attends to most, if it stands out."""
        number, shade = next(iter(self.shades(claim, "utterance").items()), (0, 0))
        return next(row for row in self.utterances if row["utterance_no"] == number) if shade >= _STANDS_OUT else None


def lending_cases(tables: Mapping[str, pa.Table]) -> list[LendingCase]:
    """`tables` holds `TABLES` by name."""
    rows: defaultdict[tuple[str, str], list[Row]] = defaultdict(list)
    for table in TABLES:
        for row in tables[table.name].sort_by([(name, "ascending") for name in table.key]).to_pylist():
            rows[row["doc_id"], table.name].append(row)
    cases = []
    for case in tables["cases"].to_pylist():
        doc_id = case["doc_id"]
        predictions = {row["claim_no"]: row for row in rows[doc_id, "claim_predictions"]}
        claims = {
            row["claim_no"]: Claim(row, predictions.get(row["claim_no"]), defaultdict(dict))
            for row in rows[doc_id, "claims"]
        }
        for row in rows[doc_id, "claim_importance"]:
            claims[row["claim_no"]].weights[row["source"]][row["label"] or row["source_no"]] = row["weight"]
        facts = sorted(rows[doc_id, "fact_predictions"], key=lambda row: mainland.FACTS.index(row["fact"]))
        cases.append(LendingCase(case, list(claims.values()), facts, rows[doc_id, "utterances"]))
    return cases
