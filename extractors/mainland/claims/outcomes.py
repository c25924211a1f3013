"""Each claim's outcome, from comparing it with the ruling: sum, rate, starting day, and who is liable."""

import re
from datetime import date, timedelta

from extractors.mainland.claims.dated_rates import Period, is_lower
from extractors.mainland.claims.decision import REFUSES, TOPICS, Decision
from extractors.mainland.claims.kinds import SECURES
from extractors.mainland.claims.prayer import Claim, currency_of
from extractors.mainland.claims.rates import find_ceilings
from extractors.mainland.claims.ruling import Ruling
from extractors.mainland.claims.terms import ACCRUING, FILING, Terms
from extractors.mainland.document.passages import Span
from extractors.mainland.sums import parse_sum
from extractors.text.dates import YEAR, find_dates
from extractors.text.numerals import NUMBER
from extractors.text.rules import Finding

_SECURITY = re.compile("优先|[抵质]押|拍卖")
_LIMITED = re.compile("其中|中的|不能清偿|不足|范围内|二分之一")
_CAPPED = re.compile("不得?超过|为限")
_DEDUCTED = re.compile("扣[除减]|抵扣")
_UNTIL_PAID = re.compile("清偿|[付还]清|履行|生效|实际|还款之?日")
_RUNS_ON = re.compile("[以之此其]后|后续|继续|另[计行]|暂|本清|款清|判决|[付还]之日|完毕")
_BASE = re.compile(f"以(?:借款)?(?:本金)?({NUMBER})")
_DAY_COUNT = 0.95
"""Ways of counting days and months differ by up to this much."""
_DAYS_TO_ACCEPT = timedelta(days=10)
"""A court dates "from filing" by the day on which it accepted the case, and the plaintiff may not."""


def read_outcomes(claims: list[Claim], decision: Decision) -> list[Finding[str] | None]:
    """An outcome for each claim, with the order that shows it; None for costs and where nothing shows it."""
    ruling = decision.ruling
    if not ruling.orders:
        dismissed = Finding("reject", *ruling.dismissal, "all_dismissed") if ruling.dismissal else None
        return [None if claim.kind == "costs" else dismissed for claim in claims]
    outcomes = [None if claim.kind == "costs" else _outcome_of(claim, claims, decision) for claim in claims]
    if ruling.dismissal and all(outcome.value == "support" for outcome in outcomes if outcome):
        _assign_dismissal(claims, outcomes, decision, ruling.dismissal)
    return outcomes


def _outcome_of(claim: Claim, claims: list[Claim], decision: Decision) -> Finding[str] | None:
    ruling = decision.ruling
    others = [each for each in claims if each is not claim]
    orders = granting_orders(claim, others, decision)
    if not orders:
        if not (ruling.dismissal or claim.kind == "fees" or (claim.kind in TOPICS and decision.refusal(claim.kind))):
            return None  # passed over in silence: most likely withdrawn
        return Finding("reject", *(ruling.dismissal or ruling.orders[0].span), "nothing_ordered")
    shortfall = _shortfall(claim, others, orders, decision)
    return Finding("partial" if shortfall else "support", *orders[0].span, shortfall or "granted_as_asked")


def granting_orders(claim: Claim, others: list[Claim], decision: Decision) -> list[Claim]:
    """The orders that grant any of the claim."""
    ruling = decision.ruling
    match claim.kind:
        case "principal":
            rest = [each.terms.total("principal") for each in others if each.kind == "principal"]
            mine = claim.terms.total("principal")
            if rest and mine and mine not in rest and ruling.total("principal") == sum(rest):
                return []
            return ruling.with_head("principal", "total") or ruling.paying
        case "interest" | "penalty":
            # Courts merge the two, and grant either under the other's name.
            (other_head,) = ACCRUING - {claim.kind}
            both_asked = any(other_head in each.terms.heads for each in others)
            merged = ruling.with_head(other_head) if not (both_asked and ruling.dismissal) else []
            lumped = [each for each in ruling.paying if "total" in each.terms.sums]
            return ruling.with_head(claim.kind) or merged or lumped
        case "fees":
            return ruling.with_head("fees")
        case "guarantee" if _SECURITY.search(claim.words) and "连带" not in claim.words:
            return [order for order in ruling.orders if _SECURITY.search(order.words)]
        case "guarantee":
            asked = decision.defendants_in(claim.words.split("对")[0])
            orders = [order for order in ruling.orders if SECURES.search(order.words)]
            if not asked or not decision.liable:
                return orders or ([] if ruling.dismissal else ruling.orders)
            asks_all = len(asked) > 1 and asked == set(decision.people.defendants)
            if asks_all and not orders and decision.refusal("guarantee"):
                return []
            return [order for order in [*orders, *ruling.paying] if asked & decision.defendants_in(order.words)]
    return [order for order in ruling.orders if order.kind == "other"]


