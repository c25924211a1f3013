"""The rate that the law allows on a loan for a day, and the periods for which the claims ask interest."""

from collections.abc import Sequence
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from ljp_engine.lending.lawsuit import ACCRUING, DAY, Lawsuit, Loan
from warehouse.schema.rates import CAP_MULTIPLE, FIXED_CAP_FROM, FIXED_CAP_PCT, LPR_CAP_FROM, LPR_FROM
from warehouse.schema.table import Row

DAYS_A_YEAR = 365
OVERDUE_PCT = 6.0
"""On an overdue loan with no agreed rate, while the cap was 24%."""
KEPT_IF_PAID_PCT = 36.0
"""While the cap was 24%, interest paid up to this rate stayed paid."""


class Allowed(NamedTuple):
    rate_pct: float
    basis: str
    """agreed, none (free of interest), statutory (overdue, no rate agreed), void, or unstated (rate unknown)."""
    agreed_pct: float | None
    cap_pct: float

    @property
    def kept_pct(self) -> float:
        """How much of what the borrower has paid counts as interest."""
        if self.cap_pct == FIXED_CAP_PCT and self.agreed_pct and self.basis == "agreed":
            return min(self.agreed_pct, KEPT_IF_PAID_PCT)
        return self.rate_pct

    @property
    def is_usurious(self) -> bool:
        """Interest that is paid as agreed then repays some principal."""
        return self.basis == "agreed" and (self.agreed_pct or 0) > self.kept_pct


class Period(NamedTuple):
    """A claim's demand for running interest or a running penalty."""

    part: Row
    start: date | None
    end: date
    """The day after its last."""

    def covers(self, day: date) -> bool:
        return (self.start or date.min) <= day < self.end


def interest_on(base: float, rate_pct: float, start: date, end: date) -> float:
    """The first day counts, and `end` does not."""
    return base * rate_pct / 100 * max((end - start).days, 0) / DAYS_A_YEAR


def voiding_factor(loan: Loan) -> str | None:
    """The factor that makes the contract void if it is true; an admitted one first."""
    if not (loan["funds_source"] or loan["professional_lender"] or loan["illegal_use"]):
        return None
    grounds = {
        "funds_source": loan["funds_source"] in ("bank", "raised"),
        "professional_lender": loan["professional_lender"],
        "lender_knew_use": loan["illegal_use"] and loan["lender_knew_use"],
    }
    return max((factor for factor, holds in grounds.items() if holds), key=loan.is_admitted, default=None)


def is_void(lawsuit: Lawsuit, loan: Loan) -> bool:
    """Before the cap changed, relending also needed a profit and the borrower's knowledge, which are not read."""
    factor = voiding_factor(loan)
    if not factor or not loan.is_admitted(factor):
        return False
    return factor != "funds_source" or lawsuit.filing.earliest >= LPR_CAP_FROM


def default_day(lawsuit: Lawsuit, loan: Loan) -> date:
    """The first day overdue: after the due date, else after a dated demand, else the filing day."""
    last: date | None = loan["due_on"] or loan["first_demand_on"]
    return last + DAY if last else lawsuit.filing.earliest


def cap(lawsuit: Lawsuit, lent_on: date | None, day: date) -> float:
    """The highest for any day on which the suit may have been filed."""
    filing = lawsuit.filing
    return max(lawsuit.rates.cap(filing.earliest, lent_on, day), lawsuit.rates.cap(filing.latest, lent_on, day))


def contract_day(lawsuit: Lawsuit, loan: Loan) -> date | None:
    """Where it is not told, the first day for which interest is asked stands for it."""
    return loan["lent_on"] or min([part["starts_on"] for part in lawsuit.parts if part["starts_on"]], default=None)


def allowed(lawsuit: Lawsuit, loan: Loan, day: date) -> Allowed:
    """Interest and any running penalty together."""
    lent_on, overdue_from = contract_day(lawsuit, loan), default_day(lawsuit, loan)
    # Without the contract's day, a floating rate is that of `day` itself.
    key = (loan["loan_no"], day >= overdue_from, day >= LPR_CAP_FROM if lent_on else day)
    if not (known := lawsuit.reckoned.get(key)):
        known = lawsuit.reckoned[key] = _allowed(lawsuit, loan, day, lent_on, overdue_from)
    return known


