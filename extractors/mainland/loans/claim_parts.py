"""What a claim asks, in parts that can be computed: sums, and periods with their base, rate, start and end."""

import re
from datetime import date, timedelta
from itertools import pairwise

from extractors.mainland.loans.figures import Marked, mark
from extractors.mainland.loans.patterns import LABEL, any_of, rule, with_labels
from warehouse.schema.table import Row

TERM = rule(
    "claim_term",
    r"(?P<figure>[ⒹⓈⓇ])|(?P<penalty>违约金|滞纳金)|(?P<interest>利息|[罚付计]息|占用[费损]|收益|(?<=逾期[还付]款)损失)"
    r"|(?P<fees>律师|代理费|实现债权|保险费|担保费|差旅费|交通费|误工费|保函|服务费)"
    r"|(?P<costs>诉讼费|保全费|受理费|公告费)"
    r"|(?P<filing>(?:起诉|立案|受理|诉讼|主张权利)之?[次当]?[日时后起])"
    r"|(?P<loan>(?:借款|出借|交付|放款)(?:发生)?之?[次当]?日)"
    r"|(?P<due>(?:逾期(?:还款|付款)?|到期|届满|违约)之?[次当]?日)"
    r"|(?P<payment>[还付款结]清|清偿|还款之?日|履行|生效|本清|完毕|(?:实际|全部)[^，；。ⒹⓈⓇ]{0,4}[还付])"
    r"|(?P<later>[之此以其]后|顺延|后续|后期)|(?P<agreed>约定的?(?:利率|标准)|[按依]照?(?:合同|双方|借条)?的?约定)"
    r"|(?P<cap>法定(?:最高|上限)|法律(?:保护|允许|规定)的?(?:最高|上限))",
    "Ⓓ 违约金 利息 计息 资金占用费 律师费 诉讼费 起诉之日 到期日 届满次日 违约之日 借款发生之日 逾期还款之日 付清 "
    "清偿 还款之日 实际归还 全部给付 之后 顺延 约定的利率 按合同约定 按双方约定 按借条约定 法定上限 "
    "法律保护的最高利率 逾期付款之日 逾期还款损失",
    opens_with="ⒹⓈⓇ损违滞利罚付计占收律代实保担差交误服诉受公起立主借出放逾到届还款结清履生本完全之此以其顺后约按依法",
)
BASE = rule(
    "interest_base",
    r"(?:(?<=以)(?![上下])|(?<=其中)|(?<=基数))[^，；。ⒹⓈⓇ息]{0,10}Ⓢ"
    r"|Ⓢ(?=[^，；。ⒹⓈⓇ及并和、]{0,5}(?:为(?:计[算息])?(?:本金|基)|的(?:逾期|借款)?利息)"
    r"|(?:本金|借款)?(?:利息)?暂?[自从按以×])",
    "以本金Ⓢ 其中Ⓢ 基数Ⓢ 基数为Ⓢ Ⓢ为基数 Ⓢ为计算本金 Ⓢ的逾期利息 Ⓢ的借款利息 Ⓢ本金自Ⓓ Ⓢ借款从Ⓓ",
)
TOTAL = rule(
    "sum_of_heads",
    r"(?:本息|本金[及和与、]利息)[^，；。Ⓢ]{0,6}$|(?:^|[款项以上述]|[项上]暂)[合共总]计?为?(?:人民币)?$",
    "本息合计 本金及利息 合计 以上共计人民币 以上暂共计",
)
NOT_ASKED = rule(
    "sum_not_asked",
    r"(?:扣[除减]|已[经支给偿归]{0,2}[付还]|每[日天月年]|[月日]利?息|放弃)[^，；。Ⓢ]{0,5}$",
    "扣除 已付 每月 月息 放弃",
)
PER_PERIOD = rule("sum_per_period", r"每个?[日天月年](?:利息)?$", "按每月 每个月利息")
UNTIL = rule("until", r"[至到止][^，；。ⒹⓈⓇ起自从按以照]{0,8}$|[-—~～]$", "计算至本案 Ⓓ-")
LIMIT = rule("rate_as_limit", r"[不未][得能]?[超高][^，；。Ⓡ]{0,24}Ⓡ|Ⓡ[^，；。]{0,3}为限", "不超过Ⓡ 以Ⓡ为限")
AMENDMENT = rule(
    "claim_amendment",
    r"(?<=.)（(?:[^（）]{0,24}(?:变更|调整|明确|更正)|同意)",
    "。（变更利息为 。（利率调整为 。（同意按",
)
WAIVER = rule("claim_waiver", r"（放弃[^（）]*）", "（放弃利息）")
LIABILITIES = {
    "security": rule("liable_as_security", "优先|[抵质]押|拍卖", "优先受偿 抵押物 拍卖房屋"),
    "general_guarantor": rule("liable_as_general", "一般保证|补充|不能(?:清偿|履行)", "一般保证责任 不能清偿的部分"),
    "guarantor": rule("liable_as_guarantor", "保证|担保", "连带保证责任"),
    "spouse": rule("liable_as_spouse", "夫妻|配偶", "夫妻共同债务"),
}
SAME_RATE = rule("same_rate_again", r"Ⓡ[^Ⓓ；]{0,6}[即（为折][^Ⓓ；]{0,8}$|Ⓡ的?$", "Ⓡ即年利率 Ⓡ")
NEXT_ITEM = rule("next_item", r"[，、；]?(?:并|以及|及|另)|；", "，并 ；")
LATE = any_of("asked_as_overdue", "逾期 占用 损失")
WITHIN_TERM = any_of("asked_within_term", "期内 借款期间")
_ASIDE = re.compile("（[^（）]*）")
_MAY_ACCRUE = re.compile("[息利Ⓡ]|违约|滞纳|占用|损失|收益")
_LONGEST_ASIDE = 200
_ACCRUING = ("interest", "penalty")
_RATE = ("asked_rate_pct", "asked_multiple", "benchmark", "rate_as")
_START, _END = ("starts", "starts_on"), ("ends", "ends_on")


