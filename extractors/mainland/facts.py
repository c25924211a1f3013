"""The ten facts, as the court found them."""

import re
from collections.abc import Iterator
from itertools import chain

from extractors.mainland.claims.decision import Decision
from extractors.mainland.document.passages import Span, clause_around, sentence_around
from extractors.mainland.document.sections import Sections
from extractors.text.rules import Finding, Rule

_N = r"[\d一二两三四五六七八九十半壹贰叁肆伍陆柒捌玖拾]"  # one numeral
_DURATION = rf"{_N}{{1,3}}(?:个多?月|周?年(?!\d)|天|日|周|个?星期|月(?!{_N}))"
_DAY = rf"(?:\d{{2,4}}[年./-]|{_N}{{1,2}}月|月底|春节|年)"
_REPAY = r"(?:[付偿结]清|清偿|还)"
_RATE = rf"(?:[\d.]{{1,6}}[%‰分厘角毛]|{_N}{{1,2}}(?:点{_N})?[分厘]|[百千万]分之|[四4两二三]倍)"

LOAN_PERIOD = Rule(
    "loan_period",
    r"(?:借[款用]?期[限间]?|用款?期[限间]|期限(?<![款证保]期限)|借款时间)[约定均为是：]{0,4}"
    rf"(?:{_DURATION}|[^，。；]{{0,15}}[至到—~-]{{1,2}}{_DAY}|(?<=期限为){_DAY})"
    rf"|(?:借用?|使用|用期?|为期|周转|还款(?:时间|期限?)为?){_DURATION}|(?:约定|承诺|言明"
    rf"|定[在于]?)(?:借款)?{_DURATION}[之以]?[内后]?[归偿返]?还",
    ["借款期限为三个月", "借期自2015年1月1日至2015年6月1日", "期限8个月", "借用一年"],
    ["还款期限为2015年6月1日", "保证期限二年"],
    opens_with="借用期使为周还约承言定",
)
DUE_DATE = Rule(
    "due_date",
    rf"(?:还款?|到期|清偿)(?:日期?|期限?|时间)[^，。；]{{0,5}}?(?:{_DAY}|{_DURATION})|还款计划|分{_N}{{1,2}}期"
    rf"|(?:约定|承诺|保证|定于|定在|言明|答应|[载写注]明|计划|同意)[^。；]{{0,60}}?(?:{_DAY}|{_DURATION}"
    rf"|每月)[^，。；]{{0,16}}?"
    rf"(?<![未已没]){_REPAY}|[前内](?<=[日号底月年节天之以].)(?<!生效之日起..内)[^，。；已未]{{0,7}}?{_REPAY}"
    r"|[日号底](?:一次性)?(?:还清|还[。，”]|到期)",
    ["还款日期为2016年5月1日", "约定于2016年5月1日归还", "十日内还清", "于2016年4月底还清"],
    opens_with="还到清分约承保定言答载写注计同前内日号底",
)
FELL_DUE = Rule(
    "fell_due",
    r"[借还]款(?:期[限间]?)?(?:均?已经?)?(?:到期|届满|期满)|约定了?[借还]款(?:期限|时间|日期)(?!的)",
    ["借款到期后", "还款期限届满", "双方约定还款日期"],
    opens_with="借还约",
)
AGREED_RATE = Rule(
    "agreed_rate",
    rf"(?:[月年日]利?[息率利]|利[息率])[^，。；]{{0,16}}?{_RATE}|(?:[%‰分厘倍](?<={_N}.)"
    rf"|分之{_N})[^，。；违]{{0,8}}?(?:利息|[计付月]息|利率)"
    rf"|(?:(?<!个)[月年]利?息|每[月年日天][^，。；]{{0,6}}利息|利息[为按]?每[月年万])[为按]?(?:人民币)?{_N}"
    r"|(?:约定|载明)[^。；]{0,30}(?:按|利息)[^，。；]{0,10}(?:银行|信用社)[^，。；]{0,8}利[率息]",
    ["月利率2%", "利息按2分计算", "每月利息500元", "约定按银行贷款利率计息"],
    ["每日5%违约金及利息损失"],
    opens_with="月年日利%‰分厘倍每约载",
)
PENALTY = Rule("penalty_agreed", r"(?:违约|滞纳)金(?!、)", ["逾期按日千分之一支付违约金"], ["范围包括违约金、赔偿金"])
REPAID = Rule(
    "repaid",
    rf"(?:还|清偿)(?<![退交]还)(?![有查剩欠需应是款之日就对])[^，。；]{{0,16}}?(?:{_N}[万千元]|利息|本[金息]|部分)"
    rf"|还款?[了过]|陆续[偿归]?还|还款{_N}"
    rf"|付(?<![交预垫]付)[^，。；]{{0,14}}?利?息(?:[至到]|[^，。；]{{0,6}}{_N}[万千元])|付[了过][^，。；]{{0,12}}利息"
    rf"|已[经归偿支给]{{0,2}}[还付](?![原被借])"
    rf"|(?:仅|只|陆续)[^，。；]{{0,4}}付[^，。；]{{0,16}}利息|利息[^，。；]{{0,4}}[付结][清至到]|结息{_N}|[付结]息至",
    ["被告已归还本金1万元", "仅支付了两个月利息", "利息付至2015年3月", "于2015年3月1日还款5000元"],
    ["交付借款本金1万元"],
    opens_with="还清陆付已仅只利结",
)
GUARANTEE_PERIOD = Rule(
    "guarantee_period",
    rf"(?:保证|担保)(?:责任)?的?(?:期[限间]?|时间)[^。；]{{0,36}}?(?:{_DURATION}|[为时日]止|{_DAY})|(?:保证"
    rf"|担保)直?[至到][^，。；]{{0,12}}[清止]",
    ["保证期间为借款到期后两年", "担保期限至还清为止"],
    opens_with="保担",
)
GUARANTOR_LIABLE = Rule(
    "guarantor_liable",
    r"应当?(?:依法|对[^，。；]{1,20})?承担[^，。；]{0,6}(?:保证|担保)责任|要求保证人[^。；]{0,20}本院予以支持",
    ["保证人依法应当承担连带保证责任", "应依法承担保证责任", "应对借款承担担保责任", "要求保证人还款，本院予以支持"],
)
JOINT_DEBT = Rule(
    "joint_debt",
    r"共同债务|存续期间|婚姻法[^。]{0,24}第二十四条|第一千零六十四条|系夫妻",
    ["应按夫妻共同债务处理", "依婚姻法解释第二十四条"],
)
TIME_BARRED = Rule(
    "time_barred",
    r"(?:超[过出]|已过)[^，。；]{0,14}诉讼时效|诉讼时效(?:期间)?[^，。；]{0,16}已经?(?:届满|经?过)"
    r"|丧失[^，。；]{0,2}胜诉权",
    ["已超过诉讼时效", "诉讼时效期间已届满", "已过诉讼时效", "诉讼时效已经过", "丧失胜诉权"],
)
LOAN_VOID = Rule("loan_void", r"借[贷款](?:合同|关系|协议|行为)[^，。；]{0,6}无效", ["借款合同应属无效"])
LOAN_STANDS = Rule(
    "loan_stands",
    r"(?:借贷|借款|债权债务)(?:合同|法律)?关系(?:依法|已经?)?(?:成立|明确|合法有效)(?![的需应须])"
    r"|已经?(?:全部)?(?:还清|清偿完毕|[归偿]还完毕)",
    ["双方借贷关系成立", "借款已全部还清", "借款合同关系依法成立", "借贷关系已成立", "已归还完毕"],
)
_FACT_OF = {LOAN_PERIOD: "agreed_loan_period", DUE_DATE: "term_of_repayment", FELL_DUE: "term_of_repayment"}
_FACT_OF |= {AGREED_RATE: "interest_dispute", PENALTY: "liquidated_damages", REPAID: "repayment_behavior"}
_FACT_OF |= {GUARANTEE_PERIOD: "term_of_guarantee"}

