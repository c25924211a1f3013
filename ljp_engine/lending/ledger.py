"""One loan's account from day to day: interest at the lawful rate, and each payment applied in the legal order."""

from collections.abc import Sequence
from datetime import date

from ljp_engine.lending.interest import (
    Allowed,
    Period,
    allowed,
    asked_rate,
    cap,
    default_day,
    interest_on,
    is_for_term,
    is_lump,
    is_void,
    periods,
    stretches,
)
from ljp_engine.lending.lawsuit import DAY, Lawsuit, Loan
from ljp_engine.lending.payments import (
    Payment,
    admitted_payments,
    first_principal,
    interest_paid_to,
    opening_principal,
)
from warehouse.schema.table import Row

_HIGHEST_UNAGREED_PCT, _ABOVE_LAWFUL_PCT = 6.5, 2
"""A claim above the first, and this far above the lawful rate, hints at an agreed rate that was not told."""
_DAY_COUNT_SLACK = 0.03
"""Parties reckon by months or by 360 days, so a payment of interest that is this much too high repays no principal."""


class Ledger:
    """Up to the last payment interest runs as the law allows; after it, also no further than the claims ask."""

    def __init__(self, lawsuit: Lawsuit, loan: Loan, carried: Sequence[Payment] = ()) -> None:
        self._lawsuit, self._loan = lawsuit, loan
        self.surplus = [payment for payment in carried if (payment.day or date.max) < (loan["lent_on"] or date.min)]
        """Shared payments that came before this loan or exceed it. They go to the next."""
        self._carried = [payment for payment in carried if payment not in self.surplus]
        self._periods = periods(lawsuit, loan)
        self._interest_lumps = self._lumps("interest")
        self._claimed = lawsuit.row.get("principal_claimed_cny") if len(lawsuit.loans) == 1 else None
        self._accrued = self._accrued_as_claimed = 0.0
        lent = opening_principal(lawsuit, loan)
        opening = lent or self._claimed
        self.opening = self.principal = opening or 0.0
        self.interest = 0.0
        self.overpaid = 0.0
        """What was paid as interest beyond the law, and came off the principal."""
        self.lines: list[Row] = []
        self.principal_lacks: list[str] = [] if opening else ["face_cny"]
        self.interest_lacks: list[str] = []
        if opening:
            self._note("lent" if lent else "balance_claimed", starts_on=loan["lent_on"], base_cny=opening)
            self._run()

    def _run(self) -> None:
        loan, end = self._loan, self._lawsuit.reckoned_to
        payments, claimed_from, lumps = self._payments(), self._claimed_from(), self._interest_lumps
        undated = [payment for payment in payments if not payment.day and payment.purpose != "principal"]
        for payment in payments:
            if not payment.day and payment.purpose == "principal":
                self._pay_undated_principal(payment)
        day = self._pay_dated([payment for payment in payments if payment.day], loan["lent_on"] or claimed_from or end)
        if interest_paid_to(loan):
            undated = [payment for payment in undated if payment.purpose != "interest"]

        start = min(claimed_from or end, end)
        if lumps and not loan["lent_on"]:
            self.interest_lacks.append("lent_on")
        if (lumps or undated) and start > day:
            self._accrue(day, start if claimed_from else min(self._lumps_end(), end), for_payment=bool(undated))
            undated = self._pay_older_interest(undated, keep_rest=bool(lumps))
        self._limit("not_claimed", lumps + self._accrued_as_claimed)
        if self.interest < 0 and start >= day:
            self._paid_up(start - DAY)

        self._accrue(max(day, start), end, as_claimed=True)
        self._add_penalty()
        self._limit_compounded()
        for payment in undated:
            if (excess := payment.cny - max(self.interest, 0)) > 0 and self._passes_on(payment):
                self.surplus.append(payment._replace(cny=excess))
            elif payment.purpose is None and payment.cny > self.interest:
                self.principal_lacks.append("repaid_on")
            self._pay(payment._replace(cny=min(payment.cny, max(self.interest, 0))))

    def _pay_dated(self, payments: list[Payment], day: date) -> date:
        """Returns the first day for which no interest has been entered."""
        loan, paid_to = self._loan, interest_paid_to(self._loan)
        if not (payments or paid_to):
            return day
        meet_interest = any(payment.purpose != "principal" for payment in payments)
        lawful = allowed(self._lawsuit, loan, day)
        if meet_interest and not loan["lent_on"]:
            may_repay = lawful.is_usurious or (lawful.basis == "agreed" and not all(p.purpose for p in payments))
            (self.principal_lacks if may_repay else self.interest_lacks).append("lent_on")
        for payment in payments:
            paid_on = payment.day or day
            if paid_to and not meet_interest:  # it is paid up by payments that nobody lists
                day = max(day, min(paid_to + DAY, paid_on))
            self._accrue(day, paid_on, for_payment=meet_interest)
            self._pay(payment)
            day = max(day, paid_on)
        if paid_to and paid_to >= day and not any(payment.is_inferred for payment in payments):
            self._paid_up(paid_to)
            return paid_to + DAY
        lawful = allowed(self._lawsuit, loan, day)
        if meet_interest and lawful.kept_pct > lawful.rate_pct:
            self._limit("above_cap", self.interest * lawful.rate_pct / lawful.kept_pct)
        return day

    def _paid_up(self, day: date) -> None:
        self.interest = 0.0
        self._note("interest_paid", ends_on=day)

    def _payments(self) -> list[Payment]:
        """A payment of no stated purpose is principal if the lender has credited it so, or no interest is owed."""
        lawsuit, loan = self._lawsuit, self._loan
        payments = admitted_payments(lawsuit, loan, self._carried)
        if not payments:
            return []
        payments = self._as_credited([p for p in payments if not p.day or p.day <= lawsuit.reckoned_to])
        credited = self._claimed == self.opening - sum(p.cny for p in payments if p.purpose != "interest")
        free = allowed(lawsuit, loan, date.max).basis == "statutory"
        if is_void(lawsuit, loan):
            return [payment._replace(purpose="principal") for payment in payments]
        return [p._replace(purpose="principal") if not p.purpose and (credited or free) else p for p in payments]

    def _as_credited(self, payments: list[Payment]) -> list[Payment]:
        """A lender who tells of payments and claims less than was lent has credited them already.

        Where they have no days, or would leave nothing to sue for, that credit stands in for them.
        """
        told = [payment for payment in payments if payment.told_by_lender and payment.purpose != "interest"]
        credit = self.opening - (self._claimed or self.opening)
        shared = any(payment.is_shared for payment in told)
        lent = sum(loan["face_cny"] or 0 for loan in self._lawsuit.loans) if shared else self.opening
        unusable = (credit > 0 and not all(p.day for p in told)) or sum(p.cny for p in told) >= lent
        if not self._loan["face_cny"]:
            return [payment for payment in payments if not payment.told_by_lender]
        if not unusable:
            return payments
        return [p for p in payments if p not in told] + [Payment(None, credit, "principal", True)] * (credit > 0)

    def _claimed_from(self) -> date | None:
        if not self._periods:
            return None
        loan = self._loan
        free = allowed(self._lawsuit, loan, date.min).basis == "none"
        unstated = default_day(self._lawsuit, loan) if free else loan["lent_on"] or interest_paid_to(loan)
        starts = [period.start or unstated for period in self._periods]
        if None in starts:
            self.interest_lacks.append("lent_on")
        return min(filter(None, starts), default=None)

    def _lumps(self, head: str) -> float:
        """What the claims ask as plain sums; of several loans, this one's share."""
        lawsuit, face = self._lawsuit, self._loan["face_cny"]
        asked = sum([part["asked_cny"] for part in lawsuit.asking(head) if is_lump(part)])
        totals = lawsuit.asking("total") if head == "interest" else []
        if not (asked or totals):
            return 0.0
        faces = sum(loan["face_cny"] or 0 for loan in lawsuit.loans)
        beyond_principal = max(sum(part["asked_cny"] or 0 for part in totals) - faces, 0) if faces else 0
        return float((asked + beyond_principal) * (face / faces if face else 1))

    def _lumps_end(self) -> date:
        parts = self._lawsuit.asking("interest")
        for_term = parts and all(is_for_term(self._loan, part) for part in parts)
        return default_day(self._lawsuit, self._loan) if for_term else self._lawsuit.filing.day

    def _accrue(self, start: date, end: date, *, as_claimed: bool = False, for_payment: bool = False) -> None:
        if start >= end:
            return
        edges = [day for period in self._periods for day in (period.start, period.end)]
        for first, after in stretches(self._lawsuit, self._loan, start, end, edges):
            lawful = allowed(self._lawsuit, self._loan, first)
            base, rate = self.principal, lawful.kept_pct if for_payment else lawful.rate_pct
            running = [period for period in self._periods if period.covers(first)]
            claimed = self._as_claimed(running, first, lawful)
            self._accrued_as_claimed += interest_on(*claimed, first, after)
            within_claims = not for_payment and (running or not self._interest_lumps)
            if lawful.basis == "unstated" or as_claimed or within_claims:
                base, rate = claimed
            if base and rate:
                self._add_interest(first, after, base, rate, lawful)

    def _as_claimed(self, running: list[Period], day: date, lawful: Allowed) -> tuple[float, float]:
        rates = [(p.part["head"], asked_rate(self._lawsuit, p, day, lawful.cap_pct)) for p in running]
        highest = {"interest": 0.0, "penalty": 0.0}
        for head, rate in rates:
            highest[head] = max(highest[head], lawful.rate_pct if rate is None else rate)
        asked = sum(highest.values())
        untold = lawful.basis != "agreed" and self._loan["interest_agreed"] is None
        unagreed = untold and asked > lawful.rate_pct + _ABOVE_LAWFUL_PCT
        unstated = lawful.basis == "unstated" and (any(rate is None for _, rate in rates) or self._interest_lumps)
        if unstated or (unagreed and any((rate or 0) > _HIGHEST_UNAGREED_PCT for _, rate in rates)):
            self.interest_lacks.append("rate_pct")
        if running and lawful.basis == "none" and self._default_is_untold(running):
            self.interest_lacks.append("due_on")
        bases = [period.part["base_cny"] for period in running if period.part["head"] == rates[0][0]]
        limit = sum(bases) if bases and all(bases) else None
        return min(self.principal, limit or self.principal), min(asked, lawful.rate_pct)

    def _default_is_untold(self, running: list[Period]) -> bool:
        """Interest is asked from a day that may be that of a default, of which nothing is told."""
        loan = self._loan
        untold = not (loan["due_on"] or loan["no_due_date"] or loan["first_demand_on"])
        return untold and (not loan["interest_agreed"] or any(period.start != loan["lent_on"] for period in running))

    def _add_interest(self, start: date, end: date, base: float, rate: float, lawful: Allowed) -> None:
        interest = interest_on(base, rate, start, end)
        self.interest += interest
        self._accrued += interest
        terms = {"base_cny": base, "agreed_rate_pct": lawful.agreed_pct, "cap_pct": lawful.cap_pct, "rate_pct": rate}
        last = self.lines[-1]
        if last["entry"] == "interest" and last["ends_on"] + DAY == start and terms.items() <= last.items():
            start, interest = last["starts_on"], interest + self.lines.pop()["interest_cny"]
        self._note(
            "interest", starts_on=start, ends_on=end - DAY, days=(end - start).days, interest_cny=interest, **terms
        )

    def _pay(self, payment: Payment) -> None:
        lawful = allowed(self._lawsuit, self._loan, payment.day or self._lawsuit.filing.day)
        to_interest = 0.0 if payment.purpose == "principal" else min(payment.cny, self.interest)
        two_days_interest = lawful.rate_pct * self.principal / 18_000
        nearly = payment.cny <= self.interest * (1 + _DAY_COUNT_SLACK) + two_days_interest
        if payment.purpose != "principal" and not lawful.is_usurious and (nearly or payment.purpose == "interest"):
            to_interest = payment.cny  # interest paid ahead stands to the borrower's credit
        to_principal = min(payment.cny - to_interest, self.principal)
        excess = payment.cny - to_interest - to_principal
        if excess > 0 and self._passes_on(payment):
            self.surplus.append(payment._replace(cny=excess))
            payment = payment._replace(cny=payment.cny - excess)
        if payment.purpose == "interest":
            self.overpaid += to_principal
        self.principal -= to_principal
        self.interest -= payment.cny - to_principal
        if payment.cny:
            self._note(
                "monthly_interest" if payment.is_inferred else "repayment",
                starts_on=payment.day,
                paid_cny=payment.cny,
                to_interest_cny=payment.cny - to_principal,
                to_principal_cny=to_principal,
            )

    def _passes_on(self, payment: Payment) -> bool:
        return payment.is_shared and self._loan is not self._lawsuit.loans[-1]

    def _pay_undated_principal(self, payment: Payment) -> None:
        """Its day does not matter if the claims run on what is left."""
        self._pay(payment)
        bases = [period.part["base_cny"] or self._claimed for period in self._periods]
        if self.principal and any(not base or base > self.principal for base in bases):
            self.interest_lacks.append("repaid_on")

    def _pay_older_interest(self, payments: list[Payment], *, keep_rest: bool) -> list[Payment]:
        """Undated payments first meet the interest from before the claims' periods. Returns what is left of them."""
        left = []
        for payment in payments:
            owed = max(self.interest, 0)
            self._pay(Payment(None, min(payment.cny, owed), "interest"))
            if payment.cny > owed * (1 + _DAY_COUNT_SLACK) and (keep_rest or payment.purpose is None):
                left.append(payment._replace(cny=payment.cny - owed))
        return left

    def _add_penalty(self) -> None:
        """One that is paid once, as far as the cap leaves room for it."""
        lawsuit, loan = self._lawsuit, self._loan
        asked = self._lumps("penalty") if loan["penalty_cny"] or loan["penalty_rate_pct"] else 0
        if not asked or is_void(lawsuit, loan):
            return
        start, end = default_day(lawsuit, loan), lawsuit.reckoned_to
        most = cap(lawsuit, loan["lent_on"], end)
        overdue = (line for line in self.lines if line["entry"] == "interest" and line["ends_on"] >= start)
        rate = max((line["rate_pct"] for line in overdue), default=0)
        if penalty := min(asked, loan["penalty_cny"] or asked, interest_on(self.principal, most - rate, start, end)):
            self.interest += penalty
            self._note("penalty", starts_on=start, base_cny=self.principal, cap_pct=most, interest_cny=penalty)

    def _limit_compounded(self) -> None:
        """The whole debt may not pass the first principal with capped simple interest on it."""
        first, since, end = first_principal(self._loan), self._loan["first_lent_on"], self._lawsuit.reckoned_to
        if first and since:
            spans = stretches(self._lawsuit, self._loan, since, end)
            most = first + sum(interest_on(first, cap(self._lawsuit, since, span[0]), *span) for span in spans)
            self._limit("compound_limit", self.interest - max(self.opening + self._accrued - most, 0))

    def _limit(self, entry: str, most: float) -> None:
        if (excess := self.interest - max(most, 0)) > 0:
            self.interest -= excess
            self._note(entry, interest_cny=-excess)

    def _note(self, entry: str, **values: object) -> None:
        owed = {"principal_owed_cny": self.principal, "interest_owed_cny": self.interest}
        self.lines.append({"loan_no": self._loan["loan_no"], "entry": entry, **values, **owed})