def read_parts(claim: Row) -> list[Row]:
    """The parts of a row of `claims`, without their keys."""
    kind, words = claim["kind"], claim["text"] or ""
    if kind == "costs":
        return []
    against = list(dict.fromkeys(LABEL.pattern.findall(with_labels(words[:200]).partition("对")[0].partition("就")[0])))
    if kind == "guarantee":
        liable_as = next((name for name, wording in LIABILITIES.items() if wording.search(words)), "co_debtor")
        return [{"head": "liability", "liable_as": liable_as, "against": against}]
    parts = _as_amended(claim, words)
    _mark_overdue([part for part in parts if part["head"] in _ACCRUING], words)
    return [part | {"against": against} for part in parts]


def _as_amended(claim: Row, words: str) -> list[Row]:
    """What the plaintiff later changed or gave up follows the claim in brackets."""
    waivers, words = WAIVER.pattern.findall(words), WAIVER.pattern.sub("", words)
    amendment = AMENDMENT.search(words)
    parts = _Reader(mark(words[: amendment.start()] if amendment else words), claim["kind"]).read()
    if amendment:
        _amend(parts, _Reader(mark(words[amendment.start() + 1 :]), "interest").read())
        parts = [part for part in parts if (part.get("starts_on") or date.min) <= (part.get("ends_on") or date.max)]
    for waiver in map(mark, waivers):
        if not waiver.figures:
            waived = {part["head"] for part in _Reader(waiver, "principal").read()}
            parts = [part for part in parts if part["head"] not in waived]
    principals = [part for part in parts if part["head"] == "principal"]
    if (amendment or waivers) and claim["kind"] == "principal" and len(principals) == 1 and claim.get("amount_cny"):
        principals[0]["asked_cny"] = claim["amount_cny"]
    return parts


def _mark_overdue(periods: list[Row], words: str) -> None:
    """Where a claim asks for interest and then for overdue interest, its first period is not the overdue one."""
    late, within_term = LATE.search(words), WITHIN_TERM.search(words)
    both = late and len(periods) > 1 and (within_term or "利息" in words[: max(0, late.start() - 2)])
    for number, period in enumerate(periods):
        if period["head"] == "penalty" or period.get("starts") in ("due", "filing"):
            period["overdue"] = True
        elif late and not (both and number == 0):
            period["overdue"] = None if within_term and not both else True
        elif within_term and (number == 0 or not late):
            period["overdue"] = False if period.get("ends") != "payment" else None


