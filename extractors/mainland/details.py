"""What `ljp extract` prints of a mainland document."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from extractors.mainland.claims.matching import similarities
from extractors.mainland.claims.outcomes import read_outcomes
from extractors.mainland.claims.prayer import Claim
from extractors.mainland.facts import rejected_mentions
from extractors.mainland.judgment import Judgment
from extractors.mainland.masking import mask_passage
from extractors.mainland.rows import cite
from warehouse.schema.mainland import FACTS
from warehouse.schema.records import Details
from warehouse.schema.table import Row


@dataclass
class MainlandDetails(Details):
    case: Row
    claim_rows: list[Row]
    claims: list[Claim]
    utterances: list[Row] | None = None
    """Only of a hearing."""
    judgment: Judgment | None = field(default=None, compare=False)
    """Only of the judgment that decides the case, as is `evidence`."""
    evidence: Sequence[Row] = ()

    def line(self) -> Row:
        line = {
            "case_id": self.case["case_id"],
            "facts": [fact for fact in FACTS if self.case.get(fact)],
            "claims": [{key: claim[key] for key in ("kind", "outcome", "text")} for claim in self.claim_rows],
        } | {key: self.case.get(key) for key in ("principal_claimed_cny", "principal_awarded_cny")}
        if self.utterances is not None:
            line["utterances"] = [{key: turn[key] for key in ("role", "text")} for turn in self.utterances]
        return line

    def trace(self) -> list[Row]:
        """Offsets point into a judgment, so a claim that was read from another document has none."""
        recited = {row["claim_no"] for row in self.evidence}
        won = [
            {"subject": "claims", "claim_no": number, "factor": "kind", "value": claim.kind, "rule": claim.rule}
            for number, claim in enumerate(self.claims, 1)
            if number not in recited
        ] + [{key: row[key] for key in row if key not in ("doc_id", "evidence_no")} for row in self.evidence]
        return [*(row | {"outcome": "won"} for row in won), *(self._weighed(self.judgment) if self.judgment else ())]

    def _weighed(self, judgment: Judgment) -> Iterator[Row]:
        row_of = partial(cite, judgment, partial(mask_passage, people=judgment.decision.people))
        if not judgment.claims:
            for number, outcome in enumerate(read_outcomes(self.claims, judgment.decision), 1):
                if outcome:
                    yield row_of("outcome", outcome, number) | {"outcome": "won"}
        elif self.claims is not judgment.claims:
            for (heard, recited), (score, wins) in similarities(self.claims, judgment.claims).items():
                verdict = {"outcome": "won"} if wins else {"outcome": "lost", "why": "no clear lead over another pair"}
                row = row_of("same_claim", judgment.claims[recited].finding(True), heard + 1)
                yield row | verdict | {"score": round(score, 3)}
        for fact, mention, why in rejected_mentions(judgment.cleaned.text, judgment.sections):
            yield row_of(fact, mention, None) | {"outcome": "lost", "why": why}
