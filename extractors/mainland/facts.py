"""The ten facts, as the court found them."""

import re
from collections.abc import Iterator

from extractors.mainland.passages import Span, clause_around
from extractors.mainland.ruling import Ruling
from extractors.mainland.sections import Sections
from extractors.text.rules import Finding, Rule

_N = r"[\d一二两三四五六七八九十半壹贰叁肆伍陆柒捌玖拾]"
_LENGTH = rf"{_N}{{1,3}}(?:个多?月|周?年(?!\d)|天|日|周|个?星期|月(?!{_N}))"
_DAY = rf"(?:\d{{2,4}}[年./-]|[同当次今明]年|{_N}{{1,2}}月|年底|月底|春节|年[前内]|年)"
_REPAY = r"(?:[归偿返]还|还[清款本给完]|[付偿结]清|清偿|还)"

LOAN_PERIOD = Rule(
    "loan_period",
    rf"(?:借[款用]?期[限间]?|[使用]用?[款]?期[限间]|(?<![款证保])期限|借款时间)[约定均为是：]{{0,4}}(?:{_LENGTH}|[自从]?[^，。；]{{0,14}}[至到—~-]{{1,2}}{_DAY})"
    rf"|(?:借用?|使用|用期?|为期|周转){_LENGTH}|(?:约定|承诺|言明|定[在于]?)(?:借款)?{_LENGTH}[之以]?[内后]?{_REPAY}",
    ["借款期限为三个月", "借期自2015年1月1日至2015年6月1日", "期限8个月", "借用一年"],
    ["还款期限为2015年6月1日", "保证期限二年"],
)
DUE_DATE = Rule(
    "due_date",
    rf"(?:[还归]款?还?|到期|清偿)(?:日期?|期限?|时间)[^，。；]{{0,5}}?(?:{_DAY}|{_LENGTH})|还款计划"
    rf"|(?:约定|承诺|保证|定于|定在|言明|答应|载明|写明|注明|计划|同意)[^。；]{{0,60}}?(?:{_DAY}|{_LENGTH}|每月)[^，。；]{{0,16}}?(?<![未已没]){_REPAY}"
    rf"|(?:[日号底月年节]之?[前内]|[之以][前内])[^，。；已未]{{0,6}}?{_REPAY}|{_DAY}[^，。；]{{0,8}}到期",
    ["还款日期为2016年5月1日", "约定于2016年5月1日归还", "十日内还清"],
)
FELL_DUE = Rule(
    "fell_due",
    r"(?:借款|还款)(?:期限?)?(?:均?已经?)?(?:到期|届满|期满)|约定了?(?:借款|还款)(?:期限|时间|日期)(?!的)",
    ["借款到期后", "还款期限届满"],
)
_RATE = rf"(?:[\d.]{{1,6}}[%‰分厘角毛]|{_N}{{1,2}}(?:点{_N})?[分厘]|[百千万]分之|[四4两二三]倍)"
AGREED_RATE = Rule(
    "agreed_rate",
    rf"(?:[月年日]利?[息率利]|利[息率])[^，。；]{{0,16}}?{_RATE}|{_RATE}[^，。；]{{0,8}}?(?:利息|[计付月]息|利率)"
    rf"|(?:[月年]利?息|每[月年][^，。；]{{0,6}}利息|利息[为按]?每[月年万])[为按]?(?:人民币)?{_N}"
    r"|(?:约定|载明)[^。；]{0,30}(?:按|利息)[^，。；]{0,10}(?:银行|信用社)[^，。；]{0,8}利[率息]",
    ["月利率2%", "利息按2分计算", "每月利息500元", "约定按银行贷款利率计息"],
)
PENALTY = Rule("penalty_agreed", r"违约金|滞纳金", ["逾期按日千分之一支付违约金"])
REPAID = Rule(
    "repaid",
    rf"(?:已经?|仅|只|陆续|先后|曾|共计?|累计|分别|[日月年后]份?)[^，。；应须需]{{0,14}}?(?:[归偿返]还|还[款了本息]|清偿|[支给偿]?付)[了过]?[^，。；]{{0,14}}?(?:利息|本金|部分|本息)"
    rf"|(?:[归偿返]还|还款?)[了过]|(?:已经?|仅|只|陆续|先后|共计?|累计|[日月年后]份?)[^，。；应须需前]{{0,14}}?(?:[归偿返]还|还款?|清偿|结息|付息)[^，。；]{{0,12}}?{_N}[\d,.]*[万千元]"
    r"|利息[^，。；]{0,4}[付结算还][清至到]|[付结]息至|[支给]付利息[至到]|已[归偿]?还|已付利息",
    ["被告已归还本金1万元", "仅支付了两个月利息", "利息付至2015年3月", "于2015年3月1日还款5000元"],
)
GUARANTEE_PERIOD = Rule(
    "guarantee_period",
    rf"(?:保证|担保)(?:责任)?的?(?:期[限间]|时间|期)[^。；]{{0,36}}?(?:{_LENGTH}|[为时日]止|{_DAY})|(?:保证|担保)[直]?[至到][^，。；]{{0,12}}[清止]",
    ["保证期间为借款到期后两年", "担保期限至还清为止"],
)
JOINT_DEBT = Rule(
    "joint_debt",
    r"共同债务|(?:夫妻|婚姻)(?:关系)?存续期间|婚姻法[^。]{0,24}第二十四条|第一千零六十四条",
    ["应按夫妻共同债务处理"],
)
TIME_BARRED = Rule(
    "time_barred", r"(?:超[过出]|已过)[^，。；]{0,10}诉讼时效|诉讼时效(?:期间)?已经?(?:届满|经?过)", ["已超过诉讼时效"]
)
NO_LOAN = Rule(
    "no_loan",
    r"(?:借[贷款]|担保)(?:合同|关系|协议|行为)[^，。；]{0,6}无效",
    ["借款合同应属无效"],
)
_AS_PLEADED = re.compile(
    r"与原告[^，。]{0,10}(?:一致|相同)|承认原告|原告[^，。]{0,8}(?:所[述诉称]|主张的事实)[^。]{0,6}(?:属实|予以确认)"
)
_DENIED = re.compile(r"未|没有|无(?!异议|息借)|不(?!超|低|得|迟|足)|是否|并非")
_DENIED_AFTER = re.compile(r"[^，。；]{0,8}(?:未[作做予]?(?:明确)?约定|没有约定|约定不明|无约定)")
_ASSERTED = re.compile(r"辩称|辩解|抗辩|主张|要求|诉请|请求|诉称|[》条]规定|》|人民法院应")
_CONDITIONAL = re.compile(r"[如若]|应|约定|承诺|保证|同意|须|载明|计划|[日底]前|每月|定于")
_AGREED = re.compile(r"约定|载明|承诺|言明|写明|注明|内容|借[条据]|协议|合同")
_STATUTORY = re.compile(r"依法|法律|法定|视为|规定|应为")
_REFUSED = re.compile(
    r"不予|不能|不应|不属|不宜|不足|不构成|不承担|无法|难以|未能?(?:提供|举证|证明)|没有证据|个人债务(?!的)"
)
_GUARANTOR = re.compile(r"担保人|保证人|保证责任|担保责任|提供[^，。]{0,6}(?:担保|保证)|连带(?:责任)?(?:保证|担保)")
_SPOUSES = re.compile(r"夫妻|结婚|配偶|婚姻")


