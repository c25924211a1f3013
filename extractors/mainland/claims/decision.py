"""What the court decided: whom it holds liable, what its reasons refuse, and the days that its rates mean."""

import re
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from extractors.mainland.claims.dated_rates import Period
from extractors.mainland.claims.prayer import Claim
from extractors.mainland.claims.ruling import Ruling
from extractors.mainland.claims.terms import FILING, Terms
from extractors.mainland.document.passages import Span, sentence_around
from extractors.mainland.document.people import People
from extractors.text.dates import find_dates
from extractors.text.rules import Rule

REFUSES = Rule(
    "refuses",
    r"不予(?:全部|全额)?(?:支持|保护|准许)|[不难无][能以法应]支持|予以(?:驳回|调整|核减|纠正)|(?<!自愿)(?:酌[情定]"
    r"|调整为)|部分支持|有误",
    ["本院不予支持", "本院依法予以调整"],
)
TOPICS = {
    "interest": re.compile("利息|利率|[月年]息"),
    "penalty": re.compile("违约金|滞纳金"),
    "fees": re.compile("律师|代理费"),
    "guarantee": re.compile("保证|担保|连带|优先|共同"),
}
_NOT_THE_CLAIM = re.compile("辩|规定[：“]")
_EVERY_DEFENDANT = re.compile(r"(?<!第)[两二三四五六七八九各众诸俩]名?被告|被告[们方]|上述被告|被告共同")
_AT_THE_LOAN = re.compile("(?:成立|签订|借款|出借)(?:之[时日]|时)")
_AT_FILING = re.compile("(?:起诉|立案|受理)之?时的?(?:全国|中国|一年|1年|同期|贷款|银行|LPR)")
_ANY_TIME = Period(date(2010, 1, 1), date.max)


@dataclass
class Decision:
    """A judgment's reasons and ruling, with which a claim is compared."""

    text: str
    findings: Span
    reasons: Span
    ruling: Ruling
    people: People
    filed_on: date | None
    decided_on: date | None

    def rate_day(self, granted: Terms, orders: list[Claim]) -> date | None:
        """The day whose LPR or bank rate the orders mean: the loan's or the filing's if they say so, else the first."""
        words = "".join(order.words for order in orders)
        if _AT_THE_LOAN.search(words):
            return next((day.value for day in find_dates(self.text, *self.findings)), None)
        first = min(granted.starts, default=FILING)
        return self.filed_on or self.decided_on if first == FILING or _AT_FILING.search(words) else first

    def period(self, start: date | None) -> Period:
        known = [day for day in (start, self.filed_on, self.decided_on) if day]
        return Period(min(known), max(known)) if known else _ANY_TIME

    def defendants_in(self, words: str) -> set[str]:
        named = self.people.defendants_in(words)
        return set(self.people.defendants) if not named and _EVERY_DEFENDANT.search(words) else named

    @cached_property
    def liable(self) -> set[str]:
        return {label for order in self.ruling.orders for label in self.defendants_in(order.words)}

    def refusal(self, head: str) -> Span | None:
        """The sentence of the reasons that refuses something under a head."""
        for refusal in REFUSES.finditer(self.text, *self.reasons):
            start, end = sentence_around(self.text, *refusal.span())
            on_topic = TOPICS[head].search(self.text, start, refusal.end())
            if on_topic and not _NOT_THE_CLAIM.search(self.text, start, end):
                return start, end
        return None
