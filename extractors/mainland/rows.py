"""Claims and evidence as rows of their tables, and a case as the line that `ljp extract` prints."""

from collections.abc import Callable, Iterator

from extractors.mainland.claims.prayer import Claim, total_of
from extractors.mainland.document.passages import Span
from extractors.mainland.judgment import Judgment
from warehouse.schema.mainland import FACTS
from warehouse.schema.table import Row

_LARGEST_SUM = 10**13


def claim_row(doc_id: str, number: int, claim: Claim, masked: str, outcome: str | None) -> Row:
    terms = claim.terms
    amount = terms.total(claim.kind) or next((sums[0] for sums in terms.sums.values()), 0)
    return {
        "doc_id": doc_id,
        "claim_no": number,
        "kind": claim.kind,
        "text": masked,
        "amount_cny": _plausible(amount),
        "annual_rate_pct": max((rate.low_pct for rate in terms.rates if rate.multiple is None), default=None),
        "benchmark_multiple": max((rate.multiple for rate in terms.rates if rate.multiple), default=None),
        "outcome": outcome,
    }


def principal_of(claims: list[Claim]) -> int | None:
    """The principal that claims ask, or orders grant; None where none is stated apart from interest."""
    return _plausible(total_of(claims, "principal"))


def principal_awarded(judgment: Judgment) -> int | None:
    ruling = judgment.decision.ruling
    return 0 if ruling.dismissal and not ruling.orders else principal_of(ruling.orders)


def evidence_rows(
    doc_id: str, judgment: Judgment, claim_numbers: dict[int, int], mask: Callable[[str], str]
) -> list[Row]:
    """`claim_numbers` maps the places of the judgment's claims to the numbers that they have in the case."""
    rows = []
    for number, (subject, claim_no, factor, value, span, rule) in enumerate(_evidence(judgment, claim_numbers), 1):
        start, end = judgment.cleaned.to_original(*span)
        rows.append(
            {
                "doc_id": doc_id,
                "evidence_no": number,
                "subject": subject,
                "claim_no": claim_no,
                "factor": factor,
                "value": value,
                "start_offset": start,
                "end_offset": end,
                "rule": rule,
                "quote": mask(judgment.cleaned.text[slice(*span)]),
            }
        )
    return rows


def answer(doc_id: str, case: Row, claims: list[Row], reason: str) -> Row:
    return {
        "id": doc_id,
        "status": case["status"],
        "reason": reason,
        "case_id": case["case_id"],
        "facts": [fact for fact in FACTS if case.get(fact)],
        "claims": [{key: claim[key] for key in ("kind", "outcome", "text")} for claim in claims],
        "principal_claimed_cny": case.get("principal_claimed_cny"),
        "principal_awarded_cny": case.get("principal_awarded_cny"),
    }


def _evidence(
    judgment: Judgment, claim_numbers: dict[int, int]
) -> Iterator[tuple[str, int | None, str, str, Span, str]]:
    for place, claim_no in claim_numbers.items():
        claim = judgment.claims[place]
        yield "claims", claim_no, "kind", claim.kind, claim.span, claim.rule
        if outcome := judgment.outcomes[place]:
            yield "claims", claim_no, "outcome", outcome.value, (outcome.start, outcome.end), outcome.rule
    for fact, finding in judgment.facts.items():
        yield "cases", None, fact, "true", (finding.start, finding.end), finding.rule
    if principal_awarded(judgment) == 0 and (dismissal := judgment.decision.ruling.dismissal):
        yield "cases", None, "principal_awarded_cny", "0", dismissal, "all_dismissed"
    for factor, items in (("claimed", judgment.claims), ("awarded", judgment.decision.ruling.orders)):
        for item in items:
            if (item.kind == "principal" or len(items) == 1) and (principal := principal_of([item])):
                yield "cases", None, f"principal_{factor}_cny", str(principal), item.span, "principal_sum"


def _plausible(amount: int) -> int | None:
    return amount if 0 < amount < _LARGEST_SUM else None
