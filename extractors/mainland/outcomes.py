"""Each claim's outcome, from comparing it with the ruling: sum, rate, starting day, and who is liable."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from extractors.mainland.cast import Cast
from extractors.mainland.passages import Span, clause_around
from extractors.mainland.prayer import Claim
from extractors.mainland.ruling import Ruling
from extractors.mainland.terms import FILING, SECURES, Terms
from extractors.text.rules import Finding, Rule

REFUSES = Rule(
    "refuses",
    r"不予(?:全部|全额)?(?:支持|保护|准许)|[不难无][能以法应]支持|予以驳回|予以(?:调整|核减|纠正)|(?<!自愿)(?:酌[情定]|调整为)|部分支持|过高|有误",
    ["本院不予支持", "本院依法予以调整"],
)
_TOPICS = {
    "fees": re.compile("律师|代理费|费用"),
    "penalty": re.compile("违约金|滞纳金"),
    "interest": re.compile("利息|利率|[月年]息"),
    "guarantee": re.compile("保证|担保|连带|优先|共同"),
}
_EVERY_DEFENDANT = re.compile(r"(?<!第)[两二三四五六七八九各众诸俩]名?被告|被告[们方]|上述被告|被告共同")
_SECURITY = re.compile("优先|[抵质]押|拍卖")
_ACCRUING = ("interest", "penalty")
_ROUNDING = 0.002
_DAYS_TO_ACCEPT = timedelta(days=10)
"""A court dates "from filing" by the day on which it accepted the case, and the plaintiff may not."""


@dataclass(frozen=True, slots=True)
class Decision:
    """What a claim is compared with."""

    text: str
    reasons: Span
    ruling: Ruling
    cast: Cast
    filed_on: date | None


def decide(claims: list[Claim], decision: Decision) -> list[Finding[str] | None]:
    """An outcome for each claim, with the order that shows it; None for costs and where nothing shows it."""
    ruling = decision.ruling
    if not ruling.orders:
        dismissed = Finding("reject", *ruling.dismissal, "all_dismissed") if ruling.dismissal else None
        return [None if claim.kind == "costs" else dismissed for claim in claims]
    outcomes = [None if claim.kind == "costs" else _compare(claim, claims, decision) for claim in claims]
    if ruling.dismissal and all(outcome.value == "support" for outcome in outcomes if outcome):
        _place_unseen_cut(claims, outcomes, decision)
    return outcomes


def _compare(claim: Claim, claims: list[Claim], decision: Decision) -> Finding[str] | None:
    ruling = decision.ruling
    orders = _answering(claim, claims, decision)
    if not orders:
        if claim.kind == "other" and not ruling.dismissal:
            return None
        return Finding("reject", *(ruling.dismissal or ruling.orders[0].span), "nothing_ordered")
    cut = _cut(claim, claims, orders, decision)
    return Finding("partial" if cut else "support", *orders[0].span, cut or "granted_as_asked")


def _answering(claim: Claim, claims: list[Claim], decision: Decision) -> list[Claim]:
    """The orders that grant any of the claim."""
    ruling = decision.ruling
    match claim.kind:
        case "principal":
            others = [
                each.terms.total("principal") for each in claims if each.kind == "principal" and each is not claim
            ]
            mine = claim.terms.total("principal")
            if others and mine and mine not in others and ruling.total("principal") == sum(others):
                return []
            return ruling.with_head("principal", "total") or ruling.paying() or ruling.orders
        case "interest":
            lumped = [order for order in ruling.paying() if "total" in order.terms.sums]
            has_penalty_claim = any(each.kind == "penalty" for each in claims)
            return ruling.with_head("interest") or ([] if has_penalty_claim else ruling.with_head("penalty")) or lumped
        case "penalty":
            asks_interest = any("interest" in each.terms.heads for each in claims if each is not claim)
            return ruling.with_head("penalty") or (
                [] if asks_interest and ruling.dismissal else ruling.with_head("interest")
            )
        case "fees":
            return ruling.with_head("fees")
        case "guarantee" if _SECURITY.search(claim.words) and "连带" not in claim.words:
            return [order for order in ruling.orders if _SECURITY.search(order.words)]
        case "guarantee":
            asked = _liable(claim.words.split("对")[0], decision.cast)
            orders = [order for order in ruling.orders if order.kind == "guarantee" or SECURES.search(order.words)]
            if not asked:
                return orders or ([] if ruling.dismissal else ruling.orders)
            if asked == set(decision.cast.defendants) and not orders and _refusal("guarantee", decision):
                return []
            return [order for order in [*orders, *ruling.paying()] if asked & _liable(order.words, decision.cast)]
    return [order for order in ruling.orders if order.kind == "other"]


def _cut(claim: Claim, claims: list[Claim], orders: list[Claim], decision: Decision) -> str | None:
    """The name of the first way in which the orders fall short of the claim."""
    ruling, asked = decision.ruling, claim.terms
    if _fewer_liable(claim, claims, decision):
        return "fewer_liable"
    if claim.kind == "guarantee":
        whole = not re.search(r"\d元|\d万|第.项", claim.words)
        limited = all(re.search("其中|中的|不能清偿|范围内|二分之一", order.words) for order in orders)
        return (
            "part_of_debt"
            if limited
            and ruling.dismissal
            and not _SECURITY.search(claim.words)
            and (whole or "中的" in orders[0].words)
            else None
        )
    if claim.kind == "fees":
        return "lower_sum" if _less(ruling.total("fees"), asked.total("fees")) and ruling.total("fees") else None
    if claim.kind == "other":
        return None
    if _principal_cut(claim, claims, ruling):
        return "lower_sum" if claim.kind == "principal" else "lower_base"
    if "fees" in asked.heads and not ruling.with_head("fees") and ruling.dismissal:
        return "fees_refused"
    if _less(ruling.total("fees"), asked.total("fees")):
        return "lower_sum"
    if not set(_ACCRUING) & set(asked.heads):
        return None
    accruing = orders if claim.kind in _ACCRUING else ruling.with_head(*_ACCRUING)
    if not accruing:
        return "interest_refused" if ruling.dismissal or "total" not in orders[0].terms.sums else None
    return _accrual_cut(asked, _together(accruing), decision)


def _principal_cut(claim: Claim, claims: list[Claim], ruling: Ruling) -> bool:
    principals = [each for each in claims if each.kind == "principal"]
    asked, granted = sum(each.terms.total("principal") for each in principals), ruling.total("principal")
    if not granted or not asked:
        lump = sum(each.terms.total("total") for each in principals)
        ordered = ruling.total("total") or granted + ruling.total("interest")
        return not asked and bool(ruling.dismissal) and _less(ordered, lump)
    if not _less(granted, asked):
        return False
    if not ruling.dismissal and not _less(granted + ruling.total("interest"), asked):
        return False
    if claim.kind == "principal" and len(principals) > 1:
        return not any(
            claim.terms.total("principal") in order.terms.sums.get("principal", ()) for order in ruling.orders
        )
    return claim.kind == "principal" or bool(claim.terms.rates) or not claim.terms.sums


def _accrual_cut(asked: Terms, granted: Terms, decision: Decision) -> str | None:
    dismissed = decision.ruling.dismissal
    if asked.rates and granted.rates:
        if max(rate.high_pct for rate in granted.rates) < max(rate.low_pct for rate in asked.rates) * 0.98:
            return "lower_rate"
        if (
            dismissed
            and min(rate.high_pct for rate in granted.rates) < min(rate.low_pct for rate in asked.rates) * 0.98
        ):
            return "lower_rate"
    if _starts_later(asked.starts, granted.starts, decision.filed_on):
        return "later_start"
    lump, allowed = (sum(terms.total(head) for head in _ACCRUING) for terms in (asked, granted))
    if allowed and _less(allowed, lump) and (dismissed or not granted.rates):
        return "lower_sum"
    return None


def _starts_later(asked: list[date], granted: list[date], filed_on: date | None) -> bool:
    if not asked or not granted or FILING in asked:
        dated = [day for day in granted if day != FILING]
        return bool(asked == [FILING] and dated and filed_on and min(dated) > filed_on + _DAYS_TO_ACCEPT)
    if granted == [FILING]:
        return filed_on is None or min(asked) < filed_on - _DAYS_TO_ACCEPT
    if set(asked) <= set(granted):
        return False
    if len(asked) == len(granted):
        return any(given > wanted for wanted, given in zip(sorted(asked), sorted(granted), strict=True))
    return min(granted) > min(asked)


def _fewer_liable(claim: Claim, claims: list[Claim], decision: Decision) -> bool:
    cast, ruling = decision.cast, decision.ruling
    if len(cast.defendants) < 2 or not ruling.dismissal or _SECURITY.search(claim.words):
        return False
    asked = _liable(claim.words.split("对")[0] if claim.kind == "guarantee" else claim.words, cast)
    if not asked and not any(each.kind == "guarantee" for each in claims):
        asked = set(cast.defendants)
    liable = set().union(*(_liable(order.words, cast) for order in ruling.orders))
    return bool(liable and asked - liable)


def _liable(words: str, cast: Cast) -> set[str]:
    return cast.defendants_in(words) or (set(cast.defendants) if _EVERY_DEFENDANT.search(words) else set())


def _place_unseen_cut(claims: list[Claim], outcomes: list[Finding[str] | None], decision: Decision) -> None:
    """The rest was dismissed, yet no figure differs: the reasons say whether anything was refused, and of what."""
    for head in ("interest", "penalty", "fees", "guarantee"):
        places = [place for place, claim in enumerate(claims) if claim.kind == head] or [
            place for place, claim in enumerate(claims) if claim.kind == "principal" and head in claim.terms.heads
        ]
        if places and (refusal := _refusal(head, decision)):
            outcomes[places[-1]] = Finding("partial", *refusal, REFUSES.name)
            return
    for place, claim in reversed(list(enumerate(claims))):
        accrues = claim.kind in ("principal", *_ACCRUING) and set(_ACCRUING) & set(claim.terms.heads)
        if accrues and not (claim.terms.rates and claim.terms.starts) and decision.ruling.dismissal:
            outcomes[place] = Finding("partial", *decision.ruling.dismissal, "rest_dismissed")
            return


def _refusal(head: str, decision: Decision) -> Span | None:
    text = decision.text
    for refusal in REFUSES.finditer(text, *decision.reasons):
        sentence = clause_around(text, *refusal.span(), stops="。；\n")
        if _TOPICS[head].search(text, sentence[0], refusal.end()) and not re.search(
            "辩|规定[：“]", text[slice(*sentence)]
        ):
            return sentence
    return None


def _together(orders: list[Claim]) -> Terms:
    terms = Terms()
    for order in orders:
        terms.rates += order.terms.rates
        terms.starts += order.terms.starts
        for head, sums in order.terms.sums.items():
            terms.sums.setdefault(head, []).extend(sums)
    return terms


def _less(granted: int, asked: int) -> bool:
    return granted < asked - max(1, min(10, asked * _ROUNDING))
