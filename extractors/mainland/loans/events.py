"""What happened after the loan: repayments, demands, promises and earlier suits."""

import re
from collections.abc import Collection, Iterator
from datetime import date
from typing import NamedTuple

from extractors.mainland.loans.claims import DEFENDANT
from extractors.mainland.loans.terms import AGREES
from extractors.mainland.loans.voices import PLAINTIFF, Statement, Voice
from extractors.text.rules import Rule

_GAP = r"[^，。；Ⓢ\n]"
PAID = Rule(
    "paid",
    rf"(?:(?P<returns>[偿归返退]还|还(?![欠有剩差需应是要款期][^Ⓢ了本利人原共]|[欠有剩差需应是要借向])|清偿)|(?P<received>收到|收回)|[支给]付|付[了过息给]|已付|转[账帐给了]|汇[款给]|给了)"
    rf"(?:(?![借欠][^款]|尚|剩|扣){_GAP}){{0,14}}Ⓢ",
    ["归还Ⓢ", "还了Ⓢ", "清偿Ⓢ", "收到Ⓢ", "收回Ⓢ", "支付Ⓢ", "付了Ⓢ", "已付Ⓢ", "转账Ⓢ", "汇给原告Ⓢ", "给了Ⓢ"],
    ["还欠Ⓢ", "还款期限Ⓢ", "还款后又借了Ⓢ", "归还后尚有Ⓢ", "归还后剩Ⓢ", "支付时扣Ⓢ"],
    opens_with="偿归返退还清收支给付已转汇",
)
ALSO_PAID = Rule(
    "also_paid",
    r"(?:本金|利息)?(?:[、和及]|，(?=利息|本金|Ⓓ))(?:Ⓓ|借款|本金|利息|人民币){0,3}Ⓢ(?![^，。；]{0,4}未)",
    ["及利息Ⓢ", "本金、ⒹⓈ", "利息和借款本金人民币Ⓢ", "，利息Ⓢ", "，本金Ⓢ", "，ⒹⓈ"],
    ["，利息Ⓢ未付"],
)
NOT_YET = Rule(
    "not_yet_paid",
    r"应|[要请]求|同意|愿|每[个]?[月年日天期]|[须需再]|计划|打算|可以|用[于来]|拒|催|分期|为了?$|主张|律师|代理费|保全|诉讼费|实际只?[收支给转]|[只仅]收到",
    ["应", "要求", "每月", "须", "用于", "为了", "实际收到", "实际只给", "只收到"],
)
DONE = Rule("done", r"已|[仅只曾后]|陆续|共|但|了|过", ["已", "仅", "陆续"])
LENDER_PAYS = Rule(
    "lender_pays",
    r"(?<![向给还付与经欠])原告(?!的|催|多次|起诉)(?:(?!被告)[^，])*$|[向给]被告|被告\d?的?[账帐]户",
    ["原告通过银行", "向被告", "被告账户"],
    ["向原告", "原告的", "原告催", "原告多次", "原告起诉"],
)
PAID_TO = Rule(
    "interest_paid_to",
    r"(?:息[^，。；Ⓓ\n]{0,10}?(?:付|还|结清?|结算)[^，。；Ⓓ\n]{0,2}|[付还][^，。；Ⓓ\n]{0,6}息(?:Ⓢ)?)[至到](?P<to>Ⓓ)"
    r"|[付还清][^，。；Ⓓ\n]{0,4}(?:Ⓓ起?)?[至到止](?P<through>Ⓓ)[^，。；Ⓓ\n]{0,5}利息|[付还清]了?(?P<before>Ⓓ)[之以]?前的?利息"
    r"|(?P<until>Ⓓ)[之以]?前的?利息[^，。；\n未]{0,3}[付结]清",
    [
        "利息付至Ⓓ",
        "利息已还到Ⓓ",
        "利息结清至Ⓓ",
        "利息结算至Ⓓ",
        "支付利息至Ⓓ",
        "支付了Ⓓ至Ⓓ的利息",
        "付清Ⓓ前的利息",
        "Ⓓ之前的利息已付清",
    ],
    opens_with="息付还清Ⓓ",
)
UNPAID = Rule(
    "unpaid",
    r"分文未[还付]|未[偿归]?还分文|(?:没有?|从未|未曾)(?:[偿归]?还过|还款)|一分钱?[都也]?没有?还",
    ["分文未还", "未还分文", "没有还过", "从未还款", "未曾归还过", "一分钱都没还"],
    opens_with="分未没从一",
)
DEMAND = Rule(
    "demand",
    r"催[讨要收款告还促索过]|[索追讨]要|[追索]讨|主张过?(?:权利|债权|还款|保证责任|担保责任)|要求[^，。；\n]{0,14}?(?:还款|[偿归]还|还钱|承担|履行)|要过[钱账]?|律师函",
    [
        "催讨",
        "索要",
        "追讨",
        "主张权利",
        "主张过保证责任",
        "要求被告还款",
        "要求其偿还",
        "要求他还钱",
        "要求被告2承担",
        "要求履行",
        "要过钱",
        "律师函",
    ],
    opens_with="催索追讨主要律",
)
PROMISE = Rule(
    "promise",
    r"(?P<suit>(?:曾|[向到至][^，。；\n]{0,8}法院)[^，。；\n]{0,10}?(?:起诉|提起诉讼))|还款(?:计划|承诺|协议)|承诺书|重新(?:出具|书写|签订)|(?:承诺|答应|同意)[^，。；\n]{0,10}还",
    ["曾起诉", "向某法院提起诉讼", "还款计划", "承诺书", "重新出具", "承诺归还", "答应还", "同意还"],
    opens_with="曾向到至还承重答同",
)
_MOST_EVENTS = 200


