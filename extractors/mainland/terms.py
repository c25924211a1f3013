"""The terms of one claim or one order: its heads, sums, rates and starting days."""

import re
from dataclasses import dataclass, field
from datetime import date

from extractors.mainland.passages import blank_brackets
from extractors.mainland.rates import Rate, find_rates
from extractors.text.dates import find_dates
from extractors.text.numerals import NUMBER, parse_int
from extractors.text.rules import Rule

FILING = date.max
"""Stands for "the day of filing" among starting days."""

HEAD = Rule(
    "head_of_claim",
    r"(?P<total>本息|本金[及和与、]利息(?=合?共?计?(?:人民币)?\d)|[合共总]计|总额|共(?=\d))"
    r"|(?P<costs>(?:诉讼|受理|保全|公告|涉诉|邮寄|送达|鉴定|申请)(?:等|相关|的)?费用?)"
    r"|(?P<fees>律师|代理费|服务费|差旅|交通费|误工|担保费|保险费|公证费|催收费|实现[^，；。]{0,6}债权|保函)"
    r"|(?P<penalty>违约金|滞纳金|违约责任|违约损失)"
    r"|(?P<interest>利息|[罚付计本]息|利率|[月年]息|占用|逾期[^，；。]{0,4}损失|利随本清)"
    r"|(?P<principal>本金|[借欠贷货余垫]款|借支|款项|债务|现金|垫付)",
    ["借款本金", "逾期利息", "违约金", "律师代理费", "诉讼费", "本息合计"],
)
MONEY = Rule(
    "money",
    rf"(?P<number>{NUMBER})(?:余?[元圆]|(?<=万)(?![分元])|(?<=\d{{3}})(?=[及，；。]|$))",
    ["12,000元", "3万，", "借款5000及利息"],
    ["万分之五", "2015年"],
)
SECURES = Rule(
    "secures",
    r"(?:承担|负有?|履行)[^，；。]{0,14}(?:连带|保证|担保|共同|补充|抵押|清偿|还款|偿还|给付)[^，；。]{0,8}(?:责任|义务)|优先受?偿|优先清偿|[抵质]押权"
    r"|(?:拍卖|变卖)|连带(?:责任|保证)|对[^，；。]{0,24}(?:共同|连带)(?:偿还|清偿|归还|承担)|夫妻共同债务",
    ["对上述债务承担连带清偿责任", "享有优先受偿权", "承担共同还款责任"],
    ["连带偿还原告借款"],
)
PAYS = Rule(
    "pays",
    r"[偿归返退清]还|[支给偿]付|清偿|赔偿|还款|付清|付给|还清|还给|还(?=原告|借款|本)",
    ["归还原告借款", "支付利息"],
)
_BASE_AFTER = re.compile(
    r"(?:人民币)?(?:的?(?:借款|欠款)?(?:本金)?)(?:[作]?为(?:计[算息])?(?:本金|基[数准础]|标准)|的(?:逾期|借款|相应)?(?:利息|违约金)|计[算息]?[，、自从按]|[自从按]|[×*/])"
)
_BASE_BEFORE = re.compile(
    r"(?:以|按照?|其中|扣[除减]|已[经支给偿归]?[付还]|每[日天月年]|[月日]息|基数为?|[限范]额|最高额)(?:[尚所未剩]?[欠还余]的?|借款|本金|利息|的|人民币|[支计]付|为|款){0,4}$"
)
_STARTS = re.compile(r"[自从]|起(?!诉)|开始|始")
_FROM_FILING = re.compile(r"(?:起诉|立案|诉讼|主张权利|受理)(?:之?日|之?时|后|之?次日|起)(?!止|前)")
_UNTIL = re.compile(r"[至到止]$")
_DOTTED_DATE = re.compile(r"(20\d\d)[./-](\d\d?)[./-](\d\d?)日?")
_MONTH_ONLY = re.compile(r"(?<=[自从]20\d\d年)(\d\d?)月份?(?=[起至开，])")
_SAME_HEAD = re.compile(r"[及和与、，；。]|并")
_REACH = 24


@dataclass(slots=True)
class Terms:
    heads: list[str] = field(default_factory=list)
    """In order: principal, interest, penalty, fees, costs, or total for a sum of several."""
    sums: dict[str, list[int]] = field(default_factory=dict)
    """By head. A base for interest, a deduction and what stands in brackets are left out."""
    rates: list[Rate] = field(default_factory=list)
    starts: list[date] = field(default_factory=list)

    def total(self, head: str) -> int:
        return sum(self.sums.get(head, ()))