class _Reader:
    """Goes through a claim's terms in order. A term of which the open period has one already opens the next."""

    def __init__(self, marked: Marked, kind: str) -> None:
        self.marked, self.text = marked, marked.text
        self.head = kind if kind != "other" else "principal"
        self.head_end = -1
        self.sums: list[Row] = []
        self.periods: list[Row] = []
        self.named: dict[str, None] = {}
        has_bases = "Ⓢ" in self.text and (kind != "principal" or _MAY_ACCRUE.search(self.text))
        self.bases = {found.end() - 1 for found in BASE.finditer(self.text)} if has_bases else set()
        limits = LIMIT.finditer(self.text) if "Ⓡ" in self.text else ()
        self.limits = {self.text.index("Ⓡ", found.start()) for found in limits}
        self.closed = True

    def read(self) -> list[Row]:
        for term in TERM.finditer(self.text):
            name, at = str(term.lastgroup), term.start()
            if name == "figure":
                {"Ⓓ": self._date, "Ⓢ": self._sum, "Ⓡ": self._rate}[term[0]](at)
            elif name in ("penalty", "interest", "fees", "costs"):
                self._head(name, term)
            elif name == "later":
                self._continue()
            elif name in ("agreed", "cap"):
                self._open().setdefault("rate_as", name)
            else:
                self._event(name, at)
        return self._parts()

    def _open(self, *unless: str) -> Row:
        if self.closed or any(name in self.periods[-1] for name in unless):
            self.periods.append({"head": self.head if self.head in _ACCRUING else None})
            self.closed = False
        return self.periods[-1]

    def _head(self, head: str, term: re.Match[str]) -> None:
        if self.text.endswith(("月", "年", "日"), 0, term.start()) and self.head in _ACCRUING:
            return  # 按月利息2%
        if head in _ACCRUING:
            self.named[head] = None
        follows = self.text.endswith(
            ("的", "计算", "支付", "计付"), 0, term.start() - 2 * self.text.endswith("逾期", 0, term.start())
        )
        if (
            not self.closed
            and head in _ACCRUING
            and (self.periods[-1]["head"] is None or (follows and self.head_end < 0))
        ):
            for period in self.periods[-8:]:
                period["head"] = head if period is self.periods[-1] else period["head"] or head
        elif head != self.head:
            self.closed = True
        self.head, self.head_end = head, term.end()

    def _sum(self, at: int) -> None:
        value, lead = self.marked.sum(at), self.marked.lead(at)
        lead = _ASIDE.sub("", lead)
        opens = self.head == "principal" and not self.sums and not self.periods
        of_principal = not TOTAL.search(lead) or "息" not in lead
        if opens and of_principal and "以" not in lead[-8:] and "其中" not in lead:
            self.sums.append({"head": "principal", "asked_cny": value})
        elif PER_PERIOD.search(lead):
            return
        elif at in self.bases or (self.head in _ACCRUING and lead.endswith(("本金", "本金为", "借款"))):
            self._open("base_cny")["base_cny"] = value
        elif NOT_ASKED.search(lead) or self.head == "costs":
            return
        elif TOTAL.search(lead):
            if not self.sums and not self.named.keys() - {"interest"} and "本" in lead:
                self.sums.append({"head": "total", "asked_cny": value})
        elif self.head in _ACCRUING:
            if all(each.get("asked_cny") != value for each in self.periods[-8:]):
                named_afresh = at - self.head_end < 4 and "（" not in lead
                (self._open("asked_cny") if named_afresh else self._open()).setdefault("asked_cny", value)
                self.closed = NEXT_ITEM.match(self.text, at + 1) is not None
        elif not self._itemises(at) and all(each["asked_cny"] != value for each in self.sums[-8:]):
            self.sums.append({"head": self.head, "asked_cny": value})

    def _itemises(self, at: int) -> bool:
        """Whether a sum stands in brackets, or after 其中 under a head that has its sum."""
        before = self.text[max(0, at - _LONGEST_ASIDE) : at]
        if before.rfind("（") > before.rfind("）"):
            return True
        return "其中" in before and any(each["head"] == self.head for each in self.sums[-8:])

    def _rate(self, at: int) -> None:
        rate = self.marked.rate(at)
        if at in self.limits and self.periods:
            for period in self.periods[-8:]:
                period["rate_as"] = "cap"
        elif rate and (rate.pct or rate.multiple):
            restated = not self.closed and SAME_RATE.search(self.text, max(0, at - 16), at)
            period = self._open() if restated else self._open("asked_rate_pct", "asked_multiple")
            if rate.multiple and "asked_rate_pct" not in period:
                period.update(asked_multiple=rate.multiple, benchmark=rate.benchmark)
            elif rate.pct and ("asked_multiple" not in period or "即" in self.marked.lead(at)[-8:]):
                period.pop("asked_multiple", None)  # 银行利率即6%: the figure is what is asked
                period.pop("benchmark", None)
                period["asked_rate_pct"] = rate.pct
            if period.get("rate_as") == "agreed":
                del period["rate_as"]

    def _date(self, at: int) -> None:
        day, lead, rest = self.marked.deadline(at, whole_month=False), self.marked.lead(at), self.text[at + 1 : at + 4]
        if (
            lead.endswith(("即", "（"))
            and not self.closed
            and "ends" not in self.periods[-1]
            and "starts" in self.periods[-1]
        ):
            if day and self.periods[-1]["starts"] != "date":
                self.periods[-1].update(starts="date", starts_on=day)
        elif UNTIL.search(lead) or rest.startswith(("前", "之前", "以前")):
            period = self._open() if self.periods and self.periods[-1].get("ends") == "payment" else self._open("ends")
            if period.get("ends") != "payment":
                period.update(ends="date" if day else None, ends_on=day)
        elif lead.endswith(("自", "从", "于")) or rest.startswith(
            ("起", "至", "到", "开始", "始", "计", "后", "之后", "以后", "-", "暂")
        ):
            if (
                day
                and rest.startswith(("后", "之后", "以后"))
                and any(each.get("ends_on") == day for each in self.periods[-8:])
            ):
                day += timedelta(1)
            day = day or self.marked.month_start(at)
            self._start("date" if day else None)["starts_on"] = day

    def _start(self, starts: str | None) -> Row:
        last = self.periods[-1] if self.periods and not self.closed else {}
        if starts == "date" and last.get("starts") in ("loan", "due") and "ends" not in last:
            del last["starts"]  # the day of the event that was named
        period = self._open() if self.periods and self.periods[-1].pop("implied", False) else self._open("starts")
        period["starts"] = starts
        return period

    def _event(self, event: str, at: int) -> None:
        lead = self.marked.lead(at)
        if not UNTIL.search(lead) and event != "payment":
            if lead.endswith(("自", "从", "原告", "本案", "借款")) or "起" in self.text[at + 1 : at + 8]:
                self._start(event)["starts_on"] = None
        elif event != "loan" and (UNTIL.search(lead) or self.text.startswith(("款清", "本清"), at)):
            if self.periods and self.periods[-1].get("ends") in ("date", "filing") and event == "payment":
                self._continue()
            if self.periods and self.periods[-1].get("ends") == event:
                return
            self._open().update(ends=event, ends_on=None)

    def _continue(self) -> None:
        """Opens the period that follows one with an end, as in 暂计至…，之后…."""
        last = self.periods[-1] if self.periods else {}
        if last.get("ends") in ("date", "filing"):
            day = last["ends_on"] and last["ends_on"] + timedelta(1)
            self.periods.append({"head": last["head"], "starts": last["ends"], "starts_on": day, "implied": True})
            self.closed = False

    def _parts(self) -> list[Row]:
        periods = self.periods
        for period in periods:
            period["head"] = period["head"] or next(iter(self.named), "interest")
        for head in _ACCRUING:
            own = [period for period in periods if period["head"] == head]
            if len({period["base_cny"] for period in own if "base_cny" in period}) == 1:
                _share(own, ("base_cny",), backwards=False)
            _chain(own)
            _share(own, _RATE, backwards=False)
            _share(own, _RATE, backwards=True)
            _share([period for period in own if "base_cny" in period], _END, backwards=True)
            if head in self.named and not own and not any(each["head"] == "total" for each in self.sums):
                periods.append({"head": head})
        # A worked example (自…暂计至起诉日) repeats the start of a period that is already told.
        told: dict[object, Row] = {}
        for number, period in enumerate(periods):
            if period.pop("implied", None):
                period.setdefault("ends", "payment")
            start = (period["head"], period.get("starts_on"), period.get("base_cny"))
            earlier = told.setdefault(start if period.get("starts_on") else number, period)
            if earlier is not period and earlier.get("ends") != "payment":
                told[number] = period
        return [*self.sums, *told.values()]


