"""What a judgment's ruling orders, and what it dismisses."""

import re
from dataclasses import dataclass
from functools import cached_property

from extractors.mainland.claims.prayer import Claim, currency_of, item_markers, make_claim, total_of
from extractors.mainland.document.passages import Span
from extractors.text.rules import Rule

DISMISSES = Rule(
    "dismisses", r"驳回[^，；。\n]{0,120}|[^，；。\n]{0,30}不予支持", ["驳回原告的其他诉讼请求", "其余不予支持"]
)
RECOURSE = Rule(
    "recourse",
    r"[^，；。\n]{0,60}(?:承担|履行|清偿|代偿)[^，；。\n]{0,16}后，?[^；。\n]{0,60}追偿",
    ["被告承担保证责任后，有权向借款人追偿"],
)
_WHEN_TO_PAY = re.compile(r"[于在自限]?本?判决书?(?:生效|发生法律效力)(?:之?日|后)?[起后]?[^，；。\n至止]{0,6}?内")


@dataclass
class Ruling:
    orders: list[Claim]
    """What is granted, read as claims are."""
    dismissal: Span | None

    @cached_property
    def paying(self) -> list[Claim]:
        """The orders to pay. Where a guarantor or spouse is sued alone, those are the orders of liability."""
        direct = [order for order in self.orders if order.kind not in ("guarantee", "other", "costs")]
        return direct or self.orders

    @cached_property
    def currency(self) -> str:
        return currency_of(self.paying)

    def total(self, head: str) -> int:
        return total_of(self.paying, head)

    def with_head(self, *heads: str) -> list[Claim]:
        wanted = set(heads)
        return [order for order in self.paying if not wanted.isdisjoint(order.terms.heads)]


def read_ruling(text: str, span: Span) -> Ruling:
    start, end = span
    markers = [(start + first, start + last) for first, last in item_markers(text[start:end])]
    if not markers or markers[0][0] > start + 6:
        markers = [(start, start)]
    orders, dismissal = [], None
    for (_, first), (last, _) in zip(markers, [*markers[1:], (end, end)], strict=True):
        words = text[first:last]
        if ("驳回" in words or "不予支持" in words) and (dismissed := DISMISSES.search(words)):
            if "反诉" not in dismissed[0].split("（")[0]:
                dismissal = (first + dismissed.start(), first + dismissed.end())
            words = words[: dismissed.start()]
        if "追偿" in words:
            words = RECOURSE.pattern.sub("", words)
        words = _WHEN_TO_PAY.sub("", words).strip("：，；。\n?")
        if len(words) > 5 and not words.startswith(("原告（反诉被告）", "反诉被告", "准许", "准予")):
            orders.append(make_claim(words, (first + text.startswith("：", first), last), "order"))
    return Ruling(orders, dismissal)