def _allowed(lawsuit: Lawsuit, loan: Loan, day: date, lent_on: date | None, overdue_from: date) -> Allowed:
    most = cap(lawsuit, lent_on, day)

    def stated(name: str) -> float | None:
        rate: float | None = loan[f"{name}_pct"]
        if rate is None and (multiple := loan[f"{name}_multiple"]):
            return multiple_as_rate(lawsuit, multiple, lent_on or day, most)
        return rate

    is_free = loan["interest_agreed"] in ("none", "unclear") and loan.binds_lender("interest_agreed")
    agreed = None if is_free else stated("rate")
    if day >= overdue_from:
        agreed = stated("overdue_rate") or agreed
        if penalty := loan["penalty_rate_pct"]:
            agreed = (agreed or 0) + penalty
    if is_void(lawsuit, loan):
        rate_day = max(lent_on or day, min(LPR_FROM, lawsuit.filing.day))
        return Allowed(lawsuit.rates.bank_rate(rate_day), "void", agreed, most)
    if agreed:
        return Allowed(min(agreed, most), "agreed", agreed, most)
    if loan["interest_agreed"] in ("written", "oral") and loan["rate_pct"] is None and not stated("overdue_rate"):
        return Allowed(most, "unstated", None, most)
    if day < overdue_from:
        return Allowed(0.0, "none", None, most)
    return Allowed(_statutory(lawsuit, overdue_from, day), "statutory", None, most)


def multiple_as_rate(lawsuit: Lawsuit, multiple: float, day: date, most: float) -> float:
    """Four times the bank rate is how the parties name the cap."""
    rate = multiple * lawsuit.rates.bank_rate(day)
    if multiple == CAP_MULTIPLE and most != FIXED_CAP_PCT:
        return most
    return round(min(rate, most) if multiple <= CAP_MULTIPLE else rate, 4)


def asked_rate(lawsuit: Lawsuit, period: Period, day: date, most: float) -> float | None:
    """None where the claim leaves the rate to the contract or the law. A bank rate is that of the period's start."""
    rate: float | None = period.part["asked_rate_pct"]
    if rate is None and (multiple := period.part["asked_multiple"]):
        rate = multiple_as_rate(lawsuit, multiple, period.start or day, most)
    return min(rate, most) if rate and period.part["rate_as"] == "cap" else rate


def periods(lawsuit: Lawsuit, loan: Loan) -> list[Period]:
    """Those that the claims ask on this loan."""
    found: list[Period] | None = lawsuit.reckoned.get(loan["loan_no"])
    if found is None:
        own = [part for part in lawsuit.asking(*ACCRUING) if not is_lump(part) and loan in loans_of(lawsuit, part)]
        found = lawsuit.reckoned[loan["loan_no"]] = [_period(lawsuit, loan, part) for part in own]
    return found


def _period(lawsuit: Lawsuit, loan: Loan, part: Row) -> Period:
    overdue_from, filed_on = default_day(lawsuit, loan), lawsuit.filing.day
    starts = {"date": part["starts_on"], "loan": loan["lent_on"], "due": overdue_from, "filing": filed_on}
    ends = {"date": part["ends_on"] and part["ends_on"] + DAY, "due": overdue_from, "filing": filed_on}
    start = starts.get(part["starts"]) or (overdue_from if part["overdue"] or part["head"] == "penalty" else None)
    return Period(part, start, ends.get(part["ends"]) or (overdue_from if is_for_term(loan, part) else date.max))


def is_lump(part: Row) -> bool:
    """A sum that is asked with no word of how it was reckoned."""
    return bool(part["asked_cny"]) and not (part["asked_rate_pct"] or part["asked_multiple"] or part["starts"])


def is_for_term(loan: Loan, part: Row) -> bool:
    """It asks interest for the loan's term alone."""
    return part["overdue"] is False and bool(loan["due_on"]) and part["ends"] != "payment"


def loans_of(lawsuit: Lawsuit, part: Row) -> Sequence[Loan]:
    """The loans that a part of a claim may be about: those of its sum, and of these the one of its first day."""
    loans = lawsuit.loans
    if len(loans) > 1:
        named = part["asked_cny"] if part["head"] == "principal" else part["base_cny"]
        loans = [loan for loan in loans if named and named in _sums_of(loan)] or loans
        if len(loans) < len(lawsuit.loans) and (start := part["starts_on"]):
            loans = [loan for loan in loans if {start, start - DAY} & {loan["lent_on"], loan["due_on"]}] or loans
    return loans


def stretches(
    lawsuit: Lawsuit, loan: Loan, start: date, end: date, also: Sequence[date | None] = ()
) -> list[tuple[date, date]]:
    """The time from `start` to `end`, cut on the days on which `allowed` may change, and on those of `also`."""
    days = {day for day in (default_day(lawsuit, loan), LPR_CAP_FROM, *also) if day and start < day < end}
    return list(pairwise([start, *sorted(days), end]))


def _sums_of(loan: Loan) -> tuple[int | None, ...]:
    return loan["face_cny"], loan["delivered_cny"], (loan["face_cny"] or 0) - (loan["principal_repaid_cny"] or 0)


def _statutory(lawsuit: Lawsuit, overdue_from: date, day: date) -> float:
    filing = lawsuit.filing
    if filing.latest < FIXED_CAP_FROM:
        return lawsuit.rates.benchmark(overdue_from)
    if min(filing.earliest, day) < LPR_CAP_FROM:
        return OVERDUE_PCT
    return lawsuit.rates.lpr(max(overdue_from, LPR_CAP_FROM))
