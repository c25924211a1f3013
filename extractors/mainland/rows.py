"""Claims and evidence as rows of their tables."""

from collections.abc import Callable, Iterator

from extractors.mainland.claims.grants import Grant
from extractors.mainland.claims.prayer import Claim, currency_of, total_of
from extractors.mainland.judgment import Judgment
from extractors.text.rules import Finding
from warehouse.schema.table import Row

Masking = Callable[[str], str]
_LARGEST_SUM = 10**13
_NO_GRANT = Grant()
_STAND_INS = {"principal": ("total",), "interest": ()}
"""The heads that may give the sum of a claim that has none of its own kind. For the other kinds any may."""


def claim_row(
    doc_id: str, number: int, claim: Claim, masked: str, outcome: str | None, grant: Grant = _NO_GRANT
) -> Row:
    terms = claim.terms
    stand_ins = (terms.sums[head][0] for head in _STAND_INS.get(claim.kind, terms.sums) if terms.sums.get(head))
    amount = terms.total(claim.kind) or next(stand_ins, 0)
    return {
        "doc_id": doc_id,
        "claim_no": number,
        "kind": claim.kind,
        "text": masked,
        "amount_cny": _plausible(amount) if terms.currency == "CNY" else None,
        "annual_rate_pct": max((rate.pct for rate in terms.rates if rate.multiple is None), default=None),
        "benchmark_multiple": max((rate.multiple for rate in terms.rates if rate.multiple), default=None),
        "outcome": outcome,
        "granted_cny": grant.sum_cny and _plausible(grant.sum_cny),
        "granted_rate_pct": grant.rate_pct,
        "granted_benchmark_multiple": grant.multiple,
    }


def principal_of(claims: list[Claim]) -> int | None:
    """The principal that claims ask, or orders grant; None where none is stated in yuan apart from interest."""
    return _plausible(total_of(claims, "principal")) if currency_of(claims) == "CNY" else None


def principal_awarded(judgment: Judgment) -> int | None:
    ruling = judgment.decision.ruling
    return 0 if ruling.dismissal and not ruling.orders else principal_of(ruling.orders)


def review_of(case: Row) -> str | None:
    """A court cannot award more than is claimed: the text slips, lumps other sums in, or has been misread."""
    claimed, awarded = case["principal_claimed_cny"], case["principal_awarded_cny"]
    return "more principal awarded than claimed" if claimed and awarded and awarded > claimed + 1 else None


def evidence_rows(doc_id: str, judgment: Judgment, claim_numbers: dict[int, int], mask: Masking) -> list[Row]:
    """`claim_numbers` maps the indices of the judgment's claims to the numbers that they have in the case."""
    return [
        {"doc_id": doc_id, "evidence_no": number} | cite(judgment, mask, *each)
        for number, each in enumerate(_evidence(judgment, claim_numbers), 1)
    ]


def cite(judgment: Judgment, mask: Masking, factor: str, finding: Finding[object], claim_no: int | None) -> Row:
    """A finding with its offsets in the original text and its masked quote."""
    start, end = judgment.cleaned.to_original(finding.start, finding.end)
    return {
        "subject": "claims" if claim_no else "cases",
        "claim_no": claim_no,
        "factor": factor,
        "value": str(finding.value).lower(),
        "start_offset": start,
        "end_offset": end,
        "rule": finding.rule,
        "quote": mask(judgment.cleaned.text[finding.start : finding.end]),
    }


def _evidence(judgment: Judgment, claim_numbers: dict[int, int]) -> Iterator[tuple[str, Finding[object], int | None]]:
    for index, claim_no in claim_numbers.items():
        yield "kind", judgment.claims[index].finding(judgment.claims[index].kind), claim_no
        if outcome := judgment.outcomes[index]:
            yield "outcome", outcome, claim_no
    for fact, finding in judgment.facts.items():
        yield fact, finding, None
    if not judgment.decision.ruling.orders and (dismissal := judgment.decision.ruling.dismissal):
        yield "principal_awarded_cny", Finding(0, *dismissal, "all_dismissed"), None
    for stage, items in (("claimed", judgment.claims), ("awarded", judgment.decision.ruling.orders)):
        for item in items:
            if (item.kind == "principal" or len(items) == 1) and (principal := principal_of([item])):
                yield f"principal_{stage}_cny", Finding(principal, *item.span, "principal_sum"), None


def _plausible(amount: int) -> int | None:
    return amount if 0 < amount < _LARGEST_SUM else None
