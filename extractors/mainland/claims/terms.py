"""The terms of one claim or one order: its heads (principal, interest…), sums, rates and starting days."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field
from datetime import date

from extractors.mainland.claims.rates import running_rates
from extractors.mainland.document.passages import blank_brackets
from extractors.mainland.rates import Rate
from extractors.mainland.sums import SPOKEN_SUM_ENDS, as_yuan, parse_sum
from extractors.text.dates import find_dates
from extractors.text.numerals import NUMBER
from extractors.text.rules import Rule

FILING = date.max
"""Stands for "the day of filing" among starting days."""
ACCRUING = frozenset({"interest", "penalty"})

HEAD = Rule(
    "head_of_claim",
    r"(?=[本合共总诉受保公涉邮送鉴申律代服差交误担催实违滞利罚付计月年占逾收借欠贷货余垫款债现])"
    r"(?:(?P<total>本[息利]|本金[及和与、]利息(?=合?共?计?(?:人民币)?\d)|[合共总]计|总额|共(?=\d))"
    r"|(?P<costs>(?:诉讼|受理|保全|公告|涉诉|邮寄|送达|鉴定|申请)(?:等|相关|的)?费用?)"
    r"|(?P<fees>律师|代理费|服务费|差旅|交通费|误工|担保费|保险费|公证费|催收费|实现[^，；。]{0,6}债权|保函)"
    r"|(?P<penalty>违约金|滞纳金|违约责任|违约损失)"
    r"|(?P<interest>利息|[罚付计月年]息|利率|占用|收益|逾期[^，；。]{0,4}损失|利随本清)"
    r"|(?P<principal>本金|[借欠贷货余垫]款|借支|款项|债务|现金|垫付))",
    ["借款本金", "逾期利息", "违约金", "律师代理费", "诉讼费", "本息合计"],
)
MONEY = Rule(
    "money",
    rf"(?=[\d一二两三四五六七八九十壹贰叁肆伍陆柒捌玖拾])(?<![×X*])(?P<number>{NUMBER})"
    rf"(?:余?[元圆块]|(?<=万)(?![分元股])|(?<=\d{{3}})(?=[及，；。_]|$)|{SPOKEN_SUM_ENDS})",
    [
        "12,000元",
        "3万，",
        "五万五，",
        "5万5及",
        "六千。",
        "六千",
        "3万5000元",
        "3万五千元",
        "借款5000及利息",
        "借款5000",
    ],
    ["万分之五", "2015年", "200万股", "10×××00元"],
)
PAYS = Rule(
    "pays",
    r"[偿归返退清]还|[支给偿]付|[清赔]偿|还[款清给]|付[清给]|[退要追讨]回|还(?=原告|借款|[本我钱\d])",
    ["归还原告借款", "支付利息", "清偿", "还清", "付给", "追回", "还原告", "还借款", "还我"],
    opens_with="偿归返退清支给赔还付要追讨",
)
OUTLAY = Rule(
    "outlay",
    r"(?:费用?|开[支销]|花[销了去]的?|支出|(?P<loss>损失|抚慰金))(?=等?[合共总]?计?(?:人民币)?\d)",
    ["油费、饭费共2600元", "开支800元", "花了的800元", "各项支出900元", "经济损失5000元", "精神抚慰金2000元"],
    ["支出的借款5万元"],
    opens_with="费开花支损抚",
)
"""A sum that is asked beside the loan, under whatever name."""
_LIMIT_AFTER = re.compile(r"的?(?:债权|本金)?(?:范围|限额|额度)?[以之]?内|为限")
_BASE_AFTER = re.compile(
    r"(?:[、和及][\d,.]+万?元)*(?:人民币)?的?(?:借款|欠款)?(?:本金)?"
    r"(?:作?为(?:计[算息])?(?:本金|基[数准础]|标准)|的(?:逾期|借款|相应)?(?:利息|违约金|本息)|计[算息]?[，、自从按]"
    r"|[自从按×*/])"
)
_BASE_BEFORE = re.compile(
    r"(?:以|按照?|扣[除减]|已[经支给偿归]{0,2}[付还]|每[日天月年]|[月日]息|基数为?|[限范]额|最高额)"
    r"(?:[尚所未剩]?[欠还余]|借款|本金|利息|的|人民币|[支计]付|为|款){0,4}$"
)
_AFTER_PRINCIPAL = re.compile(
    r"的?(?:逾期|相应|期[间内限]|占用)?的?(?:[年月]?利[息率]|违约金|基准|市场|损失|之[日次]|合同|协议|关系|到?期"
    r"|基[数础]|银行)"
    r"|[^，；。及并和]{0,8}(?:之日|[日时]止|为止|为基数|为本金)|[，、]?[按自从]|[止计清]"
)
_RETURNS = re.compile("[偿归返]还")
_NEXT_HEAD = re.compile(r"[及和与、，；。并]")
_BREAKDOWN = re.compile(r"其中[^；。]*")
_PRINCIPAL_IN_BRACKETS = re.compile(rf"（(?:其中)?：?(?:借款)?本金为?({NUMBER})元?[，、；]")
_STARTS = re.compile(r"[自从]|起(?!诉)|始")
_FROM_FILING = re.compile(r"(?<![至到])(?<![至到]..)(?:起诉|立案|诉讼|主张权利|受理)(?:之?次?日|之?时|后|起)(?![止前])")
_DOTTED_DATE = re.compile(r"(20\d\d)[./-](\d\d?)[./-](\d\d?)日?")
_MONTH_ONLY = re.compile(r"月(?:(?<=[自从]20\d\d年\d月)|(?<=[自从]20\d\d年\d\d月))份?(?=[起至开，])")

_Head = tuple[int, int, str]


@dataclass(slots=True)
class Terms:
    heads: list[str] = field(default_factory=list)
    """In order: principal, interest, penalty, fees, costs, other, or total for a sum of several."""
    sums: dict[str, list[int]] = field(default_factory=dict)
    """By head. A base for interest, a deduction and what stands in brackets are left out."""
    rates: list[Rate] = field(default_factory=list)
    starts: list[date] = field(default_factory=list)
    currency: str = "CNY"

    def total(self, head: str) -> int:
        return sum(self.sums.get(head, ()))

    @property
    def accrues(self) -> bool:
        return not ACCRUING.isdisjoint(self.heads)


def read_terms(words: str) -> Terms:
    words, currency = as_yuan(words)
    blanked = blank_brackets(words)
    heads = _heads(blanked)
    sums = _sums(blanked, heads)
    if "total" in sums and "principal" not in sums and (inner := _PRINCIPAL_IN_BRACKETS.search(words)):
        sums["principal"] = [parse_sum(inner[1]) or 0]
    named = [head for _, end, head in heads if head != "principal" or "principal" in sums or _is_demanded(blanked, end)]
    bracketed = [head for head, word in (("interest", "息"), ("fees", "律师")) if word in words and word not in blanked]
    terms = Terms(list(dict.fromkeys([*named, *sums, *bracketed])), sums, currency=currency)
    if terms.accrues:
        terms.rates, terms.starts = running_rates(words), _starts(words)
    return terms


def _heads(blanked: str) -> list[_Head]:
    heads = [(head.start(), head.end(), str(head.lastgroup)) for head in HEAD.finditer(blanked)]
    for outlay in OUTLAY.finditer(blanked):
        start, end = outlay.span()
        named = any(start - 4 < last <= end + 1 and head not in ("principal", "total") for _, last, head in heads[-50:])
        accrues = outlay["loss"] and any(head in ACCRUING for _, _, head in heads[:50])
        if not (named or accrues or re.search("[垫借欠代][^，；、及和\\d]*$", blanked[max(0, start - 8) : start])):
            heads.append((start, end, "other" if outlay["loss"] else "fees"))
    return sorted(heads)


def _sums(blanked: str, heads: list[_Head]) -> dict[str, list[int]]:
    sums: dict[str, list[int]] = {}
    breakdown = _BREAKDOWN.search(blanked)
    previous_end = 0
    for money in MONEY.finditer(blanked):
        start, end = money.span()
        index = bisect_left(heads, (start,))
        head = _head_of(blanked, start, end, heads[max(0, index - 2) : index + 1], previous_end)
        previous_end = end
        if breakdown and breakdown.start() < start < breakdown.end() and (head in sums or "total" not in sums):
            continue
        # In 归还借款5万元自…起计息 the sum is both to be repaid and the base.
        repaid = not sums and blanked[end : end + 1] in "自从按" and _RETURNS.search(blanked, max(0, start - 16), start)
        is_base = _BASE_BEFORE.search(blanked[max(0, start - 14) : start]) or _BASE_AFTER.match(blanked, end)
        is_base = is_base or _LIMIT_AFTER.match(blanked, end)
        listed = "、原告" in blanked[max(0, start - 8) : start]  # two plaintiffs may get the same sum
        value = parse_sum(money["number"])
        if value and (repaid or not is_base) and (listed or not any(value in each for each in sums.values())):
            sums.setdefault(head, []).append(value)
        elif value and not is_base and head in ACCRUING and head not in sums:
            sums[head] = [value]
    return sums


def _head_of(blanked: str, start: int, end: int, near: list[_Head], previous_end: int) -> str:
    """The head named just before a sum, else just after it, else the one last spoken of."""
    before = [head for head in near if head[1] <= start]
    if before and before[-1][1] >= previous_end and start - before[-1][1] <= 6:
        if before[-1][2] != "total":
            return before[-1][2]
        if len(before) > 1 and before[0][0] >= previous_end:  # 利息共计
            joined = "及" in blanked[max(previous_end, before[0][0] - 2) : before[0][0]] and not previous_end
            summed = blanked[before[1][0]] == "本" or blanked.endswith(("以上", "上述"), 0, before[0][0])
            apart = (
                previous_end
                and blanked.endswith(("，", "，暂"), 0, before[1][0])
                and not _BASE_AFTER.match(blanked, previous_end)
            )
            return "total" if joined or summed or (apart and "息" in blanked[:previous_end]) else before[0][2]
        return "total" if previous_end or "息" in blanked[:start] or "本利" in blanked[:start] else "principal"
    for head_start, _, head in near:
        if end <= head_start <= end + 3 and not _NEXT_HEAD.search(blanked, end, head_start):
            return head
    return before[-1][2] if before else "principal"


def _is_demanded(blanked: str, end: int) -> bool:
    """Whether a word for the principal asks for it, rather than naming the base or the end of interest."""
    following = blanked[end : end + 24].removeprefix("本金").removeprefix("人民币")
    if MONEY.match(following) or _AFTER_PRINCIPAL.match(following) or blanked.endswith("为本金", 0, end):
        return False
    return bool(PAYS.search(blanked, max(0, end - 16), end))


def _starts(words: str) -> list[date]:
    words = _DOTTED_DATE.sub(lambda day: "{}年{}月{}日".format(*day.groups()), words)
    words = _MONTH_ONLY.sub("月1日", words)
    starts = [
        found.value
        for found in find_dates(words)
        if not words.endswith(("至", "到", "止", "止于"), 0, found.start)
        and (
            _STARTS.search(words, max(0, found.start - 10), found.start)
            or words.startswith(("起", "至", "始", "开"), found.end)
        )
    ]
    return starts or ([FILING] if _FROM_FILING.search(words) else [])
