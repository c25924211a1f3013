"""How much of the principal claimed is left: sums kept back, interest rolled in, and repayments."""

from collections.abc import Iterator, Sequence

from ljp_engine.lending.finding import DEBT, EVERYTHING, Effect, Finding, found
from ljp_engine.lending.lawsuit import Lawsuit, Loan
from ljp_engine.lending.ledger import Ledger
from ljp_engine.lending.payments import TOTALS, delivered, first_principal
from warehouse.schema.rates import LPR_CAP_FROM

_SLACK = 0.002
_SETTLED_SHARE = 0.005


def is_repaid(loan: Loan, ledger: Ledger, claimed: int | None) -> bool:
    """Admittedly, and in full."""
    said = loan.statements.get("repaid_in_full")
    # Where a lender says so unprompted, it is of some earlier loan.
    if loan["repaid_in_full"] and loan.is_admitted("repaid_in_full") and (not said or said["said_by"] == "defendant"):
        return True
    left = ledger.principal + max(ledger.interest, 0)
    return bool(claimed and not ledger.principal_lacks and left <= _SETTLED_SHARE * ledger.opening)


def principal(lawsuit: Lawsuit, ledgers: Sequence[Ledger]) -> Iterator[Finding]:
    """A loan's own shortfall cuts the claim only if all the loans together come to less than is claimed."""
    claimed = lawsuit.row.get("principal_claimed_cny")
    left = sum(ledger.principal for ledger in ledgers)
    known = not any("face_cny" in ledger.principal_lacks for ledger in ledgers)
    short = bool(claimed and known and left < claimed * (1 - _SLACK))
    for loan, ledger in zip(lawsuit.loans, ledgers, strict=True):
        # A loan that shared payments clear is no defence in itself: the claim may allow for them.
        shares = len(ledgers) > 1 and any(event["paid_cny"] and not event["loan_no"] for event in loan.events)
        if is_repaid(loan, ledger, None if shares and left else claimed):
            yield found("repaid_in_full", "rejects", EVERYTHING, loan, "repaid_in_full", *TOTALS.values())
            continue
        if short:
            yield from _shortfalls(lawsuit, loan, ledger, claimed=claimed, left=left)
        yield from _allegations(loan, ledger)
    if short and claimed and claimed > sum(loan["face_cny"] or claimed for loan in lawsuit.loans):
        yield found("above_sum_lent", "risk", "principal", lawsuit.loans[0], "face_cny", claimed=claimed, left=left)


def _shortfalls(lawsuit: Lawsuit, loan: Loan, ledger: Ledger, **sums: object) -> Iterator[Finding]:
    face = loan["face_cny"] or ledger.opening
    if ledger.opening < face and first_principal(loan):
        yield found("compounded", "reduces", DEBT, loan, "first_principal_cny", "rolled_interest_cny", **sums)
    elif ledger.opening < face:
        reason = "deducted" if loan["deducted_cny"] else "less_delivered"
        yield found(reason, "reduces", DEBT, loan, "delivered_cny", "deducted_cny", delivered=ledger.opening, **sums)
    if ledger.overpaid:
        asked = loan["pleads_excess_interest"] or lawsuit.filing.earliest >= LPR_CAP_FROM
        paid = ("interest_paid_cny", "interest_paid_to", "rate_pct")
        yield found("overpaid", "reduces" if asked else "risk", DEBT, loan, *paid, excess=ledger.overpaid, **sums)
    if ledger.principal < ledger.opening - ledger.overpaid - 1:
        effect: Effect = "reduces" if ledger.principal else "rejects"
        yield found("repaid", effect, "principal", loan, *TOTALS.values(), **sums)
        yield found("repaid", "reduces", "interest penalty", loan, *TOTALS.values(), **sums)


def _allegations(loan: Loan, ledger: Ledger) -> Iterator[Finding]:
    """What a defendant says, and must prove."""
    if (alleged := delivered(loan, as_alleged=True)) and alleged < ledger.opening:
        yield found("deduction_alleged", "risk", DEBT, loan, "delivered_cny", "deducted_cny", delivered=alleged)
    if loan["repaid_in_full"] and not loan.binds_lender("repaid_in_full"):
        yield found("full_repayment_alleged", "risk", EVERYTHING, loan, "repaid_in_full")
    elif unproved := [factor for factor in (*TOTALS.values(), "interest_paid_to") if not loan.binds_lender(factor)]:
        yield found("repayment_alleged", "risk", DEBT, loan, *unproved)
    if (loan["rolled_interest_cny"] or loan["first_principal_cny"]) and ledger.opening >= (loan["face_cny"] or 0):
        yield found("compounding_alleged", "risk", DEBT, loan, "first_principal_cny", "rolled_interest_cny")
    if "repaid_on" in ledger.principal_lacks:
        yield found("repayment_undated", "risk", DEBT, loan, *TOTALS.values())