def read_terms(words: str) -> Terms:
    plain = blank_brackets(words)
    terms = Terms(rates=find_rates(words), starts=_starts(words))
    heads = [(head.start(), head.end(), str(head.lastgroup)) for head in HEAD.finditer(plain)]
    place = previous_end = 0
    for money in MONEY.finditer(plain):
        start, end = money.span()
        while place < len(heads) and heads[place][0] < start:
            place += 1
        value = parse_int(money["number"])
        head = _head_of(plain, money.span(), heads[max(0, place - 2) : place + 1], previous_end, first=not terms.sums)
        previous_end = end
        is_base = _BASE_BEFORE.search(plain[max(0, start - 14) : start]) or (
            _BASE_AFTER.match(plain, end) and not (head == "principal" and _ordered(plain, start, end, terms))
        )
        if value and not is_base and value not in terms.sums.get(head, ())[-1:]:
            terms.sums.setdefault(head, []).append(value)
    named = [head for start, end, head in heads if head != "principal" or _is_demanded(plain, end, terms)]
    inner = [str(head.lastgroup) for head in HEAD.finditer(words)] if plain != words else []
    terms.heads = list(dict.fromkeys([*named, *terms.sums, *(head for head in inner if head == "interest")]))
    return terms


def kind_of(words: str, terms: Terms) -> str:
    """One of the claim kinds. An item that joins several heads takes the kind of the main one."""
    plain = blank_brackets(words)
    secures, pays = SECURES.search(plain), PAYS.search(plain)
    heads = [head for head in terms.heads if head != "total"]
    if heads and set(heads) <= {"costs", "fees"} and "优先" not in plain:
        return "fees" if "fees" in heads and not _only_costs(plain) else "costs"
    if secures and (not pays or pays.start() >= secures.start() or _LIABLE_FOR.match(plain)):
        return "principal" if "对" not in plain and "principal" in terms.sums else "guarantee"
    if not pays and _DECLARES.search(plain):
        return "other"
    if "principal" in heads or ("本息" in plain and pays and "total" in terms.sums) or terms.heads == ["total"]:
        return "principal"
    if not heads and _COSTS_ALONE.search(plain):
        return "costs"
    return next((head for head in heads if head != "costs"), "other")


_LIABLE_FOR = re.compile(r"[^，；。]{0,60}?(?:[对就]|在[^，；。]{0,30}范围内)|[如若]")
_DECLARES = re.compile(r"解除|确认|撤销|无效")
_COSTS_ALONE = re.compile(r"(?:本案|诉讼)[^，；。]{0,8}费")
_AFTER_PRINCIPAL = re.compile(
    r"的?(?:逾期|相应|期[间内限]|占用)?的?(?:利息|利率|违约金|基准|市场|损失|之[日次]|合同|协议|关系|到期|期|基[数础])|[^，；。及并和]{0,8}(?:之日|[日时]止|为止|为基数|为本金)|[，、]?[按自从]|止|计"
)


def _only_costs(plain: str) -> bool:
    """A formula such as "诉讼费及实现债权的费用" that names no expense of its own asks only for costs."""
    return bool(_COSTS_ALONE.search(plain)) and not re.search(r"律师|代理|差旅|交通|误工|保险|担保费|\d元", plain)


def _is_demanded(plain: str, end: int, terms: Terms) -> bool:
    """Whether a word for the principal asks for it, rather than naming the base or the end of interest."""
    if terms.sums.get("principal"):
        return True
    following = plain[end : end + _REACH].removeprefix("本金").removeprefix("人民币")
    return (
        not MONEY.match(following)
        and not _AFTER_PRINCIPAL.match(following)
        and bool(PAYS.search(plain, max(0, end - 16), end))
        and "为本金" not in plain[max(0, end - 3) : end]
    )


def _ordered(plain: str, start: int, end: int, terms: Terms) -> bool:
    """Whether a sum before 自 or 按 is itself to be repaid: 归还借款5万元自…起计息."""
    return (
        plain[end] in "自从按" and not terms.sums and bool(re.search("[偿归返]还", plain[max(0, start - 16) : start]))
    )


def _head_of(
    plain: str, money: tuple[int, int], near: list[tuple[int, int, str]], previous_end: int, *, first: bool
) -> str:
    """The head named just before a sum, else just after it, else the one last spoken of."""
    start, end = money
    before = [head for head in near if head[1] <= start]
    after = next(
        (head[2] for head in near if end <= head[0] <= end + 3 and not _SAME_HEAD.search(plain, end, head[0])), None
    )
    if before and before[-1][1] >= previous_end and start - before[-1][1] <= 6:
        if before[-1][2] == "total" and len(before) > 1 and before[0][0] >= previous_end:
            joined = "及" in plain[max(previous_end, before[0][0] - 2) : before[0][0]] and first
            return "total" if joined or "本息" in plain[before[0][0] : start] else before[0][2]
        if before[-1][2] == "total" and first and "息" not in plain[:start]:
            return "principal"
        return before[-1][2]
    if after:
        return after
    return before[-1][2] if before else "principal"


def _starts(words: str) -> list[date]:
    words = _MONTH_ONLY.sub(r"\1月1日", _DOTTED_DATE.sub(r"\1年\2月\3日", words))
    starts = [
        found.value
        for found in find_dates(words)
        if not _UNTIL.search(words[max(0, found.start - 2) : found.start].rstrip("于"))
        and (
            _STARTS.search(words, max(0, found.start - 10), found.start)
            or words[found.end : found.end + 1] in "起至始开"
        )
    ]
    filing = _FROM_FILING.search(words)
    if filing and not starts and not re.search("[至到]", words[max(0, filing.start() - 3) : filing.start()]):
        starts.append(FILING)
    return starts
