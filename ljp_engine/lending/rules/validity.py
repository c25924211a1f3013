"""Whether a loan was made and is valid, and whether its fees were agreed."""

from collections.abc import Iterator

from ljp_engine.lending.finding import EVERYTHING, Finding, found, if_proved
from ljp_engine.lending.interest import is_void, voiding_factor
from ljp_engine.lending.lawsuit import Lawsuit, Loan

_GROUNDS = {"funds_source": "relent", "professional_lender": "professional_lender", "lender_knew_use": "illegal_use"}
_DENIALS = ("denies_loan", "denies_receipt", "pleads_other_dealings")


def proof(lawsuit: Lawsuit, loan: Loan) -> Iterator[Finding]:
    if (made := lawsuit.facts.get("loan_established")) is not None:
        yield found("set_loan_made" if made else "set_no_loan", "none" if made else "rejects", EVERYTHING, loan)
        return
    denied = any(loan[denial] for denial in _DENIALS)
    if loan["admits_loan"] and not denied:
        return
    noted = loan["has_note"] and not loan.is_disputed("has_note")
    reason = None
    if loan["has_note"] is False and loan["delivery"] == "cash":
        reason = "cash_denied" if denied else "cash_without_note"
    elif denied and not noted:
        reason = "denied_without_note"
    elif denied:
        reason = "denied_with_transfer" if loan["delivery"] == "transfer" else "denied_with_note"
    if reason:
        yield found(reason, "risk", EVERYTHING, loan, "has_note", "delivery", *_DENIALS)


def validity(lawsuit: Lawsuit, loan: Loan) -> Iterator[Finding]:
    """Of a void loan the money comes back; what is left of its interest is for `rates`."""
    if factor := voiding_factor(loan):
        if not is_void(lawsuit, loan):
            yield found(f"{_GROUNDS[factor]}_alleged", "risk", "interest penalty fees guarantor", loan, factor)
            return
        yield found(_GROUNDS[factor], "rejects", "penalty fees", loan, factor)
        if factor == "lender_knew_use":
            yield found("illegal_use", "rejects", "interest", loan, factor, "illegal_use")
            yield found("illegal_use_principal", "risk", "principal", loan, factor, "illegal_use")
    elif loan["illegal_use"]:
        yield found("illegal_use_alleged", "risk", EVERYTHING, loan, "illegal_use")


def void_reason(loan: Loan) -> tuple[str, str]:
    """The reason and the factor that void the loan."""
    factor = voiding_factor(loan) or ""
    return _GROUNDS[factor], factor


def fees(lawsuit: Lawsuit, loan: Loan) -> Iterator[Finding]:
    if loan["fee_clause"] is False:
        yield found("no_fee_clause", if_proved(loan, "rejects", "fee_clause"), "fees", loan, "fee_clause")
    elif loan["fee_clause"] is None:
        yield found("fee_clause_untold", "risk", "fees", loan)
    elif not is_void(lawsuit, loan):
        yield found("fee_clause", "risk" if loan.is_disputed("fee_clause") else "none", "fees", loan, "fee_clause")
