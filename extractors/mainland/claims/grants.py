"""The sum and the rate that a ruling grants for each claim."""

from datetime import date
from typing import NamedTuple

from extractors.mainland.claims.dated_rates import value_on
from extractors.mainland.claims.decision import Decision
from extractors.mainland.claims.outcomes import granted_terms, granting_orders
from extractors.mainland.claims.prayer import Claim
from extractors.mainland.claims.rates import find_ceilings
from extractors.mainland.claims.terms import ACCRUING
from extractors.mainland.rates import Rate


class Grant(NamedTuple):
    """None for what the orders do not state, or do not tell apart from another claim's."""

    sum_cny: int | None = None
    rate_pct: float | None = None
    multiple: float | None = None


def read_grant(claim: Claim, claims: list[Claim], outcome: str | None, decision: Decision) -> Grant:
    if outcome == "reject":
        return Grant(0 if claim.terms.currency == "CNY" and claim.kind not in ("guarantee", "other") else None)
    if outcome is None or claim.kind in ("guarantee", "other"):
        return Grant()
    others = [each for each in claims if each is not claim]
    amount = _sum(claim, others, decision) if decision.ruling.currency == "CNY" else None
    if not claim.terms.accrues:
        return Grant(amount)
    own = claim.kind in ACCRUING
    orders = granting_orders(claim, others, decision) if own else decision.ruling.with_head(*ACCRUING)
    granted = granted_terms(orders, claim.terms, others)
    ceilings = [rate for order in orders for rate in find_ceilings(order.words)]
    day = decision.rate_day(granted, orders)
    highest, ceiling = _highest(granted.rates, day), _highest(ceilings, day)
    multiples = [rate.multiple for rate in granted.rates if rate.multiple and rate.benchmark != "deposit"]
    return Grant(amount, highest and min(highest, ceiling or highest), max(multiples, default=None))


def _sum(claim: Claim, others: list[Claim], decision: Decision) -> int | None:
    ruling = decision.ruling
    if claim.terms.total("total") and not claim.terms.total(claim.kind):
        accrued = sum(map(ruling.total, ACCRUING))
        return ruling.total("total") or (accrued and accrued + ruling.total("principal")) or None
    if not any(each.terms.total(claim.kind) for each in others if each.kind != "guarantee"):
        return ruling.total(claim.kind) or None
    asked = claim.terms.total(claim.kind)
    return asked if any(asked in order.terms.sums.get(claim.kind, ()) for order in ruling.orders) else None


def _highest(rates: list[Rate], day: date | None) -> float | None:
    values = [value_on(rate, day) for rate in rates]
    return None if None in values else max(filter(None, values), default=None)