def find_facts(text: str, sections: Sections, ruling: Ruling, pleaded: Span) -> dict[str, Finding[bool]]:
    """The facts that the court finds, each with its passage. `pleaded` counts where the court adopts it."""
    found, reasons = sections.findings, sections.reasons
    adopted = found[1] - found[0] < 30 or _AS_PLEADED.search(text, found[0], min(found[1], found[0] + 80))
    story = [found, pleaded] if adopted else [found]
    period = _first(_stated(LOAN_PERIOD, text, [*story, reasons]))
    facts = {
        "loan_established": _loan(text, reasons, ruling),
        "agreed_loan_period": period,
        "term_of_repayment": period
        or _first(_stated(DUE_DATE, text, story))
        or _first(_agreed(DUE_DATE, text, reasons))
        or _first(_stated(FELL_DUE, text, story)),
        "interest_dispute": _first(_rates(text, story)) or _first(_agreed(AGREED_RATE, text, reasons)),
        "liquidated_damages": _first(_stated(PENALTY, text, story)) or _first(_agreed(PENALTY, text, reasons)),
        "repayment_behavior": _first(_repayments(text, [*story, reasons])),
        "guarantee_liability": _guarantor(text, (found[0], reasons[1]), ruling),
        "term_of_guarantee": _first(
            each for each in _stated(GUARANTEE_PERIOD, text, story) if not _STATUTORY.search(text, each.start, each.end)
        ),
        "couple_debt": _joint_debt(text, (found[0], reasons[1]), ruling),
        "limitation_of_action": _time_barred(text, reasons) if ruling.dismissal else None,
    }
    return {fact: finding for fact, finding in facts.items() if finding}


def _first(findings: Iterator[Finding[bool]]) -> Finding[bool] | None:
    return next(findings, None)


