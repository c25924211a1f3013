"""The sum that a loan began with, and the payments on it that need no proof."""

import calendar
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from ljp_engine.lending.interest import allowed, cap, interest_on
from ljp_engine.lending.lawsuit import Lawsuit, Loan

TOTALS = {"principal": "principal_repaid_cny", "interest": "interest_paid_cny", None: "other_repaid_cny"}
"""By the purpose of a payment, the factor that adds them up."""
_MOST_MONTHS = 360
_DAYS_A_MONTH = 30.44
_ROLLED_SLACK = 1.003
"""Parties reckon rolled-in interest by whole months, which can give about a day a year more."""


class Payment(NamedTuple):
    day: date | None
    cny: float
    purpose: str | None
    told_by_lender: bool = False
    is_inferred: bool = False
    is_shared: bool = False
    """It names none of several loans, and so goes to each in turn."""


def months_after(day: date, months: int) -> date:
    year, month = divmod(min(12 * day.year + day.month - 1 + months, 12 * 9000), 12)
    return date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))


def delivered(loan: Loan, *, as_alleged: bool = False) -> int | None:
    """The face sum, less what was admittedly (or with `as_alleged`, allegedly) never handed over."""
    face: int | None = loan["face_cny"]
    handed: int | None = loan["delivered_cny"]
    if face and handed and (as_alleged or loan.binds_lender("delivered_cny")):
        return min(handed, face)
    if face and loan["deducted_cny"] and (as_alleged or loan.binds_lender("deducted_cny")):
        return max(face - int(loan["deducted_cny"]), 0)
    return face


def first_principal(loan: Loan) -> int | None:
    """Of a note into which interest was rolled, where the lender accepts that."""
    if loan["first_principal_cny"] and loan.binds_lender("first_principal_cny"):
        return int(loan["first_principal_cny"])
    if loan["rolled_interest_cny"] and loan["face_cny"] and loan.binds_lender("rolled_interest_cny"):
        return max(int(loan["face_cny"] - loan["rolled_interest_cny"]), 0)
    return None


def opening_principal(lawsuit: Lawsuit, loan: Loan) -> float | None:
    """Interest that was rolled into a new note counts only up to the cap."""
    first, face = first_principal(loan), loan["face_cny"]
    if not (first and face and first < face):
        return delivered(loan)
    since, renewed_on = loan["first_lent_on"], loan["lent_on"]
    if since and renewed_on and since < renewed_on:
        return float(
            min(face, first + interest_on(first, cap(lawsuit, since, since), since, renewed_on) * _ROLLED_SLACK)
        )
    return float(face)


def admitted_payments(lawsuit: Lawsuit, loan: Loan, carried: Sequence[Payment] = ()) -> list[Payment]:
    """In order of time, the undated last. A total that its events do not add up to was set by a person.

    `carried` is what the loans before this one left of the shared payments.
    """
    payments = list(carried)
    # The total of the payments that name no loan stands on the first.
    events = [e for e in loan.events if e["kind"] == "repayment" and (e["loan_no"] or loan is lawsuit.loans[0])]
    for purpose, factor in TOTALS.items():
        if total := loan[factor]:
            told = [e for e in events if e["purpose"] == purpose and e["paid_cny"]]
            by_person = factor not in loan.statements
            if sum(event["paid_cny"] for event in told) == total:
                proved = (e for e in told if by_person or e["standing"] == "admitted" or e["said_by"] == "plaintiff")
                for event in proved:
                    by_lender = event["said_by"] == "plaintiff" and not by_person
                    shared = len(lawsuit.loans) > 1 and not event["loan_no"] and purpose != "interest"
                    payments.append(
                        Payment(event["happened_on"], event["paid_cny"], purpose, by_lender, is_shared=shared)
                    )
            elif loan.binds_lender(factor):
                payments.append(Payment(told[0]["happened_on"] if len(told) == 1 else None, total, purpose))
    if inferred := _monthly_interest(lawsuit, loan, payments):
        payments = [payment for payment in payments if payment.purpose != "interest"] + inferred
    return sorted(payments, key=lambda payment: payment.day or date.max)


def interest_paid_to(loan: Loan) -> date | None:
    day: date | None = loan["interest_paid_to"]
    return day if loan.binds_lender("interest_paid_to") else None


def _monthly_interest(lawsuit: Lawsuit, loan: Loan, payments: list[Payment]) -> list[Payment]:
    """Interest above the cap that is said to have been paid for a stretch of time, as a payment a month."""
    lent_on, face, paid_to = loan["lent_on"], loan["face_cny"], interest_paid_to(loan)
    told = [payment for payment in payments if payment.purpose == "interest"]
    if not (lent_on and face and (paid_to or told)) or any(p.day or p.purpose != "interest" for p in payments):
        return []
    rate = allowed(lawsuit, loan, lent_on)
    if not (rate.agreed_pct and rate.is_usurious):
        return []
    monthly = face * rate.agreed_pct / 1200
    months = (
        sum(payment.cny for payment in told) / monthly
        if told
        else ((paid_to or lent_on) - lent_on).days / _DAYS_A_MONTH
    )
    if abs(months - round(months)) > 0.1 or months > _MOST_MONTHS:
        return []
    first = 1 + round((loan["deducted_cny"] or 0) / monthly) * (not told)
    return [
        Payment(months_after(lent_on, n), monthly, "interest", is_inferred=True)
        for n in range(first, round(months) + 1)
    ]