def _shortfall(claim: Claim, others: list[Claim], orders: list[Claim], decision: Decision) -> str | None:
    """The name of the first way in which the orders fall short of the claim."""
    ruling, asked = decision.ruling, claim.terms
    if _fewer_liable(claim, others, decision):
        return "fewer_liable"
    if claim.kind == "guarantee":
        limited = all(_LIMITED.search(order.words) for order in orders) and not _SECURITY.search(claim.words)
        if limited and ruling.dismissal and (not _LIMITED.search(claim.words) or "不" in orders[0].words):
            return "part_of_debt"
        return _interest_shortfall(claim, [], orders, decision) if asked.rates else None
    if ruling.total("fees") and _less(ruling.total("fees"), asked.total("fees")):
        return "lower_sum"
    if claim.kind in ("fees", "other"):
        return None
    if currency_of([claim, *others]) == ruling.currency and _less_principal(claim, others, ruling):
        return "lower_sum" if claim.kind == "principal" else "lower_base"
    if "fees" in asked.heads and not ruling.with_head("fees") and ruling.dismissal:
        return "fees_refused"
    if not asked.accrues:
        return None
    accruing = orders if claim.kind in ACCRUING else ruling.with_head(*ACCRUING)
    if not accruing:
        lumped = ruling.total("total") or (asked.sums and ruling.total("principal") > asked.total("principal"))
        return "interest_refused" if ruling.dismissal or not lumped else None
    if (
        ruling.dismissal
        and asked.sums.keys() >= ACCRUING
        and not {*granted_terms(accruing, asked, []).heads} >= ACCRUING
    ):
        return "penalty_refused"
    if _orders_add(_CAPPED, claim, accruing) and _ceiling_binds(asked, accruing, decision):
        return "lower_rate"
    if ruling.dismissal and _orders_add(_DEDUCTED, claim, accruing):
        return "payments_deducted"
    return _interest_shortfall(claim, others, accruing, decision)


def _orders_add(proviso: re.Pattern[str], claim: Claim, orders: list[Claim]) -> bool:
    return any(proviso.search(order.words) for order in orders) and not proviso.search(claim.words)


def _ceiling_binds(asked: Terms, orders: list[Claim], decision: Decision) -> bool:
    """Whether a limit that the orders add can hold the rate asked down. One that names no rate needs a dismissal."""
    ceilings = [rate for order in orders for rate in find_ceilings(order.words)]
    if not ceilings or not asked.rates:
        return bool(ceilings or decision.ruling.dismissal)
    period = decision.period(decision.rate_day(asked, orders))
    return min(period.range_of(rate)[0] for rate in ceilings) < max(period.range_of(rate)[1] for rate in asked.rates)


def _less_principal(claim: Claim, others: list[Claim], ruling: Ruling) -> bool:
    principals = [each.terms for each in (claim, *others) if each.kind == "principal"]
    asked, granted = sum(terms.total("principal") for terms in principals), ruling.total("principal")
    if not asked:
        ordered = ruling.total("total") or granted + ruling.total("interest")
        still_accrues = any(order.terms.rates for order in ruling.orders) and not ruling.dismissal
        return not still_accrues and _less(ordered, sum(terms.total("total") for terms in principals))
    granted = granted or ruling.total("total")
    if not granted or not _less(granted, asked):
        return False
    if not ruling.dismissal and not _less(granted + ruling.total("interest"), asked):
        return False  # the plaintiff's sum included interest
    if claim.kind == "principal":
        mine = claim.terms.total("principal")
        return len(principals) == 1 or not any(mine in order.terms.sums.get("principal", ()) for order in ruling.orders)
    own_base = str(granted) in claim.words.replace(",", "")
    paid_in_full = claim.terms.total(claim.kind) and not _less(ruling.total(claim.kind), claim.terms.total(claim.kind))
    return not own_base and not paid_in_full


def granted_terms(orders: list[Claim], asked: Terms, others: list[Claim]) -> Terms:
    """The orders' terms together, less the rates and days that answer another claim and not this one."""
    terms = Terms()
    for order in orders:
        terms.heads += order.terms.heads
        terms.rates += order.terms.rates
        terms.starts += order.terms.starts
        for head, sums in order.terms.sums.items():
            terms.sums.setdefault(head, []).extend(sums)
    their_rates = {rate for each in others for rate in each.terms.rates} - {*asked.rates}
    their_starts = {day for each in others for day in each.terms.starts} - {*asked.starts}
    terms.rates = [rate for rate in terms.rates if rate not in their_rates] or terms.rates
    terms.starts = [day for day in terms.starts if day not in their_starts] or terms.starts
    return terms