_AS_PLEADED = re.compile(
    r"与原告[^，。]{0,10}(?:一致|相同)|承认原告|原告[^，。]{0,8}(?:所[述诉称]|主张的事实)[^。]{0,6}属实"
)
_DENIED = re.compile(r"未|没有|无(?!异议|息借)|不(?![超低得迟足])|是否|并非")
_DENIED_AFTER = re.compile(r"[^，。；]{0,8}(?:未[作做予]?(?:明确)?约定|没有约定|约定不明|无约定|自行添加)")
_CONDITIONAL = re.compile("[如若逾到]")
_ASSERTED = re.compile(r"辩称|辩解|抗辩|主张|要求|诉请|请求|诉称|条规定|》规定|人民法院应|为证明|判决|调整|变更")
_ALLEGED_IN_DEFENCE = re.compile(r"辩称|辩解|抗辩|被告[^，。]{0,10}(?:主张|称)")
_PROMISED = re.compile(
    r"[如若应须“]|约定|承诺|保证|同意|载|计划|[日底]前|定于|方式|每月[偿归]?还|负责|为基数|为本金|[自从][^，]*起"
)
_NOT_PAID = re.compile(r"[未没拒]|不[予能]|应[当予]?[^，]{0,6}[还付]|尚[欠需应]|之日")
_PAID = re.compile("[已仅了只]|自认|认可|合计|共计")
_NOT_AGREED = re.compile("未|没有|不明|的$|超过年")
_STATUTORY = re.compile(r"依法|法律|法定|视为|规定|应为")
_ORDERS_SURETY = re.compile("连带|保证责任|担保责任|不能清偿|不足")
_GUARANTOR = re.compile(r"担保人|保证人|保证责任|担保责任|提供[^，。]{0,6}(?:担保|保证)|连带(?:责任)?(?:保证|担保)")
_SPOUSES = ("夫妻", "结婚", "配偶", "婚姻")
_AFFIRMED = re.compile(r"(?<!不)(?:应[当予]?|系|属于?|认定为?|按)[^，。；不]{0,12}共同(?:债务|[偿归]还|承担|清偿)")
_REFUSED = re.compile(r"不予支持|不[能应属宜足]|不构成|不承担|无法|难以|是否|举证责任")
_IN_TIME = re.compile(r"(?:未|没有|不)(?:超[过出]|过)[^，。；]{0,14}诉讼时效|时效[^。]{0,30}不(?:予采|能?成立)")
_NOT_A_HOLDING = re.compile("是否|辩称|》")