def _stated(rule: Rule, text: str, spans: list[Span]) -> Iterator[Finding[bool]]:
    """The clauses in which the court itself states the wording, and does not deny it."""
    for span in spans:
        for match in rule.finditer(text, *span):
            start, end = clause_around(text, *match.span())
            start = max(start, span[0])
            denied = _DENIED.search(text, max(start, match.start() - 14), match.start())
            if rule in (DUE_DATE, PENALTY) and denied and re.search("[如若逾到]", text[start : match.start()]):
                denied = None
            if not (denied or _DENIED_AFTER.match(text, match.end()) or _ASSERTED.search(text, start, match.end())):
                yield Finding(True, start, end, rule.name)


def _agreed(rule: Rule, text: str, reasons: Span) -> Iterator[Finding[bool]]:
    """In the reasons, rates and days are also the court's own: only those said to be agreed count."""
    for finding in _stated(rule, text, [reasons]):
        clause = text[finding.start : finding.end]
        if "约定" in clause and not re.search("未|没有|不明|的，?$|超过年", clause):
            yield finding


def _rates(text: str, story: list[Span]) -> Iterator[Finding[bool]]:
    for finding in _stated(AGREED_RATE, text, story):
        if not re.search("变更|调整|判[决令]", text[finding.start : finding.end]):
            yield finding


def _repayments(text: str, spans: list[Span]) -> Iterator[Finding[bool]]:
    for finding in _stated(REPAID, text, spans):
        clause = text[finding.start : finding.end]
        in_quotes = text.count("“", max(0, finding.start - 200), finding.end) > text.count(
            "”", max(0, finding.start - 200), finding.start
        )
        done = re.search("已|仅|了|只", clause)
        if not re.search("[未没]|不[予能]|应[当予]?[^，]{0,6}[还付]|起[至按]|为基数", clause) and (
            done
            or not (
                in_quotes
                or _CONDITIONAL.search(
                    text,
                    max(finding.start - 20, clause_around(text, finding.start, finding.end, "。；\n")[0]),
                    finding.end,
                )
            )
        ):
            yield finding


def _loan(text: str, reasons: Span, ruling: Ruling) -> Finding[bool] | None:
    if _first(_stated(NO_LOAN, text, [reasons])):
        return None
    if ruling.orders:
        return Finding(True, *ruling.orders[0].span, "repayment_ordered")
    return _first(_stated(LOAN_STANDS, text, [reasons])) or _time_barred(text, reasons)


LOAN_STANDS = Rule(
    "loan_stands",
    r"(?:借贷|借款|债权债务)(?:合同)?关系(?:依法|已经?)?(?:成立|明确|合法有效)(?![的需应须])|已经?(?:全部)?(?:还清|清偿完毕|[归偿]还完毕)",
    ["双方借贷关系成立", "借款已全部还清"],
)


def _guarantor(text: str, decided: Span, ruling: Ruling) -> Finding[bool] | None:
    for order in ruling.orders:
        liable = re.search("连带|保证责任|担保责任|不能清偿", order.words) and "优先" not in order.words
        if liable and (re.search("保证|担保", order.words) or _GUARANTOR.search(text, *decided)):
            return Finding(True, *order.span, "guarantor_ordered")
    return None


def _joint_debt(text: str, decided: Span, ruling: Ruling) -> Finding[bool] | None:
    if not ruling.orders or not _SPOUSES.search(text, *decided):
        return None
    verdict = None
    for match in JOINT_DEBT.finditer(text, *decided):
        start, end = clause_around(text, *match.span(), stops="。；\n")
        if "第" in match[0]:
            verdict = verdict or (
                Finding(True, *clause_around(text, *match.span()), JOINT_DEBT.name) if not ruling.dismissal else None
            )
        elif (
            not _REFUSED.search(text, max(start, match.start() - 12), end)
            or re.search("[应属系][^，。不]{0,8}共同债务", text[start:end])
            and not re.search("不予支持", text[start:end])
        ):
            verdict = Finding(True, start, end, JOINT_DEBT.name)
    return verdict


def _time_barred(text: str, reasons: Span) -> Finding[bool] | None:
    if re.search(
        "(?:未|没有|不)(?:超[过出]|过)[^，。；]{0,10}诉讼时效|时效[^。]{0,30}不(?:予采|能?成立)", text[slice(*reasons)]
    ):
        return None
    for match in TIME_BARRED.finditer(text, *reasons):
        start, end = clause_around(text, *match.span())
        if not re.search("是否|辩称|》", text[start:end]):
            return Finding(True, start, end, TIME_BARRED.name)
    return None