def _chain(periods: list[Row]) -> None:
    """A period with no end runs until the next one on the same base starts."""
    for period, following in pairwise(periods):
        first, second = period.get("starts_on"), following.get("starts_on")
        same_base = period.get("base_cny") == following.get("base_cny")
        open_ended = "ends" not in period and any(name in period for name in _RATE)
        if first and second and first < second and same_base and open_ended:
            period.update(ends="date", ends_on=second - timedelta(1))


def _share(periods: list[Row], names: tuple[str, ...], *, backwards: bool) -> None:
    """A period that lacks a term takes that of its neighbour."""
    known: Row = {}
    for period in reversed(periods) if backwards else periods:
        if own := {name: period[name] for name in names if name in period}:
            known = own
        elif "starts" in period or "base_cny" in period or ("ends" in period and "asked_cny" not in period):
            period.update(known)


def _amend(parts: list[Row], changes: list[Row]) -> None:
    """An amendment in brackets replaces the terms that it names; the plaintiff's old total then no longer holds."""
    for change in changes[:4]:
        accruing = [part for part in parts if part["head"] in _ACCRUING and change["head"] in _ACCRUING]
        for part in [part for part in parts if part["head"] == change["head"]] or accruing:
            for names in (_RATE, _START, _END, ("base_cny",), ("asked_cny",)):
                if any(name in change for name in names):
                    part.update({"asked_cny": None} | {name: change.get(name) for name in names})