def find_facts(sections: Sections, decision: Decision, pleaded: list[Span]) -> dict[str, Finding[bool]]:
    """The facts that the court finds, each with its passage. The plaintiff's story counts where the court adopts it."""
    text, found, reasons = decision.text, sections.findings, sections.reasons
    barred = _time_barred(text, reasons) if decision.ruling.dismissal else None
    loan = _loan_established(decision) or barred
    if not loan and not decision.ruling.orders:
        return {}  # terms on a paper that the court rejects are not findings
    adopted = found[1] - found[0] < 30 or _AS_PLEADED.search(text, found[0], min(found[1], found[0] + 80))
    story = [found, *pleaded] if adopted else [found]
    period = _first(_stated(LOAN_PERIOD, text, [*story, reasons]))
    due = chain(*(_stated(rule, text, story) for rule in (DUE_DATE, FELL_DUE)))
    guaranteed = chain(_stated(GUARANTEE_PERIOD, text, story), _agreed(GUARANTEE_PERIOD, text, reasons))
    periods = (each for each in guaranteed if not _STATUTORY.search(text, each.start, each.end))
    has_guarantee = "担保" in text or "保证" in text
    facts = {
        "loan_established": loan,
        "agreed_loan_period": period,
        "term_of_repayment": period or _first(due, _agreed(DUE_DATE, text, reasons), _agreed(FELL_DUE, text, reasons)),
        "interest_dispute": _term(AGREED_RATE, text, story, reasons),
        "liquidated_damages": _term(PENALTY, text, story, reasons) if "违约金" in text or "滞纳金" in text else None,
        "repayment_behavior": _first(_repayments(text, story, reasons)),
        "guarantee_liability": _guarantor_liable(decision, found) if has_guarantee else None,
        "term_of_guarantee": _first(periods) if has_guarantee else None,
        "couple_debt": _joint_debt(decision, found),
        "limitation_of_action": barred,
    }
    return {fact: finding for fact, finding in facts.items() if finding}


def rejected_mentions(text: str, sections: Sections) -> Iterator[tuple[str, Finding[bool], str]]:
    """Each wording of a fact in the findings or reasons that is denied or only alleged: the fact, where, and why."""
    for rule, fact in _FACT_OF.items():
        for span in (sections.findings, sections.reasons):
            yield from ((fact, finding, why) for finding, why in _mentions(rule, text, span) if why)


def _first(*findings: Iterator[Finding[bool]]) -> Finding[bool] | None:
    return next(chain(*findings), None)


def _term(rule: Rule, text: str, story: list[Span], reasons: Span) -> Finding[bool] | None:
    return _first(_stated(rule, text, story), _agreed(rule, text, reasons))