def _interest_shortfall(claim: Claim, others: list[Claim], orders: list[Claim], decision: Decision) -> str | None:
    dismissed, asked = decision.ruling.dismissal, claim.terms
    granted = granted_terms(orders, asked, others)
    if asked.rates and granted.rates and _lower_rate(asked, granted, orders, decision):
        return "lower_rate"
    lump, allowed = (sum(terms.total(head) for head in ACCRUING) for terms in (asked, granted))
    if allowed and _less(allowed, lump) and (dismissed or not granted.rates):
        return "lower_sum"
    if allowed and asked.rates and not granted.rates and _cut_to_lump(claim, allowed, decision):
        return "lower_sum"
    if dismissed and granted.rates and _UNTIL_PAID.search(claim.words) and _ends_on_a_day(orders):
        return "earlier_end"
    # A sum for the first period may stand in for its dates.
    starts = sorted(asked.starts)[-len(granted.starts) :] if allowed and not lump else asked.starts
    return "later_start" if _starts_later(starts, granted.starts, decision.filed_on) else None


def _lower_rate(asked: Terms, granted: Terms, orders: list[Claim], decision: Decision) -> bool:
    """Whether the highest rate is lower than that asked, or the rate for some period is lower than any asked."""
    dismissed = decision.ruling.dismissal
    period = decision.period(decision.rate_day(granted, orders))
    if not dismissed and all(rate.multiple == 1 for rate in asked.rates):
        period = Period(period.first, date.max)  # a figure put for the plain rate is meant as it, whichever fixing
    lower = [[is_lower(given, wanted, period) for wanted in asked.rates] for given in granted.rates]
    for_a_time = (
        all(row) and (dismissed or given.benchmark == "lpr") for row, given in zip(lower, granted.rates, strict=True)
    )
    return any(map(all, zip(*lower, strict=True))) or any(for_a_time)


def _ends_on_a_day(orders: list[Claim]) -> bool:
    words = "".join(order.words for order in orders)
    return bool(re.search(f"[至到]{YEAR}年", words)) and not (_UNTIL_PAID.search(words) or _RUNS_ON.search(words))


def _cut_to_lump(claim: Claim, allowed: int, decision: Decision) -> bool:
    """Whether a sum that is ordered in place of a rate is less than the rate would give."""
    asked = claim.terms
    ends = [day.value for day in find_dates(claim.words) if day.value not in asked.starts]
    if _UNTIL_PAID.search(claim.words) or not ends:
        if decision.ruling.dismissal:
            return True
        ends = [decision.filed_on] if decision.filed_on else []  # it runs at least this long
    if (
        not ends
        or asked.starts == [FILING]
        or len(asked.starts) != 1
        or len(asked.rates) != 1
        or asked.total("interest")
    ):
        return False
    years = (max(ends) - asked.starts[0]).days / 365
    rate = Period(asked.starts[0], max(ends)).range_of(asked.rates[0])[0]
    base = parse_sum(stated[1]) if (stated := _BASE.search(claim.words)) else decision.ruling.total("principal")
    return allowed < (base or 0) * rate / 100 * years * _DAY_COUNT


def _starts_later(asked: list[date], granted: list[date], filed_on: date | None) -> bool:
    if not asked or not granted or set(asked) <= set(granted):
        return False
    if asked == [FILING]:
        return filed_on is not None and min(granted) > filed_on + _DAYS_TO_ACCEPT
    if min(granted) == FILING:
        return filed_on is None or min(asked) < filed_on - _DAYS_TO_ACCEPT
    if len(asked) == len(granted):
        return any(given > wanted for wanted, given in zip(sorted(asked), sorted(granted), strict=True))
    return min(granted) > min(asked)


def _fewer_liable(claim: Claim, others: list[Claim], decision: Decision) -> bool:
    defendants = decision.people.defendants
    if len(defendants) < 2 or not decision.ruling.dismissal or _SECURITY.search(claim.words):
        return False
    asked = decision.defendants_in(claim.words.split("对")[0] if claim.kind == "guarantee" else claim.words)
    if not asked and not any(each.kind == "guarantee" for each in (claim, *others)):
        asked = set(defendants)
    liable = decision.liable
    return bool(liable and asked - liable)


def _assign_dismissal(claims: list[Claim], outcomes: list[Finding[str] | None], decision: Decision, rest: Span) -> None:
    """The rest was dismissed, yet no figure differs: the reasons say whether anything was refused, and of what."""
    for head in TOPICS:
        indices = [index for index, claim in enumerate(claims) if claim.kind == head] or [
            index for index, claim in enumerate(claims) if claim.kind == "principal" and head in claim.terms.heads
        ]
        if indices and (refusal := decision.refusal(head)):
            outcomes[indices[-1]] = Finding("partial", *refusal, REFUSES.name)
            return
    for index, claim in reversed(list(enumerate(claims))):
        if claim.kind != "guarantee" and claim.terms.accrues and not (claim.terms.rates and claim.terms.starts):
            outcomes[index] = Finding("partial", *rest, "rest_dismissed")
            return


def _less(granted: int, asked: int) -> bool:
    """Less by more than rounding."""
    return granted < asked - 1