class Event(NamedTuple):
    kind: str
    day: date | None
    paid: int | None
    purpose: str | None
    statement: Statement


def read_repayments(voice: Voice) -> list[Event]:
    """Each payment once: a total is left out where its parts are told."""
    marked, text = voice.marked, voice.marked.text
    found: list[Event] = []
    read = 0
    for match in PAID.finditer(text) if "Ⓢ" in text else ():
        if match.start() < read or len(found) > _MOST_EVENTS or not _is_repayment(voice, match):
            continue
        start, at = max(read, marked.clause(match.start())[0]), match.end() - 1
        while True:
            if paid := marked.sum(at):
                statement = Statement("repayment", paid, voice, start, at + 1)
                found.append(
                    Event(
                        "repayment",
                        _day(voice, max(read, start - 12), start, at),
                        paid,
                        _purpose(text, start, at),
                        statement,
                    )
                )
            read = at + 1
            if not (more := ALSO_PAID.match(text, read)):
                break
            start, at = more.start() + 2 * more[0].startswith(("本金", "利息")), more.end() - 1
            if "Ⓓ" not in more[0] and found and (paid := marked.sum(at)):
                read = at + 1
                found.append(found[-1]._replace(paid=paid, purpose=_purpose(text, start, at)))
                break
    return _once(found)


def _is_repayment(voice: Voice, match: re.Match[str]) -> bool:
    marked = voice.marked
    lead, told = marked.lead(match.start()), marked.lead(match.end())
    rest = marked.text[match.end() : marked.clause(match.end())[1]]
    if NOT_YET.search(told) or not voice.holds(match) or re.match(".{0,6}(?:未|律师|的?借条)", rest):
        return False
    sentence = marked.text[marked.sentence_start(match.start()) : match.start()]
    if AGREES.search(sentence) and not DONE.search(told):
        return False
    if match["received"]:
        answers = voice.turn_at(match.start()) > voice.turns[0] and "被告" not in lead
        return (
            voice.side == PLAINTIFF
            and (answers or bool(re.search("还|息", told + rest)))
            and not re.search(r"被告\d?[^，原]*$", lead)
        )
    if LENDER_PAYS.search(lead) or re.search(r"[向给]被告|给?某人|案外人|银行贷款", match[0] + lead[-8:]):
        return False
    if match["returns"] or "息" in match[0] + rest[:3]:
        return True
    if voice.side == PLAINTIFF:
        return bool(re.search(r"(?<![向给])被告", lead) and re.search("[向给]原告|[仅只已]|本金", told))
    return bool(re.search("[向给付]了?原告|已|本金", told))