def _mentions(rule: Rule, text: str, span: Span) -> Iterator[tuple[Finding[bool], str | None]]:
    """Each clause with the rule's wording, and the reason, if any, why it is no finding of the court."""
    for match in rule.finditer(text, *span):
        start, end = clause_around(text, *match.span())
        start = max(start, span[0])
        denied = _DENIED.search(text, max(start, match.start() - 14), match.start())
        if denied and rule in (DUE_DATE, PENALTY) and _CONDITIONAL.search(text, start, match.start()):
            denied = None  # 如未按期还款, a term of the loan
        why = "the clause denies it" if denied or _DENIED_AFTER.match(text, match.end()) else None
        why = why or ("it is alleged, demanded or cited" if _ASSERTED.search(text, start, match.end()) else None)
        yield Finding(True, start, end, rule.name), why


def _stated(rule: Rule, text: str, spans: list[Span]) -> Iterator[Finding[bool]]:
    """The clauses in which the court itself uses the wording, and does not deny it."""
    return (finding for span in spans for finding, why in _mentions(rule, text, span) if not why)


def _agreed(rule: Rule, text: str, reasons: Span) -> Iterator[Finding[bool]]:
    """In the reasons, rates and days are also the court's own: only those said to be agreed count."""
    if text.find("约定", *reasons) >= 0:
        for finding in _stated(rule, text, [reasons]):
            clause = text[finding.start : finding.end]
            if "约定" in clause and not _NOT_AGREED.search(clause):
                yield finding


def _repayments(text: str, story: list[Span], reasons: Span) -> Iterator[Finding[bool]]:
    """Payments made, as against those promised, demanded, or merely alleged in defence."""
    for finding in _stated(REPAID, text, [*story, reasons]):
        clause = text[finding.start : finding.end]
        first, _ = sentence_around(text, finding.start, finding.end)
        if _NOT_PAID.search(clause) or _ALLEGED_IN_DEFENCE.search(text, first, finding.end):
            continue
        in_story = not reasons[0] <= finding.start < reasons[1]
        quoted = text.rfind("“", max(0, first - 300), finding.end) > text.rfind("”", max(0, first - 300), finding.end)
        promised = quoted or _PROMISED.search(text, max(first, finding.start - 24), finding.end)
        if _PAID.search(clause) or (in_story and (not promised or "按约" in clause)):
            yield finding


def _loan_established(decision: Decision) -> Finding[bool] | None:
    text, reasons = decision.text, decision.reasons
    if text.find("无效", *reasons) >= 0 and _first(_stated(LOAN_VOID, text, [reasons])):
        return None
    if decision.ruling.orders:
        return Finding(True, *decision.ruling.orders[0].span, "repayment_ordered")
    return _first(_stated(LOAN_STANDS, text, [reasons]))


def _guarantor_liable(decision: Decision, found: Span) -> Finding[bool] | None:
    text, orders = decision.text, decision.ruling.orders
    if not orders or not _GUARANTOR.search(text, found[0], orders[-1].span[1]):
        return None
    for order in orders:
        if _ORDERS_SURETY.search(order.words) and "优先" not in order.words:
            return Finding(True, *order.span, "guarantor_ordered")
    # A guarantor who is sued alone is simply ordered to pay.
    match = GUARANTOR_LIABLE.search(text, *decision.reasons) if len(decision.people.defendants) == 1 else None
    return Finding(True, *clause_around(text, *match.span()), GUARANTOR_LIABLE.name) if match else None


def _joint_debt(decision: Decision, found: Span) -> Finding[bool] | None:
    """The court says so, or names the marriage and holds every defendant liable."""
    text, reasons = decision.text, decision.reasons
    if not decision.ruling.orders or all(text.find(word, found[0], reasons[1]) < 0 for word in _SPOUSES):
        return None
    sued, liable = len(decision.people.defendants), len(decision.liable)
    if sued > 1 and liable == 1:
        return None
    spans = [sentence_around(text, *match.span()) for match in JOINT_DEBT.finditer(text, *reasons)]
    for span in spans:
        if _AFFIRMED.search(text, *span) and not _REFUSED.search(text, *span):
            return Finding(True, *span, JOINT_DEBT.name)
    if liable >= sued > 1 and spans and not _REFUSED.search(text, *spans[0]):
        return Finding(True, *spans[0], "spouses_both_liable")
    return None


def _time_barred(text: str, reasons: Span) -> Finding[bool] | None:
    if text.find("时效", *reasons) < 0:
        return None
    in_time = max((match.end() for match in _IN_TIME.finditer(text, *reasons)), default=reasons[0])
    for match in TIME_BARRED.finditer(text, in_time, reasons[1]):
        start, end = clause_around(text, *match.span())
        if not _NOT_A_HOLDING.search(text, start, end):
            return Finding(True, start, end, TIME_BARRED.name)
    return None