def _day(voice: Voice, earliest: int, start: int, at: int) -> date | None:
    """The one date in the clause, or the date that stands alone before it. A period is no day of payment."""
    text = voice.marked.text
    if "Ⓓ" not in text[start:at] and start - 2 >= earliest and text[start - 2 : start] == "Ⓓ，":
        start = voice.marked.clause(start - 2)[0]
    told = text[start:at]
    if told.count("Ⓓ") != 1 or re.search("[至止到自从]Ⓓ|Ⓓ[前起后至之以]", told):
        return None
    return voice.marked.day(start + told.index("Ⓓ"))


def _purpose(text: str, start: int, at: int) -> str | None:
    told = text[max(start, at - 12) : at]
    if after := re.match(
        r"的?(本金|利息)(?![Ⓢ])|，?[均都]?(?:[是系]|作为|用于)[^，。；Ⓢ]{0,6}?(本金|利息)", text[at + 1 : at + 14]
    ):
        told = after[1] or after[2]
    principal, interest = "本" in told.replace("本案", "").replace("本人", ""), "息" in told
    return None if principal == interest else "principal" if principal else "interest"


def _once(payments: list[Event]) -> list[Event]:
    kept: list[Event] = []
    for payment in payments:
        statement = payment.statement
        told = statement.voice.marked.text[statement.start : statement.end]
        sums_up = len(kept) > 1 and payment.paid == sum(each.paid or 0 for each in kept) and not payment.day
        same = [
            each for each in kept if each.paid == payment.paid and (not payment.day or each.day in (None, payment.day))
        ]
        if sums_up or (same and not re.search("又|再|另", told)):
            continue
        if kept and not payment.day and re.search("[共合总累]计|一共", told) and not payment.purpose:
            kept = [payment]
        else:
            kept.append(payment)
    if len(kept) > 2 and kept[0].paid == sum(each.paid or 0 for each in kept[1:]) and not kept[0].day:
        return kept[1:]
    return kept


def read_payment_terms(voice: Voice) -> Iterator[Statement]:
    marked = voice.marked
    for match in PAID_TO.finditer(marked.text) if "息" in marked.text else ():
        day = marked.day(match.start(str(match.lastgroup)))
        if (
            day
            and voice.holds(match)
            and not re.search("未|应|约定(?!支?付)", marked.lead(match.end()).replace("按约定", ""))
        ):
            yield voice.says("interest_paid_to", day, match)
    if unpaid := UNPAID.search(marked.text):
        yield voice.says("unpaid", True, unpaid)


def read_demands(voice: Voice, guarantors: Collection[str]) -> Iterator[Event]:
    """Demands that were made, and, with a statement that is false, those that were not."""
    marked, text = voice.marked, voice.marked.text
    for _, match in zip(range(_MOST_EVENTS), DEMAND.finditer(text), strict=False):
        start, end = marked.clause(match.start())
        clause, holds = text[start:end], voice.holds(match)
        if (
            holds is None
            or re.search("现|有权|可以?随时|约定|诉至|故", text[start : match.start()])
            or (holds and voice.side != PLAINTIFF and not re.search("确实|催", clause))
        ):
            continue
        named = set(DEFENDANT.pattern.findall(clause))
        of_guarantor = bool(named & {*guarantors}) or bool(re.search("担保|保证", clause))
        if (
            voice.side != PLAINTIFF
            and guarantors
            and re.search("担保|保证", text[marked.sentence_start(start) : end + 20])
        ):
            of_guarantor = True
        of_all = bool(guarantors) and bool(re.search("[两二三四各]被告|被告[们及和]", clause))
        day = _day(voice, 0, start, end) if holds else None
        if not of_guarantor or named - {*guarantors} or of_all:
            yield Event("demand", day, None, None, voice.says("demanded", holds, match))
        if of_guarantor or of_all:
            yield Event("guarantor_demand", day, None, None, voice.says("guarantor_demanded", holds, match))


def read_promises(voice: Voice) -> Iterator[Event]:
    marked = voice.marked
    for _, match in zip(range(_MOST_EVENTS), PROMISE.finditer(marked.text), strict=False):
        start = marked.clause(match.start())[0]
        day = _day(voice, 0, start, match.end() if match["suit"] else match.start())
        if day and voice.holds(match):
            yield Event("suit" if match["suit"] else "promise", day, None, None, voice.says("promise", day, match))
